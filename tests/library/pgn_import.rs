//! `ImportPgn`.

mod lost;
mod sources;

use serde_json::{Value, json};

use crate::common::both;

pub fn import(pgn: &str, ruleset: &str) -> Vec<Value> {
    let rules = json!({ "ruleset": format!("RULESET_{ruleset}") });
    let reply = both("import-pgn", json!({ "pgn": pgn, "rules": rules }));
    reply["games"].as_array().unwrap_or_else(|| panic!("{pgn:?} got {reply}")).clone()
}

#[track_caller]
fn only_game(pgn: &str, ruleset: &str) -> Value {
    let mut games = import(pgn, ruleset);
    assert!(games.len() == 1 && games[0].get("error").is_none(), "{pgn:?} got {games:?}");
    games.remove(0)
}

/// A list of strings, or an enum value without its prefix, as one line.
fn words(value: &Value) -> String {
    match value {
        Value::Array(list) => list.iter().map(words).collect::<Vec<_>>().join(" "),
        Value::String(text) => ["GAME_RESULT_", "TERMINATION_", "COLOR_", "FINDING_KIND_"]
            .iter()
            .fold(text.as_str(), |text, prefix| text.trim_start_matches(prefix))
            .into(),
        other => other.to_string(),
    }
}

/// The moves and the result, or else the error.
fn summary(game: &Value) -> String {
    match game.get("error") {
        Some(error) => words(&error["message"]),
        None => words(&json!([game["game"]["moves"], game["status"]["result"]])).trim().into(),
    }
}

fn summaries(pgn: &str) -> Vec<String> {
    import(pgn, "HOUSE").iter().map(summary).collect()
}

#[test]
fn movetext_as_people_write_it_gives_the_same_game() {
    for pgn in [
        "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O 1/2-1/2",
        "1.e4 e5 2.Nf3 Nc6 3.Bc4 Bc5 4.0-0 ½-½",
        "1 e4 1 ... e5 2 . Nf3 2…Nc6 3. Bc4 3. ... Bc5 4. o-o 4... ½–½",
        "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O 1/2",
        "1. e4, e5, 2. Nf3, Nc6, 3. Bc4, Bc5, 4. O-O, 0.5 : 0.5.",
        "1.\u{a0}e4\u{a0}e5\u{202f}2.\tNf3\u{200f} Nc6 3. Bc4 Bc5 4. O‑O\u{a0}1/2—1/2",
        "1. e2-e4 e7e5 2. ♘f3 ♞c6 3. bc4 Bf8–c5 4. 0–0 1/2-1/2",
        "١. e٤ e5 ٢. Nf3 Nc6 ٣. Bc4 Bc5 ٤. O-O 1/2-1/2",
        "1. e4! $1 e5?!$14 2. Nf3 +- Nc6 = 3. Bc4± Bc5 +/= 4. O-O!! ∞ 1/2-1/2",
        "{a} 1. {b} e4{1-0 ( ; [ }e5 ; 2. d4 {\n% 2. c4\n2. Nf3 Nc6 3. Bc4 Bc5 4. O-O 1/2-1/2 {c}",
        "1. e4 (1. d4 {)} (\n1. c4 -- 1-0) d5) (1. g3) e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O 1/2-1/2",
        "1. e4 e5 {\n[Event \"quoted\"]\n1. d4 *\n} 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O 1/2-1/2",
        "1. e4\n1... e5\n\n2. Nf3\nNc6\n\n\n3. Bc4 Bc5 4. O-O\n\n1/2-1/2\n\u{1a}",
        "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O 1/2-1/2 (agreed) 1/2-1/2",
        "1. e4 1. e5 2. Nf3 2. Nc6 3. Bc4 3. Bc5 4. O-O 1/2-1/2",
        "1. e4 2. e5 3. Nf3 4. Nc6 5. Bc4 6. Bc5 7. O-O 1/2-1/2",
        "１．e4 e5 ２．Nf3 Nc6 ３．Bc4 Bc5 ４．O-O 1/2-1/2",
        "1.e4 N e5 2.Nf3 N Nc6 D 3.Bc4 D N 3...Bc5 4.O-O D 1/2-1/2",
        "1. e4 {sad :-{ } e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O 1/2-1/2",
        "1.e4 e52.Nf3Nc63.Bc4 Bc5!4.O-O1/2-1/2",
        "1. e4 { or 1. c4 e5 {then g3 } e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O 1/2-1/2",
        "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O -- 5. Z0 {a draw} 1/2-1/2",
        "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O Draw agreed. 1/2-1/2",
        "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O 1/2-1/2 drawn by agreement",
        "[Variant \"Odds Chess\"] 1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O 1/2-1/2",
        "[Event \"a\"]\n\n[Site \"b\"]\n\n[Event \"c\"]\n\ne4 e5 Nf3 Nc6 Bc4 Bc5 O-O 1/2",
        "[Result \"?\"][Result \"1/2\"][Result \"\"] 1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O",
        "[Result \"½-½\"]\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O",
        "[result \"1/2-1/2\"] 1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O *",
    ] {
        assert_eq!(summaries(pgn), ["e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1 DRAW"], "{pgn:?}");
    }
}

