# SPDX-License-Identifier: Apache-2.0
"""The channel to chess-arbiter."""

from pathlib import Path
from typing import TYPE_CHECKING

import grpc
from chessarbiter.v1.service_pb2_grpc import ArbiterServiceStub

if TYPE_CHECKING:
    from chessarbiter.v1.service_pb2_grpc import ArbiterServiceAsyncStub as Arbiter
else:
    Arbiter = ArbiterServiceStub  # At run time, one class serves both kinds of channel.

__all__ = ["DEADLINE_SECONDS", "Arbiter", "connect"]

SERVICE_CONFIG = Path(__file__).parent.parent / "service-config.json"
DEADLINE_SECONDS = 5
# By default, gRPC waits ever longer between tries to connect, up to two minutes.
RECONNECT_MS = 250


def connect(target: str) -> Arbiter:
    options = [
        ("grpc.service_config", SERVICE_CONFIG.read_text()),
        ("grpc.initial_reconnect_backoff_ms", RECONNECT_MS),
        ("grpc.max_reconnect_backoff_ms", RECONNECT_MS),
        ("grpc.dns_min_time_between_resolutions_ms", RECONNECT_MS),
    ]
    if target.startswith(("ipv4:", "ipv6:")):
        # A list of addresses is no valid :authority.
        options.append(("grpc.default_authority", "arbiter"))
    return ArbiterServiceStub(grpc.aio.insecure_channel(target, options))
