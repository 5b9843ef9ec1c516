//! What holds of premoves and conditional moves, in seeded random games. `fog.rs` has those
//! of fog of war, whose moves are secret.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::common::{Format, assert_refused, both, call, with};

const VARIANTS: [&str; 10] = [
    "STANDARD",
    "CHESS960",
    "CRAZYHOUSE",
    "ANTICHESS",
    "ATOMIC",
    "HORDE",
    "KING_OF_THE_HILL",
    "THREE_CHECK",
    "RACING_KINGS",
    "BUGHOUSE",
];

fn ask(route: &str, game: &Value, request: Value) -> Value {
    let wishes = json!({ "game": game, "moveDetail": "MOVE_DETAIL_UCI", "elapsed": "1s" });
    let reply = call(Format::Json, route, &with(wishes, request));
    assert!(reply.get("error").is_none(), "{reply}");
    reply
}

fn play(reply: &Value, m: &str) -> Value {
    ask("apply-move", &reply["game"], json!({ "move": m }))
}

fn legal(reply: &Value) -> Vec<&str> {
    let is_on = reply["status"]["result"] == "GAME_RESULT_ONGOING";
    let moves = reply["status"]["legalMoves"].as_array().unwrap().iter().filter(|_| is_on);
    moves.map(|m| m["uci"].as_str().unwrap()).collect()
}

/// The waiting player's colour, and the name of their view.
fn waiting(reply: &Value) -> (&'static str, &'static str) {
    if reply["status"]["turn"] == "COLOR_WHITE" {
        ("COLOR_BLACK", "black")
    } else {
        ("COLOR_WHITE", "white")
    }
}

fn set_lines(reply: &Value, lines: &[Vec<&str>]) -> Value {
    let lines: Value = lines.iter().map(|moves| json!({ "moves": moves })).collect();
    let request = json!({ "action": "PLAYER_ACTION_SET_PREMOVES", "player": waiting(reply).0, "lines": lines });
    ask("apply-action", &reply["game"], request)
}

/// Calls `check` at about one position in `one_in` of two games of each variant.
fn in_random_games(one_in: u8, mut check: impl FnMut(&Value, &mut Rng)) {
    for (seed, variant) in (0..).zip(VARIANTS.repeat(2)) {
        let mut random = Rng::with_seed(seed);
        let is_960 =
            variant == "CHESS960" || seed >= 10 && !matches!(variant, "HORDE" | "RACING_KINGS");
        let control = json!({ "increment": "1s", "delay": "0.05s", "premoveCost": "0.1s", "lagAllowance": { "perMove": "1s" } });
        // These games are timed by `elapsed`, which a match cannot be.
        let control = Some(control).filter(|_| variant != "BUGHOUSE");
        let request = json!({
            "variant": format!("VARIANT_{variant}"),
            "chess960Number": is_960.then(|| random.u16(..960)),
            "rules": { "ruleset": random.choice(["RULESET_HOUSE", "RULESET_LICHESS"]) },
            "untimed": control.is_none(),
            "timeControl": control,
            "trimHistory": true,
            "moveDetail": "MOVE_DETAIL_UCI",
        });
        let mut reply = call(Format::Json, "new-game", &request);
        for _ in 0..70 {
            let Some(m) = random.choice(legal(&reply)) else { break };
            if random.u8(..one_in) == 0 {
                check(&reply, &mut random);
            }
            reply = play(&reply, m);
        }
    }
}

#[test]
fn every_legal_move_after_any_reply_was_among_the_premove_squares() {
    let mut checked = 0;
    in_random_games(12, |reply, _| {
        let status =
            ask("adjudicate", &reply["game"], json!({ "includePremoves": true }))["status"].take();
        let premoves = status["premoveDestinations"].as_array().unwrap();
        for m in legal(reply) {
            let request = json!({ "move": m, "moveDetail": "MOVE_DETAIL_DESTINATIONS" });
            let after = ask("apply-move", &reply["game"], request);
            for actual in after["status"]["destinations"].as_array().unwrap() {
                let foreseen =
                    premoves.iter().find(|it| it["fromSquare"] == actual["fromSquare"]).unwrap();
                let squares = foreseen["toSquares"].as_array().unwrap();
                assert!(
                    actual["toSquares"].as_array().unwrap().iter().all(|it| squares.contains(it)),
                    "{actual} after {m} in {}",
                    status["fen"]
                );
                assert_eq!(foreseen["promotes"], actual["promotes"]);
                checked += 1;
            }
        }
    });
    assert!(checked > 10_000, "{checked}");
}

