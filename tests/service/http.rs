//! What is served besides the calls.

use prost::Message;
use prost_reflect::DescriptorPool;
use prost_types::{FileDescriptorProto, FileDescriptorSet};
use serde_json::json;
use tonic_health::pb::{
    HealthCheckRequest, HealthCheckResponse, health_check_response::ServingStatus,
    health_client::HealthClient,
};
use tonic_reflection::pb::v1::{
    ServerReflectionRequest, ServerReflectionResponse, server_reflection_request::MessageRequest,
    server_reflection_response::MessageResponse,
};

use crate::common::{AsIs, Server, block_on, descriptors};

pub fn health(server: &Server, service: &str) -> ServingStatus {
    let mut client = HealthClient::new(server.channel());
    block_on(client.check(HealthCheckRequest { service: service.into() }))
        .unwrap()
        .get_ref()
        .status()
}

#[test]
fn probes_answer() {
    let server = Server::start(&[]);
    assert_eq!([server.get("/healthz").status, server.get("/readyz").status], [200, 200]);
    for service in ["", "chessarbiter.v1.ArbiterService"] {
        assert_eq!(health(&server, service), ServingStatus::Serving);
    }
}

#[test]
fn wrong_routes_and_methods_are_errors_in_json() {
    let server = Server::start(&["--no-playground"]);
    for path in ["/", "/playground/app.js", "/v1/castle", "/chessarbiter.v1.ArbiterService/Castle"]
    {
        assert_eq!(server.get(path).json()["error"]["code"], 404, "{path}");
    }
    let reply = server.get("/v1/apply-move");
    assert_eq!((reply.status, reply.headers["allow"].as_bytes()), (405, &b"POST"[..]));
    assert_eq!(server.post("rulesets", "{}").status, 405);
}

#[test]
fn an_rpc_with_another_content_type_is_an_unsupported_media_type() {
    let server = Server::start(&[]);
    for path in [
        "/chessarbiter.v1.ArbiterService/NewGame",
        "/grpc.health.v1.Health/Check",
        "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo",
    ] {
        for content_type in ["application/json", "application/grpc-web", "application/grpc+json"] {
            let reply = server.http("POST", path, &[("content-type", content_type)], "{}");
            assert_eq!((reply.status, &reply.json()["error"]["code"]), (415, &json!(415)));
            assert!(reply.text.contains("application/grpc"), "{}", reply.text);
        }
    }
    let unknown = server.grpc("Castle", vec![], None).unwrap_err();
    assert_eq!(unknown.code(), tonic::Code::Unimplemented);
}

#[test]
#[cfg(unix)]
fn a_watch_follows_the_drain_and_says_when_its_service_is_unknown() {
    let server = Server::start(&["--drain-delay", "1h"]);
    let mut client = HealthClient::new(server.channel());
    let ask = |service: &str| HealthCheckRequest { service: service.into() };
    assert_eq!(block_on(client.check(ask("chess"))).unwrap_err().code(), tonic::Code::NotFound);

    let [mut ours, mut unknown] =
        ["", "chess"].map(|service| block_on(client.watch(ask(service))).unwrap().into_inner());
    let next = |watch: &mut tonic::Streaming<HealthCheckResponse>| {
        block_on(watch.message()).unwrap().map(|reply| reply.status())
    };
    assert_eq!(next(&mut unknown), Some(ServingStatus::ServiceUnknown));
    assert_eq!(next(&mut ours), Some(ServingStatus::Serving));
    server.signal("TERM");
    assert_eq!(next(&mut ours), Some(ServingStatus::NotServing));
    server.signal("INT");
    assert_eq!([next(&mut ours), next(&mut unknown)], [None, None]);
}

#[test]
fn the_playground_may_load_nothing_from_elsewhere() {
    let page = Server::start(&[]).get("/");
    assert!(page.text.contains("<html"));
    assert!(page.headers["content-security-policy"].as_bytes().starts_with(b"default-src 'self'"));
}

#[test]
fn cors_is_off_unless_an_origin_is_listed() {
    let allowed = |server: &Server, method, origin| {
        let reply = server.http(method, "/v1/new-game", &[("origin", origin)], "");
        (
            reply.status,
            reply
                .headers
                .get("access-control-allow-origin")
                .map(|v| v.to_str().unwrap().to_owned()),
        )
    };
    let (off, listed) =
        (Server::start(&[]), Server::start(&["--cors-origin", "https://a.test/,https://b.test"]));
    assert_eq!(allowed(&off, "POST", "https://a.test"), (200, None));
    assert_eq!(allowed(&off, "OPTIONS", "https://a.test"), (405, None));
    assert_eq!(allowed(&listed, "OPTIONS", "https://a.test"), (204, Some("https://a.test".into())));
    assert_eq!(allowed(&listed, "POST", "https://b.test"), (200, Some("https://b.test".into())));
    assert_eq!(allowed(&listed, "POST", "https://c.test"), (200, None));
}

#[test]
fn a_preflight_allows_the_headers_of_tracing() {
    let server = Server::start(&["--cors-origin", "https://a.test"]);
    let wanted = "baggage,content-type,traceparent";
    let headers = [("origin", "https://a.test"), ("access-control-request-headers", wanted)];
    let reply = server.http("OPTIONS", "/v1/new-game", &headers, "");
    assert_eq!(reply.headers["access-control-allow-headers"], wanted);
}

