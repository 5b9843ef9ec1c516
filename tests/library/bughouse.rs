//! Four players, two boards and one timer.

use serde_json::{Value, json};

use crate::{
    common::{assert_refused, both, with},
    times::{millis, moment},
};

/// A board, a colour, and the status field of that player's time.
const SEATS: [(&str, &str, &str); 4] = [
    ("BOARD_A", "COLOR_WHITE", "whiteTimeLeft"),
    ("BOARD_A", "COLOR_BLACK", "blackTimeLeft"),
    ("BOARD_B", "COLOR_WHITE", "whiteTimeLeft"),
    ("BOARD_B", "COLOR_BLACK", "blackTimeLeft"),
];

fn start(more: Value) -> Value {
    let request = json!({ "variant": "VARIANT_BUGHOUSE", "timeControl": { "initial": "10s" }, "now": moment(0) });
    both("new-game", with(request, more))
}

fn send(reply: &Value, route: &str, board: &str, at: i64, request: Value) -> Value {
    both(route, with(json!({ "game": reply["game"], "board": board, "now": moment(at) }), request))
}

fn play(reply: &Value, board: &str, at: i64, m: &str) -> Value {
    let reply = send(reply, "apply-move", board, at, json!({ "move": m }));
    assert!(reply.get("move").is_some(), "{m}: {reply}");
    reply
}

fn act(reply: &Value, board: &str, at: i64, action: &str, more: Value) -> Value {
    send(
        reply,
        "apply-action",
        board,
        at,
        with(json!({ "action": format!("PLAYER_ACTION_{action}") }), more),
    )
}

fn reason(reply: &Value) -> &str {
    reply["rejection"]["reason"]
        .as_str()
        .unwrap_or_default()
        .trim_start_matches("REJECTION_REASON_")
}

/// A match in which it is this seat's turn from time 0, with a move for it. The other board has time to spare.
fn on_move(board: &str, player: &str) -> (Value, &'static str) {
    let other = if board == "BOARD_A" { "BOARD_B" } else { "BOARD_A" };
    let reply =
        start(json!({ "timeControl": { "initial": "10s", "lagAllowance": { "perMove": "1s" } } }));
    let reply =
        act(&reply, other, 0, "ADD_TIME", json!({ "player": "COLOR_WHITE", "amount": "90s" }));
    if player == "COLOR_WHITE" { (reply, "e4") } else { (play(&reply, board, 0, "e4"), "e5") }
}

#[test]
fn lag_pauses_outages_premoves_and_duplicates_work_for_each_player() {
    for (board, player, time_left) in SEATS {
        let (reply, m) = on_move(board, player);
        let left = |reply: &Value| millis(&reply["status"][time_left]);
        let lagging = json!({ "move": m, "lag": "0.5s", "requestId": "once" });

        let waited = send(&reply, "adjudicate", board, 10_100, json!({}));
        let saved = send(&waited, "apply-move", board, 10_200, lagging.clone());
        assert_eq!(left(&saved), Some(300));
        for on in ["BOARD_A", "BOARD_B"] {
            let again = send(&saved, "apply-move", on, 10_300, lagging.clone());
            assert_eq!((reason(&again), &again["game"]), ("DUPLICATE", &saved["game"]));
        }

        let paused = act(&reply, "BOARD_A", 4_000, "PAUSE", json!({}));
        assert_eq!(reason(&send(&paused, "apply-move", board, 5_000, lagging.clone())), "PAUSED");
        assert_eq!(left(&send(&paused, "apply-move", board, 4_200, lagging)), Some(6_300));
        let resumed = act(&paused, "BOARD_B", 500_000, "RESUME", json!({}));
        assert_eq!(left(&play(&resumed, board, 501_000, m)), Some(5_000));

        let credited =
            act(&reply, "BOARD_B", 500_000, "CREDIT_OUTAGE", json!({ "amount": "497s" }));
        assert_eq!(left(&play(&credited, board, 501_000, m)), Some(6_000));

        let answer = if player == "COLOR_WHITE" { ["d5", "exd5"] } else { ["f4", "exf4"] };
        let moved = play(&reply, board, 1_000, m);
        let set = act(
            &moved,
            board,
            1_500,
            "SET_PREMOVES",
            json!({ "player": player, "lines": [{ "moves": answer }] }),
        );
        let answered = play(&set, board, 2_000, answer[0]);
        let pocket = if player == "COLOR_WHITE" { "blackPocket" } else { "whitePocket" };
        assert_eq!(
            (left(&answered), &answered["status"]["partner"][pocket]),
            (Some(9_000), &json!(["PIECE_PAWN"]))
        );
        assert_eq!(
            send(&answered, "adjudicate", board, 2_000, json!({}))["game"],
            answered["game"]
        );
    }
}

