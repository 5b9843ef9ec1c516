//! Proofs, and the pools that they run on.

use std::{thread, time::Duration};

use serde_json::{Value, json};
use shakmaty::Color::Black;

use crate::{
    common::{Door, HOGGED, Server, eventually, flag_fall, hog, slow_for_white, to_protobuf},
    connections::send,
};

const FIDE: &str = "RULESET_FIDE";
const KNIGHT_AGAINST_ROOK: &str = "4k2r/8/8/8/8/8/8/1N2K3 b - - 0 1";
/// Alive, but only a full search can tell.
const NEARLY_LOCKED: &str = "2b5/1p6/pPp3k1/2Pp3p/P2PpBpP/4P1P1/5K2/8 b - - 5 35";

/// A flag fall that takes a full search, though a short one.
fn wrong_bishops() -> Value {
    flag_fall("3bk3/8/8/p1p1p1p1/P1P1P1P1/8/8/3BK3 w - - 0 1", Black, FIDE)
}

fn slow_analysis(number: usize) -> Value {
    json!({ "game": { "fen": slow_for_white(number) }, "player": "COLOR_WHITE" })
}

#[track_caller]
fn assert_white_wins_on_time_with_proof(server: &Server, reply: &Value) {
    assert_eq!(reply["status"]["termination"], "TERMINATION_TIMEOUT", "{reply}");
    let proof = json!({ "initialFen": reply["game"]["fen"], "moves": reply["status"]["helpmate"] });
    let status = server.both("adjudicate", json!({ "game": proof }))["status"].take();
    assert_eq!(status["result"], "GAME_RESULT_WHITE_WINS");
    assert_eq!(status["termination"], "TERMINATION_CHECKMATE");
}

#[test]
fn a_win_on_time_comes_with_a_helpmate_that_mates() {
    let server = Server::start(&[]);
    let mut request = flag_fall(KNIGHT_AGAINST_ROOK, Black, "RULESET_HOUSE");
    request["game"]["rules"]["timeoutDraw"] = json!("MATERIAL_RULE_EXACT");
    let reply = server.both("adjudicate", request);
    assert_white_wins_on_time_with_proof(&server, &reply);
    assert_eq!(server.both("adjudicate", json!({ "game": reply["game"] })), reply);
}

#[test]
fn easy_verdicts_are_given_while_the_ruling_queue_is_full() {
    let server = &Server::start(&HOGGED);
    hog(server, || {
        let opening = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3";
        let many_knights = "8/5nn1/5N2/8/6Kn/7n/8/3n2k1 b - - 105 92";
        let pawn_ending = "8/5k2/6p1/p6p/P6P/6P1/5K2/8 b - - 0 1";
        for fen in [opening, many_knights, pawn_ending, KNIGHT_AGAINST_ROOK] {
            let reply = server.both("adjudicate", flag_fall(fen, Black, FIDE));
            assert_white_wins_on_time_with_proof(server, &reply);
        }

        let game = json!({ "fen": opening, "rules": { "ruleset": FIDE } });
        let resign =
            json!({ "game": game, "player": "COLOR_BLACK", "action": "PLAYER_ACTION_RESIGN" });
        let reply = server.both("apply-action", resign);
        assert_eq!(reply["status"]["termination"], "TERMINATION_RESIGNATION");

        for (fen, ruleset, termination) in [
            (opening, "RULESET_US_CHESS", "TERMINATION_TIMEOUT"),
            ("8/8/8/8/8/p7/2K5/k1N5 b - -", "RULESET_US_CHESS", "TERMINATION_TIMEOUT"),
            ("Rk6/8/2K5/7p/8/8/8/8 b - -", FIDE, "TERMINATION_TIMEOUT_VS_INSUFFICIENT_MATERIAL"),
            ("Rk6/8/2K5/8/8/8/8/8 b - -", FIDE, "TERMINATION_DEAD_POSITION"),
        ] {
            let reply = server.both("adjudicate", flag_fall(fen, Black, ruleset));
            assert_eq!(reply["status"]["termination"], termination, "{fen}");
        }
    });
}

#[test]
fn a_hard_position_is_searched_once() {
    let server = Server::start(&HOGGED);
    let game = json!({ "fen": NEARLY_LOCKED, "rules": { "ruleset": FIDE } });
    let stamma = flag_fall("8/8/1p3N2/8/8/p7/2K5/k7 w - -", Black, "RULESET_US_CHESS");
    let calls = [
        ("apply-move", json!({ "game": game, "move": "junk" })),
        ("apply-move", json!({ "game": game, "move": "Be6", "expectedPly": 1 })),
        ("winnability", json!({ "game": game, "player": "COLOR_WHITE" })),
        ("adjudicate", flag_fall(NEARLY_LOCKED, Black, FIDE)),
        ("adjudicate", wrong_bishops()),
        ("adjudicate", stamma),
    ];
    let replies = || calls.clone().map(|(route, request)| server.both(route, request));
    let searched = replies();
    assert!(searched.iter().all(|reply| reply["error"].is_null()), "{searched:?}");
    hog(&server, || assert_eq!(replies(), searched));
}

