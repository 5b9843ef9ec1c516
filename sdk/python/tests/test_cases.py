"""Every step of tests/cases gives, through each form of the arbiter, what it gives over REST."""

import json

import pytest
from chess_arbiter import ArbiterError, proto
from google.protobuf.json_format import ParseDict, ParseError

from harness import ROOT, http

CALLS = {"legal-moves": "list_legal_moves", "winnability": "analyze_winnability"}
CASES = [
    pytest.param(case["steps"], id=f"{file.stem}: {case['name']}")
    for file in sorted((ROOT / "tests/cases").glob("*.json"))
    for case in json.loads(file.read_text())
]
assert CASES


def outcome(arbiter, call, request):
    try:
        return getattr(arbiter, call)(request)
    except ArbiterError as error:
        return error.code.name, str(error), error.reason, error.field, error.localized_message


def failure(error):
    details = {key: value for detail in error["details"] for key, value in detail.items()}
    field = details.get("fieldViolations", [{"field": ""}])[0]["field"]
    return error["status"], error["message"], details["reason"], field, details.get("message", "")


@pytest.mark.parametrize("steps", CASES)
def test_case(steps, server, arbiters):
    game = None
    for step in steps:
        route, body = step["post"], step["body"]
        if game is not None and route not in ("new-game", "import-pgn"):
            body = {"game": game, **body}
        status, text = http(f"{server.url}/v1/{route}", body, {"Content-Type": "application/json"})
        assert status == step["expect"].get("http", 200), text
        reply = json.loads(text)
        game = reply.get("game") or (reply.get("games") or [{}])[0].get("game")

        call = CALLS.get(route, route.replace("-", "_"))
        rpc = call.title().replace("_", "")
        try:
            request = ParseDict(body, getattr(proto, f"{rpc}Request")())
        except ParseError:
            # A misspelt field cannot be said in protobuf.
            assert status == 400
            continue
        if status == 200:
            wanted = ParseDict(reply, getattr(proto, f"{rpc}Response")())
        else:
            wanted = failure(reply["error"])
        for name, arbiter in arbiters.items():
            assert outcome(arbiter, call, request) == wanted, name
