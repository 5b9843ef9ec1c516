"""chess-arbiter inside this process, with the calls, messages and errors of `chess_arbiter`."""

import asyncio
import json

from chess_arbiter import Arbiter, ArbiterError, AsyncArbiter
from chess_arbiter._rpc import Request, Response, Rpc
from google.protobuf.json_format import ParseDict
from google.rpc.code_pb2 import Code
from google.rpc.status_pb2 import Status

from . import _native

__all__ = ["embed", "embed_async"]


def embed() -> Arbiter:
    """An arbiter that needs no service. It keeps nothing, and threads can call it in parallel."""
    return _Embedded()


def embed_async() -> AsyncArbiter:
    """As `embed`, for asyncio. Calls run on threads, so that a search does not stall the loop."""
    return _AsyncEmbedded()


def _answer(rpc: Rpc[Request, Response], request: bytes) -> Response:
    try:
        return rpc.decode(_native.call(rpc.name, request))
    except _native.Failure as failure:
        body = json.loads(str(failure))["error"]
    body["code"] = Code.Value(body.pop("status"))
    raise ArbiterError.from_status(ParseDict(body, Status()))


class _Embedded(Arbiter):
    _call = staticmethod(_answer)


class _AsyncEmbedded(AsyncArbiter):
    async def _call(self, rpc: Rpc[Request, Response], request: bytes) -> Response:
        return await asyncio.to_thread(_answer, rpc, request)
