# SPDX-License-Identifier: Apache-2.0
"""Plays a short timed game through chess-arbiter."""

import sys
from pathlib import Path

import grpc
from chessarbiter.v1.clock_pb2 import TimeControl
from chessarbiter.v1.game_pb2 import Game, Termination
from chessarbiter.v1.play_pb2 import ApplyMoveRequest, NewGameRequest
from chessarbiter.v1.rules_pb2 import RULESET_FIDE, Rules
from chessarbiter.v1.service_pb2_grpc import ArbiterServiceStub
from chessarbiter.v1.status_pb2 import RejectionReason
from google.protobuf.duration_pb2 import Duration

# Round-robin balancing and the retry policy.
SERVICE_CONFIG = Path(__file__).parent.parent / "service-config.json"
# For a call and all its retries.
DEADLINE_SECONDS = 10
# gRPC retries only a request that fits this. The server takes up to 4 MiB.
RETRY_BUFFER_BYTES = 5 << 20
# By default, gRPC waits ever longer between tries to connect, up to two minutes.
RECONNECT_MS = 250


def play(arbiter: ArbiterServiceStub) -> None:
    blitz = TimeControl(initial=Duration(seconds=180), increment=Duration(seconds=2))
    new_game = NewGameRequest(rules=Rules(ruleset=RULESET_FIDE), time_control=blitz)
    game = arbiter.NewGame(new_game, timeout=DEADLINE_SECONDS).game

    for move in ["f3", "e5", "Ke3", "g4", "Qh4"]:
        request = ApplyMoveRequest(game=game, move=move, elapsed=Duration(seconds=5))
        reply = arbiter.ApplyMove(request, timeout=DEADLINE_SECONDS)
        game = reply.game  # The one value to store, also after a rejection.
        if reply.HasField("rejection"):
            # A player's mistake is an answer.
            reason = RejectionReason.Name(reply.rejection.reason)
            print(f"{move} refused, {reason}: {reply.rejection.message}")
        else:
            print(f"{reply.move.san} played")

    ending = Termination.Name(game.outcome.termination)
    print(f"{ending}, White has {game.clock.white_remaining.seconds} s left")


def send_a_broken_game(arbiter: ArbiterServiceStub) -> None:
    request = ApplyMoveRequest(game=Game(fen="not a position"), move="e4")
    try:
        arbiter.ApplyMove(request, timeout=DEADLINE_SECONDS)
    except grpc.RpcError as error:
        # A caller's mistake is an error that names the field.
        if error.code() != grpc.StatusCode.INVALID_ARGUMENT:
            raise
        print(f"bad request: {error.details()}")


def main() -> None:
    target = sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:50051"
    options = [
        ("grpc.service_config", SERVICE_CONFIG.read_text()),
        ("grpc.per_rpc_retry_buffer_size", RETRY_BUFFER_BYTES),
        ("grpc.initial_reconnect_backoff_ms", RECONNECT_MS),
        ("grpc.max_reconnect_backoff_ms", RECONNECT_MS),
        ("grpc.dns_min_time_between_resolutions_ms", RECONNECT_MS),
    ]
    if target.startswith(("ipv4:", "ipv6:")):
        # Otherwise the list of addresses is sent as the host's name, and every call is reset.
        options.append(("grpc.default_authority", "chess-arbiter"))
    with grpc.insecure_channel(target, options) as channel:
        arbiter = ArbiterServiceStub(channel)
        play(arbiter)
        send_a_broken_game(arbiter)


if __name__ == "__main__":
    main()
