"""Drives the load generator and turns its reports into samples."""

import json
import os
import struct
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from google.protobuf import json_format
from google.protobuf.message import Message

from .errors import BenchError
from .servers import LOAD_CORE, Server, pinned

IN_FLIGHT = 64
GRACE_SECONDS = 60


@dataclass(frozen=True)
class Load:
    """Requests for one route, encoded ahead of time. The generator sends them in turn."""

    protocol: str
    path: str
    bodies: Sequence[bytes]
    moves_per_call: int = 1

    @classmethod
    def health(cls) -> "Load":
        return cls("grpc", "/grpc.health.v1.Health/Check", [_grpc_frame(b"")])

    @classmethod
    def grpc(cls, rpc: str, requests: Iterable[Message], moves_per_call: int = 1) -> "Load":
        bodies = [_grpc_frame(request.SerializeToString()) for request in requests]
        return cls("grpc", f"/chessarbiter.v1.ArbiterService/{rpc}", bodies, moves_per_call)

    @classmethod
    def rest(cls, protocol: str, path: str, requests: Iterable[Message]) -> "Load":
        return cls(protocol, path, [_json(request) for request in requests])


@dataclass(frozen=True)
class Sample:
    """One spell of load. Times are in seconds."""

    cpu_per_move: float
    moves_per_second: float
    busy: float
    p50: float
    p99: float


def measure(
    server: Server, load: Load, seconds: float, in_flight: int = IN_FLIGHT, rate: int | None = None
) -> Sample:
    """Keeps `in_flight` calls open, or with a `rate` starts that many a second."""
    pace = [*_millis(seconds), *(["--rate", str(rate)] if rate else [])]
    return _sample(server, load, in_flight, pace, seconds + GRACE_SECONDS)


def measure_once_each(server: Server, load: Load, in_flight: int = IN_FLIGHT) -> Sample:
    """Sends every request once, for loads in which a few requests may cost most of the time."""
    return _sample(server, load, in_flight, [], GRACE_SECONDS)


def measure_beside(
    server: Server, load: Load, seconds: float, rate: int, other: Load, other_in_flight: int
) -> Sample:
    """Measures `load` at a fixed rate while `other` keeps the server busy."""
    # Both generators share a core, and reading large replies must not delay the measured one.
    with _generator(
        server, other, other_in_flight, _millis(seconds + GRACE_SECONDS), nice=19
    ) as process:
        measure(server, load, min(seconds, 0.3), rate=rate)
        sample = measure(server, load, seconds, rate=rate)
        process.terminate()
        _report(process, other, GRACE_SECONDS)
    server.wait_until_idle()
    return sample


def _sample(
    server: Server, load: Load, in_flight: int, pace: Sequence[str], timeout: float
) -> Sample:
    before = server.cpu_seconds()
    with _generator(server, load, in_flight, pace) as process:
        report = _report(process, load, timeout)
    cpu = server.cpu_seconds() - before
    moves, elapsed = report["calls"] * load.moves_per_call, report["seconds"]
    return Sample(cpu / moves, moves / elapsed, cpu / elapsed, report["p50"], report["p99"])


def _millis(seconds: float) -> list[str]:
    return ["--millis", str(round(seconds * 1000))]


def _grpc_frame(message: bytes) -> bytes:
    return struct.pack(">BI", 0, len(message)) + message


def _json(message: Message) -> bytes:
    """As the server writes it, and so as a caller stores it: compact, with zeros spelled out."""
    fields = json_format.MessageToDict(message, always_print_fields_with_no_presence=True)
    return json.dumps(fields, separators=(",", ":")).encode()


@contextmanager
def _generator(
    server: Server, load: Load, in_flight: int, pace: Sequence[str], nice: int = 0
) -> Iterator["subprocess.Popen[str]"]:
    with tempfile.TemporaryDirectory() as folder:
        bodies = Path(folder, "bodies")
        bodies.write_bytes(b"".join(struct.pack(">I", len(body)) + body for body in load.bodies))
        command = ["nice", "-n", str(nice), f"{os.environ['BENCH_TOOLS']}/load"]
        command += ["--port", str(server.port), "--protocol", load.protocol, "--path", load.path]
        command += ["--bodies", str(bodies), "--in-flight", str(in_flight), *pace]
        with subprocess.Popen(
            pinned(command, LOAD_CORE), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        ) as process:
            try:
                yield process
            finally:
                process.kill()


def _report(process: "subprocess.Popen[str]", load: Load, timeout: float) -> dict[str, float]:
    try:
        output, error = process.communicate(timeout=timeout)
    except subprocess.TimeoutExpired:
        raise BenchError(f"{load.path}: calls still unanswered after {timeout:.0f} s") from None
    if process.returncode != 0:
        raise BenchError(f"{load.path} over {load.protocol}: {error.strip() or process.returncode}")
    report: dict[str, float] = json.loads(output)
    return report
