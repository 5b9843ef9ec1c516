"""Ten times the history or the batch costs at most ten times the time and memory."""

from collections.abc import Mapping
from contextlib import ExitStack
from functools import partial

from .. import servers
from ..bench import Bench
from ..load import Load, interleave, measure
from ..report import NO_TARGET, at_most, duration, heading, mib, table, times

FACTOR = 10


def run(bench: Bench) -> None:
    heading(
        "Scaling",
        "One call at a time, legal moves as UCI, a fresh server for each size. Memory is the rise "
        "of its peak over its size at rest. A long history is a real game after a prelude of knight "
        "moves. Each ratio is to the row above.",
    )
    _compare(bench, "Plies", {plies: bench.history_load(plies) for plies in [200, 2_000, 20_000]})
    _compare(bench, "Batch", {size: bench.batch_load(size) for size in [10, 100, 1_000]})


def _compare(bench: Bench, title: str, loads: Mapping[int, Load]) -> None:
    with ExitStack() as stack:
        fresh = {size: stack.enter_context(servers.arbiter()) for size in loads}
        for server in fresh.values():
            server.wait_until_idle()
        at_rest = {size: server.resident_mib() for size, server in fresh.items()}
        trials = {
            size: partial(measure, fresh[size], load, bench.seconds(0.35), in_flight=1)
            for size, load in loads.items()
        }
        samples = interleave(bench.rounds(5), trials)
        memory = {size: fresh[size].peak_mib() - at_rest[size] for size in loads}
    cpu = {size: samples[size].cpu_per_move * load.moves_per_call for size, load in loads.items()}

    table(
        [title, "Server CPU", "Ratio", "Target", "Verdict", "Memory", "Ratio", "Target", "Verdict"],
        [
            [
                f"{size:,}",
                duration(cpu[size]),
                *_growth(cpu, size),
                mib(memory[size]),
                *_growth(memory, size),
            ]
            for size in loads
        ],
    )


def _growth(figures: Mapping[int, float], size: int) -> list[str]:
    smaller = figures.get(size // FACTOR)
    if not smaller:
        return ["", *NO_TARGET]
    ratio = figures[size] / smaller
    return [times(ratio), *at_most(ratio, FACTOR)]
