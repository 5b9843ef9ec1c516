//! `ExportPgn`, and that its text reads back.

mod faithful;

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::common::{Format, both, call, descriptors};
use crate::pgn_import::import;

#[track_caller]
fn export(game: &Value, tags: &Value) -> String {
    let reply = both("export-pgn", json!({ "game": game, "tags": tags }));
    reply["pgn"].as_str().unwrap_or_else(|| panic!("{game} {tags} got {reply}")).into()
}

#[test]
fn the_text_is_in_export_format() {
    let game = json!({
        "moves": ["f2f3", "e7e5", "g2g4", "d8h4"],
        "clock": {
            "whiteRemaining": "5390s", "blackRemaining": "0.25s",
            "remainingBeforeMove": ["5400s", "5400s", "5425s", "61.5s"],
            "timeControl": {
                "initial": "5400s", "increment": "30s", "stages": [{ "afterMove": 40, "add": "1800s" }],
            },
        },
    });
    let tags =
        json!({ "WhiteElo": "900", "black": "Réti", "Annotator": r#"a "b" \"#, "Event": "Cup" });
    let expected = r#"[Event "Cup"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "Réti"]
[Result "0-1"]
[Annotator "a \"b\" \\"]
[Ruleset "house"]
[Termination "normal"]
[TimeControl "40/5400+30:1800+30"]
[WhiteElo "900"]

1. f3 { [%clk 1:30:25] } 1... e5 { [%clk 0:01:01.5] } 2. g4 { [%clk 1:29:50] }
2... Qh4# { [%clk 0:00:00.25] } 0-1

"#;
    assert_eq!(export(&game, &tags), expected);

    let fen = "rk6/8/8/8/8/8/8/RK6 b Qq - 0 9";
    let game =
        json!({ "variant": "VARIANT_CHESS960", "initialFen": fen, "moves": ["b8a8", "Ra8+"] });
    let expected = format!(
        "[Result \"*\"]\n[FEN \"{fen}\"]\n[Ruleset \"house\"]\n[SetUp \"1\"]\n[Variant \"Chess960\"]\n\n9... O-O-O 10. Ra8+ *\n\n"
    );
    let pgn = export(&game, &json!({}));
    assert!(pgn.ends_with(&expected), "{pgn}");
}

#[test]
fn whatever_a_tag_holds_stays_text() {
    for value in [
        r#""] [Result "1-0"] 1. d4 1-0 [Event ""#,
        r#"\"] {"#,
        r"\\\",
        "'] [Black 'x",
        "“quoted”]",
        "<script>alert(1)</script>",
        " ; % } ",
        "\u{202e}عمر\u{a0}𝄞",
        "",
    ] {
        let pgn = export(&json!({ "moves": ["e4"] }), &json!({ "White": value }));
        let games = import(&pgn, "HOUSE");
        let tags = json!({
            "Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?",
            "White": value, "Black": "?", "Result": "*", "Ruleset": "house",
        });
        assert_eq!((games.len(), &games[0]["tags"]), (1, &tags), "{pgn}");
        assert_eq!(games[0]["game"]["moves"], json!(["e2e4"]));
    }
}

#[test]
fn a_tag_that_cannot_be_written_is_an_error() {
    for (name, value, cause) in [
        ("White", "a\n[Black \"b\"]", "line break"),
        ("White Elo", "1", "name"),
        ("", "1", "name"),
        ("event", "b", "twice"),
        ("Result", "1-0", "contradicts"),
        ("FEN", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1", "contradicts"),
        ("Variant", "Chess960", "contradicts"),
        ("TimeControl", "300", "contradicts"),
    ] {
        let request = json!({ "game": { "moves": ["e4"] }, "tags": { "Event": "a", name: value } });
        let error = both("export-pgn", request)["error"].take();
        let message = error["message"].as_str().unwrap_or_default();
        assert!(message.starts_with(&format!("tags[{name:?}]")), "{name}: {error}");
        assert!(error["status"] == "INVALID_ARGUMENT" && message.contains(cause), "{error}");
    }
}

#[test]
fn a_game_that_is_over_is_not_unterminated() {
    let tags = json!({ "Termination": "Unterminated" });
    assert!(export(&json!({}), &tags).contains("[Termination \"Unterminated\"]"));
    let outcome =
        json!({ "result": "GAME_RESULT_BLACK_WINS", "termination": "TERMINATION_RESIGNATION" });
    let pgn = export(&json!({ "outcome": outcome }), &tags);
    assert!(pgn.contains("[Termination \"normal\"]"), "{pgn}");
}

#[test]
fn a_control_character_in_a_tag_is_written_as_a_space() {
    let pgn = export(&json!({}), &json!({ "Black-Team": "a\tb\u{1b}c" }));
    assert!(pgn.contains("[Black-Team \"a b c\"]"), "{pgn}");
}

#[test]
fn whatever_imports_is_exported_with_its_own_tags() {
    const TAGS: [(&str, &[&str]); 10] = [
        ("Result", &["*", "1-0", "½-½", "0-0", "1/2-0", "+:-"]),
        (
            "Termination",
            &["Normal", "time forfeit", "abandoned", "unterminated", "White resigned", "agreed"],
        ),
        ("TerminationDetails", &["resignation by White", "agreement", "timeout by Black", "x"]),
        (
            "TimeControl",
            &["0", "?+5", "60", "90+30", "1/86400", "5|5", "5400/40:60", "40/90+30:30+30"],
        ),
        ("WhiteTimeControl", &["300d5", "10/move", "Rapid"]),
        ("BlackTimeControl", &["3+2", "-"]),
        ("BlackStartClock", &["0:00:30", "2:00:00"]),
        ("WhiteBerserk", &["true", "false"]),
        ("Variant", &["Regular", "From Position", "Chess960"]),
        ("SetUp", &["0"]),
    ];
    const MOVES: [&str; 9] = [
        "",
        "1. e4 e5",
        "1. f3 e5 2. g4 Qh4#",
        "1. e4 {[%clk 1:30:10]} e5 {[%clk 1:29:00]} 2. d4",
        "1. e4 {[%clk 1:30]} e5 {[%clk 1:29]}",
        "1. e4 {[%clk 0:00:50]} e5 {[%clk 0:00:00]}",
        "1. e4 {[%emt 0:04:00]} e5 {[%emt 0:00:02]}",
        "1. e4 {[%emt 9:00:00]}",
        "[FEN \"1r2k1r1/6p1/8/8/8/8/8/1R2K1R1 w GBgb - 0 1\"] 1. O-O",
    ];
    let mut random = Rng::with_seed(1);
    for _ in 0..600 {
        let mut pgn = String::from("[Event \"a\"]");
        for (name, values) in TAGS {
            if let Some(value) = values.get(random.usize(..3 * values.len())) {
                pgn += &format!("[{name} \"{value}\"]");
            }
        }
        pgn += MOVES[random.usize(..MOVES.len())];
        let first = import(&pgn, "LICHESS").remove(0);
        let request = json!({ "game": first["game"], "tags": first["tags"] });
        let reply = call(Format::Json, "export-pgn", &request);
        let written = reply["pgn"].as_str().unwrap_or_else(|| panic!("{pgn} got {reply}"));
        let again = import(written, "LICHESS").remove(0);
        for field in ["moves", "variant", "outcome"] {
            assert_eq!(again["game"][field], first["game"][field], "{pgn}\n{written}");
        }
        assert!(first["game"].is_object(), "{pgn} got {first}");
    }
}

#[test]
fn an_imported_game_is_exported_with_the_tags_it_came_with() {
    for pgn in [
        r#"[Termination "Time forfeit"] 1. e4 e5 1/2-1/2"#,
        r#"[TerminationDetails "dead position"] 1. e4 e5 1/2-1/2"#,
        r#"[TimeControl "Rapid"] 1. e4 {[%clk 0:10:00]} *"#,
        r#"[TimeControl "G/90;d5"][WhiteClock "0:06:59"] 1. e4 {[%emt 0:00:10]} *"#,
        r#"[TimeControl "90+30"] 1. e4 {[%emt 0:03:10]} *"#,
        r#"[TimeControl "60"][BlackStartClock "0:00:30"] 1. e4 {[%clk 50]} e5 2. d4 {[%clk 40]} *"#,
        r#"[Result "0-0"] 0-0"#,
        r#"[TimeControl "5+0"] 1. e4 {[%emt 0:09:00]} *"#,
        r#"[TimeControl "40/90+30:30+30"] 1. e4 *"#,
        r#"[TimeControl "90+30"] 1. e4 {[%clk 1:30:10]} *"#,
        r#"[TimeControl "90+30"] 1. e4 {[%clk 0:20:00]} *"#,
        r#"[TimeControl "1/86400"] 1. e4 {[%clk 2:00:00]} e5 {[%clk 3:00:00]} 2. d4 {[%clk 5]} *"#,
        r#"[TimeControl "1000/40.0:60"] *"#,
        &(0..300).map(|n| format!("[T{n} \"\"]")).collect::<String>(),
    ] {
        let first = import(pgn, "LICHESS").remove(0);
        let written = export(&first["game"], &first["tags"]);
        assert!(first["game"].is_object(), "{first}");
        assert_eq!(import(&written, "LICHESS")[0]["game"], first["game"], "{written}");
    }
}

/// Starts from which a few random moves and actions meet every ending.
const STARTS: [(&str, &str); 14] = [
    ("HOUSE", ""),
    ("LICHESS", "960"),
    ("LICHESS", "r3k2r/1P4p1/8/8/8/8/1p4P1/R3K2R b KQkq - 0 39"),
    ("CHESS_COM", "7k/8/6KP/8/8/8/8/8 b - - 0 50"),
    ("HOUSE", "7k/6Rp/7P/8/8/p7/P1q5/K7 b - - 0 50"),
    ("HOUSE", "k7/8/8/8/8/8/6q1/7K w - - 0 50"),
    ("LICHESS", "k7/8/8/8/8/8/8/1R5K w - - 0 50"),
    ("FIDE", "k7/8/8/8/8/8/8/1R5K b - - 0 50"),
    ("FIDE", "k7/8/8/8/8/8/8/1R5K w - - 97 90"),
    ("US_CHESS", "k7/8/8/8/8/8/8/1R5K w - - 146 90"),
    ("FIDE", "4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 b - - 0 50"),
    ("HOUSE", "7k/8/6K1/8/8/8/8/R7 w - - 0 50"),
    ("LICHESS_2026", "k7/8/8/8/8/8/8/1R5K b - - 0 50"),
    ("LICHESS_2026", "960"),
];

fn new_game(random: &mut Rng, ruleset: &str, start: &str) -> Value {
    let mut request = match start {
        "960" => json!({ "variant": "VARIANT_CHESS960", "chess960Number": random.u32(..960) }),
        fen => json!({ "fen": fen }),
    };
    request["rules"] = json!({ "ruleset": format!("RULESET_{ruleset}") });
    let controls = [
        json!({ "initial": "20s" }),
        json!({ "initial": "0s", "increment": "2.5s" }),
        json!({ "initial": "9s", "increment": "1s", "delay": "0.5s" }),
        json!({ "initial": "9s", "delay": "1s", "delayMode": "DELAY_MODE_BRONSTEIN" }),
        json!({ "initial": "9s", "stages": [
            { "afterMove": 2, "add": "5s", "increment": "1s" },
            { "afterMove": 40, "add": "3600s", "delay": "2s" },
        ] }),
        json!({ "perMove": "2.5s" }),
        json!({ "initial": "0s", "delay": "2.5s" }),
        json!({ "initial": "60s", "increment": "1s", "firstMoveLimit": "2s" }),
    ];
    let control = random.usize(..controls.len());
    match random.u8(..4) {
        0 => request["untimed"] = true.into(),
        odds => {
            request["timeControl"] = controls[control].clone();
            if odds == 1 {
                request["blackTimeControl"] = controls[(control + 1) % controls.len()].clone();
            }
        }
    }
    request
}

/// A move or an action. A player who shuffles undoes their last move, which soon repeats.
fn next_call(random: &mut Rng, reply: &Value, shuffles: bool) -> (&'static str, Value) {
    const ACTIONS: [&str; 9] = [
        "OFFER_DRAW",
        "CLAIM_DRAW",
        "TAKE_BACK",
        "ADD_TIME",
        "RESIGN",
        "ABANDON",
        "ABORT",
        "BERSERK",
        "DECLARE_RESULT",
    ];
    let legal = reply["status"]["legalMoves"].as_array().unwrap();
    let last = reply["game"]["moves"].as_array().unwrap().iter().nth_back(1);
    let back = last.and_then(Value::as_str).map(|uci| format!("{}{}", &uci[2..4], &uci[..2]));
    let back = legal.iter().find(|m| shuffles && m["uci"].as_str() == back.as_deref());
    let m = &back.or_else(|| random.choice(legal)).unwrap()["uci"];
    if random.u8(..if shuffles { 20 } else { 3 }) > 0 {
        return ("apply-move", json!({ "move": m }));
    }
    let among = if random.bool() { 2 } else { ACTIONS.len() };
    let action = ACTIONS[random.usize(..among)];
    let request = json!({
        "action": format!("PLAYER_ACTION_{action}"),
        "player": random.choice(["COLOR_WHITE", "COLOR_BLACK"]),
        "amount": (action == "ADD_TIME").then(|| format!("{}s", random.choice([-3, 15]).unwrap())),
        "result": (action == "DECLARE_RESULT").then(|| random.u8(2..=5)),
        "intendedMove": (action == "CLAIM_DRAW" && random.bool()).then_some(m),
    });
    ("apply-action", request)
}

fn random_game(random: &mut Rng, ruleset: &str, start: &str) -> Value {
    let ask = |route, mut request: Value| {
        request["moveDetail"] = "MOVE_DETAIL_UCI".into();
        call(Format::Json, route, &request)
    };
    let mut reply = ask("new-game", new_game(random, ruleset, start));
    assert!(reply.get("error").is_none(), "{start} got {reply}");
    let shuffles = random.u8(..3) == 0;
    for _ in 0..random.usize(..40) {
        if reply["status"]["result"] != "GAME_RESULT_ONGOING" {
            break;
        }
        let (route, mut request) = next_call(random, &reply, shuffles);
        if request["amount"].is_string() && reply["game"]["clock"].is_null() {
            continue;
        }
        request["game"] = reply["game"].take();
        request["elapsed"] = format!("{}.{:03}s", random.u8(..3), random.u32(..1000)).into();
        reply = ask(route, request);
        assert!(reply.get("error").is_none(), "{start} got {reply}");
    }
    let mut game = reply["game"].take();
    if game["outcome"].is_null() && random.u8(..4) == 0 {
        game["outcome"] = json!({ "result": "GAME_RESULT_BLACK_WINS" });
        game = ask("adjudicate", json!({ "game": game }))["game"].take();
    }
    game
}

#[test]
fn export_then_import_is_the_identity() {
    let mut endings = BTreeSet::new();
    for seed in 0..720 {
        let (ruleset, start) = STARTS[seed % STARTS.len()];
        let mut game = random_game(&mut Rng::with_seed(seed as u64), ruleset, start);
        let pgn = export(&game, &json!({}));
        assert!(pgn.lines().all(|line| line.starts_with('[') || line.len() < 80), "{pgn}");

        let mut read = both("import-pgn", json!({ "pgn": pgn }))["games"][0].take();
        assert_eq!(read["findings"], json!([]), "seed {seed}: {pgn}");
        assert_eq!(export(&read["game"], &read["tags"]), pgn, "seed {seed}");
        // PGN has no place for offers.
        (game["drawOffers"], read["game"]["drawOffers"]) = (Value::Null, Value::Null);
        assert_eq!(read["game"], game, "seed {seed}: {pgn}");
        let ending = game["outcome"]["termination"].as_str();
        endings.insert(ending.unwrap_or("TERMINATION_UNSPECIFIED").to_owned());
    }
    let all = descriptors().get_enum_by_name("chessarbiter.v1.Termination").unwrap();
    // Later numbers are the variants' own endings, whose round trip is in `variants`.
    let of_chess = all.values().filter(|value| value.number() < 20);
    assert_eq!(endings, of_chess.map(|value| value.name().to_owned()).collect());
}
