"""Starts the servers under test on loopback and reads what they use."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import grpc
from chessarbiter.v1.service_pb2_grpc import ArbiterServiceStub

from .errors import BenchError

CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE = CORES[:1]
LOAD_CORE = CORES[-1:]
TWO_CORES = SERVER_CORE + LOAD_CORE

START_TIMEOUT_SECONDS = 20
NO_PROXY = [("grpc.enable_http_proxy", 0)]


@dataclass(frozen=True)
class Server:
    """A running server."""

    pid: int
    port: int

    def cpu_seconds(self) -> float:
        """User and system time of every thread, ended ones too, to the nanosecond."""
        # Linux's id for another process's CPU clock, as clock_getcpuclockid(3) computes it.
        return time.clock_gettime(~self.pid << 3 | 2)

    def resident_mib(self) -> float:
        return self._status_mib("VmRSS")

    def peak_mib(self) -> float:
        return self._status_mib("VmHWM")

    def wait_until_idle(self) -> None:
        """Outlasts work whose caller has gone, such as a search that cannot be cancelled."""
        for _ in range(600):
            before = self.cpu_seconds()
            time.sleep(0.1)
            if self.cpu_seconds() - before < 0.005:
                return
        raise BenchError("the server is still busy a minute after its last caller left")

    @contextmanager
    def stub(self) -> Iterator[ArbiterServiceStub]:
        with grpc.insecure_channel(f"127.0.0.1:{self.port}", NO_PROXY) as channel:
            yield ArbiterServiceStub(channel)

    def post(self, route: str, request: object) -> Any:
        with closing(HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request("POST", f"/v1/{route}", json.dumps(request))
            reply = json.load(connection.getresponse())
        if "error" in reply:
            raise BenchError(f"/v1/{route}: {reply['error']['message']}")
        return reply

    def _status_mib(self, field: str) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        if kib := re.search(rf"^{field}:\s*(\d+) kB", status, re.MULTILINE):
            return int(kib[1]) / 1024
        raise BenchError("the server has exited")


def arbiter(*flags: str, cores: Sequence[int] = SERVER_CORE) -> AbstractContextManager[Server]:
    return _start([os.environ["ARBITER_BIN"], "--listen", "127.0.0.1:0", *flags], cores)


def baseline(binary: str) -> AbstractContextManager[Server]:
    return _start([binary, "--listen", "127.0.0.1:0"], SERVER_CORE)


def bare_tonic() -> AbstractContextManager[Server]:
    return _start([f"{os.environ['BENCH_TOOLS']}/bare-tonic"], SERVER_CORE)


def python_chess() -> AbstractContextManager[Server]:
    script = Path(__file__).parent.parent / "rivals/python_chess.py"
    return _start([sys.executable, str(script)], SERVER_CORE)


def chess_js() -> AbstractContextManager[Server]:
    return _start(["node", f"{os.environ['BENCH_CHESS_JS']}/dist/server.js"], SERVER_CORE)


def pinned(command: Sequence[str], cores: Sequence[int]) -> list[str]:
    return ["taskset", "--cpu-list", ",".join(map(str, cores)), *command]


def default_environment() -> dict[str, str]:
    """The environment without the variables that would change the server's settings."""
    return {name: value for name, value in os.environ.items() if not name.startswith("ARBITER_")}


@contextmanager
def _start(command: Sequence[str], cores: Sequence[int]) -> Iterator[Server]:
    process = subprocess.Popen(
        pinned(command, cores), env=default_environment(), stderr=subprocess.PIPE, text=True
    )
    try:
        yield Server(process.pid, _read_port(process, command[0]))
    finally:
        process.kill()
        process.wait()


def _read_port(process: "subprocess.Popen[str]", name: str) -> int:
    """Takes the port from the first line of the log, and passes the later lines on."""
    assert process.stderr is not None
    watchdog = threading.Timer(START_TIMEOUT_SECONDS, process.kill)
    watchdog.start()
    line = process.stderr.readline()
    watchdog.cancel()
    try:
        port = int(json.loads(line)["address"].rpartition(":")[2])
    except (ValueError, KeyError):
        process.kill()
        raise BenchError(f"{name} did not start: {line}{process.stderr.read()}") from None
    threading.Thread(target=sys.stderr.writelines, args=[process.stderr], daemon=True).start()
    return port