#[test]
fn the_earliest_flag_loses_however_late_the_timer_is() {
    for (board, player, _) in SEATS {
        let (reply, _) = on_move(board, player);
        let [due, late] =
            [11_000, 900_000].map(|at| send(&reply, "adjudicate", board, at, json!({})));
        assert_eq!(due, late);
        let (status, partner) = (&due["status"], &due["status"]["partner"]);
        assert_eq!(
            [&status["termination"], &partner["termination"]],
            ["TERMINATION_TIMEOUT", "TERMINATION_PARTNER_BOARD"]
        );
        assert!(status["winner"] != player && partner["winner"] == player);
        assert_eq!(partner["whiteTimeLeft"], "89s");

        let other = if board == "BOARD_A" { "BOARD_B" } else { "BOARD_A" };
        let too_late = send(&reply, "apply-move", other, 12_000, json!({ "move": "e4" }));
        assert_eq!((reason(&too_late), &too_late["game"]), ("TIME_EXPIRED", &due["game"]));
    }
}

#[test]
fn flags_are_ranked_by_when_they_fell_whatever_lag_is_left() {
    let control = json!({ "initial": "10s", "lagAllowance": { "perMove": "0.1s", "max": "3s" } });
    let reply = start(json!({ "timeControl": control }));
    let reply = send(&reply, "apply-move", "BOARD_B", 2_000, json!({ "move": "e4", "lag": "2s" }));
    let reply = play(
        &play(&play(&reply, "BOARD_B", 2_000, "e5"), "BOARD_A", 2_000, "e4"),
        "BOARD_A",
        3_000,
        "e5",
    );
    // White's flag on A falls at 11 s and can be saved until 14 s. On B those are 12 s and 13.1 s.
    let waiting = send(&reply, "adjudicate", "BOARD_B", 13_200, json!({}));
    assert_eq!(
        (millis(&waiting["status"]["flagIn"]), &waiting["status"]["board"]),
        (Some(800), &json!("BOARD_B"))
    );
    let late = send(&waiting, "apply-move", "BOARD_B", 13_300, json!({ "move": "d4" }));
    assert_eq!((reason(&late), &late["game"]), ("TIME_EXPIRED", &reply["game"]));

    let ending = |reply: Value| ["result", "termination"].map(|it| reply["status"][it].clone());
    let lost = send(&late, "adjudicate", "BOARD_A", 60_000, json!({}));
    assert_eq!(ending(lost), ["GAME_RESULT_BLACK_WINS", "TERMINATION_TIMEOUT"]);
    let saved =
        send(&late, "apply-move", "BOARD_A", 13_400, json!({ "move": "d4", "lag": "2.5s" }));
    assert_eq!(ending(saved), ["GAME_RESULT_WHITE_WINS", "TERMINATION_PARTNER_BOARD"]);
}

#[test]
fn a_no_show_cannot_call_off_a_match_under_way() {
    let reply = start(json!({ "timeControl": { "initial": "60s", "firstMoveLimit": "30s" } }));
    let result = |reply: &Value| {
        send(reply, "adjudicate", "BOARD_B", 31_000, json!({}))["status"]["result"].take()
    };
    let reply = play(&reply, "BOARD_A", 2_000, "e4");
    assert_eq!(result(&reply), "GAME_RESULT_ABORTED");
    assert_eq!(result(&play(&reply, "BOARD_A", 3_000, "e5")), "GAME_RESULT_BLACK_WINS");
}

