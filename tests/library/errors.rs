//! A caller's mistake is an error that names the field and the cause, the same in both formats.

use serde_json::{Value, json};

use crate::common::{assert_refused, both, call_with_bytes, call_with_text, with};

#[test]
fn a_bad_game_names_its_field() {
    let clock = |more: Value| {
        let mut clock = json!({ "whiteRemaining": "1s", "blackRemaining": "1s" });
        clock.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        json!({ "clock": clock })
    };
    let stages = json!({ "stages": [{ "afterMove": 40 }, { "afterMove": 40 }] });
    for (game, field, cause) in [
        (json!({ "fen": "8/8 w" }), "game.fen", "2 ranks"),
        (json!({ "initialFen": " ".repeat(257) }), "game.initial_fen", "256 bytes"),
        (json!({ "moves": ["e4", "e5", "Ke3"] }), "game.moves[2]", "\"Ke3\""),
        (json!({ "moves": ["e".repeat(65)] }), "game.moves[0]", "64 bytes"),
        (
            json!({ "fen": "4k3/8/8/8/8/8/8/R3K3 w - -", "moves": ["a1a2"] }),
            "game.moves[0]",
            "initial_fen",
        ),
        (
            json!({ "initialFen": "4k3/8/8/8/8/8/8/R3K3 b - - 0 100000", "moves": ["Kd8"] }),
            "game.moves[0]",
            "100000",
        ),
        (json!({ "revision": -1 }), "game.revision", "negative"),
        (json!({ "variant": 99 }), "game.variant", "VARIANT_CHESS960"),
        (json!({ "rules": { "threefold": -1 } }), "game.rules.threefold", "DRAW_MODE_CLAIM"),
        (json!({ "rules": { "drawOfferLimit": -2 } }), "game.rules.draw_offer_limit", "-1"),
        (json!({ "drawOffers": { "blackMade": -1 } }), "game.draw_offers.black_made", "negative"),
        (json!({ "outcome": {} }), "game.outcome.result", "final"),
        (json!({ "outcome": { "result": "GAME_RESULT_ONGOING" } }), "game.outcome.result", "final"),
        (json!({ "droppedPlies": -1 }), "game.dropped_plies", "negative"),
        (clock(json!({ "whiteLagQuota": "-1s" })), "game.clock.white_lag_quota", "negative"),
        (json!({ "appliedRequests": "AAAA" }), "game.applied_requests", "as the service wrote it"),
        (
            clock(json!({ "readings": { "entries": [{ "ply": 1, "timeLeft": "1s" }] } })),
            "game.clock.readings.entries[0].ply",
            "moves",
        ),
        (json!({ "clock": {} }), "game.clock.white_remaining", "required"),
        (
            clock(json!({ "blackRemaining": "315576001s" })),
            "game.clock.black_remaining",
            "10 years",
        ),
        (
            clock(json!({ "remainingBeforeMove": ["1s"] })),
            "game.clock.remaining_before_move",
            "only 0",
        ),
        (
            clock(json!({ "timeControl": { "delay": "-1s" } })),
            "game.clock.time_control.delay",
            "negative",
        ),
        (
            clock(json!({ "blackTimeControl": stages })),
            "game.clock.black_time_control.stages[1].after_move",
            "order",
        ),
    ] {
        assert_refused(&both("adjudicate", json!({ "game": game })), field, cause);
    }
}

