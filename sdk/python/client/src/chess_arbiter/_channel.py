# SPDX-License-Identifier: Apache-2.0
"""The settings of a gRPC channel to the arbiter."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import grpc

DEFAULT_PORT = 50051
SERVICE_CONFIG = {
    "loadBalancingConfig": [{"round_robin": {}}],
    "methodConfig": [
        {
            "name": [{"service": "chessarbiter.v1.ArbiterService"}],
            "waitForReady": True,
            # Every RPC is safe to retry, since a reply depends on the request alone.
            "retryPolicy": {
                "maxAttempts": 5,
                "initialBackoff": "0.05s",
                "maxBackoff": "1s",
                "backoffMultiplier": 2,
                "retryableStatusCodes": ["UNAVAILABLE"],
            },
        }
    ],
    "retryThrottling": {"maxTokens": 1000, "tokenRatio": 0.1},
}
OPTIONS: dict[str, int | str] = {
    "grpc.service_config": json.dumps(SERVICE_CONFIG),
    # gRPC retries only a request that fits this. The service takes up to 4 MiB.
    "grpc.per_rpc_retry_buffer_size": 5 << 20,
    # By default, gRPC waits ever longer between tries to connect, up to two minutes.
    "grpc.initial_reconnect_backoff_ms": 250,
    "grpc.max_reconnect_backoff_ms": 250,
    "grpc.dns_min_time_between_resolutions_ms": 250,
    # A replica that goes silent would otherwise keep its share of the calls, and fail them all.
    "grpc.keepalive_time_ms": 2000,
    "grpc.keepalive_timeout_ms": 2000,
    "grpc.http2.ping_timeout_ms": 2000,
    "grpc.http2.max_pings_without_data": 0,
    # Through $http_proxy, a name would be one address, and a private one out of reach.
    "grpc.enable_http_proxy": 0,
}


@dataclass(frozen=True, kw_only=True)
class Tls:
    """How to speak TLS. The files are PEM."""

    ca: str | PathLike[str] | None = None
    """The authorities to trust. Unset is the public ones."""
    cert: str | PathLike[str] | None = None
    """This client's certificate chain, for mutual TLS."""
    key: str | PathLike[str] | None = None
    """That certificate's private key."""
    server_name: str | None = None
    """The name in the service's certificate. Unset is the target's host, or its first address."""

    def __post_init__(self) -> None:
        if (self.cert is None) != (self.key is None):
            raise ValueError("tls: cert and key are given together or not at all")


@dataclass(frozen=True)
class Settings:
    target: str
    credentials: grpc.ChannelCredentials | None
    options: list[tuple[str, int | str]]


def settings(target: str, tls: Tls | None, overrides: Mapping[str, int | str] | None) -> Settings:
    target = target.strip()
    if url := re.fullmatch(r"(https?)://([^/]+)/?", target):
        scheme, host = url.groups()
        if scheme == "http" and tls:
            raise ValueError(f"target: {target!r} is not encrypted, but tls is set")
        if scheme == "https":
            tls = tls or Tls()
        target = _with_port(host, 443 if tls else 80)
    elif not target or target.startswith(("http:", "https:")):
        raise ValueError(f"target: {target!r} is no address, such as '127.0.0.1:{DEFAULT_PORT}'")
    elif "," in target and not target.startswith(("ipv4:", "ipv6:")):
        raise ValueError("target: a list has the form 'ipv4:10.0.0.1:50051,10.0.0.2:50051'")
    else:
        target = _with_port(target, DEFAULT_PORT)

    options = dict(OPTIONS)
    if tls and tls.server_name:
        options["grpc.default_authority"] = tls.server_name
    elif first := re.match(r"ipv[46]:([^,]+)", target):
        # gRPC would send the whole list as the host's name, and every call would be reset.
        options["grpc.default_authority"] = first[1]
    options.update(overrides or {})
    return Settings(target, _credentials(tls) if tls else None, list(options.items()))


def _with_port(target: str, port: int) -> str:
    return f"{target}:{port}" if ":" not in target or target.endswith("]") else target


def _credentials(tls: Tls) -> grpc.ChannelCredentials:
    files = (tls.ca, tls.key, tls.cert)
    ca, key, cert = (None if file is None else Path(file).read_bytes() for file in files)
    return grpc.ssl_channel_credentials(ca, key, cert)
