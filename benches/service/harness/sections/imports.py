"""What callers who import archives do to the rulings that players wait for."""

import http.client
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from itertools import cycle, islice
from statistics import median

import grpc
from chessarbiter.v1.batch_pb2 import BatchRequest, BatchResponse, Call
from chessarbiter.v1.pgn_pb2 import ImportPgnRequest
from chessarbiter.v1.play_pb2 import AdjudicateRequest

from .. import servers
from ..bench import Bench
from ..errors import BenchError
from ..games import CALL_TIMEOUT_SECONDS
from ..load import Load
from ..report import duration, heading, table, times

IMPORTERS = 2
FLAG_FALLS = 1_000
ARCHIVE_BYTES = 3_400_000
ENCODINGS = [None, "identity", "gzip", "gzip, deflate, br"]


def run(bench: Bench) -> None:
    text = bench.pgn.read_text()
    text *= 1 if bench.quick else max(1, ARCHIVE_BYTES // len(text))
    archive, batch = ImportPgnRequest(pgn=text).SerializeToString(), _flag_falls(bench)
    count = bench.rounds(15)
    heading(
        "Beside imports",
        f"A batch of {FLAG_FALLS:,} flag falls, while {IMPORTERS} callers import "
        f"{len(archive) / 1e6:.1f} MB of PGN without pause. The server has its default settings "
        f"and two cores, which it shares with the callers. Of {count} batches, the median and the "
        "slowest.",
    )
    with (
        servers.arbiter(cores=servers.TWO_CORES) as server,
        grpc.insecure_channel(f"127.0.0.1:{server.port}", servers.NO_PROXY) as channel,
    ):

        def call(rpc: str, request: bytes, timeout: float = CALL_TIMEOUT_SECONDS) -> bytes:
            method: grpc.UnaryUnaryMultiCallable[bytes, bytes]
            method = channel.unary_unary(f"/chessarbiter.v1.ArbiterService/{rpc}")
            return method(request, timeout=timeout)

        replies = BatchResponse.FromString(call("Batch", batch.SerializeToString())).replies
        if not all(reply.adjudicate.game.HasField("outcome") for reply in replies):
            raise BenchError("a flag did not fall")

        json = Load.rest("http1", "/v1/batch", [batch]).bodies[0]
        doors = {"gRPC": partial(call, "Batch", batch.SerializeToString())}
        for encoding in ENCODINGS:
            doors[f"REST, Accept-Encoding: {encoding or 'unset'}"] = partial(
                _post, server, json, encoding
            )
        one_import = median(_times(partial(call, "ImportPgn", archive), bench.rounds(5)))
        alone = {name: median(_times(send, count)) for name, send in doors.items()}
        with _again_and_again(partial(call, "ImportPgn", archive)):
            beside = {name: _times(send, count) for name, send in doors.items()}
        abandoned = _cpu_when_abandoned(server, partial(call, "ImportPgn", archive, one_import / 5))

    table(
        ["Batch", "Alone", "Beside imports", "Slowest", "Slowest, in imports"],
        [
            [
                name,
                *map(duration, [alone[name], median(got), max(got)]),
                times(max(got) / one_import),
            ]
            for name, got in beside.items()
        ],
    )
    table(
        ["One import", "Its CPU, with a fifth of that as its deadline"],
        [[duration(one_import), duration(abandoned)]],
    )


def _flag_falls(bench: Bench) -> BatchRequest:
    batch = BatchRequest()
    for move in islice(cycle(bench.midgame), FLAG_FALLS):
        request = AdjudicateRequest(game=move.game)
        request.now.FromDatetime(move.now.ToDatetime() + timedelta(days=1))
        batch.calls.append(Call(adjudicate=request))
    return batch


def _post(server: servers.Server, body: bytes, encoding: str | None) -> bytes:
    connection = http.client.HTTPConnection("127.0.0.1", server.port, CALL_TIMEOUT_SECONDS)
    connection.putrequest("POST", "/v1/batch", skip_accept_encoding=True)
    connection.putheader("Content-Length", str(len(body)))
    if encoding:
        connection.putheader("Accept-Encoding", encoding)
    connection.endheaders(body)
    with connection.getresponse() as response:
        reply = response.read()
    connection.close()
    if response.status != http.HTTPStatus.OK:
        raise BenchError(f"a batch failed: {reply[:200]!r}")
    return reply


def _times(call: Callable[[], object], count: int) -> list[float]:
    seconds = []
    for _ in range(count):
        start = time.perf_counter()
        call()
        seconds.append(time.perf_counter() - start)
    return seconds


@contextmanager
def _again_and_again(call: Callable[[], object]) -> Iterator[None]:
    done, answered = threading.Event(), threading.Event()

    def importer() -> None:
        while not done.is_set():
            call()
            answered.set()

    with ThreadPoolExecutor(IMPORTERS) as pool:
        importers = [pool.submit(importer) for _ in range(IMPORTERS)]
        try:
            answered.wait(CALL_TIMEOUT_SECONDS)
            yield
        finally:
            done.set()
        for finished in importers:
            finished.result()


def _cpu_when_abandoned(server: servers.Server, call: Callable[[], object]) -> float:
    before = server.cpu_seconds()
    try:
        call()
    except grpc.RpcError as error:
        if error.code() != grpc.StatusCode.DEADLINE_EXCEEDED:
            raise
    server.wait_until_idle()
    return server.cpu_seconds() - before
