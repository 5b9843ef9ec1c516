//! Starting and stopping.

use std::{io::Write, process::Output};

use serde_json::json;
use tonic_health::pb::health_check_response::ServingStatus;

use crate::{
    common::{Server, eventually, program},
    connections::{HALF_A_CALL, send, until_closed},
    http::health,
};

fn run(arguments: &[&str]) -> (Option<i32>, String) {
    let Output { status, stdout, stderr } = program().args(arguments).output().unwrap();
    (status.code(), String::from_utf8([stdout, stderr].concat()).unwrap())
}

#[test]
fn it_explains_itself() {
    assert_eq!(
        run(&["--version"]),
        (Some(0), format!("chess-arbiter {}\n", env!("CARGO_PKG_VERSION")))
    );
    assert!(run(&["--help"]).1.contains("ARBITER_LISTEN"));
    let (code, text) = run(&["--listen", "50051"]);
    assert!(
        code == Some(2) && text.contains("--listen") && text.contains("a host and a port"),
        "{text}"
    );
}

#[test]
fn an_empty_variable_is_not_set() {
    let taken = Server::start(&[]);
    let empty = ["CORS_ORIGIN", "OTLP_ENDPOINT", "TLS_CERT", "NO_PLAYGROUND", "WORKERS"];
    for command in [&[][..], &["serve"]] {
        let mut program = program();
        program.args(command).envs(empty.map(|name| (format!("ARBITER_{name}"), "")));
        let said = program.env("ARBITER_LISTEN", &taken.address).output().unwrap().stderr;
        let said = String::from_utf8(said).unwrap();
        assert!(said.contains("cannot listen"), "it did not get as far as listening: {said}");
    }
}

#[test]
fn a_failure_to_start_is_one_line() {
    let server = Server::start(&[]);
    let missing = ["--listen", "127.0.0.1:0", "--tls-cert", "none.pem", "--tls-key", "none.pem"];
    for (arguments, cause) in
        [(&["--listen", &server.address][..], &*server.address), (&missing, "none.pem")]
    {
        let (code, text) = run(arguments);
        assert!(code == Some(1) && text.lines().count() == 1 && text.contains(cause), "{text}");
    }
}

#[test]
#[cfg(unix)]
fn sigterm_turns_readiness_off_while_calls_are_still_served_and_ctrl_c_does_not_wait() {
    let mut server = Server::start(&["--drain-delay", "1h"]);
    let healthcheck = ["healthcheck", "--listen", &server.address.clone()].map(String::from);
    let healthcheck = || run(&healthcheck.each_ref().map(String::as_str)).0;
    assert_eq!(healthcheck(), Some(0));

    server.signal("TERM");
    eventually("health to turn", || {
        (health(&server, "") == ServingStatus::NotServing).then_some(())
    });
    assert_eq!([server.get("/readyz").status, server.get("/healthz").status], [503, 200]);
    assert_eq!(healthcheck(), Some(1));
    assert_eq!(server.both("new-game", json!({}))["status"]["ply"], 0);

    server.signal("INT");
    assert!(server.exit_status().success());
    assert_eq!(healthcheck(), Some(1));
}

#[test]
#[cfg(unix)]
fn a_call_in_flight_is_finished_after_the_listener_closes() {
    let mut server =
        Server::start(&["--drain-delay", "0s", "--drain-timeout", "1h", "--read-timeout", "1m"]);
    let mut unfinished = send(&server.address, HALF_A_CALL);
    eventually("the call", || (server.metric("arbiter_calls_in_flight") == 1.0).then_some(()));
    server.signal("TERM");
    eventually("the listener to close", || std::net::TcpStream::connect(&server.address).err());
    unfinished.write_all(b"}").unwrap();
    assert!(until_closed(unfinished).contains("GAME_RESULT_ONGOING"));
    assert!(server.exit_status().success());
}

#[test]
#[cfg(unix)]
fn a_call_that_never_finishes_does_not_keep_the_server() {
    let flags = [
        "--drain-delay",
        "0s",
        "--drain-timeout",
        "100ms",
        "--read-timeout",
        "1h",
        "--call-timeout",
        "1h",
    ];
    let mut server = Server::start(&flags);
    let _stuck = send(&server.address, HALF_A_CALL);
    eventually("the call", || (server.metric("arbiter_calls_in_flight") == 1.0).then_some(()));
    server.signal("TERM");
    assert!(server.exit_status().success());
}
