"""A client that openapi-python-client generates from /openapi.json, against the real server."""

import importlib
import inspect
import json
import re
import sys

import httpx
import pytest

from harness import http, run

# Of the package that is generated.
NAME = "rest_client"


@pytest.fixture(scope="module")
def generated(server, tmp_path_factory):
    """Gives a function that imports a module of the client."""
    folder = tmp_path_factory.mktemp("generated")
    (folder / "openapi.json").write_text(http(f"{server.url}/openapi.json")[1])
    (folder / "config.yaml").write_text("post_hooks: []\n")
    run(
        *(sys.executable, "-m", "openapi_python_client", "generate", "--fail-on-warning"),
        *("--path=openapi.json", "--config=config.yaml", "--meta=none", f"--output-path={NAME}"),
        cwd=folder,
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield lambda module: importlib.import_module(f"{NAME}.{module}")


@pytest.fixture
def models(generated):
    return generated("models")


class LaterRelease(httpx.HTTPTransport):
    """Stands in for a server whose enums have grown: it renames every value in a reply."""

    def handle_request(self, request):
        reply = super().handle_request(request)
        text = re.sub(r'"([A-Z]+(?:_[A-Z0-9]+)+)"', r'"\1_NEW"', reply.read().decode())
        return httpx.Response(reply.status_code, json=json.loads(text))


@pytest.fixture
def call(generated, server):
    def post(operation, body, transport=httpx.HTTPTransport):
        client = generated("client").Client(server.url, httpx_args={"transport": transport()})
        with client:
            return generated(f"api.default.{operation}").sync(client=client, body=body)

    return post


def required(model):
    fields = inspect.signature(model).parameters.values()
    return {field.name for field in fields if field.default is field.empty}


def test_it_sends_back_the_game_of_a_reply_and_has_names_for_known_values(call, models):
    rules = models.Rules(ruleset=models.Ruleset.RULESET_FIDE)
    game = call("new_game", models.NewGameRequest(rules=rules)).game
    assert type(game) is models.Game
    reply = call("apply_move", models.ApplyMoveRequest(game=game, move="e4", elapsed="1s"))
    assert reply.move.san == "e4"
    assert reply.status.result is models.GameResult.GAME_RESULT_ONGOING


def test_it_reads_enum_values_that_the_document_lacks(call, models):
    game = models.Game(
        fen="4k3/8/8/8/8/8/8/R3K3 w - - 100 90",
        rules=models.Rules(ruleset=models.Ruleset.RULESET_FIDE),
    )
    reply = call("apply_move", models.ApplyMoveRequest(game=game, move="Ke3"), LaterRelease)
    assert reply.status.result == "GAME_RESULT_ONGOING_NEW"
    assert reply.status.claimable == ["TERMINATION_FIFTY_MOVES_NEW"]
    assert reply.rejection.reason == "REJECTION_REASON_UNREACHABLE_SQUARE_NEW"
    assert reply.game.to_dict()["rules"]["ruleset"] == "RULESET_FIDE_NEW"


def test_reply_fields_that_are_always_there_are_required(models):
    for call in ("NewGame", "ListLegalMoves", "ApplyMove", "ApplyAction", "Adjudicate"):
        moves = {"automatic_moves"} if call.startswith("Apply") else set()
        assert required(getattr(models, f"{call}Response")) == {"game", "status"} | moves
    assert required(models.GameStatus) >= {"result", "termination", "turn", "ply", "legal_moves"}
    assert required(models.GameStatus).isdisjoint({"white_time_left", "flag_in", "flag_time"})
    assert required(models.Move) >= {"uci", "san"}
    assert required(models.Rejection) >= {"reason", "message", "squares"}
    assert required(models.AnalyzeWinnabilityResponse) >= {"winnability", "helpmate"}
    assert required(models.BatchResponse) == {"replies"}
    assert required(models.Reply) == set()


def test_what_a_request_may_leave_out_stays_optional(models):
    for model in (models.NewGameRequest, models.Game, models.Rules, models.TimeControl):
        assert required(model) == set()
