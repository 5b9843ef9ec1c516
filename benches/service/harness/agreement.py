"""Checks that a stand-in gives the server's answers, so that both are timed on the same job."""

import difflib
from collections.abc import Sequence

from chessarbiter.v1.game_pb2 import COLOR_BLACK, COLOR_WHITE
from chessarbiter.v1.play_pb2 import ApplyMoveRequest, ApplyMoveResponse
from chessarbiter.v1.rules_pb2 import RULESET_HOUSE
from chessarbiter.v1.status_pb2 import MOVE_DETAIL_FULL

from . import games
from .bench import Bench
from .errors import BenchError
from .servers import Server

# What real games seldom reach: a position, the moves from it, and the move to play.
COMPOSED = [
    ("4k3/8/8/8/8/8/R7/4K3 w - - 0 1", "a2a3 e8e7 a3a2 e7e8 a2a3 e8e7 a3a2", "e7e8"),  # in a row
    ("4k3/8/8/8/8/8/R7/4K3 w - - 0 1", "a2a3 e8e7 a3a2 e7e8 a2a4 e8e7 a4a2", "e7e8"),  # not so
    ("4k3/8/8/8/8/8/P7/4K3 w - - 98 80", "a2a3", "e8e7"),  # fifty moves, despite the pawn's
    ("7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "", "f1f7"),  # stalemate
    ("4k3/8/8/8/8/8/4r3/1N2K1N1 w - - 0 1", "", "e1e2"),  # two knights
    ("r3k2r/1P1p4/8/4P3/8/8/8/R3K2R b KQkq - 0 1", "", "d7d5"),  # every special move
]


def questions(bench: Bench) -> list[ApplyMoveRequest]:
    """Some of the timed requests, every game's last move, rare endings and refused moves."""
    sample = bench.midgame_uci[: 20 if bench.quick else 150]
    last_moves = [game[-1] for game in bench.house_games if game]
    composed = [_composed(*case) for case in COMPOSED]
    return [
        *sample,
        *games.with_detail([*sample[:50], *composed], MOVE_DETAIL_FULL),
        *last_moves,
        *(refused for request in [*sample[:2], *composed] for refused in _refusals(request)),
    ]


def require(ours: Server, rival: Server, name: str, requests: Sequence[ApplyMoveRequest]) -> None:
    with ours.stub() as our_stub, rival.stub() as rival_stub:
        for request in requests:
            expected, got = (
                _without_sentences(stub.ApplyMove(request, timeout=games.CALL_TIMEOUT_SECONDS))
                for stub in [our_stub, rival_stub]
            )
            if got != expected:
                lines = [str(reply).splitlines() for reply in [expected, got]]
                diff = difflib.unified_diff(lines[0], lines[1], "chess-arbiter", name, lineterm="")
                title = f"{name} disagrees on {request.move} in {request.game.fen}:"
                raise BenchError("\n".join([title, *diff]))


def _composed(fen: str, moves: str, move: str) -> ApplyMoveRequest:
    request = ApplyMoveRequest(move=move)
    request.game.initial_fen = fen
    request.game.revision = 1
    request.game.moves.extend(moves.split())
    request.game.rules.ruleset = RULESET_HOUSE
    request.game.clock.white_remaining.FromSeconds(60)
    request.game.clock.black_remaining.FromSeconds(60)
    request.game.clock.turn_start_time.FromDatetime(games.START)
    request.now.FromSeconds(request.game.clock.turn_start_time.seconds + 1)
    return request


def _refusals(request: ApplyMoveRequest) -> list[ApplyMoveRequest]:
    late, stale, as_white, as_black = (games.copy_of(request) for _ in range(4))
    late.now.seconds += 86_400
    stale.expected_ply = 1_000
    as_white.player, as_black.player = COLOR_WHITE, COLOR_BLACK
    return [late, stale, as_white, as_black]


def _without_sentences(reply: ApplyMoveResponse) -> ApplyMoveResponse:
    reply.status.ClearField("message")
    if reply.HasField("rejection"):
        reply.rejection.ClearField("message")
    return reply
