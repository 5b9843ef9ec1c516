//! Both doors give the library's answers.

use serde_json::{Value, json};

use crate::common::{Door, Server, assert_refused, cases, flag_fall, slow_for_white};

#[test]
fn every_case_holds_over_grpc_and_rest() {
    let server = Server::start(&[]);
    cases::run_all(|route, request, is_sayable| match is_sayable {
        true => server.both(route, request),
        false => server.call(Door::Rest, route, &request),
    });
}

#[test]
fn an_error_has_the_same_details_at_both_doors() {
    let server = Server::start(&[]);
    let reply = server.both("new-game", json!({ "fen": "8/8 w", "languageCode": "ar" }));
    assert_refused(&reply, "fen", "2 ranks");
    assert_eq!(reply["error"]["details"][2]["locale"], "ar");
    let later = server.both("adjudicate", json!({ "game": { "revision": 99 } }));
    assert_eq!(later["error"]["status"], "FAILED_PRECONDITION");
}

#[test]
fn json_is_read_whatever_its_content_type() {
    let form = [("content-type", "application/x-www-form-urlencoded")];
    let reply =
        Server::start(&[]).http("POST", "/v1/apply-move", &form, r#"{"game": {}, "move": "e4"}"#);
    assert_eq!(reply.json()["move"]["uci"], "e2e4");
}

#[test]
fn malformed_protobuf_and_unknown_rpcs_are_refused() {
    let server = Server::start(&[]);
    for bytes in
        [&[0x0a, 5, 1][..], &[0x0a, 3, 0x0a, 1, 0xff], &[0x08, 1], &[0xff; 12], &[0x7b; 9000]]
    {
        let status = server.grpc("Adjudicate", bytes.into(), None).unwrap_err();
        assert_eq!(status.code(), tonic::Code::InvalidArgument, "{status:?}");
    }
    assert_eq!(server.grpc("Castle", vec![], None).unwrap_err().code(), tonic::Code::Unimplemented);
}

#[test]
fn each_reply_of_a_batch_is_what_the_call_gets_alone() {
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
fn a_chain_may_need_a_search_and_is_counted_once() {
    let server = Server::start(&[]);
    let game = flag_fall(&slow_for_white(0), shakmaty::Color::White, "RULESET_FIDE");
    let alone = server.call(Door::Rest, "adjudicate", &game);
    let verdicts = || {
        server
            .get("/metrics")
            .text
            .lines()
            .filter(|line| line.starts_with("arbiter_verdicts_total"))
            .map(|line| line.rsplit(' ').next().unwrap().parse::<f64>().unwrap())
            .sum::<f64>()
    };
    let before = verdicts();
    let calls = vec![json!({ "adjudicate": {} }); 3];
    let chained =
        server.call(Door::Rest, "batch", &json!({ "game": game["game"], "calls": calls }));
    assert_eq!((&chained["game"], verdicts() - before), (&alone["game"], 1.0));
}
