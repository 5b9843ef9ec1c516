//! Each RPC as a pure function from its request to its response, and the formats of both.

pub mod batch;
mod code;
mod decode;
mod encode;
mod enums;
mod error;
mod format;
mod guard;
mod json;
pub mod library;
pub mod messages;
mod nodes;
#[cfg(feature = "server")]
pub mod openapi;
mod pgn_calls;
mod play;
pub mod proto;
mod record_rules;
mod revision;
mod rpc;
mod shape;
mod timing;

pub use self::{
    code::Code,
    error::{Error, quoted},
    format::Format,
    record_rules::{RecordRules, RulesChoice},
    rpc::{Rpc, Tally, Work},
};

pub const MAX_REQUEST_BYTES: usize = 4 << 20;
/// As protobuf. It is what a gRPC client accepts by default.
pub const MAX_REPLY_BYTES: usize = 4 << 20;
/// JSON spells out every name and default, so a reply has this limit as well.
pub const MAX_JSON_REPLY_BYTES: usize = 32 << 20;
