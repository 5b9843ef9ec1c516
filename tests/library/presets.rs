//! The presets are what the manual says that they are.

use serde_json::{Value, json};

use crate::common::both;

const MANUAL: &str = include_str!("../../docs/rules.md");

/// The rows of the table under a heading, header first.
fn table(heading: &str) -> Vec<Vec<&'static str>> {
    let lines =
        MANUAL.split_once(heading).unwrap().1.lines().skip_while(|line| !line.starts_with('|'));
    let rows =
        lines.take_while(|line| line.starts_with('|')).filter(|line| !line.starts_with("|-"));
    rows.map(|row| {
        row.trim_matches('|').split('|').map(|cell| cell.trim_matches([' ', '`'])).collect()
    })
    .collect()
}

fn camel_case(name: &str) -> String {
    let (first, rest) = name.split_once('_').unwrap_or((name, ""));
    let words = rest.split_terminator('_').map(|word| word[..1].to_uppercase() + &word[1..]);
    first.to_owned() + &words.collect::<String>()
}

#[test]
fn list_rulesets_matches_the_manual() {
    let mut presets = both("rulesets", json!({}))["rulesets"].take();
    let mut alias = presets.as_array_mut().unwrap().remove(6);
    assert_eq!(alias["ruleset"], "RULESET_LICHESS_2026");
    alias["ruleset"] = "RULESET_LICHESS".into();
    assert_eq!(alias, presets[4]);
    let rows = table("## The presets");
    assert_eq!(presets.as_array().unwrap().len(), rows[0].len() - 1);
    for (column, preset) in (1..).zip(presets.as_array().unwrap()) {
        assert_eq!(preset["ruleset"], format!("RULESET_{}", rows[0][column]));
        assert_eq!(preset.as_object().unwrap().len(), rows.len(), "every field is set");
        for row in &rows[1..] {
            let matches = match &preset[camel_case(row[0])] {
                Value::String(name) if name == "COLOR_UNSPECIFIED" => row[column] == "none",
                Value::String(name) => name.splitn(3, '_').nth(2) == Some(row[column]),
                other => *other == row[column].parse::<Value>().unwrap(),
            };
            assert!(matches, "{} of {preset}", row[0]);
        }
    }
}

#[test]
fn one_flag_fall_under_each_preset_matches_the_manual() {
    let rows = table("## One flag fall, six verdicts");
    assert!(rows.len() > 1);
    for row in &rows[1..] {
        for (preset, verdict) in rows[0].iter().zip(row).skip(2) {
            let game = json!({
                "fen": row[1],
                "rules": { "ruleset": format!("RULESET_{preset}") },
                "clock": { "whiteRemaining": "60s", "blackRemaining": "0s" },
            });
            let result =
                if *verdict == "1-0" { "GAME_RESULT_WHITE_WINS" } else { "GAME_RESULT_DRAW" };
            let status = both("adjudicate", json!({ "game": game }))["status"].take();
            assert_eq!(status["result"], result, "{} under {preset}", row[1]);
        }
    }
}
