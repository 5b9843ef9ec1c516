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

use self::wire::Writer;
pub use self::{
    error::{Error, quoted},
    pgn_calls::explain,
    rpc::Rpc,
};
use crate::rules::prover::Prover;

/// The messages of `chessarbiter.v1`, each with its field numbers as constants.
#[allow(dead_code, clippy::large_enum_variant, clippy::enum_variant_names)]
pub mod proto {
    include!(concat!(env!("OUT_DIR"), "/chessarbiter.v1.rs"));
    include!(concat!(env!("OUT_DIR"), "/field_numbers.rs"));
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
    let checked = wire::check(&rpc.method().request, request)?;
    // A reply holds the request's game and a status.
    let out = Writer::with_capacity(request.len() + 1024);
    let mut call =
        calls::Call { prover, per_move: &checked.per_move, out, tally: Tally::default() };
    match rpc {
        Rpc::NewGame => call.new_game(checked.decode()?),
        Rpc::ListLegalMoves => call.list_legal_moves(checked.decode()?),
        Rpc::ApplyMove => call.apply_move(checked.decode()?),
        Rpc::ApplyAction => call.apply_action(checked.decode()?),
        Rpc::Adjudicate => call.adjudicate(checked.decode()?),
        Rpc::ListRulesets => call.list_rulesets(),
        Rpc::AnalyzeWinnability => call.analyze_winnability(checked.decode()?),
        Rpc::ImportPgn => call.import_pgn(checked.decode()?),
        Rpc::ExportPgn => call.export_pgn(checked.decode()?),
        Rpc::Batch => Err(Error::NoSuchCall(rpc.name().into())),
    }?;
    if call.out.size() > MAX_REPLY_BYTES {
        return Err(Error::ReplyTooLarge);
    }
    Ok(Answer { body: call.out.into_bytes(), tally: call.tally })
}
