//! A batch is cut into calls while it is still text or bytes, and each is read only when its turn
//! comes. So one call at a time is in memory, and a malformed call fails alone.

use std::{collections::BTreeMap, fmt};

use bytes::Bytes;
use serde::{
    Deserialize, Deserializer,
    de::{self, SeqAccess, Visitor},
};
use serde_json::value::RawValue;

use super::{
    Error, MAX_REPLY_BYTES, Rpc, json, proto,
    schema::{Field, Kind, Message},
    wire::{self, Value, Writer, next_field},
};

pub const MAX_CALLS: usize = 1000;
/// Room for a `ReplyTooLarge` error to each call.
const RESERVED_BYTES: usize = MAX_CALLS * 128;
const CALLS: u32 = proto::BatchRequest::CALLS;
const REPLIES: u32 = proto::BatchResponse::REPLIES;

/// One call of a batch: its RPC and its request, in the batch's own format.
pub type Call = Result<(Rpc, Bytes), Error>;

pub fn split_protobuf(batch: &Bytes) -> Result<Vec<Call>, Error> {
    let mut calls = Vec::new();
    let mut rest = &batch[..];
    while let Some(field) = next_field(&mut rest)? {
        match field {
            (CALLS, _) if calls.len() == MAX_CALLS => {
                return Err(wire::too_many("calls", MAX_CALLS));
            }
            (CALLS, Value::Bytes(call)) => calls.push(open_protobuf(batch, call)),
            (CALLS, _) => return Err(Error::invalid("calls", "an entry is not a message")),
            _ => {}
        }
    }
    Ok(calls)
}

fn open_protobuf(batch: &Bytes, mut call: &[u8]) -> Call {
    let mut found = None;
    while let Some((number, value)) = next_field(&mut call)? {
        if let (Some(field), Value::Bytes(request)) = (call_schema()?.field(number), value)
            && found.replace((rpc_of(field)?, batch.slice_ref(request))).is_some()
        {
            return Err(not_one_request());
        }
    }
    found.ok_or_else(not_one_request)
}

pub fn split_json(batch: &Bytes) -> Result<Vec<Call>, Error> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Request<'a> {
        #[serde(borrow)]
        calls: Option<RawCalls<'a>>,
    }

    let text = json::without_bom(batch).trim_ascii();
    match serde_json::from_slice::<Request>(text) {
        Ok(Request { calls }) if text.starts_with(b"{") => {
            let calls = calls.map(|calls| calls.0).unwrap_or_default();
            if calls.len() > MAX_CALLS {
                return Err(wire::too_many("calls", MAX_CALLS));
            }
            Ok(calls.into_iter().map(|call| open_json(batch, call)).collect())
        }
        // It is empty or wrong, and the usual reader knows which, and how to say it.
        _ => json::read(&Rpc::Batch.method().request, text).map(|_| Vec::new()),
    }
}

fn open_json(batch: &Bytes, call: &RawValue) -> Call {
    let schema = call_schema()?;
    // Reading stops at the first unknown name, so the map stays small.
    let requests: Option<BTreeMap<CallName, Option<&RawValue>>> =
        serde_json::from_str(call.get()).ok();
    let Some(requests) = requests else {
        return Err(json::read(schema, call.get().as_bytes())
            .err()
            .unwrap_or_else(not_one_request));
    };
    let mut requests = requests.into_iter().filter_map(|(name, request)| Some((name, request?)));
    match (requests.next(), requests.next()) {
        (Some((CallName(number), request)), None) => {
            let rpc = rpc_of(schema.field(number).ok_or(Error::Internal)?)?;
            Ok((rpc, batch.slice_ref(request.get().as_bytes())))
        }
        _ => Err(not_one_request()),
    }
}

/// The number of the field of `Call` that a JSON key names.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CallName(u32);

impl<'de> Deserialize<'de> for CallName {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        let name = String::deserialize(parser)?;
        let fields = &call_schema().map_err(de::Error::custom)?.fields;
        let field = fields.iter().find(|field| field.json_name == name || field.name == name);
        field.map(|field| Self(field.number)).ok_or_else(|| de::Error::custom("unknown call"))
    }
}

/// A JSON list, kept only as far as one entry past the limit.
struct RawCalls<'a>(Vec<&'a RawValue>);

impl<'de: 'a, 'a> Deserialize<'de> for RawCalls<'a> {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        parser.deserialize_seq(RawCalls(Vec::new()))
    }
}

impl<'de: 'a, 'a> Visitor<'de> for RawCalls<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(call) = entries.next_element()? {
            if self.0.len() <= MAX_CALLS {
                self.0.push(call);
            }
        }
        Ok(self)
    }
}

fn call_schema() -> Result<&'static Message, Error> {
    match Rpc::Batch.method().request.field(CALLS).map(|calls| &calls.kind) {
        Some(Kind::Message(call)) => Ok(call),
        _ => Err(Error::Internal),
    }
}

fn takes(field: &Field, rpc: Rpc) -> bool {
    matches!(&field.kind, Kind::Message(request) if std::sync::Arc::ptr_eq(request, &rpc.method().request))
}

fn rpc_of(field: &Field) -> Result<Rpc, Error> {
    Rpc::ALL.into_iter().find(|&rpc| takes(field, rpc)).ok_or(Error::Internal)
}

fn not_one_request() -> Error {
    Error::invalid("request", "a call must hold exactly one request, such as apply_move")
}

/// A `BatchResponse` as protobuf, written one reply at a time.
#[derive(Default)]
pub struct Replies {
    wire: Writer,
    full: bool,
}

impl Replies {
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
