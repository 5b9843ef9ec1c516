//! Where a chain ends, and the game that it leaves.

use serde_json::{Value, json};

use crate::common::{Format, assert_refused, both, call, call_with_text};

fn moves(texts: &[&str]) -> Vec<Value> {
    texts.iter().map(|text| json!({ "applyMove": { "move": text } })).collect()
}

#[test]
fn an_error_ends_a_chain_and_leaves_the_game_as_it_was() {
    let outage = json!({ "action": "PLAYER_ACTION_CREDIT_OUTAGE", "amount": "-1s" });
    for (bad, field) in [
        (json!({ "applyMove": { "move": "e5", "game": {} } }), "game"),
        (json!({ "applyMove": { "move": "e5", "requestId": "x".repeat(65) } }), "request_id"),
        (json!({ "applyAction": outage }), "amount"),
        (json!({ "newGame": {} }), "request"),
        (json!({}), "request"),
    ] {
        let calls = [moves(&["e4"]), vec![bad], moves(&["e5"])].concat();
        let reply = both("batch", json!({ "game": {}, "calls": calls }));
        let [_, failed] = &reply["replies"].as_array().unwrap()[..] else { panic!("{reply}") };
        assert_eq!(
            [&failed["error"]["code"], &failed["error"]["field"]],
            [&json!(3), &json!(field)]
        );
        assert_eq!(reply["game"]["moves"], json!(["e2e4"]));
    }
}

#[test]
fn a_rejection_ends_a_chain_only_on_request() {
    for (stop, played) in [(false, 2), (true, 1)] {
        let calls = moves(&["e4", "e4", "e5"]);
        let reply = both("batch", json!({ "game": {}, "calls": calls, "stopAtRejection": stop }));
        assert_eq!(reply["game"]["moves"].as_array().unwrap().len(), played);
        assert_eq!(reply["replies"].as_array().unwrap().len(), played + 1);
    }
    assert_refused(
        &both("batch", json!({ "stopAtRejection": true })),
        "stop_at_rejection",
        "chain",
    );
}

#[test]
fn a_bad_game_fails_the_whole_chain() {
    let chain = |game| both("batch", json!({ "game": game, "calls": moves(&["e4"]) }));
    assert_refused(&chain(json!({ "moves": ["e5"] })), "game.moves[0]", "cannot be played");
    assert_eq!(
        chain(json!({ "variant": 99, "revision": 99 }))["error"]["status"],
        "FAILED_PRECONDITION"
    );
    let misspelt = call_with_text("batch", r#"{"game": {"fenn": ""}}"#);
    assert_refused(&misspelt, "game", "fenn");
}

#[test]
fn a_call_whose_reply_does_not_fit_is_not_applied() {
    let lap = ["g1f3", "g8f6", "f3g1", "f6g8"];
    let calls = lap
        .repeat(250)
        .into_iter()
        .map(|m| json!({ "applyMove": { "move": m, "includeHistory": true } }));
    let game = json!({ "rules": { "ruleset": "RULESET_ANALYSIS" } });
    let reply = call(
        Format::Protobuf,
        "batch",
        &json!({ "game": game, "calls": calls.collect::<Value>() }),
    );
    let (last, answered) = reply["replies"].as_array().unwrap().split_last().unwrap();
    assert_eq!(last["error"]["code"], 8);
    assert!((200..1000).contains(&answered.len()));
    assert_eq!(reply["game"]["moves"].as_array().unwrap().len(), answered.len());
}

#[test]
fn the_last_sixteen_ids_are_remembered() {
    let gift = |id: usize| {
        let action = "PLAYER_ACTION_ADD_TIME";
        let id = format!("{id:064}");
        json!({ "applyAction": { "action": action, "player": 1, "amount": "1s", "elapsed": "0s", "requestId": id } })
    };
    let game = both("new-game", json!({}))["game"].take();
    let game = both(
        "batch",
        json!({ "game": game, "calls": (0..17).map(gift).collect::<Value>() }),
    )["game"]
        .take();
    assert!(game["appliedRequests"].as_str().unwrap().len() < 180);
    let again =
        both("batch", json!({ "game": game, "calls": (0..17).rev().map(gift).collect::<Value>() }));
    let reasons = again["replies"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["applyAction"]["rejection"]["reason"]);
    assert_eq!(reasons.filter(|&reason| reason == "REJECTION_REASON_DUPLICATE").count(), 16);
    assert_eq!(again["game"]["clock"]["whiteRemaining"], "618s");
}
