//! What holds while a game is run with every kind of clock and action, on seeded random games.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::common::{Format, both, call, data_file, with};
use crate::times::{duration, millis, moment};

const PRESETS: [&str; 5] = ["HOUSE", "FIDE", "LICHESS", "LICHESS_2026", "ANALYSIS"];
const STARTS: [&str; 3] =
    ["", "r3k3/pp4pp/2n5/8/8/2N5/PP4PP/R3K3 b Qq - 90 40", "k7/8/8/8/8/8/8/1R5K w - - 0 50"];
const SIDES: [(&str, &str); 2] = [("COLOR_WHITE", "white"), ("COLOR_BLACK", "black")];
/// Those that end a game come last.
const ACTIONS: &str = "OFFER_DRAW DECLINE_DRAW CLAIM_DRAW TAKE_BACK ADD_TIME PAUSE RESUME BERSERK \
    OFFER_TAKE_BACK ACCEPT_TAKE_BACK DECLINE_TAKE_BACK ACCEPT_DRAW RESIGN ABANDON ABORT DECLARE_RESULT";

/// A game at one moment.
struct Table {
    reply: Value,
    /// Milliseconds since the turn began or was resumed, and since the game did.
    elapsed: i64,
    now: i64,
}

#[derive(Clone)]
struct Step {
    route: &'static str,
    request: Value,
    wait: i64,
}

impl Table {
    fn new(seed: u64, more: Value) -> Self {
        let mut random = Rng::with_seed(seed);
        let controls = [
            json!({ "initial": "12s", "increment": "0.2s" }),
            json!({ "initial": "5s", "delay": "0.5s", "delayMode": random.u8(1..3) }),
            json!({ "initial": "0s", "delay": "1.4s", "delayMode": random.u8(1..3) }),
            json!({ "initial": "4s", "stages": [{ "afterMove": 3, "add": "5s", "increment": "1s" }] }),
            json!({ "perMove": "1.4s" }),
        ];
        let control = json!({
            "lagAllowance": { "perMove": "0.1s", "max": "0.5s", "initial": "0.3s" },
            "firstMoveLimit": random.bool().then_some("1.3s"),
        });
        let request = json!({
            "rules": { "ruleset": format!("RULESET_{}", PRESETS[seed as usize % PRESETS.len()]) },
            "fen": random.choice(STARTS),
            "timeControl": with(control, random.choice(controls).unwrap()),
        });
        let mut table = Self { reply: Value::Null, elapsed: 0, now: 0 };
        table.reply = table.call("new-game", with(request, more));
        table
    }

    fn call(&self, route: &str, request: Value) -> Value {
        let view = json!({ "moveDetail": "MOVE_DETAIL_UCI", "includeActions": true });
        let reply = call(Format::Json, route, &with(request.clone(), view));
        assert!(reply.get("error").is_none(), "{request} got {reply}");
        reply
    }

    /// The reply to a request that comes `wait` from now. The game is left as it is.
    fn ask(&self, route: &str, request: Value, wait: i64) -> Value {
        let game = &self.reply["game"];
        let time = match game["clock"].get("turnStartTime") {
            Some(_) => json!({ "game": game, "now": moment(self.now + wait) }),
            None => json!({ "game": game, "elapsed": duration(self.elapsed + wait) }),
        };
        self.call(route, with(request, time))
    }

    fn take(&mut self, Step { route, request, wait }: Step) {
        let reply = self.ask(route, request, wait);
        let restarts = ["ply", "paused"].iter().any(|it| reply["status"][it] != self.status()[it]);
        self.elapsed = if restarts { 0 } else { self.elapsed + wait };
        (self.now, self.reply) = (self.now + wait, reply);
    }

    fn status(&self) -> &Value {
        &self.reply["status"]
    }

    fn is_on(&self) -> bool {
        self.status()["result"] == "GAME_RESULT_ONGOING" && self.now < 40_000
    }

    /// Players often undo their last move, so that positions repeat.
    fn any_move(&self, random: &mut Rng) -> Value {
        let legal = self.status()["legalMoves"].as_array().unwrap();
        let last = self.reply["game"]["moves"].as_array().unwrap().iter().nth_back(1);
        let back = last.and_then(Value::as_str).map(|uci| format!("{}{}", &uci[2..4], &uci[..2]));
        let back = legal.iter().find(|m| m["uci"].as_str() == back.as_deref());
        back.filter(|_| random.bool()).or_else(|| random.choice(legal)).unwrap()["uci"].clone()
    }