#[test]
fn both_versions_of_reflection_give_a_file_with_all_its_imports() {
    let server = Server::start(&[]);
    for version in ["v1", "v1alpha"] {
        let ask = |question| {
            let request =
                ServerReflectionRequest { host: "".into(), message_request: Some(question) };
            let path = format!("/grpc.reflection.{version}.ServerReflection/ServerReflectionInfo");
            let mut client = tonic::client::Grpc::new(server.channel());
            let reply = block_on(async {
                client.ready().await.unwrap();
                let request = tonic::Request::new(request.encode_to_vec());
                client.unary(request, path.parse().unwrap(), AsIs).await.unwrap().into_inner()
            });
            ServerReflectionResponse::decode(reply).unwrap().message_response.unwrap()
        };
        let symbol = |name| MessageRequest::FileContainingSymbol(format!("chessarbiter.v1.{name}"));
        for (question, name) in [
            (symbol("ArbiterService"), "service"),
            (symbol("ArbiterService.NewGame"), "service"),
            (symbol("Game.fen"), "game"),
            (symbol("Color"), "color"),
            (MessageRequest::FileByFilename("chessarbiter/v1/batch.proto".into()), "batch"),
        ] {
            let MessageResponse::FileDescriptorResponse(found) = ask(question) else { panic!() };
            let files = found.file_descriptor_proto.iter();
            let file: Vec<_> =
                files.map(|it| FileDescriptorProto::decode(&it[..]).unwrap()).collect();
            assert_eq!(file[0].name(), format!("chessarbiter/v1/{name}.proto"));
            DescriptorPool::from_file_descriptor_set(FileDescriptorSet { file }).unwrap();
        }
        let MessageResponse::ErrorResponse(error) = ask(symbol("Game.castle")) else { panic!() };
        assert_eq!(error.error_code, tonic::Code::NotFound as i32);
    }
}

#[test]
fn the_openapi_document_requires_a_games_fields_in_a_reply_alone() {
    let schemas = Server::start(&[]).get("/openapi.json").json()["components"]["schemas"].take();
    let required = &schemas["ApplyMoveResponse"]["properties"]["game"]["required"];
    let required = required.as_array().unwrap();
    assert!(required.contains(&json!("fen")) && !required.contains(&json!("clock")));
    assert!(schemas["ApplyMoveRequest"]["properties"]["game"]["required"].is_null());
    assert!(schemas["Game"]["required"].is_null());
}

#[test]
fn the_openapi_document_has_every_message_and_field_of_the_proto() {
    let document = Server::start(&[]).get("/openapi.json").json();
    let ours = descriptors().all_messages().filter(|m| m.package_name() == "chessarbiter.v1");
    let with_fields: Vec<_> = ours.filter(|m| !m.is_map_entry() && m.fields().len() > 0).collect();
    assert!(with_fields.len() > 30);
    for message in with_fields {
        let properties = &document["components"]["schemas"][message.name()]["properties"];
        assert_eq!(properties.as_object().unwrap().len(), message.fields().len());
        for field in message.fields() {
            assert!(properties[field.json_name()]["description"].as_str().unwrap().len() > 3);
        }
    }
}

#[test]
fn every_rpc_of_the_proto_is_at_the_route_that_its_comment_names() {
    let document = Server::start(&[]).get("/openapi.json").json();
    let mut served = Vec::new();
    for (route, operations) in document["paths"].as_object().unwrap() {
        for (method, operation) in operations.as_object().unwrap() {
            let named = format!("`{} {route}`", method.to_uppercase());
            assert!(operation["description"].as_str().unwrap().contains(&named), "{named}");
            served.push(operation["operationId"].as_str().unwrap());
        }
    }
    assert_eq!(served.len(), descriptors().services().next().unwrap().methods().len());
}

#[test]
fn metrics_count_calls_verdicts_and_rejections() {
    let server = Server::start(&[]);
    let mate = json!({ "game": { "moves": ["f3", "e5", "g4"] }, "move": "Qh4" });
    let over = server.both("apply-move", mate)["game"].take();
    server.both("batch", json!({ "calls": [{ "applyMove": { "game": over, "move": "a3" } }] }));
    server.post("apply-move", "nonsense");
    for (series, expected) in [
        (r#"arbiter_calls_total{rpc="ApplyMove",protocol="grpc",code="OK"}"#, 1.0),
        (r#"arbiter_calls_total{rpc="ApplyMove",protocol="rest",code="INVALID_ARGUMENT"}"#, 1.0),
        (r#"arbiter_call_duration_seconds_count{rpc="ApplyMove"}"#, 3.0),
        (r#"arbiter_verdicts_total{termination="CHECKMATE"}"#, 2.0),
        (r#"arbiter_rejections_total{reason="GAME_OVER"}"#, 2.0),
    ] {
        assert_eq!(server.metric(series), expected, "{series}");
    }
}

#[test]
fn a_log_line_carries_the_trace_and_keeps_the_callers_text_as_text() {
    let server = Server::start(&["--log-level", "debug"]);
    let parent = [("traceparent", "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01")];
    let body = json!({ "game": {}, "tags": { "\n\u{1b}[2J": "x" } }).to_string();
    server.http("POST", "/v1/export-pgn", &parent, body);
    let line = server.logged("call");
    assert_eq!(line["trace_id"], "0af7651916cd43dd8448eb211c80319c");
    assert_eq!(line["error"], r#"tags["\n\u{1b}[2J"]: it is not valid"#);
}
