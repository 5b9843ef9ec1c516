//! Import and export add nothing to a record, and take nothing from a game.

use fastrand::Rng;
use prost_reflect::Kind;
use serde_json::{Value, json};

use crate::common::{Format, both, call, descriptors};

#[track_caller]
fn import(pgn: &str) -> Value {
    let request = json!({ "pgn": pgn, "includeTree": true });
    let game = call(Format::Json, "import-pgn", &request)["games"][0].take();
    assert!(game["game"].is_object(), "{pgn} got {game}");
    game
}

#[track_caller]
fn export(request: &Value) -> String {
    let reply = call(Format::Json, "export-pgn", request);
    reply["pgn"].as_str().unwrap_or_else(|| panic!("{request} got {reply}")).into()
}

#[test]
fn import_then_export_adds_no_time_result_or_tag() {
    const TAGS: [(&str, &[&str]); 4] = [
        ("Site", &["https://lichess.org/abcdefgh", "Chess.com", "Riga"]),
        ("TimeControl", &["60", "180+2", "1/86400", "2/60+1:30+1", "40/90+30:30+30", "Rapid", "-"]),
        ("WhiteStartClock", &["0:00:45", "0:00:00"]),
        ("WhiteBerserk", &["true"]),
    ];
    const TIMES: [&str; 5] = ["0:00:00", "0:00:00.4", "0:00:20", "0:00:45", "0:01:00"];
    let mut random = Rng::with_seed(2);
    for _ in 0..500 {
        let mut pgn = String::new();
        for (name, values) in TAGS {
            if let Some(value) = values.get(random.usize(..values.len() + 3)) {
                pgn += &format!("[{name} \"{value}\"]");
            }
        }
        let (mut comments, timed_in_4) = (vec![String::new()], random.u8(..=4));
        for m in ["e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Ba4"].iter().take(random.usize(..8)) {
            let time = random.choice(TIMES).filter(|_| random.u8(..4) < timed_in_4);
            comments.push(time.map(|time| format!("[%clk {time}]")).unwrap_or_default());
            pgn += &format!(" {m} {{{}}}", comments.last().unwrap());
        }
        let result = random.choice(["*", "*", "1-0", "1/2-1/2"]).unwrap();
        let first = import(&format!("{pgn} {result}"));
        let written = export(&json!({ "game": first["game"], "tags": first["tags"] }));
        let again = import(&written);

        let nodes = again["nodes"].as_array().unwrap().iter();
        let written_comments: Value = nodes.map(|node| node["comment"].clone()).collect();
        assert_eq!(written_comments, json!(comments), "{pgn}\n{written}");
        assert_eq!(again["game"], first["game"], "{pgn}\n{written}");
        for (name, value) in again["tags"].as_object().unwrap() {
            let value = value.as_str().unwrap();
            let is_given = first["tags"][name] == value
                || match &**name {
                    "Result" => value == result,
                    "Ruleset" => true,
                    "ClockChanges" => first["tags"]["WhiteStartClock"] == value["0. ".len()..],
                    "WhiteTimeControl" | "BlackTimeControl" => {
                        ["unknown", "86400/move"].contains(&value)
                    }
                    _ => value.chars().all(|c| "?.".contains(c)),
                };
            assert!(is_given, "{name} in {pgn}\n{written}");
        }
    }
}

#[test]
fn import_then_export_adds_no_ending_and_counts_from_no_unknown_time() {
    const CAUSES: [&str; 5] = ["?", "Normal", "Rules infraction", "Time forfeit", "Abandoned"];
    const PROSE: [&str; 5] = [
        "",
        "White has more material, time and space",
        "If 2. Ke2, White resigns",
        "In Smith-Jones, 1990, Black lost on time",
        "Black should have offered a draw by agreement",
    ];
    const SCORES: [(&str, &str); 7] = [
        ("*", "*"),
        ("1-0", "1-0"),
        ("-:+", "0-1"),
        ("½-½", "1/2-1/2"),
        ("0:0", "*"),
        ("½-0", "*"),
        ("1-1", "*"),
    ];
    let mut random = Rng::with_seed(4);
    for _ in 0..300 {
        let (cause, prose) = (random.choice(CAUSES).unwrap(), random.choice(PROSE).unwrap());
        let (score, result) = random.choice(SCORES).unwrap();
        let number = random.choice([1, 2, 50]).unwrap();
        let control = random.choice(["7200", "40/7200:1800"]).unwrap();
        let mut pgn =
            format!("[TimeControl \"{control}\"][FEN \"r3k3/8/8/8/8/8/8/R3K3 w - - 0 {number}\"]");
        if cause != "?" {
            pgn += &format!("[Termination \"{cause}\"]");
        }
        // Each side's seconds, while the record gives them.
        let (mut left, mut expected) = ([(number == 1).then_some(7200); 2], vec![String::new()]);
        for (ply, m) in ["Ra2", "Ra7", "Rb2", "Rb7"].into_iter().enumerate() {
            let (command, time) = match random.u8(..5) {
                0 => ("", None),
                1 => ("[%clk 1:50:00]", Some(6600)),
                _ => ("[%emt 0:00:03]", left[ply % 2].map(|time| time - 3)),
            };
            left[ply % 2] = time;
            pgn += &format!(" {m} {{{command}}}");
            let clk = |time| format!("[%clk 1:{:02}:{:02}]", time / 60 % 60, time % 60);
            expected.push(time.map(|time: u32| clk(time)).unwrap_or_default());
        }
        pgn += &format!(" {{{prose}}} {score}");
        let first = import(&pgn);
        let written = export(&json!({ "game": first["game"], "tags": first["tags"] }));
        let (again, both) = (import(&written), format!("{pgn}\n{written}"));

        let nodes = again["nodes"].as_array().unwrap().iter();
        let comments: Value = nodes.map(|node| node["comment"].clone()).collect();
        assert_eq!(comments, json!(expected), "{both}");
        assert_eq!(first["findings"], json!([]), "{both}");
        assert_eq!(again["game"]["outcome"], first["game"]["outcome"], "{both}");
        let tags = &again["tags"];
        assert_eq!(tags["Result"], result, "{both}");
        // A flag that has fallen is not true of a game that goes on.
        if (cause, score) != ("Time forfeit", "*") {
            assert_eq!(tags["Termination"], first["tags"]["Termination"], "{both}");
        }
        let details = tags["TerminationDetails"].as_str().unwrap_or_default();
        let is_given = match details.split(" by ").next().unwrap() {
            "timeout" => cause == "Time forfeit",
            "abandonment" => cause == "Abandoned",
            "aborted" => result == "*" && score != "*",
            other => other.is_empty(),
        };
        assert!(is_given, "{both}");
    }
}

