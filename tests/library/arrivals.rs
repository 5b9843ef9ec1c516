//! A game depends only on what arrived and when, however the arrivals reach the arbiter.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::common::{FORMATS, Format, call, with};
use crate::times::{duration, millis, moment};

const PRESETS: [&str; 3] = ["RULESET_HOUSE", "RULESET_FIDE_ONLINE", "RULESET_LICHESS"];
const PLAYERS: [&str; 2] = ["COLOR_WHITE", "COLOR_BLACK"];
const ACTIONS: [&str; 15] = [
    "OFFER_DRAW",
    "ACCEPT_DRAW",
    "RESIGN",
    "OFFER_DRAW",
    "DECLINE_DRAW",
    "OFFER_TAKE_BACK",
    "ACCEPT_TAKE_BACK",
    "TAKE_BACK",
    "ADD_TIME",
    "ADD_TIME",
    "CREDIT_OUTAGE",
    "PAUSE",
    "RESUME",
    "BERSERK",
    "CLAIM_DRAW",
];

#[derive(Clone)]
struct Call {
    name: &'static str,
    request: Value,
    at: i64,
    /// From when until `at` the arbiter was out of reach, so that nothing else was ruled on.
    since: i64,
}

impl Call {
    fn timer(at: i64) -> Self {
        Self { name: "adjudicate", request: json!({}), at, since: at }
    }

    fn body(&self) -> Value {
        with(self.request.clone(), json!({ "now": moment(self.at) }))
    }

    fn alone(&self, game: &Value) -> Value {
        let route = self.name.replace('M', "-m").replace('A', "-a");
        let request = with(self.body(), json!({ "game": game, "moveDetail": "MOVE_DETAIL_UCI" }));
        let reply = call(Format::Json, &route, &request);
        assert!(reply.get("error").is_none(), "{request} got {reply}");
        reply
    }
}

/// A game's arrivals, each with whether it was applied, and the moments at which a timer was due.
struct Story {
    start: Value,
    arrivals: Vec<(Call, bool)>,
    due: Vec<i64>,
    end: Value,
}

const LONG_AFTER: i64 = 3_600_000;

fn story(seed: u64) -> Story {
    let mut random = Rng::with_seed(seed);
    let controls = [
        json!({ "initial": "3s" }),
        json!({ "initial": "2s", "increment": "0.3s", "firstMoveLimit": "1.2s" }),
        json!({ "initial": "2s", "delay": "0.3s", "lagAllowance": { "perMove": "0.2s" } }),
        json!({ "perMove": "1.3s" }),
    ];
    let request = json!({
        "rules": { "ruleset": PRESETS[seed as usize % 3] },
        "timeControl": random.choice(controls),
        "fen": random.choice(["", "kr6/2Q5/1K6/8/8/8/8/8 w - - 90 70"]),
        "trimHistory": random.bool(),
        "now": moment(0),
        "moveDetail": "MOVE_DETAIL_UCI",
    });
    let mut reply = call(Format::Json, "new-game", &request);
    let (start, mut arrivals, mut due) = (reply["game"].clone(), Vec::new(), Vec::new());
    let (mut at, mut arrivals_after_end) = (0, 0);
    while arrivals.len() < 40 && arrivals_after_end < 2 {
        due.extend(millis(&reply["status"]["flagIn"]).map(|wait| at + wait));
        let most = if arrivals.len() < 2 || random.u8(..6) > 0 { 500 } else { 2500 };
        let wait = random.i64(1..most);
        at += wait;
        let mut call = any_arrival(&reply["status"], arrivals.is_empty(), at, wait, &mut random);
        call.request["requestId"] = format!("{seed}/{at}").into();
        reply = call.alone(&reply["game"]);
        arrivals.push((call, reply.get("rejection").is_none()));
        arrivals_after_end += usize::from(reply["game"].get("outcome").is_some());
    }
    due.extend(millis(&reply["status"]["flagIn"]).map(|wait| at + wait));
    let end = Call::timer(LONG_AFTER).alone(&reply["game"])["game"].take();
    Story { start, arrivals, due, end }
}

