"""Memory stays small and flat under a long load."""

from .. import servers
from ..bench import Bench
from ..load import IN_FLIGHT, measure
from ..report import at_most, duration, heading, mib, table, times, under
from .cost import MEMORY_LIMIT_MIB

SPELLS = 10
FLAT = 1.1


def run(bench: Bench) -> None:
    seconds = bench.seconds(60)
    heading(
        "Soak",
        f"ApplyMove with legal moves as UCI, {IN_FLIGHT} in flight, for {SPELLS} spells of "
        f"{seconds} s on one server. Flat means that the peak ends within a tenth of where the "
        "first spell left it.",
    )
    load = bench.load("uci")
    rows, peaks = [], []
    with servers.arbiter() as server:
        for spell in range(1, SPELLS + 1):
            cpu = measure(server, load, seconds).cpu_per_move
            peaks.append(server.peak_mib())
            rows.append([str(spell), duration(cpu), mib(server.resident_mib()), mib(peaks[-1])])
    table(["Spell", "Server CPU", "Resident", "Peak"], rows)

    growth = peaks[-1] / peaks[0]
    table(
        ["Figure", "Value", "Target", "Verdict"],
        [
            ["peak resident", mib(peaks[-1]), *under(peaks[-1], MEMORY_LIMIT_MIB, " MiB")],
            ["growth", times(growth), *at_most(growth, FLAT)],
        ],
    )