#[test]
fn games_are_told_apart_whatever_is_missing_between_them() {
    for pgn in [
        "[Result \"1-0\"]\n\n1. e4 1-0\n\n[Result \"0-1\"]\n\n1. d4 0-1\n\n",
        "\u{feff}[Result \"1-0\"]\n1. e4 1-0\n\u{feff}[Result \"0-1\"]\n1. d4 0-1",
        "[Result \"1-0\"]\n1. e4\n[Result \"0-1\"]\n1. d4",
        "[Result \"1-0\"] 1. e4 1-0[Result \"0-1\"] 1. d4 0-1",
        "[Event \"a\"]\n\n[Result \"1-0\"]\n\n1. e4\n1. d4 0-1",
        "1. e4 1-0 1. d4 0-1",
        "e4 1-0\nd4 0-1",
        "Sicilian: 1. e4 c5…\n[Event \"a\"]\n1. e4 1-0\nSlav, 1.d4 d5 2.c4 c6\n1. d4 0-1",
        "Ann – Bob\n1-0\n[Event \"a\"]\n1. e4 1-0\nBob – Ann\n\n0–1\nRound 2\n1. d4 0-1",
        "Club games, 2024\n================\n\n1. e4 1-0\n\nGame 2\n1. d4 0-1",
        "1. Runde\n[Event \"a\"]\n1. e4 1-0\n\nLasker - Réti 0-1\n[Event \"b\"]\n1. d4 0-1",
        "مباريات النادي\n{ Notes }\n1. e4 1-0\n2. Lasker - Réti 0-1\n1. d4 0-1\n; the end",
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            let pgn = pgn.replace('\n', line_end);
            assert_eq!(summaries(&pgn), ["e2e4 WHITE_WINS", "d2d4 BLACK_WINS"], "{pgn:?}");
        }
    }
    assert_eq!(summaries("[Event \"a\"]\n\n[Event \"b\"]"), ["ONGOING", "ONGOING"]);
    assert_eq!(summaries(" \n{ nothing }\n"), [""; 0]);
}

