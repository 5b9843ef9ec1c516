//! Bughouse matches, to and from BPGN.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::{
    common::{Format, assert_refused, both, call, data_file, with},
    times::{millis, moment},
};

const PLAYERS: &str = "[WhiteA \"Ann\"][BlackA \"Bob\"]\n[WhiteB \"Cy\"][BlackB \"Di\"]\n";

fn import_all(pgn: &str) -> Vec<Value> {
    let reply = call(Format::Json, "import-pgn", &json!({ "pgn": pgn, "includeTree": true }));
    reply["games"].as_array().unwrap().clone()
}

#[track_caller]
fn import(pgn: &str) -> Value {
    let [game] = &import_all(pgn)[..] else { panic!("{pgn} is not one match") };
    assert!(game["game"].is_object(), "{pgn} got {game}");
    game.clone()
}

/// Exports an imported match with all that came with it, and checks that it reads back.
#[track_caller]
fn written_again(first: &Value) -> String {
    let request = json!({ "game": first["game"], "tags": first["tags"], "nodes": first["nodes"] });
    let reply = both("export-pgn", request);
    let pgn = reply["pgn"].as_str().unwrap_or_else(|| panic!("{reply}"));
    let again = import(pgn);
    for field in ["game", "status", "nodes"] {
        assert_eq!(again[field], first[field], "{pgn}");
    }
    pgn.into()
}

/// The termination of each board, with its player if it has one.
fn endings(game: &Value) -> [String; 2] {
    [&game["outcome"], &game["partner"]["outcome"]].map(|outcome| {
        let words = ["termination", "player"].map(|it| outcome[it].as_str().unwrap_or_default());
        let text = words.join(" ").replace("TERMINATION_", "").replace("COLOR_", "");
        text.replace("UNSPECIFIED", "").trim().into()
    })
}

#[test]
fn a_match_is_read_as_sites_write_it_and_written_as_bpgn() {
    let first = import(&format!(
        "{PLAYERS}[TimeControl \"120+0\"][Result \"1-0\"]\r\n\r\n{{C:Game 7}}\r\n\
         1A. e4{{119.900}} 1a.d5{{118.687}}\n1B. e4 {{ 119 }} 2A. exd5! {{117}} {{C:42}} \
         (2A. e5 1b. e5) 1b. P@e5 {{-0.2}}\r\n{{Cy resigns}} 1-0"
    ));
    assert_eq!(first["game"]["partner"]["order"], "AABAB");
    assert_eq!(first["status"]["blackTimeLeft"], "118.687s");
    assert_eq!(
        written_again(&first),
        r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[WhiteA "Ann"]
[BlackA "Bob"]
[WhiteB "Cy"]
[BlackB "Di"]
[Result "1-0"]
[Ruleset "fide"]
[Termination "normal"]
[TerminationDetailsA "partner board"]
[TerminationDetailsB "resignation by White"]
[TimeControl "120+0"]
[Variant "Bughouse"]

{C:Game 7} 1A. e4 {119.9} 1a. d5 {118.687} 1B. e4 {119} 2A. exd5 {117} $1
{C:42} ( 2A. e5 1b. e5 ) 1b. P@e5 {0} {C:Cy resigns} 1-0

"#
    );
}

