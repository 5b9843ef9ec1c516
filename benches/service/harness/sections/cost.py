"""Server CPU for a move, as a multiple of an empty call."""

from functools import partial

from .. import servers
from ..bench import Bench
from ..load import IN_FLIGHT, Load, measure
from ..report import duration, heading, mib, table, times
from ..rounds import interleave

# Short, so that a load and its baseline meet the machine at the same speed.
SPELL_SECONDS = 0.1

# The load, its label, and the load that it is compared with.
ROWS = [
    ("health", "health check", "bare"),
    ("none", "ApplyMove, no legal moves", "health"),
    ("uci", "ApplyMove, legal moves as UCI", "health"),
    ("full", "ApplyMove, legal moves in full", "health"),
    ("trimmed-40", "trimmed, with destinations", "health"),
    ("trimmed-160", "the same at ply 160", "health"),
    ("destinations", "ApplyMove, destinations", "health"),
    ("crazyhouse", "ApplyMove, destinations, crazyhouse", "destinations"),
    ("fog", "the same in fog of war", "destinations"),
    ("bughouse", "the same in bughouse, with both boards at that ply", "destinations"),
    ("batch", "batch of 100, UCI, per move", "health"),
    ("rest-http1", "REST over HTTP/1.1, UCI", "uci"),
    ("rest-h2c", "REST over h2c, UCI", "uci"),
]
BASELINES = {
    "bare": "bare tonic",
    "health": "health check",
    "uci": "gRPC, UCI",
    "destinations": "standard chess",
}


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
        larger = ["batch", "rest-http1", "rest-h2c"]
        for name in trials.keys() - larger:
            trials[name]()
        single_calls_peak = ours.peak_mib()
        for name in larger:
            trials[name]()
        rounds = interleave(count, trials)
        overall_peak = ours.peak_mib()

    def figures(name: str) -> list[str]:
        sample = rounds.medians()[name]
        rate = f"{sample.moves_per_second:,.0f}"
        return [duration(sample.cpu_per_move), rate, f"{sample.busy:.0%}"]

    rows = [["bare tonic health check", *figures("bare"), "", ""]]
    for name, label, baseline in ROWS:
        ratio = rounds.cpu_ratio(name, baseline)
        rows.append([label, *figures(name), times(ratio), BASELINES[baseline]])
    table(["Call", "Server CPU", "A second", "Busy", "Ratio", "To"], rows)
    table(
        ["Load", "Peak resident"],
        [
            ["ApplyMove over gRPC", mib(single_calls_peak)],
            [f"all of the above, with {IN_FLIGHT} batches at once", mib(overall_peak)],
        ],
    )
