//! Many calls in one request. They are decoded one at a time, so a malformed one fails alone and
//! only one is in memory.

mod call;
mod chain;
mod replies;
mod request;

use bytes::Bytes;

use self::{call::Opened, replies::Replies, request::EncodedBatch};
use super::{Error, Format, Rpc, Tally};
use crate::rules::prover::Prover;

pub const MAX_CALLS: usize = 1000;
/// A call in a chain is a few bytes, and as much work as one that brings a game of this size.
const CHAINED_CALL_BYTES: usize = 1 << 10;

/// A batch that is being answered. It goes step by step, so that a server can share its threads.
pub struct Run {
    format: Format,
    batch: EncodedBatch,
    request_bytes: usize,
    replies: Replies,
}

impl Run {
    pub fn read(format: Format, request: Bytes) -> Result<Self, Error> {
        let batch: EncodedBatch = format.read(&request)?;
        if batch.stop_at_rejection && batch.game.is_none() {
            return Err(Error::invalid("stop_at_rejection", "it goes only with a chain's game"));
        }
        Ok(Self { format, batch, request_bytes: request.len(), replies: Replies::new(format) })
    }

    /// What the next step answers, and its work in bytes. A whole chain is one step.
    pub fn next_call(&self) -> Option<(Rpc, usize)> {
        if self.batch.game.is_some() {
            let work = self.request_bytes + self.batch.calls.len() * CHAINED_CALL_BYTES;
            return (!self.replies.has_game()).then_some((Rpc::Batch, work));
        }
        let call = self.batch.calls.get(self.replies.len())?;
        Some((Opened::new(self.format, call).map_or(Rpc::Batch, |call| call.rpc), call.len()))
    }

    /// After [`Error::SearchDeclined`] nothing has changed. Any other error fails the batch.
    pub fn step(&mut self, prover: &dyn Prover) -> Result<Vec<Tally>, Error> {
        if self.batch.game.is_some() {
            let tallies;
            (self.replies, tallies) = chain::answer(self.format, &self.batch, prover)?;
            return Ok(tallies);
        }
        let call = self.batch.calls.get(self.replies.len()).ok_or(Error::Internal)?;
        let answered = self.replies.require_room().and_then(|()| {
            let call = Opened::new(self.format, call)?;
            // The sizes are summed, so even a short reply is measured.
            let (response, size, tally) =
                call.rpc.answer_with_size(self.format, &call.request, prover, 0)?;
            self.replies.push(call.reply(self.format, &response), size)?;
            Ok(tally)
        });
        match answered {
            Ok(tally) => Ok(vec![tally]),
            Err(Error::SearchDeclined) => Err(Error::SearchDeclined),
            Err(error) => self.fail(&error).map(|()| Vec::new()),
        }
    }

    /// Answers the next call with an error, in place of a step. A chain fails as a whole.
    pub fn fail(&mut self, error: &Error) -> Result<(), Error> {
        if self.batch.game.is_some() { Err(error.clone()) } else { self.replies.push_error(error) }
    }

    /// The memory that it holds.
    pub fn held(&self) -> usize {
        self.request_bytes + self.replies.held()
    }

    /// The encoded `BatchResponse`.
    pub fn finish(self) -> Vec<u8> {
        self.replies.into_response()
    }
}
