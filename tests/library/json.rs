//! JSON as people and their libraries write it.

use crate::common::{assert_refused, call_with_text};

#[test]
fn every_spelling_of_the_standard_mapping_gives_the_same_reply() {
    let clock = r#""clock": {"whiteRemaining": "9s", "black_remaining": "9.000s"}"#;
    let request = |fields: &str| format!(r#"{{"game": {{{clock}}}, "move": "e4", {fields}}}"#);
    let clean = request(r#""elapsed": "0.3s", "moveDetail": "MOVE_DETAIL_UCI", "expectedPly": 0"#);
    let expected = call_with_text("apply-move", clean.clone());
    assert_eq!(expected["game"]["clock"]["whiteRemaining"], "8.700s");
    for body in [
        format!("\u{feff}{clean}\r\n"),
        clean.replace("move\"", "mo\\u0076e\""),
        request(r#""elapsed": "0.30000000000000004s", "move_detail": 2, "expected_ply": "0""#),
        request(
            r#""now": null, "elapsed": "0.3s", "moveDetail": 2.0, "languageCode": null, "lag": null"#,
        ),
    ] {
        assert_eq!(call_with_text("apply-move", &body), expected, "{body}");
    }
    assert_eq!(call_with_text("new-game", ""), call_with_text("new-game", "{}"));
}

#[test]
fn bad_json_names_the_field_and_what_belongs_there() {
    for (body, field, cause) in [
        (r#"{"game": {"fenn": ""}}"#, "game", "\"fenn\"; the fields are fen, initialFen"),
        (r#"{"player": "white"}"#, "player", "COLOR_WHITE, COLOR_BLACK"),
        (r#"{"game": {"moves": ["e4", 5]}}"#, "game.moves[1]", "a string"),
        (r#"{"game": {"moves": [null]}}"#, "game.moves[0]", "a string"),
        (r#"{"game": {"moves": "e4"}}"#, "game.moves", "a list"),
        (r#"{"game": []}"#, "game", "an object"),
        (r#"{"elapsed": 5}"#, "elapsed", "\"1.5s\""),
        (r#"{"elapsed": "--5.5s"}"#, "elapsed", "\"1.5s\""),
        (r#"{"game": {}, "elapsed": "99999999999999999999s"}"#, "elapsed", "10 years"),
        (r#"{"now": "2026-01-01T12:00:00"}"#, "now", "zone"),
        (r#"{"elapsed": "1s", "now": "2026-01-01T12:00:00Z"}"#, "now", "elapsed"),
        (r#"{"expectedPly": 1.5}"#, "expected_ply", "whole number"),
        (r#"{"expectedPly": 4294967296}"#, "expected_ply", "32 bits"),
        (r#"{"move": "e4", "move": "d4"}"#, "move", "twice"),
        (r#"{"move": "e4"} {}"#, "", "trailing"),
        (r#"{"move": "e4""#, "", "line 1"),
        ("[]", "", "an object"),
    ] {
        assert_refused(&call_with_text("apply-move", body), field, cause);
    }
}

#[test]
fn an_error_quotes_only_a_little_of_what_was_sent() {
    let long = "x".repeat(100_000);
    for route in ["apply-move", "batch"] {
        for body in [
            format!(r#"{{"{long}": 1}}"#),
            format!(r#"{{"player": "{long}"}}"#),
            format!(r#"{{"calls": "{long}"}}"#),
            format!(r#""{long}""#),
        ] {
            let reply = call_with_text(route, body);
            assert_eq!(reply["error"]["code"], 400);
            assert!(reply.to_string().len() < 2000, "{}", &reply.to_string()[..200]);
        }
    }
}
