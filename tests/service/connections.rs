//! Bounds on connections, on slow clients and on calls in flight.

use std::{
    io::{Read, Write},
    net::TcpStream,
    time::Duration,
};

use serde_json::json;

use crate::common::{Server, eventually};

pub const HALF_A_CALL: &str =
    "POST /v1/new-game HTTP/1.1\r\nHost: test\r\nContent-Length: 2\r\n\r\n{";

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
