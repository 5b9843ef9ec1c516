//! A batch answers as its calls would alone.

use serde_json::{Value, json};

use crate::{
    common::{Door, Server},
    errors::assert_refused,
};

#[test]
fn each_reply_is_what_the_call_gets_alone() {
    let server = Server::start(&[]);
    let flagged = json!({
        "rules": { "ruleset": "RULESET_FIDE" },
        "clock": { "whiteRemaining": "0s", "blackRemaining": "1s" },
    });
    let long = json!({ "moves": (["g1f3", "g8f6", "f3g1", "f6g8"].repeat(500)) });
    let calls = [
        ("newGame", "new-game", json!({})),
        ("applyMove", "apply-move", json!({ "game": { "moves": ["e4", "e4"] }, "move": "d4" })),
        ("applyMove", "apply-move", json!({ "game": {}, "move": "e5" })),
        ("listLegalMoves", "legal-moves", json!({ "game": long })),
        ("adjudicate", "adjudicate", json!({ "game": { "variant": 7 } })),
        ("adjudicate", "adjudicate", json!({ "game": flagged })),
        ("applyAction", "apply-action", json!({ "game": {}, "action": "PLAYER_ACTION_ABORT" })),
        ("analyzeWinnability", "winnability", json!({ "game": {}, "player": "COLOR_BLACK" })),
        ("adjudicate", "adjudicate", json!({})),
    ];
    let expected = calls.iter().map(|(name, route, request)| {
        let alone = server.call(Door::Rest, route, request);
        let Some(error) = alone.get("error") else { return json!({ *name: alone }) };
        let field = &error["details"][0]["fieldViolations"][0]["field"];
        json!({ "error": { "code": 3, "message": error["message"], "field": field } })
    });
    let batch: Vec<Value> =
        calls.iter().map(|(name, _, request)| json!({ *name: request })).collect();
    assert_eq!(
        server.both("batch", json!({ "calls": batch }))["replies"],
        expected.collect::<Value>()
    );
}

#[test]
fn a_malformed_call_fails_alone() {
    let server = Server::start(&[]);
    let calls = r#"{"calls": [{}, {"aplyMove": {}}, {"applyMove": {"mvoe": "e4"}}, 7,
        {"newGame": {}, "adjudicate": {}}, {"new_game": {}, "applyMove": null}]}"#;
    let replies = server.post("batch", calls).json()["replies"].take();
    for (index, cause) in
        ["exactly one", "applyMove", "mvoe", "an object", "exactly one"].iter().enumerate()
    {
        assert!(
            replies[index]["error"]["message"].as_str().unwrap().contains(cause),
            "{}",
            replies[index]
        );
    }
    assert_eq!(replies[5]["newGame"]["status"]["ply"], 0);
}

#[test]
fn a_batch_has_from_no_calls_to_a_thousand() {
    let server = Server::start(&[]);
    let batch =
        |calls| server.both("batch", json!({ "calls": vec![json!({ "newGame": {} }); calls] }));
    for calls in [0, 1000] {
        assert_eq!(batch(calls)["replies"].as_array().unwrap().len(), calls);
    }
    assert_refused(&batch(1001), "calls", "1000");
}

#[test]
fn calls_whose_replies_would_not_fit_are_told_so() {
    let server = Server::start(&[]);
    let game = json!({ "moves": (["g1f3", "g8f6", "f3g1", "f6g8"].repeat(15)) });
    let call = json!({ "adjudicate": { "game": game, "includeHistory": true } });
    // The client keeps gRPC's default limit of 4 MiB on what it receives.
    let replies =
        server.call(Door::Grpc, "batch", &json!({ "calls": vec![call; 1000] }))["replies"].take();
    let replies = replies.as_array().unwrap();
    let answered = replies.iter().take_while(|reply| reply.get("adjudicate").is_some()).count();
    assert!(replies.len() == 1000 && (500..1000).contains(&answered), "{answered}");
    assert!(replies[answered..].iter().all(|reply| reply["error"]["code"] == 8));
}

#[test]
fn a_json_call_that_names_its_request_twice_is_refused() {
    let twice = r#"{"calls": [
        {"applyMove": {"move": "e4"}, "applyMove": {"move": "d4"}},
        {"applyMove": {"move": "e4"}, "apply_move": {"move": "d4"}}
    ]}"#;
    let replies = Server::start(&[]).post("batch", twice).json()["replies"].take();
    for reply in [&replies[0], &replies[1]] {
        assert!(reply["error"]["message"].as_str().unwrap().contains("exactly one"), "{reply}");
    }
}