#[test]
fn flags_at_one_instant_draw_only_if_they_are_of_both_teams() {
    let results = |reply: &Value| {
        let ended = send(reply, "adjudicate", "BOARD_A", 20_000, json!({}));
        let status = send(&ended, "adjudicate", "BOARD_A", 20_000, json!({}))["status"].take();
        [&status["result"], &status["partner"]["result"]]
            .map(|it| it.as_str().unwrap()[12..].to_owned())
    };
    assert_eq!(results(&start(json!({}))), ["DRAW", "DRAW"]);
    assert_eq!(results(&play(&start(json!({})), "BOARD_B", 0, "e4")), ["BLACK_WINS", "WHITE_WINS"]);
}

#[test]
fn either_opponent_may_accept_a_draw_and_the_partner_may_not() {
    let offered =
        act(&start(json!({})), "BOARD_A", 0, "OFFER_DRAW", json!({ "player": "COLOR_WHITE" }));
    for ((board, player, _), is_opponent) in SEATS.into_iter().zip([false, true, true, false]) {
        let reply = act(&offered, board, 1, "ACCEPT_DRAW", json!({ "player": player }));
        assert_eq!(reply["status"]["partner"]["result"] == "GAME_RESULT_DRAW", is_opponent);
    }
}

#[test]
fn a_player_with_no_move_waits_but_a_knight_mates() {
    let ending = |fen: &str| {
        start(json!({ "fen": format!("{fen} | 4k3/8/8/8/8/8/8/4K3 w - -") }))["status"]["termination"].take()
    };
    assert_eq!(ending("7k/5Q2/8/8/8/8/8/K7 b - -"), "TERMINATION_UNSPECIFIED");
    assert_eq!(ending("R6k/6pp/8/8/8/8/8/K7 b - -"), "TERMINATION_UNSPECIFIED");
    assert_eq!(ending("6Rk/5Kpp/8/8/8/8/8/8 b - -"), "TERMINATION_CHECKMATE");
    assert_eq!(ending("6rk/5Npp/8/8/8/8/8/K7 b - -"), "TERMINATION_CHECKMATE");
}

#[test]
fn what_a_match_cannot_do_is_refused() {
    let fresh = start(json!({ "rules": { "ruleset": "RULESET_LICHESS" } }));
    let reply = play(&play(&fresh, "BOARD_A", 1, "e4"), "BOARD_A", 2, "e5");
    for (board, action, expected) in [
        ("BOARD_A", "OFFER_TAKE_BACK", "TAKE_BACK_NOT_ALLOWED"),
        ("BOARD_A", "TAKE_BACK", "TAKE_BACK_NOT_ALLOWED"),
        ("BOARD_B", "BERSERK", "BERSERK_UNAVAILABLE"),
        ("BOARD_B", "ABORT", "ABORT_TOO_LATE"),
    ] {
        let refused = act(
            &reply,
            board,
            3,
            action,
            json!({ "player": "COLOR_WHITE", "includeActions": true }),
        );
        assert_eq!(reason(&refused), expected);
        assert!(!refused["status"]["whiteActions"].to_string().contains(action));
    }
    let game = &reply["game"];
    assert_refused(&both("new-game", json!({ "variant": "VARIANT_BUGHOUSE" })), "now", "required");
    assert_refused(
        &both("apply-move", json!({ "game": game, "move": "d4", "elapsed": "1s" })),
        "elapsed",
        "send now",
    );
    let unordered =
        json!({ "variant": "VARIANT_BUGHOUSE", "moves": ["e4"], "partner": { "moves": ["d4"] } });
    assert_refused(
        &both("adjudicate", json!({ "game": unordered })),
        "game.partner.order",
        "an A for each",
    );
    assert_refused(
        &both("adjudicate", json!({ "game": { "partner": {} } })),
        "game.partner",
        "one board",
    );
}
