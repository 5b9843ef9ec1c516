//! Cuts a batch into its calls, and counts them.

use std::fmt;

use bytes::Bytes;
use serde::{
    Deserialize, Deserializer,
    de::{self, MapAccess, SeqAccess, Visitor},
};
use serde_json::value::RawValue;

use super::{CALLS, MAX_CALLS, call_schema, takes};
use crate::api::{
    Error, Rpc, json,
    schema::Field,
    wire::{self, Value, next_field},
};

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
    let Ok(Requests { count, last }) = serde_json::from_str(call.get()) else {
        let refusal = json::read(schema, call.get().as_bytes()).err();
        return Err(refusal.unwrap_or_else(not_one_request));
    };
    let (1, Some((CallName(number), request))) = (count, last) else {
        return Err(not_one_request());
    };
    let rpc = rpc_of(schema.field(number).ok_or(Error::Internal)?)?;
    Ok((rpc, batch.slice_ref(request.get().as_bytes())))
}

/// The fields of a `Call` that are not null. A map would hide a name that is given twice.
#[derive(Default)]
struct Requests<'a> {
    count: usize,
    last: Option<(CallName, &'a RawValue)>,
}

impl<'de: 'a, 'a> Deserialize<'de> for Requests<'a> {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        parser.deserialize_map(Requests::default())
    }
}

impl<'de: 'a, 'a> Visitor<'de> for Requests<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        while let Some((name, request)) = fields.next_entry()? {
            if let Some(request) = request {
                self = Self { count: self.count + 1, last: Some((name, request)) };
            }
        }
        Ok(self)
    }
}

/// The number of the field of `Call` that a JSON key names.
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

fn rpc_of(field: &Field) -> Result<Rpc, Error> {
    Rpc::ALL.into_iter().find(|&rpc| takes(field, rpc)).ok_or(Error::Internal)
}

fn not_one_request() -> Error {
    Error::invalid("request", "a call must hold exactly one request, such as apply_move")
}
