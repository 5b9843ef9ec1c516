//! The limits of the contract: each is reachable, and each is enforced before memory is spent.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use prost::encoding::{bytes, encoded_len_varint};
use serde_json::{Value, json};
use tonic::Code;

use crate::common::{Door, Server, assert_refused};

const FOUR_MIB: usize = 4 << 20;

/// A game that never ends, because only its last position is judged and that one is new.
fn long_game(moves: usize) -> Value {
    let shuffle = ["g1f3", "g8f6", "f3g1", "f6g8"].into_iter().cycle().take(19_996);
    let moves: Vec<_> =
        shuffle.chain(["e2e4", "e7e5", "d2d4", "d7d5", "c2c4"]).take(moves).collect();
    json!({ "moves": moves, "rules": { "ruleset": "RULESET_LICHESS" } })
}

#[test]
fn a_game_can_reach_20000_moves_and_no_more() {
    let server = Server::start(&[]);
    let request = json!({ "game": long_game(19_999), "move": "d5", "includeHistory": true });
    let full = server.call(Door::Grpc, "apply-move", &request);
    assert_eq!(full["status"]["history"].as_array().unwrap().len(), 20_000);

    let past = server.both("apply-move", json!({ "game": full["game"], "move": "c4" }));
    assert_eq!(past["error"]["status"], "OUT_OF_RANGE");
    assert_refused(
        &server.both("adjudicate", json!({ "game": long_game(20_001) })),
        "game.moves",
        "20000",
    );
}

#[test]
fn a_move_cannot_take_a_counter_past_its_limit() {
    let server = Server::start(&[]);
    let game = json!({ "fen": "4k3/8/8/8/8/8/8/R3K3 w - - 0 100000" });
    let game = server.both("apply-move", json!({ "game": game, "move": "Ra2" }))["game"].take();
    let past = server.both("apply-move", json!({ "game": game, "move": "Kd8" }));
    assert_eq!(past["error"]["status"], "OUT_OF_RANGE");
}

#[test]
fn each_side_can_have_16_stages_and_no_more() {
    let server = Server::start(&[]);
    let control = |count| json!({ "stages": (1..=count).map(|n| json!({ "afterMove": n })).collect::<Vec<_>>() });
    let request = |black| json!({ "timeControl": control(16), "blackTimeControl": control(black) });
    assert_eq!(server.both("new-game", request(16))["status"]["ply"], 0);
    assert_refused(&server.both("new-game", request(17)), "black_time_control.stages", "16");
}

#[test]
fn a_request_can_have_4_mib_and_no_more() {
    let server = Server::start(&[]);
    let json_of = |size| "{}".to_owned() + &" ".repeat(size - 2);
    assert_eq!(server.post("new-game", json_of(FOUR_MIB)).status, 200);
    for size in [FOUR_MIB + 1, 5 * FOUR_MIB] {
        let reply = server.post("new-game", json_of(size));
        assert!(reply.status == 413 && reply.text.contains("4 MiB"), "{}", reply.text);
    }

    // Padding in a field that no message has. Its tag takes two bytes.
    let protobuf_of =
        |size: usize| nested(&[2047], vec![0; size - 2 - encoded_len_varint(size as u64 - 6)]);
    assert!(server.grpc("NewGame", protobuf_of(FOUR_MIB), None).is_ok());
    let status = server.grpc("NewGame", protobuf_of(FOUR_MIB + 1), None).unwrap_err();
    assert_eq!(status.code(), Code::ResourceExhausted);
}

#[test]
fn a_reply_in_json_has_32_mib_at_most() {
    let server = Server::start(&[]);
    let game = json!({ "variant": "VARIANT_CRAZYHOUSE", "fen": "7k/8/8/8/8/8/8/K7[QRBNP] w - -" });
    let calls = vec![json!({ "listLegalMoves": { "game": game } }); 1000];
    let reply = server.post("batch", json!({ "calls": calls }).to_string());
    assert!((24 << 20..=32 << 20).contains(&reply.bytes.len()), "{}", reply.bytes.len());
    let replies = reply.json()["replies"].take();
    assert!(replies[0]["listLegalMoves"].is_object(), "{}", replies[0]);
    assert!(replies[999]["error"]["message"].as_str().unwrap().contains("32 MiB"));
}

/// `inner` within the fields with these numbers, outermost first.
fn nested(path: &[u32], inner: Vec<u8>) -> Vec<u8> {
    path.iter().rev().fold(inner, |inner, &number| {
        let mut outer = Vec::new();
        bytes::encode(number, &inner, &mut outer);
        outer
    })
}

#[test]
#[cfg(target_os = "linux")]
fn four_mib_of_tiny_entries_is_refused_in_under_96_mib() {
    let server = Server::start(&[]);
    let fill = |entry: Vec<u8>| entry.repeat((FOUR_MIB - 64) / entry.len());
    for (rpc, request) in [
        ("Batch", fill(nested(&[1], vec![]))),
        ("Adjudicate", nested(&[1], fill(nested(&[3], vec![])))),
        // Protobuf merges the games, so that no single one shows the total.
        ("Adjudicate", fill(nested(&[1, 3], vec![]))),
        ("Adjudicate", nested(&[1, 6], fill(nested(&[6], vec![])))),
        ("NewGame", nested(&[5], fill(nested(&[5], vec![])))),
        ("ExportPgn", fill(nested(&[2], vec![]))),
    ] {
        let status = server.grpc(rpc, request, None).unwrap_err();
        assert!(
            status.code() == Code::InvalidArgument && status.message().contains("limit"),
            "{status:?}"
        );
    }
    for (route, open, entry, close) in [
        ("batch", r#"{"calls":["#, "{}", "]}"),
        ("batch", r#"{"calls":[{"adjudicate":{"game":{"moves":["#, r#""""#, "]}}}]}"),
        ("adjudicate", r#"{"game":{"moves":["#, r#""""#, "]}}"),
        ("adjudicate", r#"{"game":{"clock":{"remainingBeforeMove":["#, r#""0s""#, "]}}}"),
        ("new-game", r#"{"timeControl":{"stages":["#, "{}", "]}}"),
        ("export-pgn", r#"{"tags":{"#, r#""":"""#, "}}"),
    ] {
        let entries = vec![entry; (FOUR_MIB - 64) / (entry.len() + 1)].join(",");
        let reply = server.post(route, format!("{open}{entries}{close}"));
        assert!(reply.text.contains("more entries than the limit"), "{}", reply.text);
    }
    assert!(server.peak_mib() < 96, "{} MiB", server.peak_mib());
}

#[test]
fn large_calls_share_a_budget_that_small_ones_do_not_need() {
    let server = Server::start(&["--buffer-mib", "1"]);
    let padded = |size| "{}".to_owned() + &" ".repeat(size);
    let refused = server.post("new-game", padded(2 << 20));
    assert_eq!((refused.status, refused.headers["retry-after"].as_bytes()), (503, &b"1"[..]));
    let mut packed = GzEncoder::new(Vec::new(), Compression::default());
    packed.write_all(padded(2 << 20).as_bytes()).unwrap();
    let gzip = [("content-encoding", "gzip")];
    assert_eq!(server.http("POST", "/v1/batch", &gzip, packed.finish().unwrap()).status, 503);
    for _ in 0..8 {
        assert_eq!(server.post("new-game", padded(400 << 10)).status, 200, "the budget comes back");
    }
}
