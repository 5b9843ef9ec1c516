//! A game has the last release's revision exactly when that release can read all of it.

use prost_reflect::{DescriptorPool, DynamicMessage, Kind, MessageDescriptor};
use serde_json::{Value, json};

use crate::common::both;
use crate::stored::stored_games;

/// No verdict depends on these, so the last release may pass them over.
const FOR_SHOW: [&str; 2] = ["opening", "unknown"];

fn released_game() -> MessageDescriptor {
    let pool = DescriptorPool::decode(&include_bytes!("../released.binpb")[..]).unwrap();
    pool.get_message_by_name("chessarbiter.v1.Game").unwrap()
}

/// Each field that the released proto lacks, or whose value it lacks: its holder's path and its name.
fn news(message: &MessageDescriptor, value: &Value, path: &str) -> Vec<(String, String)> {
    let in_field = |(name, value): (&String, &Value)| match message
        .get_field_by_json_name(name)
        .map(|field| field.kind())
    {
        Some(Kind::Message(inner)) => news(&inner, value, &format!("{path}/{name}")),
        Some(Kind::Enum(it)) if it.get_value_by_name(value.as_str().unwrap()).is_some() => vec![],
        None | Some(Kind::Enum(_)) => vec![(path.to_owned(), name.clone())],
        Some(_) => vec![],
    };
    let entries = value.as_array().into_iter().flatten().enumerate();
    let in_entries = entries.flat_map(|(at, entry)| news(message, entry, &format!("{path}/{at}")));
    value.as_object().into_iter().flatten().flat_map(in_field).chain(in_entries).collect()
}

fn released_proto_reads(game: &Value) -> bool {
    DynamicMessage::deserialize(released_game(), game).is_ok()
}

/// The stored games use every field, so no new one can be forgotten.
#[test]
fn each_new_field_alone_raises_the_revision() {
    let mut raised = 0;
    for (_, stored) in stored_games() {
        let news = news(&released_game(), &stored, "");
        for kept in news.iter().map(Some).chain([None]) {
            let mut game = stored.clone();
            for (holder, name) in news.iter().filter(|&new| Some(new) != kept) {
                game.pointer_mut(holder).unwrap().as_object_mut().unwrap().remove(name);
            }
            let reply = both("legal-moves", json!({ "game": game }));
            // Some of them make sense only together.
            let Some(game) = reply.get("game") else { continue };
            let is_judged_alike = kept.is_none_or(|(_, name)| FOR_SHOW.contains(&name.as_str()));
            assert_eq!(
                game["revision"] != 2,
                is_judged_alike || released_proto_reads(game),
                "{game}"
            );
            raised += usize::from(game["revision"] == 2);
        }
    }
    assert!(raised >= 3, "{raised}");
}

#[test]
fn the_new_defaults_need_no_new_revision() {
    let clock = json!({ "whiteRemaining": "9s", "blackRemaining": "9s", "timeControl": { "initial": "60s" }, "blackTimeControl": {} });
    let game = json!({ "fen": "4k3/8/8/8/8/8/q7/4K3 w - - 0 40", "rules": { "ruleset": "RULESET_LICHESS" }, "clock": clock });
    let outage =
        json!({ "action": "PLAYER_ACTION_CREDIT_OUTAGE", "amount": "1s", "elapsed": "2s" });
    let calls = json!([{ "applyAction": outage }, { "applyMove": { "move": "Kd1", "elapsed": "1s", "lag": "0.5s" } }]);
    let game = both("batch", json!({ "game": game, "calls": calls }))["game"].take();
    assert_eq!(game["clock"]["whiteRemaining"], "7.500s");
    let status =
        both("legal-moves", json!({ "game": game, "includeActions": true }))["status"].take();
    assert!(!status["whiteActions"].to_string().contains("BERSERK"), "{status}");
    assert!(game["revision"] == 1 && released_proto_reads(&game), "{game}");
}
