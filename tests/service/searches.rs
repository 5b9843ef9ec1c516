//! Proofs, and the pools that they run on.

use std::{thread, time::Duration};

use serde_json::{Value, json};

use crate::common::{Door, Server, eventually, to_protobuf};

const SLOW_FOR_WHITE: &str = "BbK1kb2/b1p1p1p1/1pP1P1P1/1P6/8/8/8/1B2b2B b - -";

fn flag_fall() -> Value {
    json!({ "game": {
        "fen": "4k2r/8/8/8/8/8/8/1N2K3 b - - 0 1",
        "rules": { "ruleset": "RULESET_HOUSE", "timeoutDraw": "MATERIAL_RULE_EXACT" },
        "clock": { "whiteRemaining": "60s", "blackRemaining": "0s" },
    }})
}

#[test]
fn a_win_on_time_comes_with_a_helpmate_that_mates() {
    let server = Server::start(&[]);
    let reply = server.both("adjudicate", flag_fall());
    assert_eq!(reply["status"]["termination"], "TERMINATION_TIMEOUT");
    assert_eq!(server.both("adjudicate", json!({ "game": reply["game"] })), reply);

    let proof = json!({ "initialFen": reply["game"]["fen"], "moves": reply["status"]["helpmate"] });
    let status = server.both("adjudicate", json!({ "game": proof }))["status"].take();
    assert_eq!(status["result"], "GAME_RESULT_WHITE_WINS");
    assert_eq!(status["termination"], "TERMINATION_CHECKMATE");
}

#[test]
fn a_full_analysis_queue_refuses_analyses_and_holds_up_no_ruling() {
    let server =
        Server::start(&["--search-threads", "1", "--search-queue", "1", "--call-timeout", "5m"]);
    let slow = json!({ "game": { "fen": SLOW_FOR_WHITE }, "player": "COLOR_WHITE" });
    let gauge = |name| server.metric(&format!("arbiter_pool_{name}{{pool=\"analysis\"}}"));
    thread::scope(|scope| {
        for state in ["running", "queued"] {
            scope.spawn(|| {
                let request = to_protobuf("AnalyzeWinnabilityRequest", &slow).unwrap();
                server.grpc("AnalyzeWinnability", request, None)
            });
            eventually(state, || (gauge(state) == 1.0).then_some(()));
        }
        assert_eq!(server.both("winnability", slow.clone())["error"]["status"], "UNAVAILABLE");
        let ruling = server.call(Door::Grpc, "adjudicate", &flag_fall());
        assert_eq!(ruling["status"]["termination"], "TERMINATION_TIMEOUT");
        assert_eq!(gauge("running"), 1.0, "the ruling did not wait for the analyses");
        server.signal("KILL");
    });
}

#[test]
fn a_deadline_ends_the_wait_for_a_search() {
    let server = Server::start(&[]);
    let slow = json!({ "game": { "fen": SLOW_FOR_WHITE }, "player": "COLOR_WHITE" }).to_string();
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
