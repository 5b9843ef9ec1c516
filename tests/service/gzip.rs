//! gRPC and REST take and give gzip, and the limit on a request counts its unpacked size.

use std::io::{self, Read};

use flate2::{Compression, read::GzDecoder, read::GzEncoder};
use serde_json::{Value, json};
use tonic::{Code, Status, codec::CompressionEncoding::Gzip};

use crate::common::{AsIs, Server, assert_refused, block_on, from_protobuf, to_protobuf};

const BOTH_WAYS: [(&str, &str); 2] = [("content-encoding", "gzip"), ("accept-encoding", "gzip")];

fn pack(plain: impl Read) -> Vec<u8> {
    let mut packed = Vec::new();
    GzEncoder::new(plain, Compression::fast()).read_to_end(&mut packed).unwrap();
    packed
}

fn grpc(
    server: &Server,
    rpc: &str,
    request: Vec<u8>,
    packs: bool,
) -> Result<(bool, Vec<u8>), Status> {
    grpc_at(server, &format!("/chessarbiter.v1.ArbiterService/{rpc}"), request, packs)
}

fn grpc_at(
    server: &Server,
    path: &str,
    request: Vec<u8>,
    packs: bool,
) -> Result<(bool, Vec<u8>), Status> {
    let mut client = tonic::client::Grpc::new(server.channel()).accept_compressed(Gzip);
    if packs {
        client = client.send_compressed(Gzip);
    }
    let path = path.parse().unwrap();
    block_on(async {
        client.ready().await.unwrap();
        let reply = client.unary(tonic::Request::new(request), path, AsIs).await?;
        Ok((reply.metadata().contains_key("grpc-encoding"), reply.into_inner().into()))
    })
}

#[test]
fn a_gzipped_call_gets_the_same_reply_gzipped() {
    let server = Server::start(&[]);
    let slow =
        json!({ "game": { "fen": "8/8/4k3/7p/8/4P3/4K3/8 w - -" }, "player": "COLOR_WHITE" });
    let mut calls = vec![json!({ "listLegalMoves": { "game": {} } }); 50];
    calls.push(json!({ "analyzeWinnability": slow }));
    for (route, rpc, request) in [
        ("legal-moves", "ListLegalMoves", json!({ "game": { "moves": ["e4"] } })),
        ("batch", "Batch", json!({ "calls": calls })),
    ] {
        let plain = server.both(route, request.clone());
        let body = pack(request.to_string().as_bytes());
        let reply = server.http("POST", &format!("/v1/{route}"), &BOTH_WAYS, body);
        assert_eq!(reply.headers["content-encoding"], "gzip");
        assert_eq!(
            serde_json::from_reader::<_, Value>(GzDecoder::new(&reply.bytes[..])).unwrap(),
            plain
        );

        for packs in [true, false] {
            let request = to_protobuf(&format!("{rpc}Request"), &request).unwrap();
            let (is_packed, reply) = grpc(&server, rpc, request, packs).unwrap();
            assert_eq!(
                (is_packed, &from_protobuf(&format!("{rpc}Response"), &reply)),
                (packs, &plain)
            );
        }
    }
}

#[test]
fn health_and_reflection_answer_on_a_gzip_channel() {
    const LIST_SERVICES: &[u8] = b"\x3a\x01*";
    let server = Server::start(&[]);
    for (path, request) in [
        ("/grpc.health.v1.Health/Check", &[][..]),
        ("/grpc.reflection.v1.ServerReflection/ServerReflectionInfo", LIST_SERVICES),
        ("/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo", LIST_SERVICES),
    ] {
        let ask = |packs| grpc_at(&server, path, request.into(), packs).unwrap().1;
        assert!(ask(true) == ask(false) && !ask(true).is_empty(), "{path}");
    }
}

#[test]
fn a_body_that_cannot_be_unpacked_is_refused_with_the_cause() {
    let server = Server::start(&[]);
    for (encoding, cause) in [("gzip", "unpacked"), ("GZIP", "unpacked"), ("br", "gzip")] {
        let reply = server.http("POST", "/v1/new-game", &[("content-encoding", encoding)], "{}");
        assert_refused(&reply.json(), "", cause);
    }
    let members = |second: Vec<u8>| {
        let body = [pack(&b"{"[..]), second].concat();
        server.http("POST", "/v1/new-game", &[("content-encoding", "gzip")], body)
    };
    assert_eq!(members(pack(&b"}"[..])).status, 200);
    assert_refused(&members([pack(&b"}"[..]), b"junk".into()].concat()).json(), "", "unpacked");
}

#[test]
#[cfg(target_os = "linux")]
fn the_limit_counts_the_unpacked_size_and_a_bomb_takes_little_memory() {
    let server = Server::start(&[]);
    let spaces = |size| pack(io::repeat(b' ').take(size));
    for (size, status) in [(4 << 20, 200), ((4 << 20) + 1, 413), (100 << 20, 413)] {
        assert_eq!(server.http("POST", "/v1/new-game", &BOTH_WAYS, spaces(size)).status, status);
    }
    let refusal = grpc(&server, "NewGame", vec![0; 100 << 20], true).unwrap_err();
    assert!(refusal.code() == Code::ResourceExhausted && refusal.message().contains("4 MiB"));
    assert!(server.peak_mib() < 96, "{} MiB", server.peak_mib());
}