#[test]
fn a_game_that_was_over_gets_no_full_search_and_nothing_from_the_memo() {
    let server = &Server::start(&HOGGED);
    let ended = server.both("adjudicate", flag_fall(NEARLY_LOCKED, Black, FIDE));
    assert_white_wins_on_time_with_proof(server, &ended);
    let never_searched = json!({
        "fen": slow_for_white(127),
        "rules": { "ruleset": FIDE },
        "outcome": ended["game"]["outcome"],
    });
    hog(server, || {
        for game in [&ended["game"], &never_searched] {
            let reply = server.both("apply-move", json!({ "game": game, "move": "Kf7" }));
            assert_eq!(reply["rejection"]["reason"], "REJECTION_REASON_GAME_OVER", "{reply}");
            assert_eq!(reply["status"]["helpmate"], json!([]));
        }
    });
}

#[test]
fn a_full_analysis_queue_refuses_analyses_and_holds_up_no_ruling() {
    let server =
        Server::start(&["--search-threads", "1", "--search-queue", "1", "--call-timeout", "5m"]);
    let gauge = |name| server.metric(&format!("arbiter_pool_{name}{{pool=\"analysis\"}}"));
    thread::scope(|scope| {
        for (number, state) in ["running", "queued"].into_iter().enumerate() {
            let request = to_protobuf("AnalyzeWinnabilityRequest", &slow_analysis(number)).unwrap();
            scope.spawn(|| server.grpc("AnalyzeWinnability", request, None));
            eventually(state, || (gauge(state) == 1.0).then_some(()));
        }
        assert_eq!(server.both("winnability", slow_analysis(2))["error"]["status"], "UNAVAILABLE");
        let ruling = server.call(Door::Grpc, "adjudicate", &wrong_bishops());
        assert_eq!(ruling["status"]["termination"], "TERMINATION_DEAD_POSITION");
        assert_eq!(gauge("running"), 1.0, "the ruling did not wait for the analyses");
        server.signal("KILL");
    });
}

#[test]
fn a_deadline_ends_the_wait_for_a_search() {
    let server = Server::start(&[]);
    let slow = slow_analysis(0).to_string();
    let reply = server.http("POST", "/v1/winnability", &[("grpc-timeout", "20m")], slow.clone());
    assert_eq!(
        (reply.status, &reply.json()["error"]["status"]),
        (504, &json!("DEADLINE_EXCEEDED"))
    );

    let impatient = Server::start(&["--call-timeout", "20ms"]);
    let request = to_protobuf("AnalyzeWinnabilityRequest", &slow.parse().unwrap()).unwrap();
    let status = impatient.grpc("AnalyzeWinnability", request, Some(Duration::from_secs(60)));
    assert_eq!(status.unwrap_err().code(), tonic::Code::DeadlineExceeded);
}

/// A PGN that takes long to import, and searches nothing.
fn archive() -> Value {
    let game = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 *\n\n";
    json!({ "pgn": game.repeat(4000) })
}

#[test]
fn no_ruling_waits_for_an_import_and_a_caller_who_leaves_frees_its_place() {
    let server = Server::start(&["--search-threads", "1", "--call-timeout", "5m"]);
    let gauge = |name| server.metric(&format!("arbiter_pool_{name}{{pool=\"import\"}}"));
    let post = archive().to_string();
    let post =
        format!("POST /v1/import-pgn HTTP/1.1\r\nContent-Length: {}\r\n\r\n{post}", post.len());
    let importers: Vec<_> = (0..100).map(|_| send(&server.address, &post)).collect();
    eventually("the imports to queue", || (gauge("queued") > 50.0).then_some(()));

    let flag_fall = flag_fall(KNIGHT_AGAINST_ROOK, Black, "RULESET_LICHESS");
    let batch = json!({ "calls": vec![json!({ "adjudicate": flag_fall }); 1000] });
    let replies = server.both("batch", batch.clone())["replies"].take();
    assert_eq!(replies[999]["adjudicate"]["status"]["termination"], "TERMINATION_TIMEOUT");
    for encoding in ["identity", "gzip"] {
        let headers = [("accept-encoding", encoding)];
        assert_eq!(server.http("POST", "/v1/batch", &headers, batch.to_string()).status, 200);
    }
    assert!(gauge("queued") > 0.0, "the batches did not wait for the imports");

    drop(importers);
    eventually("an idle pool", || (gauge("queued") + gauge("running") == 0.0).then_some(()));
    let cancelled = r#"arbiter_calls_total{rpc="ImportPgn",protocol="rest",code="CANCELLED"}"#;
    assert!(server.metric(cancelled) > 0.0);
}

#[test]
fn work_stops_once_its_deadline_has_passed() {
    let server = Server::start(&["--search-threads", "1", "--call-timeout", "1h"]);
    // They would take minutes, which is longer than this test waits.
    let calls: Vec<_> =
        (0..128).map(|it| json!({ "analyzeWinnability": slow_analysis(it) })).collect();
    let batch = json!({ "calls": calls }).to_string();
    let running = || server.metric("arbiter_pool_running{pool=\"analysis\"}");
    assert_eq!(server.http("POST", "/v1/batch", &[("grpc-timeout", "500m")], batch).status, 504);
    eventually("the pool to be free", || (running() == 0.0).then_some(()));
}