#[test]
fn a_stored_answer_gives_the_game_of_the_same_move_by_hand() {
    let mut answered = 0;
    in_random_games(4, |reply, random| {
        let m = random.choice(legal(reply)).unwrap();
        let moved = play(reply, m);
        let Some(answer) = random.choice(legal(&moved)) else { return };
        let by_hand =
            ask("apply-move", &moved["game"], json!({ "move": answer, "elapsed": "0.1s" }));

        let other = random.choice(legal(reply)).filter(|&other| other != m);
        let unmatched = other.map(|other| play(reply, other));
        let unmatched = unmatched.as_ref().and_then(|it| Some(vec![other?, *legal(it).first()?]));
        let lines = Vec::from_iter(
            unmatched.into_iter().chain([vec![random.choice([m, "*"]).unwrap(), answer]]),
        );
        let automatic = play(&set_lines(reply, &lines), m);
        // A game stays at the revision that it needs, and lines need the latest.
        let unrevised = |reply: &Value| with(reply["game"].clone(), json!({ "revision": 0 }));
        assert_eq!(unrevised(&automatic), unrevised(&by_hand));
        assert_eq!(automatic["status"], by_hand["status"]);
        assert_eq!(
            [&automatic["move"], &automatic["automaticMoves"]],
            [&moved["move"], &json!([by_hand["move"]])]
        );

        let late = json!({
            "action": "PLAYER_ACTION_SET_PREMOVES", "player": waiting(reply).0, "elapsed": "0.1s",
            "lines": [{ "moves": lines.last() }], "expectedPly": reply["status"]["ply"],
        });
        assert_eq!(ask("apply-action", &moved["game"], late)["game"], by_hand["game"]);
        answered += 1;
    });
    assert!(answered > 200, "{answered}");
}

#[test]
fn nothing_but_a_players_own_view_tells_of_their_lines() {
    let mut compared = 0;
    in_random_games(12, |reply, random| {
        let [named, played] = [(); 2].map(|()| random.choice(legal(reply)).unwrap());
        let after = play(reply, named);
        let Some(answer) = random.choice(legal(&after)).filter(|_| named != played) else { return };
        let [with_lines, without] =
            [&[vec![named, answer, "*", "a2a3"]][..], &[]].map(|it| set_lines(reply, it));
        let (secretive, own_view) = waiting(reply);
        assert_eq!(with_lines["views"][own_view]["lines"].as_array().unwrap().len(), 1);
        assert_eq!(with_lines["status"], without["status"]);

        let all = json!({ "includeHistory": true, "includeActions": true, "includeOpening": true, "includePremoves": true });
        let act = |name: &str, player: &Value| json!({ "action": format!("PLAYER_ACTION_{name}"), "player": player });
        let opponent = &reply["status"]["turn"];
        for (route, request) in [
            ("legal-moves", json!({})),
            ("apply-move", json!({ "move": played })),
            ("apply-move", json!({ "move": "a1a1" })),
            ("apply-move", json!({ "move": answer, "player": secretive })),
            ("apply-move", json!({ "move": "x".repeat(65) })),
            ("apply-action", act("OFFER_DRAW", opponent)),
            ("apply-action", act("RESIGN", opponent)),
            ("apply-action", act("SET_PREMOVES", opponent)),
            (
                "apply-action",
                with(act("SET_PREMOVES", opponent), json!({ "lines": [{ "moves": ["*", "e4"] }] })),
            ),
        ] {
            let [one, other] = [&with_lines, &without].map(|it| {
                let request = with(
                    with(all.clone(), request.clone()),
                    json!({ "game": it["game"], "elapsed": "2s" }),
                );
                let mut reply = call(Format::Json, route, &request);
                reply["views"][own_view].take();
                reply["game"].take();
                reply
            });
            assert_eq!(one, other);
            compared += 1;
        }
    });
    assert!(compared > 500, "{compared}");

    let start = both("adjudicate", json!({ "game": { "moves": ["e4"] } }));
    let [one, other] = [&[vec!["e5", "Nf3"]][..], &[]]
        .map(|it| both("export-pgn", json!({ "game": set_lines(&start, it)["game"] })));
    assert!(one["pgn"].is_string() && one == other);
}

