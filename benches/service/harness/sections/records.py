"""How the cost of PGN grows with each of its dimensions, and how soon unwanted work stops."""

import statistics
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count, islice, pairwise

import grpc
from chessarbiter.v1.pgn_pb2 import ExportPgnRequest, ImportPgnRequest
from chessarbiter.v1.service_pb2_grpc import ArbiterServiceStub

from .. import servers
from ..bench import Bench
from ..errors import BenchError
from ..report import duration, heading, table, times

LAPS = ["Nf3 Nf6 Ng1 Ng8 ", "Nc3 Nc6 Nb1 Nb8 ", "Nf3 Nc6 Ng1 Nb8 "]
NOTE = "{" + "[%" * 500 + "} "


def _wandering(plies: int) -> str:
    """Knights that keep coming home, and never by the same way twice in a row."""
    # The gaps between the zeros of the Thue-Morse sequence never repeat a stretch at once.
    zeros = (n for n in count() if n.bit_count() % 2 == 0)
    return "".join(LAPS[b - a - 1] for a, b in islice(pairwise(zeros), plies // 4))


def _timed(plies: int) -> str:
    moves = _wandering(plies).replace(" ", " {[%clk 0:01:00]} ")
    return f'[Ruleset "analysis"][TimeControl "60+1"] {moves}*'


def _crazyhouse(plies: int) -> str:
    """No move restarts the count of repetitions, and the house rules look for laps in a row."""
    return f'[Variant "Crazyhouse"][Ruleset "house"] {_wandering(plies)}*'


def _nested(depth: int) -> str:
    """Each variation has a move, a reply, and a variation on that reply."""
    moves = LAPS[0].split()
    opened = "".join(f"({moves[n % 4]} {moves[(n + 1) % 4]} " for n in range(depth))
    return f"e4 {opened}{')' * depth} *"


def _tagged(tags: int) -> str:
    return "".join(f'[Tag{n:03} "x"]\n' for n in range(tags)) + "1. e4 *\n"


@dataclass(frozen=True)
class Dimension:
    name: str
    larger: int
    text: Callable[[int], str]
    # A small game is sent many times in one text, so that the cost of the call does not hide its own.
    copies: int = 1


DIMENSIONS = [
    Dimension("plies, with clocks", 20_000, _timed),
    Dimension("plies of crazyhouse", 20_000, _crazyhouse),
    Dimension("nodes", 30_000, lambda n: "1. e4 " + "(1. d4) " * n + "*"),
    Dimension("depth", 60, _nested, 50),
    Dimension("depth, with no moves", 60, lambda n: "1. e4 " + f"({NOTE}" * n + ")" * n + "*", 10),
    Dimension("comments", 100_000, lambda n: "1. e4 " + "{a note} " * n + "*"),
    Dimension("bytes of a comment", 1_000_000, lambda n: "1. e4 {" + "[%" * (n // 2) + "} *"),
    Dimension("glyphs", 100_000, lambda n: "1. e4 " + "± " * n + "*"),
    Dimension("null moves", 30_000, lambda n: "1. e4 " + "-- " * n + "{" + "[%" * 5 * n + "} *"),
    Dimension("tags", 300, _tagged, 200),
    Dimension("games", 3_000, lambda n: "1. e4 e5 2. Nf3 Nc6 1-0\n" * n),
]


def run(bench: Bench) -> None:
    heading(
        "Growth of PGN",
        "The server's CPU for a record with its tree, and its ratio to that for a tenth of the "
        "size. The target is at most 15×.",
    )
    with servers.arbiter() as server, server.stub() as stub:
        table(
            ["Dimension", "Size", "Import", "Ratio", "Export", "Ratio"],
            [_growth(bench, server, stub, dimension) for dimension in DIMENSIONS],
        )
        _deadline(bench, server, stub)


def _growth(
    bench: Bench, server: servers.Server, stub: ArbiterServiceStub, dimension: Dimension
) -> list[str]:
    larger = dimension.larger // 10 if bench.quick and dimension.copies == 1 else dimension.larger
    small, large = (_calls(stub, dimension, size) for size in (larger // 10, larger))
    row = [dimension.name, f"{larger:,}"]
    for calls in zip(small, large, strict=True):
        rounds = [[_cpu(server, call) for call in calls] for _ in range(bench.rounds(9))]
        row.append(duration(statistics.median(large for _, large in rounds) / dimension.copies))
        row.append(times(statistics.median(large / small for small, large in rounds)))
    return row


def _calls(stub: ArbiterServiceStub, dimension: Dimension, size: int) -> list[Callable[[], object]]:
    """The import of a record, and the export of its games."""
    pgn = f"{dimension.text(size)}\n" * dimension.copies
    request = ImportPgnRequest(pgn=pgn, include_tree=True)
    games = stub.ImportPgn(request).games
    for game in games:
        if game.HasField("error") or game.findings:
            raise BenchError(f"the record of {dimension.name}: {game.error} {game.findings}")
    exports = [ExportPgnRequest(game=one.game, tags=one.tags, nodes=one.nodes) for one in games]
    return [partial(stub.ImportPgn, request), lambda: [stub.ExportPgn(one) for one in exports]]


def _cpu(server: servers.Server, call: Callable[[], object]) -> float:
    before = server.cpu_seconds()
    call()
    return server.cpu_seconds() - before


def _deadline(bench: Bench, server: servers.Server, stub: ArbiterServiceStub) -> None:
    request = ImportPgnRequest(pgn=f"{_crazyhouse(20_000)}\n" * (3 if bench.quick else 30))
    whole = _cpu(server, partial(stub.ImportPgn, request))
    overruns = []
    for _ in range(bench.rounds(9)):
        with suppress(grpc.RpcError):
            stub.ImportPgn(request, timeout=whole / 5)
        overruns.append(_cpu(server, partial(time.sleep, whole)))
    heading("Work past a deadline", "An import whose deadline is a fifth of the time it needs.")
    overrun = statistics.median(overruns)
    table(
        ["Server CPU", "Time", "Ratio"],
        [
            ["the whole import", duration(whole), ""],
            ["after the deadline", duration(overrun), times(overrun / whole)],
        ],
    )
