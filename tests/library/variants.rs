//! The variants and the openings in PGN: tags, and real games.

use std::{collections::BTreeMap, env, fs, path::PathBuf};

use serde_json::{Value, json};

use crate::common::{Format, both, call};

fn data(name: &str) -> String {
    let folder = PathBuf::from(env::var_os("ARBITER_TEST_DATA").unwrap_or("../shared/data".into()));
    fs::read_to_string(folder.join(name)).expect("ARBITER_TEST_DATA names the folder of test data")
}

fn import(pgn: &str) -> Vec<Value> {
    let rules = json!({ "ruleset": "RULESET_LICHESS" });
    let request = json!({ "pgn": pgn, "rules": rules, "includeOpening": true });
    call(Format::Protobuf, "import-pgn", &request)["games"].as_array().unwrap().clone()
}

fn export(request: Value) -> String {
    let reply = call(Format::Protobuf, "export-pgn", &request);
    reply["pgn"].as_str().unwrap_or_else(|| panic!("{reply}")).into()
}

#[test]
fn tags_are_read_as_sites_write_them_and_written_as_lichess_does() {
    for (written, has_fen, spellings) in [
        ("Crazyhouse", false, "crazyhouse,Crazy House,ZH"),
        ("Antichess", false, "antichess"),
        ("Atomic", false, "atomic"),
        ("Horde", true, "horde"),
        ("King of the Hill", false, "kingofthehill,kingOfTheHill,KOTH"),
        ("Three-check", false, "3-check,3check,threeCheck"),
        ("Racing Kings", true, "racingkings"),
    ] {
        for spelling in spellings.split(',').chain([written]) {
            let imported = &import(&format!("[Variant \"{spelling}\"] *"))[0];
            let pgn = export(json!({ "game": imported["game"], "tags": imported["tags"] }));
            assert!(pgn.contains(&format!("[Variant \"{written}\"]")), "{pgn}");
            assert_eq!([pgn.contains("[FEN "), pgn.contains("[SetUp ")], [has_fen; 2], "{pgn}");
        }
    }
    for other in ["Suicide", "Giveaway", "Losers"] {
        let imported = &import(&format!("[Variant \"{other}\"] 1. e4 *"))[0];
        assert!(imported["error"]["message"].as_str().unwrap().contains(other), "{imported}");
    }
    let mislabelled =
        json!({ "game": { "variant": "VARIANT_ATOMIC" }, "tags": { "Variant": "Standard" } });
    assert_eq!(both("export-pgn", mislabelled)["error"]["code"], 400);
}

#[test]
fn a_record_is_judged_by_its_variant() {
    let exploded = "[Variant \"Atomic\"] 1. Nf3 a6 2. Ng5 a5 3. Nxf7";
    let locked = "[Variant \"Atomic\"][FEN \"4k3/8/8/4p3/4P3/8/8/4K3 w - - 0 1\"] 1. Kd1 *";
    let games = import(&format!("{exploded} 1-0\n{exploded} 0-1\n{locked}\n{exploded} a4 1-0"));
    assert_eq!(games[0]["status"]["termination"], "TERMINATION_KING_EXPLODED");
    assert_eq!(games[1]["findings"][0]["kind"], "FINDING_KIND_WRONG_RESULT");
    assert_eq!(games[2]["findings"][0]["kind"], "FINDING_KIND_PLAYED_AFTER_END");
    assert!(games[3]["error"]["message"].as_str().unwrap().contains("The game is over"));
    assert!(export(json!({ "game": games[0]["game"] })).contains("3. Nxf7# 1-0"));

    let untagged = json!({ "pgn": "1. e4 d5 2. exd5 Qxd5 3. @e4 (3. P@c4) *", "variant": "VARIANT_CRAZYHOUSE", "includeTree": true });
    let nodes = &both("import-pgn", untagged)["games"][0]["nodes"];
    assert_eq!([&nodes[5]["san"], &nodes[6]["move"]], ["P@e4", "P@c4"]);
}

#[test]
#[ignore = "needs variants/*.pgn"]
fn real_games_end_as_recorded_and_survive_a_round_trip() {
    let mut endings = BTreeMap::<String, u32>::new();
    let lichess = "antichess atomic crazyhouse horde king-of-the-hill racing-kings three-check";
    let files = lichess.split(' ').map(|name| format!("lichess-{name}"));
    for file in files.chain(["fics-crazyhouse".into()]) {
        for imported in import(&data(&format!("variants/{file}.pgn"))) {
            assert_eq!(
                (&imported["error"], &imported["findings"]),
                (&Value::Null, &json!([])),
                "{imported}"
            );
            let result = match imported["tags"]["Result"].as_str().unwrap() {
                "1-0" => "GAME_RESULT_WHITE_WINS",
                "0-1" => "GAME_RESULT_BLACK_WINS",
                "1/2-1/2" => "GAME_RESULT_DRAW",
                other => panic!("{other} in {imported}"),
            };
            assert_eq!(imported["status"]["result"], result, "{imported}");
            let pgn = export(json!({ "game": imported["game"], "tags": imported["tags"] }));
            assert_eq!(import(&pgn)[0]["game"], imported["game"], "{pgn}");
            *endings
                .entry(imported["status"]["termination"].as_str().unwrap().into())
                .or_default() += 1;
        }
    }
    println!("{endings:?}");
    assert_eq!(endings.values().sum::<u32>(), 362);
    for own in ["KING_EXPLODED", "KING_ON_HILL", "THIRD_CHECK", "RACE_FINISHED", "NO_PIECES_LEFT"] {
        assert!(endings.contains_key(&format!("TERMINATION_{own}")), "{own}");
    }
}

#[test]
#[ignore = "needs lichess-games.pgn"]
fn openings_have_the_names_that_lichess_gave_them() {
    let mut games = import(&data("lichess-games.pgn"));
    games.retain(|game| game["tags"]["Opening"].as_str().is_some_and(|name| name != "?"));
    let names =
        games.iter().map(|game| (&game["tags"]["Opening"], &game["status"]["opening"]["name"]));
    let renamed: Vec<_> = names.filter(|(theirs, ours)| theirs != ours).collect();
    println!("{} of {} differ: {renamed:?}", renamed.len(), games.len());
    assert!(games.len() == 216 && renamed.len() <= 6);
}
