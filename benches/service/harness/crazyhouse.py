"""Moves of real crazyhouse games, made like the standard ones that they are compared with."""

import os
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path

import chess.pgn
from chessarbiter.v1.game_pb2 import COLOR_BLACK, COLOR_WHITE, VARIANT_CRAZYHOUSE
from chessarbiter.v1.play_pb2 import ApplyMoveRequest, NewGameRequest

from . import games, servers
from .errors import BenchError
from .games import MIDGAME_PLIES

FILES = ["lichess-crazyhouse.pgn", "fics-crazyhouse.pgn"]
# Not every record has clocks.
THINKING = timedelta(milliseconds=2345)


def midgame() -> list[ApplyMoveRequest]:
    """Moves of timed house games whose histories average 40 plies."""
    start = NewGameRequest(variant=VARIANT_CRAZYHOUSE)
    start.now.FromDatetime(games.START)
    requests = []
    with servers.arbiter() as server, server.stub() as stub:
        for moves in _long_games():
            game = stub.NewGame(start).game
            for ply, move in enumerate(moves):
                request = ApplyMoveRequest(game=game, move=move, expected_ply=ply)
                request.now.FromDatetime(games.START + THINKING * (ply + 1))
                request.player = COLOR_BLACK if ply % 2 else COLOR_WHITE
                reply = stub.ApplyMove(request)
                if reply.HasField("rejection"):
                    raise BenchError(f"crazyhouse, ply {ply}: {reply.rejection}")
                game = reply.game
                if ply in MIDGAME_PLIES:
                    requests.append(request)
    return games.shuffled(requests)


def _long_games() -> Iterator[list[str]]:
    for name in FILES:
        with Path(os.environ["ARBITER_TEST_DATA"], "variants", name).open() as file:
            while game := chess.pgn.read_game(file):
                moves = [move.uci() for move in game.mainline_moves()]
                if len(moves) >= MIDGAME_PLIES.stop:
                    yield moves[: MIDGAME_PLIES.stop]