#[test]
fn only_the_board_that_the_record_points_to_ends_the_match() {
    for (tags, ending, expected) in [
        ("", "{Bob resigns} 1-0", ["RESIGNATION BLACK", "PARTNER_BOARD"]),
        ("", "{Di forfeits on time} 0-1", ["PARTNER_BOARD", "TIMEOUT BLACK"]),
        ("", "{Di won by resignation} 1-0", ["PARTNER_BOARD", "RESIGNATION WHITE"]),
        ("", "{White resigns} 1-0", ["PARTNER_BOARD", "RESIGNATION WHITE"]),
        ("", "{Ann resigns} 1-0", ["RECORDED", "RECORDED"]),
        ("", "1-0", ["RECORDED", "RECORDED"]),
        ("", "{Ann resigns} *", ["", ""]),
        ("", "{Game drawn by mutual agreement} 1/2-1/2", ["AGREEMENT", "AGREEMENT"]),
        ("[Termination \"resignation\"]", "1-0", ["RESIGNATION", "RESIGNATION"]),
        ("[Termination \"time forfeit\"]", "1-0", ["TIMEOUT", "TIMEOUT"]),
        ("[Termination \"time forfeit\"]", "1a. e5 1-0", ["PARTNER_BOARD", "TIMEOUT WHITE"]),
        ("[Termination \"time forfeit\"]", "{Bob flags} 1-0", ["TIMEOUT BLACK", "PARTNER_BOARD"]),
        (
            "",
            "1B. e4 1b. e5 2B. Bc4 2b. a6 3B. Qh5 3b. a5 4B. Qxf7# *",
            ["PARTNER_BOARD", "CHECKMATE"],
        ),
    ] {
        let first = import(&format!("{PLAYERS}{tags}\n1A. e4 {ending}"));
        assert_eq!(endings(&first["game"]), expected, "{tags} {ending}");
        assert_eq!(first["findings"], json!([]));
        written_again(&first);
    }
}

#[test]
fn the_rules_are_held_against_either_board() {
    let shuffle = "1B. Nf3 1b. Nf6 2B. Ng1 2b. Ng8 3B. Nf3 3b. Nf6 4B. Ng1 4b. Ng8";
    for (pgn, kind) in [
        ("1B. e4 1b. e5 2B. Bc4 2b. a6 3B. Qh5 3b. a5 4B. Qxf7# 1-0".into(), "WRONG_RESULT"),
        (format!("[Site \"Chess.com\"] {shuffle} 1A. e4 5B. e4 1-0"), "PLAYED_AFTER_END"),
    ] {
        let game = import(&pgn);
        assert_eq!(game["status"]["result"], "GAME_RESULT_WHITE_WINS");
        assert_eq!(game["findings"][0]["kind"], format!("FINDING_KIND_{kind}"));
        assert_eq!(game["findings"][1], Value::Null);
    }
}

#[test]
fn starts_and_missing_times_come_back_as_they_were() {
    let fens = "[FEN \"4k3/8/8/8/8/8/8/4K3/Nq w - - 0 1 | 4k3/8/8/8/8/8/8/R3K3[] b Q - 0 9\"]";
    let pgn = written_again(&import(&format!("{fens}\n9b. Kd8 1A. N@f3 10B. O-O-O+ *")));
    assert!(pgn.contains("4K3[Nq] w - - 0 1 | 4k3") && !pgn.contains('{'), "{pgn}");
    let pgn = written_again(&import("1A. e4 {58} 1B. d4 1a. e5 1b. d5 *"));
    assert!(pgn.ends_with("\n1A. e4 {58} 1B. d4 1a. e5 1b. d5 *\n\n"), "{pgn}");
    assert_eq!(import(&format!("{PLAYERS}*"))["game"]["variant"], "VARIANT_BUGHOUSE");
}

#[test]
fn a_bad_match_names_its_line_and_token_and_spares_the_next() {
    for (moves, cause) in [
        ("1B. P@e4", "\"P@e4\" cannot be played"),
        ("1b. e5", "\"e5\" is numbered as a move of Black"),
        ("e5", "\"e5\" is a move of a bughouse match"),
        ("1B. e4 {99999999999999}", "\"{99999999999999}\" is not a time"),
        ("1a. e5 2A. Bc4 2a. a6 3A. Qh5 3a. a5 4A. Qxf7# 1B. d4", "\"d4\" cannot be played"),
    ] {
        let games = import_all(&format!("1A. e4\n{moves} *\n1B. d4\n1A. c4\n1A. e4 *"));
        let message = games[0]["error"]["message"].as_str().unwrap();
        assert!(message.starts_with(&format!("pgn: line 2: {cause}")), "{message}");
        let orders: Vec<_> = games[1..].iter().map(|it| &it["game"]["partner"]["order"]).collect();
        assert_eq!(orders, ["BA", "A"]);
    }
    let one_board = &import_all("[Variant \"Crazyhouse\"] 1A. e4 *")[0]["error"]["message"];
    assert!(one_board.as_str().unwrap().contains("only bughouse has two boards"));
}

