//! A game has the last release's revision exactly when that release can read all of it.

use prost_reflect::{DescriptorPool, DynamicMessage};
use serde_json::{Value, json};

use crate::{common::Server, stored::stored_games};

/// Its JSON reader refuses any field or enum value that it does not know.
fn released_proto_reads(game: &Value) -> bool {
    let pool = DescriptorPool::decode(&include_bytes!("../released.binpb")[..]).unwrap();
    let message = pool.get_message_by_name("chessarbiter.v1.Game").unwrap();
    DynamicMessage::deserialize(message, game).is_ok()
}

/// The game with each of its fields left out in turn, at any depth.
fn each_without_a_field(value: &Value) -> Vec<Value> {
    let Some(fields) = value.as_object() else { return Vec::new() };
    let replaced = |name: &String, inner: Option<Value>| {
        let mut fields = fields.clone();
        fields.remove(name);
        fields.extend(inner.map(|inner| (name.clone(), inner)));
        Value::Object(fields)
    };
    let variants = fields.iter().flat_map(|(name, inner)| {
        let inners = each_without_a_field(inner).into_iter().map(Some).chain([None]);
        inners.map(move |inner| replaced(name, inner))
    });
    variants.collect()
}

/// The stored games use every field, so no new one can be forgotten.
#[test]
fn the_revision_says_whether_the_last_release_can_read_a_game() {
    let server = Server::start(&[]);
    let mut newer = 0;
    for (_, stored) in stored_games() {
        let parts =
            if released_proto_reads(&stored) { Vec::new() } else { each_without_a_field(&stored) };
        for game in parts.into_iter().chain([stored]) {
            let reply = server.both("legal-moves", json!({ "game": game }));
            let Some(game) = reply.get("game") else { continue };
            assert_eq!(game["revision"], if released_proto_reads(game) { 1 } else { 2 }, "{game}");
            newer += usize::from(game["revision"] == 2);
        }
    }
    assert!(newer > 0);
}

#[test]
fn the_new_defaults_need_no_new_revision() {
    let server = Server::start(&[]);
    let clock = json!({ "whiteRemaining": "9s", "blackRemaining": "9s", "blackTimeControl": {} });
    let game = json!({ "fen": "4k3/8/8/8/8/8/q7/4K3 w - - 0 40", "rules": { "ruleset": "RULESET_LICHESS" }, "clock": clock });
    let outage =
        json!({ "action": "PLAYER_ACTION_CREDIT_OUTAGE", "amount": "1s", "elapsed": "2s" });
    let calls = json!([{ "applyAction": outage }, { "applyMove": { "move": "Kd1", "elapsed": "1s", "lag": "0.5s" } }]);
    let game = server.both("batch", json!({ "game": game, "calls": calls }))["game"].take();
    assert_eq!(game["clock"]["whiteRemaining"], "7.500s");
    assert!(game["revision"] == 1 && released_proto_reads(&game), "{game}");
}