#[test]
fn a_tag_gives_its_text() {
    for (tag, value) in [
        (r#"[White "a \"b\" \\ c"]"#, r#"a "b" \ c"#),
        (r#"[White "a "b" c"]"#, r#"a "b" c"#),
        (r#"[White "C:\games\"]"#, r"C:\games\"),
        (r#"[White "{ ] ; 1-0 <b>"]"#, "{ ] ; 1-0 <b>"),
        ("[ White\u{a0}“O’Kelly” ]", "O’Kelly"),
        ("[White 'عمر']", "عمر"),
        ("[White \"a\"]\n[White \"a\"]", "a"),
    ] {
        let game = only_game(&format!("{tag}\n1. e4 *"), "HOUSE");
        assert_eq!(game["tags"], json!({ "White": value }));
        assert_eq!(summary(&game), "e2e4 ONGOING");
    }
}

#[test]
fn a_repeated_tag_that_bears_on_nothing_keeps_each_value() {
    let pgn = r#"[Annotator "a"][ECO "B00"][Annotator "b"][Annotator "b"] 1. e4 *"#;
    let game = only_game(pgn, "HOUSE");
    assert_eq!(game["tags"], json!({ "Annotator": "a; b", "ECO": "B00" }));
}

#[test]
fn a_double_forfeit_has_no_result() {
    for (moves, expected) in [
        ("0-0", "ABORTED"),
        ("*", "ABORTED"),
        ("1. e4 0–0", "e2e4 ABORTED"),
        ("1. g3 g6 2. Bg2 Bg7 3. Nf3 Nf6 4. 0-0 0-0", "g2g3 g7g6 f1g2 f8g7 g1f3 g8f6 e1g1 ABORTED"),
    ] {
        let pgn = format!("[Result \"0-0\"]\n\n{moves}\n\n[Event \"b\"]\n1. d4 *");
        assert_eq!(summaries(&pgn), [expected, "d2d4 ONGOING"]);
    }
}

#[test]
fn forfeits_and_split_points_are_results() {
    for (expected, spellings) in [
        ("WHITE_WINS", &["+:-", "+ : –", "+--", "+/-", "+-", "1-0 ff", "1F-0F"][..]),
        ("BLACK_WINS", &["-:+", "--+", "-/+", "0-1ff", "0F-1F"]),
        ("ABORTED", &["-:-", "---", "--", "0:0", "0F-0F", "1/2-0", "0-½", "1-1"]),
    ] {
        for result in spellings {
            let pgn = format!("[Result \"{result}\"]\n\n{result}\n\n[Event \"b\"]\n1. d4 *");
            assert_eq!(summaries(&pgn), [expected, "d2d4 ONGOING"], "{result}");
        }
    }
}

#[test]
fn play_in_a_dead_position_is_found_at_its_first_ply() {
    let start = "[FEN \"4k3/8/8/p2p2p1/P2P4/6P1/8/4K3 w - - 0 1\"]";
    for (moves, expected) in [
        ("Kd1 Kd8 Kc1 Kc8 g4", json!([])),
        ("Kd1 Kd8 Kc1 Kc8 g4 Kb8", json!([5])),
        ("Kd1 Kd8 g4 Kc8 Kc1 Kb8 Kb1 Ka8 Ka1 Ka7 Ka2", json!([3])),
    ] {
        let game = only_game(&format!("{start} {moves} 1/2-1/2"), "FIDE");
        let plies = game["findings"].as_array().unwrap().iter().map(|found| found["ply"].clone());
        assert_eq!(plies.collect::<Value>(), expected, "{moves}");
    }
}

#[test]
fn fen_and_variant_set_the_start() {
    let (ending, shuffled) = ("4k3/8/8/8/8/8/8/R3K3 b Q - 3 9", "1k6/7p/8/8/8/8/8/RK6 w Q - 0 1");
    for (pgn, expected) in [
        (format!("[FEN \"{ending}\"] 9... Ke7 10. O-O-O"), ["STANDARD", ending, "e8e7 e1c1"]),
        (
            format!("[Variant \"From Position\"][SetUp \"1\"][FEN \"{ending}\"]\n1... Ke7"),
            ["STANDARD", ending, "e8e7"],
        ),
        (format!("[FEN \"{ending}\"] 1. Ke7 2. Ra2 Ke6"), ["STANDARD", ending, "e8e7 a1a2 e7e6"]),
        (format!("[FEN \"{ending}\"] 1. Ke7 Ra2 2. Ke6"), ["STANDARD", ending, "e8e7 a1a2 e7e6"]),
        (format!("{ending}\n9... Ke7"), ["STANDARD", ending, "e8e7"]),
        (format!("An ending\nFEN: {ending}\n\n1... Ke7 *"), ["STANDARD", ending, "e8e7"]),
        (format!("[Event \"a\"]\nFEN \"{ending}\"\r\nKe7"), ["STANDARD", ending, "e8e7"]),
        (format!("{shuffled}\n[Variant \"wild/fr\"]\n1. O-O-O"), ["CHESS960", shuffled, "b1a1"]),
        (
            format!("[Variant \"Freestyle Chess\"][FEN \"{shuffled}\"] 1. O-O-O"),
            ["CHESS960", shuffled, "b1a1"],
        ),
        (
            format!("[Variant \"Chess960\"][FEN \"{shuffled}\"] 1. O-O-O"),
            ["CHESS960", shuffled, "b1a1"],
        ),
        (
            "[Variant \"fischerandom\"][FEN \"1k6/7p/8/8/8/8/8/RK6 w A -\"] 1. O-O-O".into(),
            ["CHESS960", shuffled, "b1a1"],
        ),
    ] {
        let game = &only_game(&pgn, "HOUSE")["game"];
        let read = ["variant", "initialFen", "moves"].map(|field| words(&game[field]));
        assert_eq!(read.map(|text| text.replace("VARIANT_", "")), expected, "{pgn}");
    }
}

#[test]
fn a_time_control_fills_the_clock() {
    let clock = |control| {
        only_game(&format!("[TimeControl \"{control}\"] *"), "HOUSE")["game"]["clock"].take()
    };
    for (control, expected) in [
        ("300", json!({ "initial": "300s" })),
        ("180 + 0.5", json!({ "initial": "180s", "increment": "0.500s" })),
        ("5 min", json!({ "initial": "300s" })),
        ("90min+30sec", json!({ "initial": "5400s", "increment": "30s" })),
        ("90'+30''", json!({ "initial": "5400s", "increment": "30s" })),
        ("1h 30m + 30 seconds per move", json!({ "initial": "5400s", "increment": "30s" })),
        ("G/90 inc 30", json!({ "initial": "5400s", "increment": "30s" })),
        ("G/90;d5", json!({ "initial": "5400s", "delay": "5s" })),
        (
            "15 minutes + 10 seconds per move from move 1",
            json!({ "initial": "900s", "increment": "10s" }),
        ),
        (
            "Blitz: 3 min. with an increment of 2 sec.",
            json!({ "initial": "180s", "increment": "2s" }),
        ),
        (
            "5 min, 3 sec Bronstein delay",
            json!({ "initial": "300s", "delay": "3s", "delayMode": "DELAY_MODE_BRONSTEIN" }),
        ),
        ("15 | 10", json!({ "initial": "900s", "increment": "10s" })),
        ("3 days per move", json!({ "perMove": "259200s" })),
        (
            "120 min + 10 sec from move 41",
            json!({ "initial": "7200s", "stages": [{ "afterMove": 40, "increment": "10s" }] }),
        ),
        ("300d5", json!({ "initial": "300s", "delay": "5s" })),
        (
            "1/86400",
            json!({ "initial": "86400s", "delay": "86400s", "delayMode": "DELAY_MODE_BRONSTEIN" }),
        ),
        (
            "40/7200:20/3600:900+30",
            json!({ "initial": "7200s", "stages": [
                { "afterMove": 40, "add": "3600s" },
                { "afterMove": 60, "add": "900s", "increment": "30s" },
            ] }),
        ),
    ] {
        let new = both("new-game", json!({ "timeControl": expected }));
        assert_eq!(clock(control), new["game"]["clock"], "{control}");
    }
    for (standard, spellings) in [
        (
            "40/5400+30:1800+30",
            &[
                "5400/40+30:1800+30",
                "90min/40moves+30min+30sec/move",
                "90’/40+30’/end with incr. 30”/move, starting from move 1",
                "40/90, SD/30; +30",
                "40/90'+30'', 30'+30''",
                "90 minutes for the first 40 moves, followed by 30 minutes for the rest of the game, \
             with an increment of 30 seconds per move starting from move 1",
            ][..],
        ),
        (
            "40/7200:20/3600:900+30",
            &[
                "7200/40:3600/20:900+30",
                "120 min/40 + 60 min/20 + 15 min + 30 s from move 61",
                "40 moves in 2 hours, 20 moves in 1 hour, then 15 min with 30 sec increment from move 61",
            ],
        ),
    ] {
        for spelling in spellings {
            assert_eq!(clock(spelling), clock(standard), "{spelling}");
        }
    }
    let repeating = clock("40/7200")["timeControl"]["stages"].take();
    assert_eq!(repeating[15], json!({ "afterMove": 640, "add": "7200s" }));
    for untimed in [
        "-",
        "?",
        "",
        "*180",
        "inf",
        "Rapid",
        "90+30sec",
        "1h30",
        "3 days",
        "90min+30min",
        "40/90+30:30+30",
        "99999999h",
    ] {
        assert_eq!(clock(untimed), Value::Null, "{untimed}");
    }
}

#[test]
fn clock_comments_give_each_time() {
    // White's and Black's time at the end, then the mover's before each move.
    for (control, moves, expected) in [
        ("60+2", "e4 {[%clk 0:00:59.5]} e5 {[%clk 1:01:01]}", "59.500s 3661s 60s 60s"),
        ("60+2", "e4 {[%emt 0:00:05]} e5 {[%emt 1]} d4 {[%emt 0:07]}", "52s 61s 60s 60s 57s"),
        ("60+2", "e4 {[%emt 0:00:05][%clk 0:00:50]} e5 {[ %clk\n0:00:40 ]}", "50s 40s 60s 60s"),
        ("60", "e4 {[%eval 0.1] 5% off} {[%clk 0:00:50]} (d4 {[%clk 0:00:10]})", "50s 60s 60s"),
        ("1/60:30", "e4 {[%emt 0:00:05]} e5 {[%emt 0:00:06]}", "85s 84s 60s 60s"),
        ("?", "e4 {[%clk 0:00:50]} e5 {[%clk 0:00:40]} d4 {[%clk 0:00:30]}", "30s 40s 50s"),
        ("60", "e4 {[%clk 0:00:50]} e5 d4 {[%clk 0:00:30]}", "30s 60s 60s 60s 50s"),
        (
            "60",
            "e4 {[%clk 50]} e5 {[%clk 40]} d4 {[%clk 30]} d5 {[%clk 20]} c4",
            "30s 20s 60s 60s 50s 40s 30s",
        ),
        ("60", "e4 e5 d4 {[%clk 30]} d5 {[%clk 20]} c4 {[%clk 10]}", "10s 20s 30s"),
        ("?", "e4 e5 {[%clk 40]} d4 d5 {[%clk 20]} c4 {[%clk 10]}", "10s 20s 40s 40s"),
        ("Rapid", "e4 {[%clk 50]} e5 {[%clk 40]}", "50s 40s"),
        ("?", "e4 {[%emt 5]} e5 {[%emt 6]}", "null null null"),
        ("60", "e4 {[%emt 0:\n00:05]} e5 {[\n%clk 0:04:05]}", "55s 245s 60s 60s"),
        ("60", "e4 {[%\r\nemt 0:00: \r\n05]} e5 {[%c\nlk 0:0\n4:05\n]}", "55s 245s 60s 60s"),
        ("90+30", "e4 {[%emt 0:00:05]} e5 {[%emt 0:03:10]}", "5425s 5240s 5400s 5400s"),
        (
            "5400+30",
            "e4 {[%clk 1:30]} e5 {[%clk 1:29]} d4 {[%clk 0:21]}",
            "1260s 5340s 5400s 5400s 5400s",
        ),
        (
            "3600",
            "e4 {[%clk 0:59]} e5 {[%clk 1:00]} d4 {[%clk 19:58]}",
            "1198s 3600s 3600s 3600s 3540s",
        ),
        ("3600", "e4 {[%clk 0:00:59]} e5 {[%clk 59:00]}", "59s 3540s 3600s 3600s"),
        ("90+30", "e4 {[%emt 0:01:30]}", "90s 90s"),
        (
            "60",
            "e4 {[%emt 5]} e5 {[%emt 6]} d4 d5 {[%emt 7]} c4 {[%emt 8]}",
            "55s 47s 60s 60s 55s 54s 55s",
        ),
        ("60", "e4 e5", "60s 60s"),
    ] {
        let game = only_game(&format!("[TimeControl \"{control}\"] {moves}"), "HOUSE");
        let times = ["whiteRemaining", "blackRemaining", "remainingBeforeMove"]
            .map(|field| words(&game["game"]["clock"][field]));
        assert_eq!(times.join(" ").trim(), expected, "{moves}");
    }
}

#[test]
fn a_control_is_checked_against_the_first_readings() {
    let control = |tag: &str, moves: &str| {
        let game = only_game(&format!("[TimeControl \"{tag}\"] {moves} *"), "HOUSE");
        game["game"]["clock"]["timeControl"].clone()
    };
    for (tag, reading, meant) in [
        ("90+30", "0:01:55", "90+30"),
        ("90+30", "1:30:20", "5400+30"),
        ("3+2", "0:03:00", "180+2"),
        ("1+0", "0:01:00", "60"),
        ("40/90+30:30+30", "1:30:20", "40/5400+30:1800+30"),
        ("40/90+30:30+30", "0:01:55", "40/90.0+30:30+30"),
        ("90/40+30:30+30", "1:30:20", "40/5400+30:1800+30"),
        ("60/40:30", "0:59:50", "40/3600:1800"),
        ("1/86400", "5:00:00", "86400/move"),
        ("1/86400", "24:00:00", "1/86400"),
        ("90+30", "0:20:00", "?"),
        ("600", "1:30:00", "?"),
        ("5 min", "1:30:00", "?"),
    ] {
        let moves = format!("e4 {{[%clk {reading}]}} e5 {{[%clk {reading}]}}");
        let expected = control(meant, if meant == "?" { &moves } else { "" });
        assert_eq!(control(tag, &moves), expected, "{tag} with {reading}");
    }
}

#[test]
fn only_our_own_tags_give_the_starting_times() {
    for (white, black, expected) in [
        ("WhiteClock", "BlackClock", "5420s 5410s ONGOING"),
        ("WhiteStartClock", "BlackStartClock", "439s 37s ONGOING"),
    ] {
        let pgn = format!(
            r#"[TimeControl "5400+30"][{white} "0:06:59"][{black} "0:00:27"]
            1. e4 {{[%emt 0:00:10]}} e5 {{[%emt 0:00:20]}} *"#
        );
        let game = only_game(&pgn, "HOUSE");
        let (clock, result) = (&game["game"]["clock"], &game["status"]["result"]);
        let read = json!([clock["whiteRemaining"], clock["blackRemaining"], result]);
        assert_eq!((&*words(&read), &game["tags"][white]), (expected, &json!("0:06:59")));
    }
}

#[test]
fn the_recorded_result_is_kept_with_its_cause_and_the_findings() {
    const MATE: &str = "1. f3 e5 2. g4 Qh4#";
    const REPEATS: &str = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8";
    const FLAG: &str = "[Termination \"Time forfeit\"]";
    const KNIGHT: &str = "[FEN \"4k2r/8/8/8/8/8/8/1N2K3 b - - 0 40\"]";
    let said = |cause| format!("[Termination \"{cause}\"]");
    let details = |cause| format!("[TerminationDetails \"{cause}\"]");
    for (ruleset, pgn, expected) in [
        ("HOUSE", [MATE, "0-1"], "BLACK_WINS CHECKMATE"),
        ("HOUSE", [MATE, "*"], "BLACK_WINS CHECKMATE"),
        ("HOUSE", [MATE, "1-0"], "WHITE_WINS RECORDED, WRONG_RESULT 4"),
        ("HOUSE", ["1. e4", "1-0"], "WHITE_WINS RECORDED"),
        ("HOUSE", [FLAG, "1. e4 1-0"], "WHITE_WINS TIMEOUT"),
        ("HOUSE", ["[Termination \"resigner won on time\"]", "1. e4 1-0"], "WHITE_WINS TIMEOUT"),
        ("HOUSE", ["[Termination \"Abandoned\"]", "1. e4 1-0"], "WHITE_WINS ABANDONMENT"),
        ("HOUSE", ["[Termination \"Abandoned\"]", "*"], "ABORTED ABORTED"),
        ("HOUSE", [REPEATS, "1/2-1/2"], "DRAW THREEFOLD_REPETITION"),
        ("HOUSE", [REPEATS, "5. e4 1-0"], "WHITE_WINS RECORDED, PLAYED_AFTER_END 8"),
        ("FIDE", [REPEATS, "5. e4 1-0"], "WHITE_WINS RECORDED"),
        ("HOUSE", [KNIGHT, &format!("{FLAG} 1-0")], "WHITE_WINS TIMEOUT, TIMEOUT_WAS_DRAW 79"),
        ("FIDE", [KNIGHT, &format!("{FLAG} 1-0")], "WHITE_WINS TIMEOUT"),
        ("HOUSE", [KNIGHT, &format!("{FLAG} ½-½")], "DRAW TIMEOUT_VS_INSUFFICIENT_MATERIAL"),
        ("FIDE", [KNIGHT, &format!("{FLAG} ½-½")], "DRAW RECORDED"),
        ("LICHESS", [FLAG, "1. e4 e5 2. Nf3 Nc6 ½-½"], "DRAW RECORDED"),
        ("LICHESS", [&said("Abandoned"), "1. e4 e5 ½-½"], "DRAW RECORDED"),
        ("LICHESS", [FLAG, "1. e4 {[%clk 0:00:00]} e5 ½-½"], "DRAW RECORDED"),
        ("LICHESS", [FLAG, "1. e4 {[%clk 0:00:30]} e5 {[%clk 0:00:00]} ½-½"], "DRAW RECORDED"),
        ("HOUSE", ["1. e4", "½-0"], "ABORTED RECORDED"),
        (
            "FIDE",
            [KNIGHT, &(details("timeout vs insufficient material by Black") + "½-½")],
            "DRAW TIMEOUT_VS_INSUFFICIENT_MATERIAL, WRONG_RESULT 79",
        ),
        ("HOUSE", [&said("Ann a gagné par abandon"), "1. e4 1-0"], "WHITE_WINS RECORDED"),
        ("HOUSE", [&said("TimeoutAnn ha ganado por abandono"), "1. e4 1-0"], "WHITE_WINS RECORDED"),
        ("HOUSE", [&said("Ann won - game abandoned"), "1. e4 1-0"], "WHITE_WINS ABANDONMENT"),
        ("HOUSE", [&said("Ann won by resignation"), "1. e4 1-0"], "WHITE_WINS RESIGNATION"),
        ("HOUSE", ["1. e4 Black resigns", "1-0"], "WHITE_WINS RESIGNATION"),
        ("HOUSE", ["1. e4 1-0", "Black lost on time"], "WHITE_WINS TIMEOUT"),
        ("HOUSE", ["1. e4 White resigns", "1-0"], "WHITE_WINS RECORDED"),
        ("HOUSE", ["1. e4 draw agreed", "½-½"], "DRAW AGREEMENT"),
        (
            "FIDE",
            [&said("Drawn by repetition"), &format!("{REPEATS} ½-½")],
            "DRAW THREEFOLD_REPETITION",
        ),
        ("FIDE", [&said("Drawn by repetition"), "1. e4 ½-½"], "DRAW RECORDED"),
        ("HOUSE", [&said("abandoned"), MATE], "BLACK_WINS CHECKMATE"),
        ("HOUSE", [&details("resignation by Black"), "1. e4 1-0"], "WHITE_WINS RESIGNATION"),
        (
            "HOUSE",
            [&details("resignation by White"), "1. e4 1-0"],
            "WHITE_WINS RECORDED, WRONG_RESULT 1",
        ),
        ("HOUSE", [&details("resignation"), "1. e4 ½-½"], "DRAW RECORDED, WRONG_RESULT 1"),
        ("HOUSE", [&details("agreement"), "1. e4 1-0"], "WHITE_WINS RECORDED, WRONG_RESULT 1"),
        ("HOUSE", [&details("threefold repetition"), "1. e4 ½-½"], "DRAW RECORDED"),
        ("HOUSE", [&details("dead position"), "1. e4 ½-½"], "DRAW RECORDED"),
    ] {
        let game = only_game(&pgn.join(" "), ruleset);
        let outcome = &game["game"]["outcome"];
        let mut read = vec![words(&json!([outcome["result"], outcome["termination"]]))];
        let findings = game["findings"].as_array().unwrap().iter();
        read.extend(findings.map(|finding| words(&json!([finding["kind"], finding["ply"]]))));
        assert_eq!(read.join(", "), expected, "{ruleset} {pgn:?}");
    }

    let request = json!({ "pgn": format!("{MATE} 1-0"), "languageCode": "ar" });
    let message = words(&both("import-pgn", request)["games"][0]["findings"][0]["message"]);
    assert!(message.starts_with(|c| ('ء'..='ي').contains(&c)), "{message}");
}

#[test]
fn a_bad_game_is_explained_in_the_language_asked_for() {
    let request = json!({ "pgn": "1. e4 e5\n2. Ke3 *", "languageCode": "ar" });
    let unclosed = both("import-pgn", json!({ "pgn": "1. e4 {", "languageCode": "ar" }));
    let expected = "pgn: السطر 1: التعليق \u{2066}\"{\"\u{2069} لم يُغلق.";
    assert_eq!(summary(&unclosed["games"][0]), expected);
    let reply = both("import-pgn", request);
    let expected = "pgn: السطر 2: لا يمكن لعب \u{2066}\"Ke3\"\u{2069}. \
                    لا يستطيع الملك الانتقال إلى الخانة \u{2066}e3\u{2069}.";
    assert_eq!(summary(&reply["games"][0]), expected);
}

#[test]
fn a_bad_game_names_its_line_and_token_and_the_next_is_read() {
    let many_tags: String = (0..301).map(|n| format!("[T{n} \"\"]\n")).collect();
    let endless = "Nf3 Nf6 Ng1 Ng8\n".repeat(5001);
    for (bad, line, token, cause) in [
        ("1. e4 e5\n2. Ke3 Nc6 1-0", 2, "Ke3", "The king cannot move to e3"),
        ("1. Nf3 e5 2. d3 d5 3. Nd2 *", 1, "Nd2", "cannot be played"),
        ("1. f3 e5 2. g4 Qh4#\n3. a3 *", 2, "a3", "The game is over"),
        ("1. e4 e5\n\n2. xyz Nc6 *", 3, "xyz", "neither a move"),
        ("[Event \"a\"]\nA fine game\n1. e4 *", 2, "A", "neither a move"),
        ("1. e4 } e5 *", 1, "}", "neither a move"),
        ("1. e4 $ e5 *", 1, "$", "neither a move"),
        ("1. e4 -- 2. d4 *", 1, "--", "null move"),
        ("1. e4 --?? e5 *", 1, "--??", "null move"),
        ("1. e4 ----- *", 1, "-----", "neither a move"),
        // Games in another notation are not taken for the title of the next.
        ("1. Sf3 Sf6 2. Sc3 Sc6 1-0", 1, "Sf3", "neither a move"),
        ("Sf3 Sf6 Sc3 Sc6", 1, "Sf3", "neither a move"),
        ("1. P-K4 P-K4 2. N-KB3 1-0", 1, "P-K4", "neither a move"),
        ("1. aa bb 2. cc dd *", 1, "aa", "neither a move"),
        ("1. e4 e5\n2. 14 15 3. Nf3 *", 2, "2.", "no move follows"),
        ("1. e4 e5 2. Nf3 15 1-0", 1, "15", "no move follows"),
        ("1. e4 e5 1-0 2. Nf3 Nc6", 1, "2.", "follows the result"),
        ("1. e4 e5 1-0 Nf3", 1, "Nf3", "follows the result"),
        ("1. e4 e5 1-0 0-1", 1, "0-1", "follows the result"),
        ("(1. e4 e5)", 1, "(", "no game"),
        ("12. e4 e5 *", 1, "12.", "should be move 1"),
        ("1. e4\n{ open *", 2, "{ open *", "never closed"),
        ("1. e4\n(1. d4 (1. c4) *", 2, "(", "never closed"),
        ("1. e4 ) e5 *", 1, ")", "closes nothing"),
        ("[Event \"a\"]\n[White b]\n1. e4 *", 2, "[White b]", "not a tag pair"),
        ("[Event \"a\n1. e4 *", 1, "[Event \"a", "not a tag pair"),
        ("[White \"a\"]\n[White \"b\"] *", 2, "[White \"b\"]", "repeats a tag"),
        ("[Result \"1-0\"]\n[RESULT \"0-1\"] *", 2, "[RESULT \"0-1\"]", "repeats a tag"),
        ("[Result \"won\"] *", 1, "[Result \"won\"]", "not a result"),
        ("[Result \"1-0\"]\n1. e4 0-1", 2, "0-1", "differs from the Result tag"),
        ("[Variant \"Suicide\"] *", 1, "[Variant \"Suicide\"]", "names a variant"),
        ("[FEN \"8/8 w\"] *", 1, "[FEN \"8/8 w\"]", "not a position"),
        ("[SetUp \"1\"] *", 1, "[SetUp \"1\"]", "asks for a FEN"),
        ("8/8/8/8/8/8/8/K7 w\n1. e4 *", 1, "8/8/8/8/8/8/8/K7 w", "not a position"),
        ("1. e4 e5 2. d4 3. d5 4. c4 *", 1, "d5", "of White, but Black is to move"),
        ("[FEN \"4k3/3r4/8/8/8/8/3R4/4K3 w\"] 1... Rd4 2. Rd5 *", 1, "Rd4", "of Black, but White"),
        ("1. e4 {a e5 2. Nf3 {b} Nc6 3. d4 *", 1, "{a e5 2. Nf3 {b}", "a } is missing"),
        ("1. e4 {a e5 {b} 2. Nf3 *", 1, "{a e5 {b}", "a } is missing"),
        ("1. e4 e5 White resigns *", 1, "White", "neither a move"),
        ("1. e4 draw e5 1-0", 1, "draw", "neither a move"),
        ("[Event \"a\"] {x 1. e4 e5! {y} 2. d4 *", 1, "{x 1. e4 e5! {y}", "a } is missing"),
        ("1. e4 N f6 *", 1, "f6", "follows a letter"),
        ("1. e4 e5 2. N f3 *", 1, "N", "neither a move"),
        ("Sicilian: 1. e4 c5 1-0", 1, "Sicilian:", "neither a move"),
        ("[WhiteStartClock \"soon\"] *", 1, "[WhiteStartClock \"soon\"]", "not a time"),
        ("1. e4 {\n[%clk soon]} *", 2, "%clk soon", "not a time"),
        ("1. e4 {[%emt 99999999999999999999]} *", 1, "%emt 99999999999999999999", "10 years"),
        (&format!("{many_tags}*"), 301, "[T300 \"\"]", "300 tags"),
        (&endless, 5001, "Nf3", "20000 moves"),
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            let pgn = format!("1. c4 *\n{bad}\n\n[Event \"next\"]\n1. d4 {{ fine }} *");
            let games = summaries(&pgn.replace('\n', line_end));
            let [before, error, after] = &games[..] else { panic!("{bad:.99} got {games:?}") };
            assert_eq!([before, after], ["c2c4 ONGOING", "d2d4 ONGOING"]);
            let place = format!("pgn: line {}: {token:?} ", line + 1);
            assert!(error.starts_with(&place) && error.contains(cause), "{bad:.99} got {error}");
        }
    }
}

#[test]
fn variations_nest_64_deep() {
    let nested =
        |depth| format!("1. e4 {}{} e5 * 1. d4", "(1. d4 ".repeat(depth), ")".repeat(depth));
    assert_eq!(summaries(&nested(64)), ["e2e4 e7e5 ONGOING", "d2d4 ONGOING"]);
    let too_deep = "pgn: line 1: \"(\" nests variations deeper than the limit of 64.";
    for depth in [65, 50_000] {
        assert_eq!(summaries(&nested(depth)), [too_deep, "d2d4 ONGOING"]);
    }
}