#[test]
fn a_field_that_cannot_apply_is_not_ignored() {
    let white = |action: &str, field: &str, value: Value| json!({ "player": "COLOR_WHITE", "action": format!("PLAYER_ACTION_{action}"), field: value });
    let started = both("new-game", json!({ "now": "2026-01-01T00:00:00Z" }))["game"].take();
    let mut paused = started.clone();
    paused["paused"] = true.into();
    let chess960 = "VARIANT_CHESS960";
    for (route, request, field, cause) in [
        ("new-game", json!({ "untimed": true, "blackTimeControl": {} }), "untimed", "time_control"),
        (
            "new-game",
            json!({ "timeControl": { "initial": "0s" } }),
            "time_control.initial",
            "no time",
        ),
        (
            "new-game",
            json!({ "blackTimeControl": { "initial": "0s" } }),
            "black_time_control.initial",
            "no time",
        ),
        ("new-game", json!({ "variant": chess960 }), "chess960_number", "fen"),
        (
            "new-game",
            json!({ "chess960Number": 0, "variant": "VARIANT_HORDE" }),
            "chess960_number",
            "Horde",
        ),
        (
            "new-game",
            json!({ "variant": chess960, "chess960Number": 960 }),
            "chess960_number",
            "959",
        ),
        (
            "new-game",
            json!({ "variant": chess960, "chess960Number": 1, "fen": "x" }),
            "chess960_number",
            "fen",
        ),
        ("new-game", json!({ "rules": { "ruleset": 99 } }), "rules.ruleset", "RULESET_FIDE"),
        (
            "new-game",
            json!({ "timeControl": { "perMove": "1s", "increment": "0s" } }),
            "time_control.per_move",
            "increment",
        ),
        (
            "new-game",
            json!({ "timeControl": { "firstMoveLimit": "0s" } }),
            "time_control.first_move_limit",
            "above zero",
        ),
        (
            "new-game",
            json!({ "timeControl": { "lagAllowance": { "initial": "1s" } } }),
            "time_control.lag_allowance.initial",
            "max",
        ),
        (
            "apply-move",
            json!({ "move": "e4", "defaultPromotion": "PIECE_PAWN" }),
            "default_promotion",
            "pawn",
        ),
        (
            "apply-action",
            white("RESIGN", "result", json!("GAME_RESULT_DRAW")),
            "result",
            "DECLARE_RESULT",
        ),
        (
            "apply-action",
            white("DECLARE_RESULT", "result", json!("GAME_RESULT_ONGOING")),
            "result",
            "final",
        ),
        ("apply-action", white("RESUME", "game", paused), "now", "turn_start_time"),
        ("legal-moves", json!({ "fromSquare": "e22" }), "from_square", "\"e22\""),
        ("apply-move", json!({ "move": "e4", "elapsed": "-1s" }), "elapsed", "negative"),
        ("apply-move", json!({ "move": "e4", "lag": "-1s" }), "lag", "negative"),
        ("apply-move", json!({ "move": "e4", "expectedPly": -1 }), "expected_ply", "negative"),
        ("apply-move", json!({ "move": "e4", "player": 3 }), "player", "COLOR_WHITE"),
        ("apply-move", json!({ "move": " ".repeat(65) }), "move", "64 bytes"),
        (
            "apply-move",
            json!({ "move": "e4", "requestId": "é".repeat(33) }),
            "request_id",
            "64 bytes",
        ),
        ("apply-action", white("CREDIT_OUTAGE", "amount", json!("1s")), "player", "leave it out"),
        ("apply-action", json!({ "action": "PLAYER_ACTION_CREDIT_OUTAGE" }), "amount", "required"),
        ("apply-action", json!({ "player": "COLOR_WHITE" }), "action", "required"),
        ("apply-action", json!({ "action": "PLAYER_ACTION_RESIGN" }), "player", "required"),
        ("apply-action", white("RESIGN", "amount", json!("1s")), "amount", "ADD_TIME"),
        (
            "apply-action",
            white("RESIGN", "intendedMove", json!("e4")),
            "intended_move",
            "CLAIM_DRAW",
        ),
        ("apply-action", white("ADD_TIME", "elapsed", json!("1s")), "amount", "required"),
        ("apply-action", white("ADD_TIME", "amount", json!("1s")), "amount", "untimed"),
        ("apply-action", white("RESIGN", "game", started.clone()), "elapsed", "now"),
        ("adjudicate", json!({ "game": started }), "elapsed", "now"),
        ("winnability", json!({}), "player", "required"),
    ] {
        let game = if route == "new-game" { json!({}) } else { json!({ "game": {} }) };
        assert_refused(&both(route, with(game, request)), field, cause);
    }
}

#[test]
fn a_missing_game_is_never_a_new_one() {
    for (route, request) in [
        ("legal-moves", json!({})),
        ("apply-move", json!({ "move": "e4" })),
        ("apply-action", json!({ "action": "PLAYER_ACTION_ABORT" })),
        ("adjudicate", json!({})),
        ("winnability", json!({ "player": "COLOR_WHITE" })),
        ("export-pgn", json!({})),
    ] {
        for game in [json!({}), json!({ "game": null })] {
            assert_refused(&both(route, with(game, request.clone())), "game", "required");
        }
    }
}

#[test]
fn an_outcome_that_contradicts_itself_is_refused() {
    for (result, termination, player) in [
        ("DRAW", "CHECKMATE", 0),
        ("DRAW", "TIMEOUT", 0),
        ("WHITE_WINS", "AGREEMENT", 0),
        ("WHITE_WINS", "STALEMATE", 0),
        ("WHITE_WINS", "ABORTED", 0),
        ("ABORTED", "RESIGNATION", 0),
        ("DRAW", "NO_SHOW", 0),
        ("WHITE_WINS", "RESIGNATION", 1),
        ("BLACK_WINS", "TIMEOUT", 2),
    ] {
        let [result, termination] =
            [format!("GAME_RESULT_{result}"), format!("TERMINATION_{termination}")];
        let outcome = json!({ "result": result, "termination": termination, "player": player });
        let reply = both("adjudicate", json!({ "game": { "outcome": outcome } }));
        assert_refused(&reply, "game.outcome", &termination);
    }
}

#[test]
fn a_later_revision_is_a_failed_precondition() {
    let reply = both("adjudicate", json!({ "game": { "revision": 99 } }));
    assert_eq!(reply["error"]["status"], "FAILED_PRECONDITION");
    let with_its_new_field =
        call_with_text("adjudicate", r#"{"game": {"armageddon": true, "revision": 99}}"#);
    assert_eq!(with_its_new_field, reply);
}

#[test]
fn protobuf_fields_from_a_later_release_are_passed_over() {
    let game_with_field_99 = [0x0a, 3, 0x98, 0x06, 1];
    let plain = call_with_bytes("adjudicate", &[0x0a, 0]);
    assert_eq!(plain["status"]["ply"], 0);
    assert_eq!(call_with_bytes("adjudicate", &game_with_field_99), plain);
}

#[test]
fn the_bad_fen_of_a_new_game_is_also_explained_in_arabic() {
    let ask = |code| both("new-game", json!({ "fen": "8/8 w", "languageCode": code }));
    let (english, arabic) = (ask("en"), ask("ar-SA"));
    assert_refused(&arabic, "fen", "2 ranks");
    assert_eq!(arabic["error"]["message"], english["error"]["message"]);
    assert_eq!(english["error"]["details"][2], Value::Null);
    let localized = json!({
        "@type": "type.googleapis.com/google.rpc.LocalizedMessage",
        "locale": "ar",
        "message": "الوضعية غير صحيحة: عدد صفوف الرقعة 2 وليس 8.",
    });
    assert_eq!(arabic["error"]["details"][2], localized);
}
