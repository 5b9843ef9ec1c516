"""The command line."""

import argparse
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path

import grpc

from . import hold, report, servers
from .bench import LOAD_NAMES, Bench
from .errors import BenchError
from .sections import (
    audit,
    caller,
    chains,
    cost,
    fide,
    imports,
    neighbours,
    overload,
    proofs,
    records,
    release,
    rivals,
    scaling,
    soak,
    startup,
)

SECTIONS: dict[str, Callable[[Bench], None]] = {
    "cost": cost.run,
    "release": release.run,
    "rivals": rivals.run,
    "caller": caller.run,
    "startup": startup.run,
    "scaling": scaling.run,
    "chains": chains.run,
    "neighbours": neighbours.run,
    "imports": imports.run,
    "overload": overload.run,
    "fide": fide.run,
    "proofs": proofs.run,
    "records": records.run,
    "audit": audit.run,
    "soak": soak.run,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="benches/service/run",
        description="Measures the server in $ARBITER_BIN, or a release build, and prints Markdown. "
        "A failed call or a disagreeing reply fails the run.",
    )
    parser.add_argument(
        "sections",
        nargs="*",
        metavar="SECTION",
        help=f"any of {', '.join(SECTIONS)} (default: all but the ten-minute soak)",
    )
    parser.add_argument(
        "--quick",
        action="store_true",
        help="a smoke run, soak included, whose figures mean nothing",
    )
    parser.add_argument(
        "--pgn",
        type=Path,
        default=Path(os.environ["ARBITER_TEST_DATA"], "lichess-games.pgn"),
        help="games with clocks (default: $ARBITER_TEST_DATA/lichess-games.pgn)",
    )
    profiling = parser.add_argument_group("profiling")
    profiling.add_argument("--hold", choices=LOAD_NAMES, help="hold this load and run no section")
    profiling.add_argument("--seconds", type=int, help="for this long, 1 to 240 (default: 10)")
    profiling.add_argument("--perf", type=Path, metavar="FILE", help="under `perf record`")

    arguments = parser.parse_args()
    if unknown := [name for name in arguments.sections if name not in SECTIONS]:
        parser.error(f"no section is called {unknown[0]}; choose from {', '.join(SECTIONS)}")
    if arguments.hold and arguments.sections:
        parser.error("--hold runs no section")
    if not arguments.hold and (arguments.perf or arguments.seconds is not None):
        parser.error("--seconds and --perf need --hold")
    if arguments.seconds is not None and not 1 <= arguments.seconds <= 240:
        parser.error("--seconds must be from 1 to 240: the server retires older connections")
    if not arguments.pgn.is_file():
        parser.error(f"{arguments.pgn} is not a file; name games with clocks with --pgn")
    if len(servers.CORES) < 2 and not arguments.quick:
        parser.error("measuring needs two cores, one for the server and one for the load")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    bench = Bench(arguments.pgn, arguments.quick)
    if arguments.hold:
        hold.run(bench, arguments.hold, arguments.seconds or 10, arguments.perf)
        return

    print(f"# chess-arbiter benchmark\n\n{report.hardware()}\n")
    if bench.quick:
        print("This is a smoke run: its figures mean nothing.\n")
    for name in arguments.sections or [name for name in SECTIONS if bench.quick or name != "soak"]:
        SECTIONS[name](bench)


if __name__ == "__main__":
    # Unwinding, as on Ctrl-C, stops the servers that are running.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        main()
    except (BenchError, OSError, grpc.RpcError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit("interrupted")