    fn any_step(&self, random: &mut Rng) -> Step {
        let wait = if random.u8(..12) == 0 { random.i64(0..2000) } else { random.i64(0..500) };
        let actions: Vec<&str> = ACTIONS.split(' ').collect();
        let among = if random.u8(..8) == 0 { actions.len() } else { actions.len() - 5 };
        let action = match (self.status()["paused"] == true, random.u8(..5)) {
            (true, 0..2) => "RESUME",
            (false, 0..3) => {
                let request =
                    json!({ "move": self.any_move(random), "lag": duration(random.i64(0..400)) });
                return Step { route: "apply-move", request, wait };
            }
            _ => actions[random.usize(..among)],
        };
        let request = json!({
            "action": format!("PLAYER_ACTION_{action}"),
            "player": SIDES[random.usize(..2)].0,
            "amount": (action == "ADD_TIME").then(|| duration(random.i64(-900..2000))),
            "result": (action == "DECLARE_RESULT").then(|| random.u8(2..=5)),
        });
        Step { route: "apply-action", request, wait }
    }
}

/// Calls `check` at every moment of many games.
fn at_every_step(games: u64, mut check: impl FnMut(&Table, &mut Rng)) {
    for seed in 0..games {
        let (mut table, mut random) = (Table::new(seed, json!({})), Rng::with_seed(!seed));
        while table.is_on() {
            check(&table, &mut random);
            table.take(table.any_step(&mut random));
        }
    }
}

fn action(name: &str) -> Value {
    json!({ "action": format!("PLAYER_ACTION_{name}") })
}

#[test]
fn the_timer_ends_a_game_exactly_when_no_move_could_save_it() {
    let mut saved_by_lag = 0;
    at_every_step(30, |table, random| {
        let Some(flag_in) = millis(&table.status()["flagIn"]) else { return };
        let laggy = json!({ "move": table.any_move(random), "lag": "9s" });
        for (wait, is_over) in [(flag_in - 1, false), (flag_in, true)] {
            let timer = table.ask("adjudicate", json!({}), wait);
            assert_eq!(timer["game"].get("outcome").is_some(), is_over, "{}", table.reply["game"]);
            let moved = table.ask("apply-move", laggy.clone(), wait);
            assert_eq!(moved.get("move").is_none(), is_over, "{}", table.reply["game"]);
            let shown = ["whiteTimeLeft", "blackTimeLeft"].map(|side| &timer["status"][side]);
            saved_by_lag += usize::from(!is_over && shown.contains(&&json!("0s")));
        }
        let [on_time, late] =
            [0, 60_000].map(|more| table.ask("adjudicate", json!({}), flag_in + more));
        assert_eq!(on_time, late);
    });
    assert!(saved_by_lag > 100, "{saved_by_lag}");
}

#[test]
fn a_pause_changes_no_clock() {
    at_every_step(25, |table, random| {
        let (before, after) = (random.i64(0..300), random.i64(0..900));
        let mut resumed = Table { reply: table.reply.clone(), ..*table };
        resumed.take(Step { route: "apply-action", request: action("PAUSE"), wait: before });
        if resumed.reply.get("rejection").is_some() {
            return;
        }
        resumed.take(Step { route: "apply-action", request: action("RESUME"), wait: 3_600_000 });
        let looks = [
            resumed.ask("adjudicate", json!({}), after),
            table.ask("adjudicate", json!({}), before + after),
        ];
        assert_eq!(looks[0]["status"], looks[1]["status"]);
        let m = json!({ "move": table.any_move(random), "lag": "0.2s" });
        assert_eq!(
            resumed.ask("apply-move", m.clone(), after),
            table.ask("apply-move", m, before + after)
        );
    });
}

#[test]
fn an_action_is_listed_exactly_when_it_would_be_accepted() {
    let listable = "RESIGN ABORT OFFER_DRAW ACCEPT_DRAW DECLINE_DRAW CLAIM_DRAW BERSERK \
        OFFER_TAKE_BACK ACCEPT_TAKE_BACK DECLINE_TAKE_BACK";
    let names: Vec<String> = listable.split(' ').map(|it| format!("PLAYER_ACTION_{it}")).collect();
    let mut seen = BTreeSet::new();
    at_every_step(15, |table, random| {
        let (player, side) = SIDES[random.usize(..2)];
        let is_accepted = |name: &&String| {
            table
                .ask("apply-action", json!({ "action": name, "player": player }), 0)
                .get("rejection")
                .is_none()
        };
        let accepted: Vec<_> = names.iter().filter(is_accepted).collect();
        assert_eq!(
            table.status()[format!("{side}Actions")],
            json!(accepted),
            "{}",
            table.reply["game"]
        );
        seen.extend(accepted);
    });
    assert_eq!(seen.len(), names.len(), "{seen:?}");
}

