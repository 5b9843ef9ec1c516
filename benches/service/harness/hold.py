"""Holds one load on the server, for a profiler to look at."""

import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from . import servers
from .bench import Bench
from .errors import BenchError
from .load import measure
from .report import duration


def run(bench: Bench, name: str, seconds: float, perf_data: Path | None) -> None:
    load = bench.load(name)
    with servers.arbiter() as server:
        print(f"Holding `{name}` for {seconds:g} s on process {server.pid}.", flush=True)
        with _perf_record(server.pid, perf_data) if perf_data else nullcontext():
            sample = measure(server, load, seconds)
    print(f"{duration(sample.cpu_per_move)} of CPU each, server {sample.busy:.0%} busy.")


@contextmanager
def _perf_record(pid: int, output: Path) -> Iterator[None]:
    command = ["perf", "record", "-g", "--pid", str(pid), "--output", str(output)]
    with subprocess.Popen(servers.pinned(command, servers.LOAD_CORE)) as perf:
        try:
            yield
            if perf.poll() is not None:
                raise BenchError(f"perf exited early, with status {perf.returncode}")
        finally:
            perf.send_signal(signal.SIGINT)
