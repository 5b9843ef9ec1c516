//! What holds for every game, checked on seeded random ones.

use std::sync::LazyLock;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::common::{Format, call};
use crate::times::{duration, millis};

const PRESETS: [&str; 6] = ["HOUSE", "FIDE", "FIDE_ONLINE", "US_CHESS", "LICHESS", "CHESS_COM"];
/// Starts from which random play soon meets each kind of ending.
const STARTS: [&str; 5] = [
    "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1",
    "4k3/1P4p1/8/8/8/8/1p4P1/4K3 b - - 70 60",
    "k7/2q5/8/8/8/8/5Q2/7K w - - 0 30",
    "kn6/8/1K6/3N4/2b5/8/8/8 w - - 0 30",
    "7k/6p1/6P1/8/8/1p6/1P6/K7 w - - 0 30",
];

static COLORS: LazyLock<[Value; 2]> =
    LazyLock::new(|| ["COLOR_WHITE", "COLOR_BLACK"].map(Value::from));

struct Table {
    random: Rng,
    reply: Value,
}

impl Table {
    fn new(seed: u64, mut request: Value) -> Self {
        request["rules"] = json!({ "ruleset": format!("RULESET_{}", PRESETS[seed as usize % 6]) });
        request["moveDetail"] = "MOVE_DETAIL_UCI".into();
        let reply = call(Format::Json, "new-game", &request);
        Self { random: Rng::with_seed(seed), reply }
    }

    fn is_on(&self) -> bool {
        self.reply["status"]["result"] == "GAME_RESULT_ONGOING"
    }

    fn any_move(&mut self) -> Value {
        self.random.choice(self.reply["status"]["legalMoves"].as_array().unwrap()).unwrap()["uci"]
            .clone()
    }

    fn ask(&self, route: &str, mut request: Value) -> Value {
        request["game"] = self.reply["game"].clone();
        request["moveDetail"] = "MOVE_DETAIL_UCI".into();
        let reply = call(Format::Json, route, &request);
        assert!(reply.get("error").is_none(), "{request} got {reply}");
        reply
    }

    fn send(&mut self, route: &str, request: Value) {
        self.reply = self.ask(route, request);
    }

    fn remaining(&self, side: usize) -> i64 {
        millis(&self.reply["game"]["clock"][["whiteRemaining", "blackRemaining"][side]]).unwrap()
    }
}

fn start(seed: u64) -> &'static str {
    STARTS[seed as usize % STARTS.len()]
}

#[test]
fn playing_move_by_move_equals_replaying_the_history() {
    for seed in 0..30 {
        let mut table = Table::new(seed, json!({ "fen": start(seed), "untimed": true }));
        let mut sans = Vec::new();
        while table.is_on() && sans.len() < 40 {
            let m = table.any_move();
            table.send("apply-move", json!({ "move": m }));
            sans.push(table.reply["move"]["san"].clone());
            let game = json!({ "initialFen": start(seed), "moves": sans, "rules": table.reply["game"]["rules"] });
            let request = json!({ "game": game, "moveDetail": "MOVE_DETAIL_UCI" });
            let replayed = call(Format::Protobuf, "adjudicate", &request);
            assert_eq!(
                [&replayed["game"], &replayed["status"]],
                [&table.reply["game"], &table.reply["status"]]
            );
        }
    }
}

#[test]
fn a_returned_game_is_valid_input_and_gives_the_same_status() {
    const ACTIONS: [&str; 9] = [
        "OFFER_DRAW",
        "DECLINE_DRAW",
        "CLAIM_DRAW",
        "TAKE_BACK",
        "ADD_TIME",
        "ACCEPT_DRAW",
        "RESIGN",
        "ABANDON",
        "ABORT",
    ];
    let mut endings = std::collections::BTreeSet::new();
    for seed in 0..60 {
        let control = json!({ "initial": "8s", "increment": "0.2s", "delay": "0.1s", "delayMode": 1 + seed % 2 });
        let request =
            json!({ "fen": start(seed), "timeControl": control, "now": "2026-01-01T00:00:00Z" });
        let mut table = Table::new(seed, request);
        while table.is_on() {
            let (elapsed, ply) =
                (duration(table.random.i64(0..2000)), table.reply["status"]["ply"].clone());
            let mut route = "apply-move";
            let mut request = json!({ "move": table.any_move(), "elapsed": elapsed });
            if table.random.u8(..4) == 0 {
                let among = if table.random.u8(..3) == 0 { 9 } else { 5 };
                let (action, player) =
                    (ACTIONS[table.random.usize(..among)], &COLORS[table.random.usize(..2)]);
                let amount = (action == "ADD_TIME").then(|| format!("{}s", table.random.i8(-4..4)));
                let action = format!("PLAYER_ACTION_{action}");
                request = json!({ "action": action, "player": player, "amount": amount, "elapsed": elapsed });
                route = "apply-action";
            }
            table.send(route, request);
            let same_turn = table.reply["status"]["ply"] == ply;
            let again = table
                .ask("adjudicate", json!({ "elapsed": if same_turn { &elapsed } else { "0s" } }));
            assert_eq!(
                [&again["game"], &again["status"]],
                [&table.reply["game"], &table.reply["status"]]
            );
        }
        endings.insert(table.reply["status"]["termination"].to_string());
    }
    assert!(endings.len() >= 8, "{endings:?}");
}

fn mirror_squares(text: &str) -> String {
    text.chars().map(|c| c.to_digit(10).map_or(c, |rank| char::from(b'9' - rank as u8))).collect()
}

