//! Requests in, responses out. Synchronous, and the same behind gRPC, REST and `Batch`.

pub mod batch;
mod calls;
mod decode;
mod encode;
mod enums;
mod error;
pub mod json;
pub mod messages;
pub mod openapi;
mod pgn_calls;
mod rpc;
pub mod schema;
mod wire;

use prost::Message;

pub use self::{
    error::{Error, quoted},
    pgn_calls::explain,
    rpc::Rpc,
};
use crate::rules::prover::Prover;

/// The messages of `chessarbiter.v1`.
#[allow(dead_code, clippy::large_enum_variant, clippy::enum_variant_names)]
pub mod proto {
    include!(concat!(env!("OUT_DIR"), "/chessarbiter.v1.rs"));
}

pub const MAX_REQUEST_BYTES: usize = 4 << 20;
/// As protobuf. It is what a gRPC client accepts by default.
pub const MAX_REPLY_BYTES: usize = 4 << 20;

/// A response as protobuf, and what the metrics want to know of it.
#[derive(Debug, Default)]
pub struct Answer {
    pub body: Vec<u8>,
    pub tally: Tally,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Set if this call ended the game.
    pub verdict: Option<proto::Termination>,
    pub rejection: Option<proto::RejectionReason>,
}

/// Answers one request, given as protobuf. A batch is many calls: see [`batch`].
pub fn call(rpc: Rpc, request: &[u8], prover: &dyn Prover) -> Result<Answer, Error> {
    wire::check(&rpc.method().request, request)?;
    let mut call = calls::Call { prover, tally: Tally::default() };
    let body = match rpc {
        Rpc::NewGame => serve(request, |request| call.new_game(request)),
        Rpc::ListLegalMoves => serve(request, |request| call.list_legal_moves(request)),
        Rpc::ApplyMove => serve(request, |request| call.apply_move(request)),
        Rpc::ApplyAction => serve(request, |request| call.apply_action(request)),
        Rpc::Adjudicate => serve(request, |request| call.adjudicate(request)),
        Rpc::ListRulesets => serve(request, calls::list_rulesets),
        Rpc::AnalyzeWinnability => serve(request, |request| call.analyze_winnability(request)),
        Rpc::ImportPgn => pgn_calls::import(Message::decode(request)?, prover),
        Rpc::ExportPgn => serve(request, |request| pgn_calls::export(request, prover)),
        Rpc::Batch => Err(Error::NoSuchCall(rpc.name().into())),
    }?;
    if body.len() > MAX_REPLY_BYTES {
        return Err(Error::ReplyTooLarge);
    }
    Ok(Answer { body, tally: call.tally })
}

fn serve<Request: Message + Default, Response: Message>(
    request: &[u8],
    handle: impl FnOnce(Request) -> Result<Response, Error>,
) -> Result<Vec<u8>, Error> {
    Ok(handle(Request::decode(request)?)?.encode_to_vec())
}