#[test]
fn bad_lines_are_refused_and_the_stored_ones_stay() {
    let start = both("adjudicate", json!({ "game": { "moves": ["e4"] } }));
    let stored = set_lines(&start, &[vec!["*", "Nf3"]]);
    let send = |lines: Value| {
        both(
            "apply-action",
            json!({ "game": stored["game"], "action": "PLAYER_ACTION_SET_PREMOVES", "player": 1, "lines": lines }),
        )
    };
    let line = |plies: usize| json!({ "moves": (["*", "a3"].repeat(20)[..plies]) });
    assert_eq!(send(vec![line(30); 30].into())["views"]["white"]["lines"][29], line(30));
    assert_refused(&send(vec![line(2); 31].into()), "lines", "limit of 30");
    assert_refused(&send(json!([line(2), line(32)])), "lines[1].moves", "limit of 30");
    assert_refused(&send(json!([line(3)])), "lines[0].moves", "pairs");
    for (moves, reason) in [
        (["e5", "e5"], "PATH_BLOCKED"),
        (["*", "*"], "UNREADABLE_MOVE"),
        (["*", "zz"], "UNREADABLE_MOVE"),
    ] {
        let refused = send(json!([{ "moves": moves }]));
        assert_eq!(refused["rejection"]["reason"], format!("REJECTION_REASON_{reason}"));
        assert_eq!(refused["game"], stored["game"]);
    }
}

#[test]
fn an_answer_that_would_drop_the_flag_is_not_played() {
    let clock = json!({
        "whiteRemaining": "0.1s", "blackRemaining": "9s", "timeControl": { "premoveCost": "0.1s" },
        "turnStartTime": "2026-01-01T00:00:00Z",
    });
    let start = ask("adjudicate", &json!({ "moves": ["e4"], "clock": clock }), json!({}));
    let reply = play(&set_lines(&start, &[vec!["*", "Nf3", "*", "Nc3"]]), "e5");
    assert_eq!(
        [&reply["automaticMoves"], &reply["views"], &reply["status"]["flagIn"]],
        [&json!([]), &Value::Null, &json!("0.100s")]
    );
}

#[test]
fn a_trimmed_crazyhouse_game_keeps_only_what_could_recur() {
    let kept = |ruleset: &str, moves: &str| {
        let moves = Vec::from_iter(moves.split(' '));
        let game = json!({ "variant": "VARIANT_CRAZYHOUSE", "rules": { "ruleset": ruleset }, "moves": moves, "droppedPlies": 0 });
        both("adjudicate", json!({ "game": game }))["game"]["moves"].as_array().unwrap().len()
    };
    assert_eq!(kept("RULESET_LICHESS", "e4 d5 exd5 Qxd5 Nf3 Nf6"), 6);
    assert_eq!(kept("RULESET_ANALYSIS", "e4 d5 exd5 Qxd5 Nf3 Nf6"), 2);
    assert_eq!(kept("RULESET_LICHESS", "e4 d5 Ke2 Nf6 Ke1 e6 d3"), 4);
    assert_eq!(kept("RULESET_LICHESS", "b3 g6 Bb2 a6 Bxh8 a5 a3"), 2);
}

#[test]
fn the_time_spent_on_each_move_is_what_its_clock_lost() {
    let stage = json!({ "afterMove": 1, "add": "30s", "increment": "3s" });
    let staged = json!({ "initial": "60s", "increment": "2s", "delay": "1s", "stages": [stage] });
    for (ruleset, control, spent) in [
        ("RULESET_FIDE", staged, json!(["3s", "3s", "3s", "3s"])),
        ("RULESET_LICHESS", json!({ "increment": "2s" }), json!(["0s", "0s", "4s", "4s"])),
        ("RULESET_HOUSE", json!({ "perMove": "60s" }), json!([null, null, null, null])),
    ] {
        let mut reply =
            both("new-game", json!({ "rules": { "ruleset": ruleset }, "timeControl": control }));
        for m in ["f3", "e5", "g4", "Qh4"] {
            reply = ask(
                "apply-move",
                &reply["game"],
                json!({ "move": m, "elapsed": "4s", "includeHistory": true }),
            );
        }
        let history = reply["status"]["history"].as_array().unwrap();
        assert_eq!(history.iter().map(|ply| ply["timeSpent"].clone()).collect::<Value>(), spent);
    }
}
