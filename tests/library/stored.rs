//! Games stored by each release, which every later one must open whole.
//!
//! `tests/stored/<revision>/NAME.json` and `NAME.binpb` are one game. Never edit or remove one.

use std::{collections::BTreeSet, fs, path::PathBuf};

use prost::encoding::bytes;
use prost_reflect::{Kind, MessageDescriptor};
use serde_json::{Value, json};

use crate::common::{Format, both, call, call_with_bytes, descriptors};

pub fn stored_games() -> Vec<(PathBuf, Value)> {
    let revisions = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored")).unwrap();
    let files = revisions.flat_map(|folder| fs::read_dir(folder.unwrap().path()).unwrap());
    let paths =
        files.map(|file| file.unwrap().path()).filter(|path| path.extension().unwrap() == "json");
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap().parse().unwrap())).collect()
}

/// What this release writes into an earlier game. Nothing is taken out.
fn migrated(mut game: Value) -> Value {
    game["revision"] = game["revision"].as_i64().unwrap().max(1).into();
    if game.pointer("/clock/blackTimeControl").is_some() {
        for inherited in ["firstMoveLimit", "lagAllowance"] {
            if let Some(whites) = game["clock"]["timeControl"].get(inherited).cloned() {
                let blacks = game["clock"]["blackTimeControl"].as_object_mut().unwrap();
                blacks.entry(inherited).or_insert(whites);
            }
        }
    }
    game
}

#[test]
fn every_stored_game_comes_back_whole() {
    for (path, game) in stored_games() {
        let as_json = call(Format::Json, "legal-moves", &json!({ "game": game }));
        assert_eq!(as_json["game"], migrated(game), "{path:?}");

        let mut request = Vec::new();
        bytes::encode(1, &fs::read(path.with_extension("binpb")).unwrap(), &mut request);
        assert_eq!(call_with_bytes("legal-moves", &request), as_json, "{path:?}");
    }
}

#[test]
fn the_stored_games_use_every_field() {
    fn fields(message: &MessageDescriptor, value: Option<&Value>, found: &mut BTreeSet<String>) {
        for field in message.fields() {
            let value = value.map(|value| &value[field.json_name()]);
            let value = value.map(|value| {
                value.as_array().map_or(value, |list| list.first().unwrap_or(&Value::Null))
            });
            let is_default = |v: &Value| {
                v.is_null()
                    || *v == 0
                    || *v == ""
                    || v.to_string().contains("_UNSPECIFIED") && v.is_string()
            };
            if value.is_some_and(is_default) {
                continue;
            }
            found.insert(field.full_name().into());
            match field.kind() {
                Kind::Message(inner) if inner.package_name() == "chessarbiter.v1" => {
                    fields(&inner, value, found)
                }
                _ => {}
            }
        }
    }
    let game = descriptors().get_message_by_name("chessarbiter.v1.Game").unwrap();
    let (mut all, mut used) = (BTreeSet::new(), BTreeSet::new());
    fields(&game, None, &mut all);
    for (_, stored) in stored_games() {
        fields(&game, Some(&stored), &mut used);
    }
    assert_eq!(all, used);
}

#[test]
fn a_stored_game_still_knows_its_requests() {
    let game: Value = include_str!("../stored/2/request-ids.json").parse().unwrap();
    let repeat = json!({ "game": game, "move": "d4", "elapsed": "1s", "requestId": "white-1" });
    let reply = both("apply-move", repeat);
    assert_eq!(reply["rejection"]["reason"], "REJECTION_REASON_DUPLICATE");
}
