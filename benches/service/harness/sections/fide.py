"""What watching for dead positions adds to a move."""

from functools import partial

from .. import servers
from ..bench import Bench
from ..load import interleave, measure_once_each
from ..report import NO_TARGET, at_most, duration, heading, table, times

LIMIT = 1.5


def run(bench: Bench) -> None:
    loads = {name: bench.load(name) for name in ["house", "fide"]}
    recorded = sum(len(record.moves) for record in bench.records)
    heading(
        "FIDE against the house rules",
        f"The same {len(loads['house'].bodies):,} plies under each, with no legal moves in the "
        f"reply: all {recorded:,} of {len(bench.records)} games, less those played after either "
        "ruleset had ended the game. A round sends every ply once.",
    )
    with servers.arbiter() as server:
        trials = {name: partial(measure_once_each, server, load) for name, load in loads.items()}
        interleave(1, trials)
        samples = interleave(bench.rounds(7), trials)

    house, fide = samples["house"].cpu_per_move, samples["fide"].cpu_per_move
    table(
        ["Rules", "Server CPU", "Ratio", "Target", "Verdict"],
        [
            ["house", duration(house), "", *NO_TARGET],
            ["FIDE", duration(fide), times(fide / house), *at_most(fide / house, LIMIT)],
        ],
    )
