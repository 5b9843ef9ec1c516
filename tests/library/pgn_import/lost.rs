//! Text in which a decoder has left U+FFFD for each character beyond ASCII.

use serde_json::{Value, json};

use super::{summaries, summary};
use crate::common::both;

fn lost(pgn: &str) -> String {
    pgn.replace(|c: char| !c.is_ascii(), "\u{fffd}")
}

#[test]
fn what_can_still_be_read_gives_the_same_game() {
    let read = |pgn: &str| {
        let games = both("import-pgn", json!({ "pgn": pgn, "includeTree": true }))["games"].take();
        let [game] = &games.as_array().unwrap()[..] else { panic!("{pgn} got {games}") };
        let nodes = game["nodes"].as_array().into_iter().flatten();
        let sans: Value = nodes.map(|node| node["san"].clone()).collect();
        (summary(game), game["findings"].clone(), sans)
    };
    for pgn in [
        "1. e2–e4 e7–e5 2. Ng1–f3 1–0",
        "1. e4 d5 2. e4×d5 Q×d5 3. Nc3 Qd5–a5 *",
        "1. e4 d5 2. e4×d5 *",
        "1.\u{a0}e2–e4 e7–e5 *",
        "1. e4\u{a0}e5 *",
        "1. Nf3 Nf6 2. e4\u{a0}e5 3. d4\u{a0}d5\u{a0}4.\u{a0}Nc3\u{a0}Nc6\u{a0}*",
        "1. e4 e5 2. Nf\u{ad}3 N\u{ad}c6 *",
        "1. d4 d5 2. Nc3 Nc6 3. Bf4 Bf5 4. Qd2 Qd7 5. O–O–O\u{a0}0–0–0\u{a0}0–1",
        "1. e4 ± ± ± e5 +– 2. Nf3 –+ Nc6 ±± 3. d4± *",
        "1. e4 (1. d4 –– 2. c4) (1. c4 c5 2. –– d5) e5 *",
        "1. e4 e5 ½-½",
        "1. f3 e5 2. g4 Qh4# ½-½",
        "1. f3 e5 2. g4 Qh4# ½ - ½",
        "1. f3 e5 2. g4 Qh4# 1\u{a0}-\u{a0}0",
        "1. e4 e5 ½-0",
        "1. e4 e5 0-½",
        "1. e4 e5 +:–",
        "1. e4 e5 –:+",
        "[Result \"0–0\"] 1. e4",
        "[Result \"½–½\"] 1. e4 1/2-1/2",
        "[FEN \"4k3/8/8/8/8/8/8/R3K3 w – – 0 1\"] 1. Ra2 *",
        "[FEN \"4k3/8/8/8/8/8/8/R3K3\u{a0}w\u{a0}-\u{a0}-\u{a0}0\u{a0}1\"] 1. Ra2 *",
    ] {
        let expected = read(pgn);
        assert!(!expected.0.starts_with("pgn:"), "{expected:?}");
        assert_eq!(read(&lost(pgn)), expected, "{pgn}");
    }
}

#[test]
fn lost_characters_give_no_result_and_end_no_game() {
    for text in ["я", "да", "мат", "ничья", "± ± ±", "кто-то", "–:–", "½–0"]
    {
        for pgn in [
            format!("1. e4 e5 {text}"),
            format!("1. e4 {text}\ne5 *"),
            format!("[Result \"{text}\"] 1. e4 e5"),
        ] {
            assert_eq!(summaries(&lost(&pgn)), ["e2e4 e7e5 ONGOING"], "{pgn}");
        }
    }
}
