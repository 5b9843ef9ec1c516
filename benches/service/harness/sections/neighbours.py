"""What a large call does to the ordinary moves that share its worker."""

from functools import partial

from .. import servers
from ..bench import Bench
from ..load import Load, measure, measure_beside
from ..report import duration, heading, table, times
from ..rounds import interleave

RATE = 1_000
LARGE_IN_FLIGHT = 2


def run(bench: Bench) -> None:
    heading(
        "Beside large calls",
        f"Ordinary moves at {RATE:,} a second on a server with one I/O thread, while "
        f"{LARGE_IN_FLIGHT} callers send large requests without pause. Were those answered on that "
        "thread, the median move would wait about as long as one of them takes.",
    )
    large = {
        "batches of 1,000": bench.batch_load(1_000),
        "20,000 plies": bench.history_load(20_000),
    }
    rows = []
    for cores in [servers.SERVER_CORE, servers.TWO_CORES]:
        with servers.arbiter("--workers", "1", cores=cores) as server:
            rows += [[str(len(cores)), *row] for row in _rows(bench, server, large)]
    table(["Cores", "Beside", "One takes", "p50", "p99", "p99 to idle"], rows)


def _rows(bench: Bench, server: servers.Server, large: dict[str, Load]) -> list[list[str]]:
    moves, seconds = bench.load("uci"), bench.seconds(1)
    takes = {
        name: duration(measure(server, load, bench.seconds(0.2), in_flight=1).p50)
        for name, load in large.items()
    }
    trials = {"nothing": partial(measure, server, moves, seconds, rate=RATE)}
    for name, load in large.items():
        trials[name] = partial(measure_beside, server, moves, seconds, RATE, load, LARGE_IN_FLIGHT)
    samples = interleave(bench.rounds(3), trials).medians()
    idle = samples["nothing"].p99
    return [
        [name, takes.get(name, ""), duration(got.p50), duration(got.p99), times(got.p99 / idle)]
        for name, got in samples.items()
    ]
