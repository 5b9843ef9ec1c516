"""The server beside an earlier build of itself."""

import os
from dataclasses import replace
from functools import partial

from ..bench import Bench
from ..load import IN_FLIGHT, measure
from ..report import duration, heading, mib, table, times
from ..rounds import interleave
from .cost import SPELL_SECONDS

TITLE = "Beside an earlier build"
ROWS = {
    "trimmed-40": "gRPC, trimmed, with destinations",
    "rest-trimmed": "REST, trimmed, with destinations",
    "none": "gRPC, whole game, no legal moves",
    "uci": "gRPC, whole game, legal moves as UCI",
    "full": "gRPC, whole game, legal moves in full",
    "rest-http1": "REST, whole game, legal moves as UCI",
}


def run(bench: Bench) -> None:
    binary = os.environ.get("ARBITER_BASELINE_BIN")
    if not binary:
        heading(TITLE, "Skipped: ARBITER_BASELINE_BIN names no earlier server.")
        return

    count = bench.rounds(41)
    heading(
        TITLE,
        f"Server CPU for the same moves, some 40 plies into their games, with {IN_FLIGHT} calls in "
        f"flight. Each build is sent the games that it wrote itself. Medians of {count} interleaved "
        f"rounds of {SPELL_SECONDS} s; a ratio is taken within each round.",
    )
    theirs = replace(bench, binary=binary)
    with theirs.server() as earlier, bench.server() as ours:
        trials = {
            (build, name): partial(measure, server, its.load(name), SPELL_SECONDS)
            for name in ROWS
            for build, server, its in [("earlier", earlier, theirs), ("ours", ours, bench)]
        }
        interleave(1, trials)
        rounds = interleave(count, trials)
        peaks = earlier.peak_mib(), ours.peak_mib()

    medians = rounds.medians()
    rows = [
        [
            label,
            *(duration(medians[build, name].cpu_per_move) for build in ["earlier", "ours"]),
            times(rounds.cpu_ratio(("ours", name), ("earlier", name))),
        ]
        for name, label in ROWS.items()
    ]
    rows.append(["peak resident", *map(mib, peaks), times(peaks[1] / peaks[0])])
    table(["ApplyMove", "Earlier", "This build", "Ratio"], rows)
