# SPDX-License-Identifier: Apache-2.0
"""The arbiter's calls over gRPC, blocking or for asyncio."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

import grpc
from google.rpc.status_pb2 import Status

from ._calls import Arbiter, AsyncArbiter
from ._channel import Settings, Tls, settings
from ._errors import ArbiterError, TimedOut
from ._rpc import Request, Response, Rpc

DEFAULT_TARGET = "127.0.0.1:50051"
DEFAULT_TIMEOUT_SECONDS = 10.0
# A call that waited for a connection is told only "Deadline Exceeded". This one does not wait, so
# it is told why there is none, such as an unknown name or a bad certificate.
PROBE = "/grpc.health.v1.Health/Check"
PROBE_SECONDS = 0.1


def connect(
    target: str = DEFAULT_TARGET,
    *,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    tls: Tls | None = None,
    options: Mapping[str, int | str] | None = None,
) -> "Client":
    """Makes a client, to share among all games and threads. It connects at its first call.

    `target` is "host:port", a URL, or a gRPC target such as "ipv4:10.0.0.1:50051,10.0.0.2:50051".
    Calls are spread over all its addresses. `timeout` is the seconds that a call may take, with its
    retries and any wait for the service. `options` override those of the gRPC channel.
    """
    return Client(settings(target, tls, options), timeout)


def connect_async(
    target: str = DEFAULT_TARGET,
    *,
    timeout: float = DEFAULT_TIMEOUT_SECONDS,
    tls: Tls | None = None,
    options: Mapping[str, int | str] | None = None,
) -> "AsyncClient":
    """As `connect`, for asyncio. The client belongs to the event loop of its first call."""
    return AsyncClient(settings(target, tls, options), timeout)


class Client(Arbiter):
    """What `connect` returns."""

    def __init__(self, to: Settings, timeout: float) -> None:
        self._timeout = timeout
        if to.credentials:
            self._channel = grpc.secure_channel(to.target, to.credentials, to.options)
        else:
            self._channel = grpc.insecure_channel(to.target, to.options)

    def _call(self, rpc: Rpc[Request, Response], request: bytes) -> Response:
        try:
            return rpc.decode(self._send(rpc.path, request, self._timeout))
        except TimedOut as error:
            try:
                self._send(PROBE, b"", PROBE_SECONDS)
            except ArbiterError as probe:
                _explain(error, probe)
            raise

    def _send(self, path: str, request: bytes, timeout: float) -> bytes:
        send: grpc.UnaryUnaryMultiCallable[bytes, bytes] = self._channel.unary_unary(path)
        try:
            return send(request, timeout=timeout)
        except grpc.RpcError as failure:
            raise _typed(failure) from None

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class AsyncClient(AsyncArbiter):
    """What `connect_async` returns."""

    def __init__(self, to: Settings, timeout: float) -> None:
        self._to, self._timeout = to, timeout

    # A channel is tied to a loop, which may not run yet when the client is made.
    @cached_property
    def _channel(self) -> grpc.aio.Channel:
        to = self._to
        if to.credentials:
            return grpc.aio.secure_channel(to.target, to.credentials, to.options)
        return grpc.aio.insecure_channel(to.target, to.options)

    async def _call(self, rpc: Rpc[Request, Response], request: bytes) -> Response:
        try:
            return rpc.decode(await self._send(rpc.path, request, self._timeout))
        except TimedOut as error:
            try:
                await self._send(PROBE, b"", PROBE_SECONDS)
            except ArbiterError as probe:
                _explain(error, probe)
            raise

    async def _send(self, path: str, request: bytes, timeout: float) -> bytes:
        send: grpc.aio.UnaryUnaryMultiCallable[bytes, bytes] = self._channel.unary_unary(path)
        try:
            return await send(request, timeout=timeout)
        except grpc.RpcError as failure:
            raise _typed(failure) from None

    async def close(self) -> None:
        await self._channel.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()


def _typed(failure: grpc.RpcError) -> ArbiterError:
    status = Status(code=failure.code().value[0], message=failure.details())
    trailers: Any = failure.trailing_metadata()
    for key, value in trailers or ():
        if key == "grpc-status-details-bin":
            status.MergeFromString(value)
    return ArbiterError.from_status(status)


def _explain(timed_out: TimedOut, probe: ArbiterError) -> None:
    if probe.code == grpc.StatusCode.UNAVAILABLE:
        timed_out.cause = f"the deadline passed with no connection: {probe.cause}"
        timed_out.args = (timed_out.cause,)
