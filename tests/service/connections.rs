//! Bounds on connections, on slow clients and on calls in flight.

use std::{
    io::{Read, Write},
    net::TcpStream,
    time::Duration,
};

use serde_json::json;

use crate::{
    common::{Server, eventually},
    http2,
};

pub const HALF_A_CALL: &str =
    "POST /v1/new-game HTTP/1.1\r\nHost: test\r\nContent-Length: 2\r\n\r\n{";

const START: &str = r#"{"game":{}}"#;
const MANY_MOVES: &str = "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -";

pub fn send(address: &str, text: &str) -> TcpStream {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    stream.write_all(text.as_bytes()).unwrap();
    stream
}

/// All that the server says before it closes the connection.
pub fn until_closed(mut stream: TcpStream) -> String {
    let mut bytes = Vec::new();
    if let Err(error) = stream.read_to_end(&mut bytes) {
        assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset, "it stayed open");
    }
    String::from_utf8_lossy(&bytes).into()
}

#[test]
fn slow_clients_are_cut_off() {
    let server = Server::start(&["--read-timeout", "300ms", "--idle-timeout", "1h"]);
    let [silent, slow_head, slow_body] =
        ["", "POST /v1/new", HALF_A_CALL].map(|text| send(&server.address, text));
    assert_eq!([until_closed(silent), until_closed(slow_head)], ["", ""]);
    assert!(until_closed(slow_body).contains("came too slowly"));
}

#[test]
fn a_later_head_is_timed_from_its_first_byte() {
    let server = Server::start(&["--read-timeout", "500ms", "--idle-timeout", "1h"]);
    let mut stream = send(&server.address, "");
    for _ in 0..2 {
        stream.write_all(b"GET /healthz HTTP/1.1\r\n\r\n").unwrap();
        read_until(&mut stream, b"ok\n");
        std::thread::sleep(Duration::from_secs(1));
    }
    stream.write_all(b"GET /hea").unwrap();
    assert_eq!(until_closed(stream), "");
}

/// Reads up to the end of the first `wanted`.
pub fn read_until(stream: &mut TcpStream, wanted: &[u8]) {
    let (mut seen, mut byte) = (Vec::new(), [0]);
    while !seen.ends_with(wanted) {
        stream.read_exact(&mut byte).unwrap();
        seen.extend(byte);
    }
}

/// An HTTP/2 connection that makes `count` REST calls, and gives the server no window for replies.
fn deaf_client(address: &str, path: &str, body: &str, count: u32) -> TcpStream {
    let mut stream = http2::connect(address, http2::NO_WINDOW);
    for call in 0..count {
        let post = http2::request(2 * call + 1, "POST", path, &[], Some(body.as_bytes()));
        stream.write_all(&post).unwrap();
    }
    stream
}

#[test]
fn a_client_that_does_not_read_its_reply_is_cut_off() {
    let server = Server::start(&["--read-timeout", "1s", "--idle-timeout", "1h"]);
    until_closed(deaf_client(&server.address, "/v1/new-game", "", 1));

    // Some 20 MB of JSON, which no socket holds.
    let calls = vec![json!({ "listLegalMoves": { "game": { "fen": MANY_MOVES } } }); 450];
    let batch = json!({ "calls": calls }).to_string();
    let head = format!("POST /v1/batch HTTP/1.1\r\nContent-Length: {}\r\n\r\n", batch.len());
    let deaf = send(&server.address, &(head + &batch));
    // Each look is a connection of its own, so the deaf one is the only other.
    let shows = |line: &str| {
        let look = send(&server.address, "GET /metrics HTTP/1.1\r\nConnection: close\r\n\r\n");
        until_closed(look).lines().any(|shown| shown == line).then_some(())
    };
    let answered = r#"arbiter_calls_total{rpc="Batch",protocol="rest",code="OK"} 1"#;
    eventually("the reply", || shows(answered));
    eventually("the connection to end", || shows("arbiter_connections 1"));
    assert!(!until_closed(deaf).ends_with("]}"), "the reply was cut short");
}