#[test]
fn export_refuses_what_contradicts_a_board() {
    let game = &import("[TimeControl \"60\"] 1A. e4 {59} 1B. e4 {58} *")["game"];
    let export = |more| both("export-pgn", with(json!({ "game": game }), more));
    let tags = json!({ "tags": { "TimeControlB": "90" } });
    assert_refused(&export(tags), "tags[\"TimeControlB\"]", "contradicts");
    let nodes = json!([{}, { "move": "e4", "board": "BOARD_B" }, { "parent": 1, "move": "e4" }]);
    assert_refused(&export(json!({ "nodes": nodes })), "nodes[1]", "another move");
    assert_refused(&export(json!({ "game": {}, "nodes": nodes })), "nodes[1].board", "one board");
}

#[test]
fn each_board_has_the_whole_limit_of_moves() {
    let round = "2A.Nf3 2B.Nf3 2a.Nf6 2b.Nf6 2A.Ng1 2B.Ng1 2a.Ng8 2b.Ng8 ";
    let import = |more| {
        let pgn = format!("{PLAYERS}{}{more}*", round.repeat(5_000));
        call(Format::Json, "import-pgn", &json!({ "pgn": pgn }))["games"][0].take()
    };
    assert_eq!(import("")["game"]["partner"]["order"].as_str().unwrap().len(), 40_000);
    assert!(import("2B.e4 ")["error"]["message"].as_str().unwrap().contains("limit of 20"));
}

/// A match of random rules, controls and start, played until it ends or for a while.
fn played(random: &mut Rng) -> Value {
    let controls = [
        json!({ "initial": "60s" }),
        json!({ "initial": "9s", "increment": "0.5s", "firstMoveLimit": "5s" }),
        json!({ "initial": "20s", "delay": "1s", "stages": [{ "afterMove": 3, "add": "5s" }] }),
        json!({ "perMove": "6s" }),
    ];
    let ruleset = random.choice(["HOUSE", "FIDE", "LICHESS", "CHESS_COM"]).unwrap();
    let mut request = json!({
        "variant": "VARIANT_BUGHOUSE", "now": moment(0),
        "rules": { "ruleset": format!("RULESET_{ruleset}") },
        "chess960Number": random.bool().then(|| random.u32(..960)),
        "timeControl": controls.get(random.usize(..5)),
    });
    request["untimed"] = request["timeControl"].is_null().into();
    if request["untimed"] == false {
        request["blackTimeControl"] = json!(controls.get(random.usize(..12)));
    }
    let (mut game, mut now) = (both("new-game", request)["game"].take(), 0);
    for left in (0..random.choice([1, 2, 4, 12, 40]).unwrap()).rev() {
        now += random.i64(0..900);
        let board = random.choice(["BOARD_A", "BOARD_B"]);
        let at = |now| json!({ "game": game, "board": board, "now": moment(now) });
        let send = |route, more| call(Format::Json, route, &with(at(now), more));
        let player = random.choice(["COLOR_WHITE", "COLOR_BLACK"]);
        let act = |action: &str, more| {
            send("apply-action", with(json!({ "action": format!("PLAYER_ACTION_{action}") }), more))
        };
        let mut reply = match random.u8(..if left == 0 { 6 } else { 30 }) {
            0 if game["clock"].is_object() => {
                act("ADD_TIME", json!({ "player": player, "amount": "3s" }))
            }
            1 if left == 0 => act("RESIGN", json!({ "player": player })),
            2 if left == 0 => act("ABORT", json!({})),
            3 if left == 0 => {
                let offered = act("OFFER_DRAW", json!({ "player": "COLOR_WHITE" }));
                act("ACCEPT_DRAW", json!({ "game": offered["game"], "player": "COLOR_BLACK" }))
            }
            4 | 5 if left == 0 => call(Format::Json, "adjudicate", &at(now + 500_000)),
            _ => {
                let status =
                    &send("adjudicate", json!({ "moveDetail": "MOVE_DETAIL_FULL" }))["status"];
                let Some(m) = random.choice(status["legalMoves"].as_array().unwrap()) else {
                    continue;
                };
                send("apply-move", json!({ "move": m["uci"] }))
            }
        };
        assert!(reply["game"].is_object(), "{reply}");
        game = reply["game"].take();
    }
    game
}

