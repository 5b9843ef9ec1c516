"""Arguments and errors, which are the same in every form of the arbiter."""

import pickle
from datetime import UTC, datetime, timedelta, timezone

import pytest
from chess_arbiter import BadRequest, GameTooLong, TooLarge, UnknownRevision, proto
from grpc import StatusCode

NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)


def test_plain_values_are_the_same_as_messages(arbiter):
    request = proto.NewGameRequest(rules=proto.Rules(ruleset=proto.RULESET_FIDE))
    request.time_control.initial.FromMilliseconds(90_500)
    request.now.FromJsonString("2026-01-01T12:00:00Z")
    assert arbiter.new_game(request) == arbiter.new_game(
        rules={"ruleset": "RULESET_FIDE"},
        time_control={"initial": timedelta(seconds=90.5)},
        now=NOON.astimezone(timezone(timedelta(hours=3))),
        fen=None,
    )


def test_a_call_with_no_fields(arbiter):
    assert proto.RULESET_FIDE in [rules.ruleset for rules in arbiter.list_rulesets().rulesets]


def test_a_chain(arbiter):
    calls = [{"apply_move": {"move": move}} for move in ["f3", "e5", "g4", "Qh4"]]
    assert arbiter.batch(game={}, calls=calls).game.outcome.result == proto.GAME_RESULT_BLACK_WINS


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({"game": None, "move": "e4"}, "game", "required"),
        ({"game": {}, "move": "e4", "now": NOON.replace(tzinfo=None)}, "now", "time zone"),
        ({"game": {"moves": ["e4", "e5", "Ke3"]}, "move": "a6"}, "game.moves[2]", "Ke3"),
        ({"game": {}, "move": "e4", "player": 99}, "player", "99"),
        ({"game": {}, "move": "e4", "player": "WHITE"}, "player", "WHITE"),
        ({"game": {}, "mvoe": "e4"}, "mvoe", "no .*field"),
        ({"game": {}, "move": 4}, "move", "type|int"),
        ({"game": {}, "move": "\ud800"}, "move", "surrogate"),
        ({"game": {}, "expected_ply": 1 << 40}, "expected_ply", "range"),
        ({"game": {}, "elapsed": 5}, "elapsed", "timedelta"),
        ({"game": {"rules": {"rulset": 1}}}, "game.rules.rulset", "no .*field"),
        ({"game": b"stored"}, "game", "bytes"),
        ({"game": {}, "elapsed": timedelta(), "now": NOON}, "now", "elapsed"),
    ],
)
def test_bad_input_names_the_field_and_does_no_harm(arbiter, fields, field, cause):
    with pytest.raises(BadRequest, match=cause) as raised:
        arbiter.apply_move(**fields)
    for error in raised.value, pickle.loads(pickle.dumps(raised.value)):
        assert (error.code, error.reason) == (StatusCode.INVALID_ARGUMENT, "BAD_REQUEST")
        assert (error.field, str(error)) == (field, f"{field}: {error.cause}")
    assert arbiter.apply_move(game={}, move="e4").move.uci == "e2e4"


def test_a_bad_value_in_a_list(arbiter):
    with pytest.raises(BadRequest) as raised:
        arbiter.batch(calls=[{"new_game": {}}, {"apply_move": {"move": 4}}])
    assert raised.value.field == "calls[1].apply_move.move"


def test_a_request_is_not_mistaken_for_another(arbiter):
    with pytest.raises(TypeError, match="ApplyMoveRequest"):
        arbiter.apply_move(proto.Game(), move="e4")
    with pytest.raises(TypeError, match="ApplyMoveRequest"):
        arbiter.apply_move(proto.AdjudicateRequest(game={}))
    with pytest.raises(TypeError, match="ApplyMoveRequest"):
        arbiter.apply_move(proto.ApplyMoveRequest(game={}), move="e4")


def test_a_sentence_for_the_player(arbiter):
    with pytest.raises(BadRequest) as raised:
        arbiter.new_game(fen="8/8 w", language_code="ar")
    assert any("\u0600" <= letter <= "\u06ff" for letter in raised.value.localized_message)


def test_a_game_from_a_later_release(arbiter):
    with pytest.raises(UnknownRevision) as raised:
        arbiter.adjudicate(game={"revision": 999})
    assert (raised.value.field, raised.value.reason) == ("game.revision", "UNKNOWN_REVISION")


def test_a_game_that_is_too_long(arbiter):
    with pytest.raises(GameTooLong) as raised:
        arbiter.apply_move(game={"fen": "4k3/8/8/8/8/8/8/R3K3 b - - 0 100000"}, move="Ke7")
    assert raised.value.field == "move"


def test_a_request_that_is_too_large(arbiter):
    with pytest.raises(TooLarge, match="4 MiB"):
        arbiter.import_pgn(pgn=" " * (5 << 20))
    assert len(arbiter.import_pgn(pgn=" " * (3 << 20) + "1. e4 *").games) == 1
