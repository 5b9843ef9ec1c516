"""Turns the games of a PGN file into the requests that a backend would have sent."""

import itertools
import random
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

import chess.pgn
from chessarbiter.v1.batch_pb2 import BatchRequest, Call, Reply
from chessarbiter.v1.game_pb2 import COLOR_BLACK, COLOR_WHITE, Game
from chessarbiter.v1.play_pb2 import ApplyMoveRequest, NewGameRequest
from chessarbiter.v1.rules_pb2 import Ruleset
from chessarbiter.v1.status_pb2 import MoveDetail

from .errors import BenchError
from .servers import Server

START = datetime(2025, 5, 1, tzinfo=UTC)
SEED = 1
# Nine plies from each game, not one, give too many requests for the processor to learn by heart.
MIDGAME_PLIES = range(36, 45)
CALL_TIMEOUT_SECONDS = 60
KNIGHTS_OUT_AND_BACK = ["g1f3", "g8f6", "f3g1", "f6g8"]


@dataclass(frozen=True)
class Record:
    """A recorded game: its time control, and each move in UCI with the time that it took."""

    initial: timedelta
    increment: timedelta
    moves: Sequence[tuple[str, timedelta]]


def read_records(path: Path, limit: int) -> list[Record]:
    chance = random.Random(SEED)
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        games = itertools.islice(iter(lambda: chess.pgn.read_game(file), None), limit)
        return [_record(game, f"{path}, game {n}", chance) for n, game in enumerate(games, 1)]


def play(
    server: Server,
    records: Sequence[Record],
    ruleset: Ruleset.ValueType,
    plies: int | None = None,
    trim: bool = False,
) -> list[list[ApplyMoveRequest]]:
    """Each game's requests, every one holding the `Game` that the server returned for the last.

    A game stops where these rules end it, even if its players went on.
    """
    starts = _answer(
        server, (Call(new_game=_new_game(record, ruleset, trim)) for record in records)
    )
    live = {index: reply.new_game.game for index, reply in enumerate(starts)}
    requests: list[list[ApplyMoveRequest]] = [[] for _ in records]
    for ply in range(plies or max(len(record.moves) for record in records)):
        due = {
            index: _apply_move(game, ply, *records[index].moves[ply])
            for index, game in live.items()
            if ply < len(records[index].moves) and not game.HasField("outcome")
        }
        replies = _answer(server, (Call(apply_move=request) for request in due.values()))
        live = {}
        for (index, request), reply in zip(due.items(), replies, strict=True):
            live[index] = reply.apply_move.game
            if not reply.apply_move.HasField("rejection"):
                requests[index].append(request)
            elif not live[index].HasField("outcome"):
                raise BenchError(f"game {index + 1}, ply {ply}: {reply.apply_move.rejection}")
    return requests


def shuffled(requests: Iterable[ApplyMoveRequest]) -> list[ApplyMoveRequest]:
    """In a fixed random order, so that no call resembles the one before it."""
    ordered = list(requests)
    return random.Random(SEED).sample(ordered, len(ordered))


def with_detail(
    requests: Iterable[ApplyMoveRequest], detail: MoveDetail.ValueType
) -> list[ApplyMoveRequest]:
    copies = [copy_of(request) for request in requests]
    for request in copies:
        request.move_detail = detail
    return copies


def batches(requests: Sequence[ApplyMoveRequest], size: int) -> list[BatchRequest]:
    """Full batches, enough to hold every request."""
    calls = itertools.cycle(Call(apply_move=request) for request in requests)
    return [BatchRequest(calls=itertools.islice(calls, size)) for _ in requests[::size]]


def lengthened(request: ApplyMoveRequest, plies: int) -> ApplyMoveRequest:
    """The same move, made the last of `plies` by knights that go out and back before the game."""
    cycles = (plies - 1 - len(request.game.moves)) // len(KNIGHTS_OUT_AND_BACK)
    prelude = KNIGHTS_OUT_AND_BACK * cycles
    longer = copy_of(request)
    longer.game.moves[:0] = prelude
    longer.expected_ply += len(prelude)
    times = longer.game.clock.remaining_before_move
    del times[:]
    times.extend([request.game.clock.time_control.initial] * len(prelude))
    times.extend(request.game.clock.remaining_before_move)
    return longer


def require_played(server: Server, batch: BatchRequest) -> None:
    """Fails unless every move is played. A rejection has status OK, but is not the work claimed."""
    for reply in _answer(server, batch.calls):
        if not reply.apply_move.HasField("move"):
            raise BenchError(f"a move was not played: {reply.apply_move.rejection}")


def copy_of(request: ApplyMoveRequest) -> ApplyMoveRequest:
    return ApplyMoveRequest.FromString(request.SerializeToString())


def _record(game: chess.pgn.Game, name: str, chance: random.Random) -> Record:
    control = re.fullmatch(r"(\d+)\+(\d+)", game.headers.get("TimeControl", ""))
    if game.errors or "FEN" in game.headers or not control:
        raise BenchError(f"{name}: needs legal moves from the start and a TimeControl like 300+2")
    initial, increment = map(int, control.groups())
    clocks = itertools.chain([initial, initial], _clocks(game, name))
    moves = []
    for move, before, after in zip(
        game.mainline_moves(), clocks, _clocks(game, name), strict=False
    ):
        # Records hold whole seconds. Live clocks do not, and their fractions take room on the wire.
        millis = round((before + increment - after) * 1000) - chance.randrange(1000)
        moves.append((move.uci(), timedelta(milliseconds=max(millis, 0))))
    return Record(timedelta(seconds=initial), timedelta(seconds=increment), moves)


def _clocks(game: chess.pgn.Game, name: str) -> Iterator[float]:
    for node in game.mainline():
        if (clock := node.clock()) is None:
            raise BenchError(f"{name}: ply {node.ply()} has no [%clk]")
        yield clock


def _new_game(record: Record, ruleset: Ruleset.ValueType, trim: bool) -> NewGameRequest:
    request = NewGameRequest(trim_history=trim)
    request.rules.ruleset = ruleset
    request.time_control.initial.FromTimedelta(record.initial)
    request.time_control.increment.FromTimedelta(record.increment)
    request.now.FromDatetime(START)
    return request


def _apply_move(game: Game, ply: int, move: str, took: timedelta) -> ApplyMoveRequest:
    player = COLOR_BLACK if ply % 2 else COLOR_WHITE
    request = ApplyMoveRequest(game=game, move=move, player=player, expected_ply=ply)
    request.now.FromDatetime(game.clock.turn_start_time.ToDatetime() + took)
    return request


def _answer(server: Server, calls: Iterable[Call]) -> Sequence[Reply]:
    with server.stub() as stub:
        replies = stub.Batch(BatchRequest(calls=calls), timeout=CALL_TIMEOUT_SECONDS).replies
    for reply in replies:
        if reply.HasField("error"):
            raise BenchError(f"a call failed: {reply.error}")
    return replies