fn mirror_fen(fen: &str) -> String {
    let fields: Vec<&str> = fen.split(' ').collect();
    let swap =
        |c: char| if c.is_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() };
    let board = fields[0].rsplit('/').collect::<Vec<_>>().join("/");
    let [board, castling] =
        [&board, fields[2]].map(|text| text.chars().map(swap).collect::<String>());
    let turn = if fields[1] == "w" { "b" } else { "w" };
    format!("{board} {turn} {castling} {} {} 30", mirror_squares(fields[3]), fields[4])
}

#[test]
fn mirroring_the_colours_mirrors_the_verdict() {
    let verdict = |reply: &Value| {
        let status = &reply["status"];
        let facts =
            ["result", "termination", "inCheck", "repetitionCount", "quietPlies", "claimable"];
        json!([facts.map(|name| &status[name]), status["legalMoves"].as_array().unwrap().len()])
            .to_string()
    };
    let assert_mirrored = |one: &Value, other: &Value| {
        let swapped =
            verdict(other).replace("WHITE", "?").replace("BLACK", "WHITE").replace('?', "BLACK");
        assert_eq!(verdict(one), swapped, "{}", one["game"]);
    };
    for seed in 0..30 {
        let mirrored = mirror_fen(start(seed));
        let [mut one, mut other] =
            [mirror_fen(&mirrored), mirrored].map(|fen| Table::new(seed, json!({ "fen": fen })));
        for ply in 0..40 {
            if !one.is_on() {
                break;
            }
            if ply % 20 == 10 {
                let flag = json!({ "elapsed": "601s" });
                assert_mirrored(
                    &one.ask("adjudicate", flag.clone()),
                    &other.ask("adjudicate", flag),
                );
            }
            let m = one.any_move();
            other.send(
                "apply-move",
                json!({ "move": mirror_squares(m.as_str().unwrap()), "elapsed": "1s" }),
            );
            one.send("apply-move", json!({ "move": m, "elapsed": "1s" }));
            assert_mirrored(&one.reply, &other.reply);
        }
    }
}

#[test]
fn time_is_conserved_under_every_control() {
    for seed in 0..72 {
        let mut random = Rng::with_seed(seed);
        let mut some = |most: i64| random.i64(0..most) * random.i64(0..2);
        // For each side: increment and delay, then the same after move 3, which adds `add`.
        let terms: [[i64; 4]; 2] = [(); 2].map(|()| [(); 4].map(|()| some(3000)));
        let (add, bronstein) = (some(9000), seed / 6 % 2 == 1);
        let [white, black] = terms.map(|[increment, delay, later_increment, later_delay]| {
            let stage = json!({
                "afterMove": 3, "add": duration(add),
                "increment": duration(later_increment), "delay": duration(later_delay),
            });
            json!({
                "initial": "10s", "increment": duration(increment), "delay": duration(delay),
                "delayMode": 1 + u8::from(bronstein), "stages": [stage], "lagAllowance": { "perMove": "1s" },
            })
        });
        let mut table =
            Table::new(seed, json!({ "timeControl": white, "blackTimeControl": black }));
        let preset = PRESETS[seed as usize % 6];
        let in_advance = matches!(preset, "FIDE" | "FIDE_ONLINE" | "US_CHESS");
        let mut balance = terms.map(|[increment, ..]| 10_000 + increment * i64::from(in_advance));

        for ply in 0..12 {
            let (side, stage) = (ply % 2, if ply < 6 { 0 } else { 2 });
            let (increment, delay) = (terms[side][stage], terms[side][stage + 1]);
            let (elapsed, lag) = (table.random.i64(0..7000), table.random.i64(0..300));
            let (used, free) = ((elapsed - lag).max(0), preset == "LICHESS" && ply < 2);
            let m = table.any_move();
            table.send(
                "apply-move",
                json!({ "move": m, "elapsed": duration(elapsed), "lag": duration(lag) }),
            );

            let flagged = !free && used >= balance[side] + if bronstein { 0 } else { delay };
            assert_eq!(
                table.reply["rejection"]["reason"] == "REJECTION_REASON_TIME_EXPIRED",
                flagged
            );
            if flagged {
                balance[side] = 0;
            } else if !free {
                balance[side] +=
                    increment + used.min(delay) - used + if ply / 2 == 2 { add } else { 0 };
            }
            assert_eq!([table.remaining(0), table.remaining(1)], balance, "seed {seed}, ply {ply}");
            if !table.is_on() {
                break;
            }
        }
    }
}

#[test]
fn a_take_back_restores_the_position_and_the_clocks() {
    for seed in 0..12 {
        let control = json!({ "increment": "2s", "stages": [{ "afterMove": 4, "add": "60s" }] });
        let request = json!({ "variant": "VARIANT_CHESS960", "chess960Number": seed * 80, "timeControl": control });
        let mut table = Table::new(seed, request);
        let mut earlier = Vec::new();
        while table.is_on() && earlier.len() < 24 {
            for (back, (game, status)) in (1..=2).zip(earlier.iter().rev()) {
                let player = &COLORS[(earlier.len() - back) % 2];
                let request = json!({ "player": player, "action": "PLAYER_ACTION_TAKE_BACK", "elapsed": "1s" });
                let undone = table.ask("apply-action", request);
                assert_eq!([&undone["game"], &undone["status"]], [game, status]);
            }
            earlier.push((table.reply["game"].clone(), table.reply["status"].clone()));
            let (m, elapsed) = (table.any_move(), duration(table.random.i64(0..9000)));
            table.send("apply-move", json!({ "move": m, "elapsed": elapsed }));
        }
    }
}
