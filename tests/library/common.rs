//! The library in this process, called as the service's tests call the service.

// The service's tests use the rest of what is shared.
#![allow(dead_code)]

#[path = "../common/cases.rs"]
pub mod cases;
#[path = "../common/data.rs"]
mod data;
#[path = "../common/messages.rs"]
mod messages;

pub use chess_arbiter::Format;
use serde_json::Value;

pub use self::{data::data_file, messages::*};

pub const FORMATS: [Format; 2] = [Format::Protobuf, Format::Json];

/// The reply of the RPC at `/v1/<route>`, or its error as REST gives it.
pub fn call(format: Format, route: &str, request: &Value) -> Value {
    match format {
        Format::Json => call_with_text(route, request.to_string()),
        Format::Protobuf => call_with_bytes(
            route,
            &to_protobuf(&format!("{}Request", rpc_at(route)), request).unwrap(),
        ),
    }
}

pub fn call_with_text(route: &str, json: impl AsRef<[u8]>) -> Value {
    let reply = chess_arbiter::call(&rpc_at(route), Format::Json, json.as_ref());
    serde_json::from_slice(&reply.unwrap_or_else(|error| error.to_json().into())).unwrap()
}

pub fn call_with_bytes(route: &str, protobuf: &[u8]) -> Value {
    let rpc = rpc_at(route);
    match chess_arbiter::call(&rpc, Format::Protobuf, protobuf) {
        Ok(reply) => from_protobuf(&format!("{rpc}Response"), &reply),
        Err(error) => error.to_json().parse().unwrap(),
    }
}

/// The reply, which has to be the same in both formats.
#[track_caller]
pub fn both(route: &str, request: Value) -> Value {
    let [protobuf, json] = FORMATS.map(|format| call(format, route, &request));
    assert_eq!(protobuf, json, "the formats differ on {route} {request}");
    json
}