#[test]
fn a_played_match_comes_back_the_same() {
    /// Leaves out what a record does not keep, and what it spells out.
    fn recorded(mut game: Value) -> Value {
        for board in ["", "/partner"] {
            let board = game.pointer_mut(board).unwrap().as_object_mut().unwrap();
            board.retain(|name, _| !["drawOffers", "revision"].contains(&&**name));
            if let Some(Value::Object(clock)) = board.get_mut("clock") {
                clock.retain(|name, _| !name.ends_with("ontrol") && name != "turnStartTime");
            }
        }
        game
    }
    let export = |game: &Value| both("export-pgn", json!({ "game": game }))["pgn"].take();
    let (mut random, mut seen) = (Rng::with_seed(7), BTreeSet::new());
    for _ in 0..200 {
        let game = played(&mut random);
        let pgn = export(&game);
        let again = import(pgn.as_str().unwrap());
        assert_eq!((&again["findings"], &export(&again["game"])), (&json!([]), &pgn), "{pgn}");
        seen.extend(endings(&game));
        assert_eq!(recorded(again["game"].clone()), recorded(game), "{pgn}");
    }
    for ending in
        ["", "ABORTED", "AGREEMENT", "NO_SHOW WHITE", "RESIGNATION BLACK", "TIMEOUT WHITE"]
    {
        assert!(seen.contains(ending), "{ending} is not among {seen:?}");
    }
}

#[test]
#[ignore = "needs the test data"]
fn matches_from_fics_keep_their_results_endings_and_clocks() {
    let text = data_file("variants/fics-bughouse.bpgn");
    let games = import_all(&text);
    assert_eq!(games.len(), 14);
    for (game, record) in games.iter().zip(text.split("[Event ").skip(1)) {
        assert_eq!((&game["error"], &game["findings"]), (&Value::Null, &json!([])));
        let (moves, ending) = record.rsplit_once('{').unwrap();
        let (loser, cause) = ending.split_once(' ').unwrap();
        let result = if cause.contains("1-0") { "WHITE" } else { "BLACK" };
        assert_eq!(game["status"]["result"], format!("GAME_RESULT_{result}_WINS"));

        let words: Vec<_> = moves.split_whitespace().collect();
        for (seat, letter) in
            [("WhiteA", "A."), ("BlackA", "a."), ("WhiteB", "B."), ("BlackB", "b.")]
        {
            let (color, board) = (seat[..5].to_lowercase(), usize::from(seat.ends_with('B')));
            let status = [&game["status"], &game["status"]["partner"]][board];
            let last = words.iter().rposition(|word| word.ends_with(letter)).unwrap();
            let seconds: i64 = words[last + 2].trim_matches(['{', '}']).parse().unwrap();
            assert_eq!(millis(&status[format!("{color}TimeLeft")]), Some(seconds.max(0) * 1000));
            if game["tags"][seat] == loser {
                let mut expected = ["PARTNER_BOARD"; 2].map(String::from);
                expected[board] = match cause.split_once('}').unwrap().0 {
                    "checkmated" => "CHECKMATE".into(),
                    "resigns" => format!("RESIGNATION {}", color.to_uppercase()),
                    _ => format!("TIMEOUT {}", color.to_uppercase()),
                };
                assert_eq!(endings(&game["game"]), expected);
            }
        }
        written_again(game);
    }
}