fn any_arrival(status: &Value, is_first: bool, at: i64, wait: i64, random: &mut Rng) -> Call {
    let action = match (status["paused"] == true, random.u8(..4)) {
        (true, 0..2) => "RESUME",
        (_, roll) if is_first || roll < 3 => {
            let legal = random.choice(status["legalMoves"].as_array().unwrap());
            let text =
                legal.filter(|_| random.u8(..12) > 0).map_or(json!("e9"), |m| m["uci"].clone());
            let lag = duration(random.i64(0..400));
            let request = json!({ "move": text, "expectedPly": status["ply"], "lag": lag });
            return Call { name: "applyMove", request, at, since: at };
        }
        _ => random.choice(ACTIONS).unwrap(),
    };
    let outage = (action == "CREDIT_OUTAGE").then(|| random.i64(0..wait));
    let request = json!({
        "action": format!("PLAYER_ACTION_{action}"),
        "player": random.choice(PLAYERS).filter(|_| outage.is_none()),
        "amount": outage.or((action == "ADD_TIME").then(|| random.i64(-500..900))).map(duration),
    });
    Call { name: "applyAction", request, at, since: at - outage.unwrap_or(0) }
}

/// The arrivals, and between them copies of earlier ones and timers that are early, due and late.
fn with_noise(story: &Story, random: &mut Rng) -> Vec<Call> {
    let (mut calls, mut from) = (Vec::<Call>::new(), 0);
    let last = (Call::timer(LONG_AFTER), false);
    for (index, (arrival, _)) in story.arrivals.iter().chain([&last]).enumerate() {
        let gap = from..arrival.since;
        let near_due = story.due.iter().flat_map(|&due| [due - 1, due, due, due + 70]);
        let mut times: Vec<i64> = near_due.filter(|at| gap.contains(at) && random.bool()).collect();
        times.extend((0..random.u8(..3)).map(|_| random.i64(gap.clone())));
        let mut noise: Vec<Call> = times.into_iter().map(Call::timer).collect();

        // What was rejected for its moment is judged anew, so the protocol records a message once.
        let applied = story.arrivals[..index].iter().filter(|(_, was_applied)| *was_applied);
        let mut remembered: Vec<&Call> = applied.map(|(call, _)| call).rev().take(16).collect();
        let earlier = story.arrivals[..index].iter().map(|(call, _)| call);
        remembered.extend(earlier.filter(|call| call.request["move"] == "e9"));
        for _ in 0..random.u8(..3) {
            let at = random.i64(gap.clone());
            noise.extend(random.choice(&remembered).map(|&call| Call { at, ..call.clone() }));
        }
        noise.sort_by_key(|call| call.at);
        calls.extend(noise.into_iter().chain([arrival.clone()]));
        from = arrival.at;
    }
    calls
}

fn in_chains(start: &Value, mut calls: &[Call], random: &mut Rng) -> Value {
    let (mut game, longest) = (start.clone(), *random.choice(&[1, 5, 1000]).unwrap());
    while !calls.is_empty() {
        let chain = calls.split_off(..random.usize(1..=longest).min(calls.len())).unwrap();
        let chain: Vec<Value> =
            chain.iter().map(|call| json!({ call.name: call.body() })).collect();
        let door = random.choice(FORMATS).unwrap();
        let mut reply = call(door, "batch", &json!({ "game": game, "calls": chain }));
        let replies = reply["replies"].as_array().unwrap();
        assert!(replies.len() == chain.len() && replies.iter().all(|it| it.get("error").is_none()));
        game = reply["game"].take();
    }
    game
}

#[test]
fn duplicates_timers_and_chains_change_neither_outcome_nor_clocks() {
    let (mut endings, mut noise) = (BTreeSet::new(), 0);
    for seed in 0..45 {
        let (story, mut random) = (story(seed), Rng::with_seed(!seed));
        for _ in 0..2 {
            let calls = with_noise(&story, &mut random);
            noise += calls.len() - story.arrivals.len();
            let end = in_chains(&story.start, &calls, &mut random);
            assert_eq!(end, story.end, "seed {seed}");
        }
        endings.insert(story.end["outcome"]["termination"].to_string());
    }
    assert!(noise > 3000 && endings.len() >= 4, "{noise} {endings:?}");
}

#[test]
fn each_reply_of_a_chain_is_that_of_the_call_alone() {
    for seed in 100..120 {
        let story = story(seed);
        let calls = with_noise(&story, &mut Rng::with_seed(seed));
        let view = json!({ "moveDetail": "MOVE_DETAIL_UCI", "includeHistory": true });
        let calls =
            calls.into_iter().map(|it| Call { request: with(it.request, view.clone()), ..it });
        let (mut game, mut chain, mut replies) = (story.start.clone(), Vec::new(), Vec::new());
        for call in calls {
            let mut reply = call.alone(&game);
            game = reply.as_object_mut().unwrap().remove("game").unwrap();
            chain.push(json!({ call.name: call.body() }));
            replies.push(json!({ call.name: reply }));
        }
        let chained = call(Format::Json, "batch", &json!({ "game": story.start, "calls": chain }));
        assert_eq!(chained, json!({ "replies": replies, "game": game }), "seed {seed}");
    }
}
