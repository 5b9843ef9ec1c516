//! Puts the replies of a batch together, within the limit on their size.

use bytes::Bytes;

use super::{Call, MAX_CALLS, REPLIES, call_schema, entry_schema, takes};
use crate::api::{
    Error, MAX_REPLY_BYTES, Rpc, json, proto,
    wire::{Value, Writer, values_of},
};

/// Room for a `ReplyTooLarge` error to each call.
const RESERVED_BYTES: usize = MAX_CALLS * 128;

/// A `BatchResponse` as protobuf, written one reply at a time.
pub struct Replies {
    wire: Writer,
    full: bool,
}

impl Replies {
    /// A reply repeats its request's game, so twice the calls' size seldom has to grow.
    pub fn new(calls: &[Call]) -> Self {
        let requests: usize = calls.iter().flatten().map(|(_, request)| request.len()).sum();
        Self { wire: Writer::with_capacity(MAX_REPLY_BYTES.min(2 * requests)), full: false }
    }

    /// Whether a reply has failed to fit, so that running more calls is of no use.
    pub fn is_full(&self) -> bool {
        self.full
    }

    pub fn size(&self) -> usize {
        self.wire.size()
    }

    pub fn push(&mut self, reply: Result<(Rpc, &[u8]), &Error>) {
        let before = self.wire.size();
        match reply {
            Ok((rpc, response)) => self.push_response(rpc, response),
            Err(error) => self.push_error(error),
        }
        if self.wire.size() > MAX_REPLY_BYTES - RESERVED_BYTES {
            self.full = true;
            self.wire.truncate(before);
            self.push_error(&Error::ReplyTooLarge);
        }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.wire.into_bytes()
    }

    fn push_response(&mut self, rpc: Rpc, response: &[u8]) {
        // A response has the same field number in `Reply` as its request has in `Call`.
        let field = call_schema().ok().and_then(|call| call.fields.iter().find(|f| takes(f, rpc)));
        let Some(field) = field else { return self.push_error(&Error::Internal) };
        self.wire.nested(REPLIES, |reply| reply.bytes(field.number, response));
    }

    fn push_error(&mut self, error: &Error) {
        let error = proto::CallError::from(error);
        self.wire.nested(REPLIES, |reply| reply.message(proto::Reply::ERROR, Some(&error)));
    }
}

/// The `Reply`s of what [`Replies`] wrote.
pub fn each_reply(replies: &Bytes) -> impl Iterator<Item = Bytes> {
    values_of(REPLIES, replies).filter_map(|value| match value {
        Value::Bytes(reply) => Some(replies.slice_ref(reply)),
        _ => None,
    })
}

pub fn reply_as_json(reply: &[u8]) -> Result<Vec<u8>, Error> {
    json::write(entry_schema(&Rpc::Batch.method().response, REPLIES)?, reply)
}

/// A `BatchResponse` as JSON, written one reply at a time.
pub struct JsonReplies(Vec<u8>);

impl Default for JsonReplies {
    fn default() -> Self {
        Self(br#"{"replies":["#.into())
    }
}

impl JsonReplies {
    pub fn size(&self) -> usize {
        self.0.len()
    }

    pub fn push(&mut self, reply: &[u8]) {
        self.0.extend_from_slice(reply);
        self.0.push(b',');
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        self.0.pop_if(|last| *last == b',');
        self.0.extend_from_slice(b"]}");
        self.0
    }
}
