"""Server CPU for a move, as a multiple of an empty call."""

from functools import partial

from .. import servers
from ..bench import Bench
from ..load import IN_FLIGHT, Load, measure
from ..report import NO_TARGET, at_most, duration, heading, mib, table, times, under
from ..rounds import interleave

MEMORY_LIMIT_MIB = 32
# Short, so that a load and its baseline meet the machine at the same speed.
SPELL_SECONDS = 0.1

# The load, its label, the load that it is compared with, and the most that the ratio may be.
ROWS = [
    ("health", "health check", "bare", 1.2),
    ("none", "ApplyMove, no legal moves", "health", 1.7),
    ("uci", "ApplyMove, legal moves as UCI", "health", 2.0),
    ("full", "ApplyMove, legal moves in full", "health", 2.8),
    ("batch", "batch of 100, UCI, per move", "health", 0.6),
    ("rest-http1", "REST over HTTP/1.1, UCI", "uci", 2.0),
    ("rest-h2c", "REST over h2c, UCI", "uci", 2.0),
]
BASELINES = {"bare": "bare tonic", "health": "health check", "uci": "gRPC, UCI"}


def run(bench: Bench) -> None:
    count = bench.rounds(25)
    loads = {name: bench.load(name) for name, *_ in ROWS}
    heading(
        "Cost of a call",
        f"{len(bench.midgame):,} different moves of timed house games, on average 40 plies in; "
        f"{IN_FLIGHT} calls in flight; the server on one core and the load on another. "
        f"Medians of {count} interleaved rounds of {SPELL_SECONDS} s; "
        "a ratio is taken within each round.",
    )

    with servers.bare_tonic() as bare, servers.arbiter() as ours:
        trials = {"bare": partial(measure, bare, Load.health(), SPELL_SECONDS)}
        trials |= {
            name: partial(measure, ours, load, SPELL_SECONDS) for name, load in loads.items()
        }
        # The warm-up takes single gRPC calls first, to read their memory before batches add theirs.
        for name in ["bare", "health", "none", "uci", "full"]:
            trials[name]()
        single_calls_peak = ours.peak_mib()
        for name in ["batch", "rest-http1", "rest-h2c"]:
            trials[name]()
        rounds = interleave(count, trials)
        overall_peak = ours.peak_mib()

    def figures(name: str) -> list[str]:
        sample = rounds.medians()[name]
        rate = f"{sample.moves_per_second:,.0f}"
        return [duration(sample.cpu_per_move), rate, f"{sample.busy:.0%}"]

    rows = [["bare tonic health check", *figures("bare"), "", "", *NO_TARGET]]
    for name, label, baseline, limit in ROWS:
        ratio = rounds.cpu_ratio(name, baseline)
        rows.append(
            [label, *figures(name), times(ratio), BASELINES[baseline], *at_most(ratio, limit)]
        )
    table(["Call", "Server CPU", "A second", "Busy", "Ratio", "To", "Target", "Verdict"], rows)

    verdict = under(single_calls_peak, MEMORY_LIMIT_MIB, " MiB")
    table(
        ["Load", "Peak resident", "Target", "Verdict"],
        [
            ["ApplyMove over gRPC", mib(single_calls_peak), *verdict],
            [f"all of the above, with {IN_FLIGHT} batches at once", mib(overall_peak), *NO_TARGET],
        ],
    )
