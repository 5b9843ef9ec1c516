"""This build and the last release serve the same games, as replicas do during a rollout."""

import json
import os
import random

import grpc
import pytest
from chessarbiter.v1 import play_pb2
from chessarbiter.v1.service_pb2_grpc import ArbiterServiceStub
from google.protobuf import json_format

from harness import ROOT, Server, http, run

CONTROLS = [
    {"initial": "9s", "increment": "0.2s", "firstMoveLimit": "5s"},
    {"initial": "5s", "delay": "0.4s", "stages": [{"afterMove": 4, "add": "3s"}]},
    {"perMove": "1.4s"},
]
VARIANTS = ["STANDARD", "STANDARD", "CHESS960", "CRAZYHOUSE", "ATOMIC", "THREE_CHECK"]
ACTIONS = ["OFFER_DRAW", "DECLINE_DRAW", "ADD_TIME", "OFFER_TAKE_BACK", "DECLINE_TAKE_BACK"]
ROUTES = {"NewGame": "new-game", "ApplyMove": "apply-move", "ApplyAction": "apply-action"}
JUDGED = ["result", "termination", "ply", "whiteTimeLeft", "blackTimeLeft", "flagTime"]
JUDGED += ["repetitionCount", "quietPlies", "destinations"]


@pytest.fixture(scope="module")
def earlier(tmp_path_factory):
    binary = os.environ.get("ARBITER_BASELINE_BIN") or run(
        ROOT / "tests/system/last_release", timeout=900
    )
    server = Server(tmp_path_factory.mktemp("earlier") / "server.log", command=[binary.strip()])
    yield server
    server.kill()


def over_rest(server, rpc, request):
    status, text = http(f"{server.url}/v1/{ROUTES[rpc]}", request)
    assert status == 200, (request, text)
    return json.loads(text)


def over_grpc(server, rpc, request):
    message = json_format.ParseDict(request, getattr(play_pb2, f"{rpc}Request")())
    with grpc.insecure_channel(server.address) as channel:
        return json_format.MessageToDict(getattr(ArbiterServiceStub(channel), rpc)(message))


def moment(seconds):
    return f"2026-01-01T00:{int(seconds // 60):02}:{seconds % 60:06.3f}Z"


def play(seed, call, replicas):
    """Plays one game, each call on the next of `replicas`, and returns what was ruled."""
    rng, now = random.Random(seed), 0
    variant = VARIANTS[seed % len(VARIANTS)]
    wishes = {"moveDetail": "MOVE_DETAIL_DESTINATIONS", "includeOpening": True}
    request = {
        "variant": f"VARIANT_{variant}",
        "rules": {"ruleset": rng.choice(["RULESET_HOUSE", "RULESET_FIDE", "RULESET_LICHESS_2026"])},
        "timeControl": rng.choice(CONTROLS) | {"firstMoveLimit": "5s", "lagAllowance": {}},
        "trimHistory": seed % 4 < 2,
        "now": moment(0),
    } | ({"chess960Number": seed} if variant == "CHESS960" else {})
    reply, rulings = call(next(replicas), "NewGame", request | wishes), []
    while "outcome" not in reply["game"] and len(rulings) < 60:
        now += rng.randrange(1500 if rng.random() < 0.1 else 500) / 1000
        request = {"game": reply["game"], "now": moment(now)} | wishes
        if rng.random() < 0.2:
            action = rng.choice(ACTIONS)
            request |= {"action": f"PLAYER_ACTION_{action}", "player": rng.randint(1, 2)}
            request |= {"amount": "1s"} if action == "ADD_TIME" else {}
            reply = call(next(replicas), "ApplyAction", request)
        else:
            piece = rng.choice(reply["status"]["destinations"])
            move = piece["fromSquare"] + rng.choice(piece["toSquares"])
            request |= {"move": move, "lag": "0.1s", "defaultPromotion": "PIECE_QUEEN"}
            reply = call(next(replicas), "ApplyMove", request)
        for piece in reply["status"].get("destinations", []):
            piece.pop("promotes", None)
        reason = reply.get("rejection", {}).get("reason")
        rulings.append([reason, *(reply["status"].get(name) for name in JUDGED)])
    return rulings


def forever(choose):
    while True:
        yield choose()


@pytest.mark.parametrize("call", [over_rest, over_grpc])
def test_a_game_is_ruled_alike_whichever_replica_gets_each_call(server, earlier, call):
    calls = 0
    for seed in range(12):
        rng = random.Random(-seed)
        mixed = play(seed, call, forever(lambda rng=rng: rng.choice([server, earlier])))
        assert mixed == play(seed, call, forever(lambda: server))
        calls += len(mixed)
    assert calls > 300


def test_the_new_defaults_hold_on_the_last_release(server, earlier):
    clock = {"whiteRemaining": "9s", "blackRemaining": "9s", "timeControl": {"initial": "60s"}}
    game = {"fen": "4k3/8/8/8/8/8/q7/4K3 w - - 0 40", "clock": clock}
    game["rules"] = {"ruleset": "RULESET_LICHESS"}
    move = {"game": game, "move": "Kd1", "elapsed": "1s", "lag": "0.1s"}
    game = over_rest(server, "ApplyMove", move)["game"]

    abort = {"game": game, "action": "PLAYER_ACTION_ABORT", "player": 1, "elapsed": "9.5s"}
    reply = over_rest(earlier, "ApplyAction", abort)
    assert reply["rejection"]["reason"] == "REJECTION_REASON_ABORT_TOO_LATE"
    assert reply["status"]["flagIn"] == "0.670s"


def test_the_last_release_declines_a_game_that_uses_something_new(server, earlier):
    move = {"game": {}, "move": "e4", "requestId": "first"}
    request = {"game": over_rest(server, "ApplyMove", move)["game"], "move": "e5"}
    assert "FAILED_PRECONDITION" in http(f"{earlier.url}/v1/apply-move", request)[1]
    with pytest.raises(grpc.RpcError) as refusal:
        over_grpc(earlier, "ApplyMove", request)
    assert refusal.value.code() == grpc.StatusCode.FAILED_PRECONDITION
