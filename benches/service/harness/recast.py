"""Moves of standard games, as the same moves at the same ply of fog of war and of bughouse."""

from collections.abc import Sequence

from chessarbiter.v1.game_pb2 import VARIANT_BUGHOUSE, VARIANT_FOG_OF_WAR, Game, PartnerBoard
from chessarbiter.v1.play_pb2 import ApplyMoveRequest, ListLegalMovesRequest

from . import servers
from .errors import BenchError


def in_fog(requests: Sequence[ApplyMoveRequest]) -> list[ApplyMoveRequest]:
    games = [Game(variant=VARIANT_FOG_OF_WAR, moves=it.game.moves) for it in requests]
    return _recast(requests, games)


def in_bughouse(requests: Sequence[ApplyMoveRequest]) -> list[ApplyMoveRequest]:
    """Board B has as many moves as board A, and the same ones."""
    games = []
    for request in requests:
        moves = request.game.moves
        partner = PartnerBoard(moves=moves, order="AB" * len(moves), clock=request.game.clock)
        partner.clock.turn_start_time.FromSeconds(0)
        games.append(Game(variant=VARIANT_BUGHOUSE, moves=moves, partner=partner))
    return _recast(requests, games)


def _recast(requests: Sequence[ApplyMoveRequest], games: list[Game]) -> list[ApplyMoveRequest]:
    recast = []
    with servers.arbiter() as server, server.stub() as stub:
        for request, game in zip(requests, games, strict=True):
            game.clock.CopyFrom(request.game.clock)
            game.clock.turn_start_time.FromSeconds(0)
            stored = stub.ListLegalMoves(ListLegalMovesRequest(game=game)).game
            move = ApplyMoveRequest(game=stored, move=request.move)
            move.now.FromNanoseconds(request.elapsed.ToNanoseconds())
            if stub.ApplyMove(move).HasField("rejection"):
                raise BenchError(f"{request.move} is refused in {stored.fen}")
            recast.append(move)
    return recast