#[test]
fn now_and_elapsed_agree() {
    let mut endings = BTreeSet::new();
    for seed in 0..80 {
        let mut random = Rng::with_seed(!seed);
        let [mut by_elapsed, mut by_now] =
            [json!({}), json!({ "now": moment(0) })].map(|it| Table::new(seed, it));
        while by_elapsed.is_on() {
            let step = by_elapsed.any_step(&mut random);
            by_elapsed.take(step.clone());
            by_now.take(step);
            let mut reply = by_now.reply.clone();
            reply["game"]["clock"].as_object_mut().unwrap().remove("turnStartTime");
            let flag_time = reply["status"].as_object_mut().unwrap().remove("flagTime");
            assert_eq!(reply, by_elapsed.reply);
            let due = millis(&reply["status"]["flagIn"]).map(|wait| moment(by_now.now + wait));
            assert_eq!(flag_time, due.map(|it| it.replace(".000Z", "Z").into()));
        }
        endings.insert(by_now.status()["termination"].as_str().unwrap().to_owned());
    }
    for ending in ["TIMEOUT", "NO_SHOW", "DECLARED", "AGREEMENT"] {
        assert!(endings.contains(&format!("TERMINATION_{ending}")), "{endings:?}");
    }
}

#[test]
fn a_trimmed_game_has_the_status_of_the_whole_game() {
    let mut dropped = 0;
    for seed in 0..60 {
        let mut random = Rng::with_seed(!seed);
        let [mut whole, mut trimmed] =
            [false, true].map(|it| Table::new(seed, json!({ "trimHistory": it })));
        let mut furthest = 0;
        while whole.is_on() {
            let step = whole.any_step(&mut random);
            whole.take(step.clone());
            trimmed.take(step);
            let ply = whole.status()["ply"].as_i64().unwrap();
            let (mut expected, mut found) = (whole.status().clone(), trimmed.status().clone());
            // A trimmed game keeps enough for one take-back, and then has no earlier move to undo or show.
            match furthest - ply {
                3.. => break,
                1.. => [&mut expected, &mut found].into_iter().for_each(|status| {
                    for name in ["whiteActions", "blackActions", "lastMove"] {
                        status[name] = Value::Null;
                    }
                }),
                _ => furthest = ply,
            }
            if trimmed.reply["rejection"] != whole.reply["rejection"] {
                assert!(
                    ply < furthest
                        && trimmed.reply["rejection"]["reason"]
                            == "REJECTION_REASON_NOTHING_TO_TAKE_BACK"
                );
                break;
            }
            assert_eq!(found, expected, "{}", trimmed.reply["game"]);
        }
        dropped += trimmed.reply["game"]["droppedPlies"].as_i64().unwrap();
    }
    assert!(dropped > 200, "{dropped}");
}

#[test]
fn the_history_keeps_the_time_just_after_each_move() {
    for seed in 0..60 {
        let (mut table, mut random) = (Table::new(seed, json!({})), Rng::with_seed(!seed));
        let mut times = Vec::new();
        while table.is_on() {
            let side = if table.status()["turn"] == SIDES[0].0 { "white" } else { "black" };
            table.take(table.any_step(&mut random));
            if table.reply.get("move").is_some() {
                times.push(table.status()[format!("{side}TimeLeft")].clone());
            }
            times.truncate(table.reply["game"]["moves"].as_array().unwrap().len());
        }
        let history =
            table.ask("adjudicate", json!({ "includeHistory": true }), 0)["status"]["history"]
                .take();
        let kept: Vec<_> =
            history.as_array().unwrap().iter().map(|ply| ply["timeLeft"].clone()).collect();
        assert_eq!(kept, times, "{}", table.reply["game"]);
    }
}

#[test]
#[ignore = "needs lichess-berserk.pgn"]
fn berserk_gives_the_first_clocks_of_real_games() {
    let games =
        both("import-pgn", json!({ "pgn": data_file("lichess-berserk.pgn") }))["games"].take();
    assert_eq!(games.as_array().unwrap().len(), 25);
    for game in games.as_array().unwrap().iter().map(|imported| &imported["game"]) {
        let control = &game["clock"]["timeControl"];
        let looked = both("adjudicate", json!({ "game": game, "includeHistory": true }));
        let recorded = [0, 1].map(|ply| looked["status"]["history"][ply]["timeLeft"].clone());
        assert!(recorded.iter().any(|time| *time != control["initial"]));

        let request =
            json!({ "rules": { "ruleset": "RULESET_LICHESS_2026" }, "timeControl": control });
        let mut table = Table { reply: both("new-game", request), elapsed: 0, now: 0 };
        for (ply, (player, side)) in SIDES.into_iter().enumerate() {
            if recorded[ply] != control["initial"] {
                let request = with(action("BERSERK"), json!({ "player": player }));
                table.take(Step { route: "apply-action", request, wait: 900 });
            }
            table.take(Step {
                route: "apply-move",
                request: json!({ "move": game["moves"][ply] }),
                wait: 1500,
            });
            assert_eq!(table.status()[format!("{side}TimeLeft")], recorded[ply]);
        }
    }
}
