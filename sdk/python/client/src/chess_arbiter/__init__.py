# SPDX-License-Identifier: Apache-2.0
"""A client for chess-arbiter. The messages are in `chess_arbiter.proto`."""

from . import proto
from ._calls import Arbiter, AsyncArbiter
from ._channel import Tls
from ._client import AsyncClient, Client, connect, connect_async
from ._errors import (
    ArbiterError,
    BadRequest,
    GameTooLong,
    TimedOut,
    TooLarge,
    Unavailable,
    UnknownRevision,
)

__all__ = [
    "Arbiter",
    "ArbiterError",
    "AsyncArbiter",
    "AsyncClient",
    "BadRequest",
    "Client",
    "GameTooLong",
    "TimedOut",
    "Tls",
    "TooLarge",
    "Unavailable",
    "UnknownRevision",
    "connect",
    "connect_async",
    "proto",
]