#[test]
fn the_history_has_no_time_that_the_record_lacks_even_if_play_goes_on() {
    let game = import("1. e4 {[%clk 0:00:00]} e5 2. d4 {[%clk 0:01:00]} d5 *")["game"].take();
    let request = json!({ "game": game, "move": "c4", "elapsed": "1s", "includeHistory": true });
    let history = both("apply-move", request)["status"]["history"].take();
    let times: Value =
        history.as_array().unwrap().iter().map(|it| it["timeLeft"].clone()).collect();
    assert_eq!(times, json!(["0s", null, "60s", null, "59s"]));
}

#[test]
fn every_value_of_every_rule_comes_back() {
    for field in descriptors().get_message_by_name("chessarbiter.v1.Rules").unwrap().fields() {
        let values: Vec<Value> = match field.kind() {
            Kind::Bool => vec![true.into(), false.into()],
            Kind::Enum(all) => all.values().skip(1).map(|value| value.name().into()).collect(),
            _ => vec![0.into(), 7.into()],
        };
        for value in values {
            let request = json!({ "rules": { field.json_name(): value } });
            let game = call(Format::Json, "new-game", &request)["game"].take();
            let pgn = export(&json!({ "game": game, "tags": { "ruleset": "mine" } }));
            assert_eq!(import(&pgn)["game"], game, "{pgn}");
        }
    }
    let bare = json!({
        "fen": "4k3/8/8/8/8/8/8/R3K3 w - - 0 1", "rules": { "ruleset": "RULESET_LICHESS" },
    });
    let game = both("adjudicate", json!({ "game": bare }))["game"].take();
    assert_eq!(import(&export(&json!({ "game": bare })))["game"], game);
}

/// Any control. It restates no value and names no idle mode, since those come back left out.
fn random_control(random: &mut Rng) -> Value {
    let time = |random: &mut Rng| random.choice(["0.5s", "1s", "10s", "40s", "180s", "86400s"]);
    let maybe = |random: &mut Rng| time(random).filter(|_| random.bool());
    let (mut increment, mut delay) = (maybe(random), maybe(random));
    let mut control = json!({ "initial": time(random), "increment": increment, "delay": delay });
    let (mut stages, mut after_move, mut has_delay) = (Vec::new(), 0, delay.is_some());
    for _ in 0..random.choice([0, 1, 1, 2, 16]).unwrap() {
        after_move += random.choice([1, 2, 40, 300]).unwrap();
        let [increment, delay] = [&mut increment, &mut delay].map(|current| {
            let new = maybe(random).filter(|&new| Some(new) != *current);
            *current = new.or(*current);
            new
        });
        has_delay |= delay.is_some();
        stages.push(json!({
            "afterMove": after_move, "add": maybe(random), "increment": increment, "delay": delay,
        }));
    }
    control["stages"] = stages.into();
    control["delayMode"] = (has_delay && random.bool()).then_some("DELAY_MODE_BRONSTEIN").into();
    if random.u8(..8) == 0 {
        control = json!({ "perMove": time(random) });
    }
    control["firstMoveLimit"] = maybe(random).into();
    control["premoveCost"] = maybe(random).into();
    control["lagAllowance"] = maybe(random)
        .map(|gain| json!({ "perMove": gain, "max": "86400s", "initial": "0s" }))
        .into();
    control
}

#[test]
fn any_time_control_comes_back() {
    let mut random = Rng::with_seed(3);
    for _ in 0..400 {
        let control = random_control(&mut random);
        let request = json!({ "timeControl": control });
        let game = call(Format::Json, "new-game", &request)["game"].take();
        assert!(game["clock"].is_object(), "{control}");
        let pgn = export(&json!({ "game": game }));
        assert_eq!(import(&pgn)["game"], game, "{pgn}");
    }

    let stage = json!({ "afterMove": 40, "add": "60s", "increment": "10s" });
    let control = json!({ "initial": "180s", "increment": "10s", "stages": [stage] });
    let game = both("new-game", json!({ "timeControl": control }))["game"].take();
    let read = import(&export(&json!({ "game": game })));
    assert_eq!(read["tags"]["TimeControl"], "40/180+10:60+10");
    let stages = json!([{ "afterMove": 40, "add": "60s" }]);
    assert_eq!(read["game"]["clock"]["timeControl"]["stages"], stages);
}