#[test]
fn a_client_that_has_read_its_replies_keeps_its_connection() {
    let server = Server::start(&["--read-timeout", "1s"]);
    server.both("new-game", json!({}));
    server
        .both("batch", json!({ "calls": vec![json!({ "listLegalMoves": { "game": {} } }); 100] }));
    let open = server.metric("arbiter_connections");
    std::thread::sleep(Duration::from_secs(3));
    assert!(open >= 2.0 && server.metric("arbiter_connections") >= open);
}

#[test]
fn unread_replies_are_bounded_however_small_they_are() {
    let server = Server::start(&["--read-timeout", "1h", "--max-calls", "100000"]);
    let deaf: Vec<_> =
        (0..30).map(|_| deaf_client(&server.address, "/v1/legal-moves", START, 256)).collect();
    let refusal = || server.post("legal-moves", START).json()["error"]["message"].take();
    eventually("shedding", || refusal().as_str()?.contains("unread").then_some(()));
    drop(deaf);
    eventually("recovery", || refusal().is_null().then_some(()));
}

#[test]
fn idle_connections_are_closed() {
    let server =
        Server::start(&["--idle-timeout", "400ms", "--call-timeout", "1s", "--read-timeout", "1s"]);
    let http1 = send(&server.address, "GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n");
    let http2 = send(&server.address, "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\x04\0\0\0\0\0");
    assert!(until_closed(http1).starts_with("HTTP/1.1 200"));
    assert!(until_closed(http2).contains("\0\0\x08\x07\0\0\0\0\0"), "it sends GOAWAY");
}

#[test]
fn an_old_http1_connection_is_closed_after_a_reply() {
    let server = Server::start(&["--max-connection-age", "100ms"]);
    eventually("a last reply", || server.get("/healthz").headers.get("connection").cloned());
    assert_eq!(server.get("/healthz").status, 200);
}

#[test]
fn connections_past_the_limit_are_closed_but_probes_still_answer() {
    let server = Server::start(&["--max-connections", "1", "--ops-listen", "127.0.0.1:0"]);
    assert_eq!(server.get("/healthz").status, 200);
    assert_eq!(until_closed(send(&server.address, "")), "");
    assert_eq!(server.metric("arbiter_connections_refused_total"), 1.0);

    let ops = server.logged("listening")["ops_address"].take();
    let ask =
        |path| until_closed(send(ops.as_str().unwrap(), &format!("GET {path} HTTP/1.1\r\n\r\n")));
    assert!(ask("/readyz").starts_with("HTTP/1.1 200"));
    assert!(ask("/v1/rulesets").starts_with("HTTP/1.1 404"));
}

#[test]
fn silent_connections_make_way_for_a_probe() {
    let server = Server::start(&["--ops-listen", "127.0.0.1:0", "--read-timeout", "1h"]);
    let ops = server.logged("listening")["ops_address"].take();
    let mut silent: Vec<_> = (0..100).map(|_| send(ops.as_str().unwrap(), "")).collect();
    let probe = send(ops.as_str().unwrap(), "GET /readyz HTTP/1.1\r\n\r\n");
    assert!(until_closed(probe).starts_with("HTTP/1.1 200"));
    assert_eq!(until_closed(silent.remove(0)), "");
}

#[test]
fn calls_past_the_limit_are_shed_until_there_is_room() {
    let server = Server::start(&["--max-calls", "1", "--read-timeout", "1m"]);
    let in_flight = |count| (server.metric("arbiter_calls_in_flight") == count).then_some(());
    let unfinished = send(&server.address, HALF_A_CALL);
    eventually("the call to be admitted", || in_flight(1.0));
    assert_eq!(server.both("new-game", json!({}))["error"]["status"], "UNAVAILABLE");
    assert_eq!(server.get("/readyz").status, 200);

    drop(unfinished);
    eventually("the call to end", || in_flight(0.0));
    assert_eq!(server.both("new-game", json!({}))["status"]["ply"], 0);
}
