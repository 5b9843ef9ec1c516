//! The first pass over a request.
//!
//! prost builds every entry of a list before anyone can count them, and reads an unknown enum
//! number as the default. So each request is walked before it is decoded.

use std::{collections::BTreeMap, sync::LazyLock};

use prost::{
    DecodeError, Message,
    encoding::{DecodeContext, WireType, decode_key, decode_varint, skip_field},
};
use prost_reflect::{FieldDescriptor, Kind, MessageDescriptor};

use super::{Error, MAX_REQUEST_BYTES, batch::MAX_CALLS, proto::POOL};
use crate::{
    pgn::{MAX_ALL_TAGS, MAX_NODES},
    rules::{clock::MAX_STAGES, history::MAX_MOVES},
};

/// How many entries a list may have in one request.
pub fn limit(list: &FieldDescriptor) -> usize {
    match list.name() {
        "calls" => MAX_CALLS,
        "stages" => MAX_STAGES,
        "tags" => MAX_ALL_TAGS,
        "nodes" => MAX_NODES,
        // A number is too small to need a limit of its own.
        "nags" => MAX_REQUEST_BYTES,
        _ => MAX_MOVES,
    }
}

/// A message's descriptor, with what the walk asks of it looked up ahead.
pub struct Shape {
    pub message: MessageDescriptor,
    /// By their numbers.
    fields: Vec<Option<Field>>,
}

struct Field {
    descriptor: FieldDescriptor,
    limit: Option<usize>,
    /// Where the shape of its message is, unless that is checked later or not at all.
    inner: Option<usize>,
    enum_numbers: Option<Vec<i32>>,
}

static SHAPES: LazyLock<Vec<Shape>> = LazyLock::new(|| {
    let is_ours = |message: &MessageDescriptor| message.package_name() == "chessarbiter.v1";
    let ours: Vec<_> = POOL.all_messages().filter(is_ours).collect();
    let field = |descriptor: FieldDescriptor| {
        let kind = descriptor.kind();
        let inner = kind.as_message().filter(|inner| inner.name() != "Call");
        Field {
            limit: (descriptor.is_list() || descriptor.is_map()).then(|| limit(&descriptor)),
            inner: ours.iter().position(|message| Some(message) == inner),
            enum_numbers: kind.as_enum().map(|it| it.values().map(|it| it.number()).collect()),
            descriptor,
        }
    };
    let shape = |message: &MessageDescriptor| {
        let numbers = 0..=message.fields().last().map_or(0, |last| last.number());
        let fields = numbers.map(|number| message.get_field(number).map(field)).collect();
        Shape { message: message.clone(), fields }
    };
    ours.iter().map(shape).collect()
});

pub fn shape_named(name: &str) -> Result<&'static Shape, Error> {
    static NAMES: LazyLock<Vec<&str>> =
        LazyLock::new(|| SHAPES.iter().map(|shape| shape.message.name()).collect());
    NAMES.iter().position(|&known| known == name).map(|at| &SHAPES[at]).ok_or(Error::Internal)
}

/// The entries so far of each list, told apart by the fields that lead to it. Protobuf merges a
/// message that is sent twice, so a count spans the whole request.
type Counts = BTreeMap<u64, usize>;

impl Shape {
    /// Refuses too long a list, and an enum number that this release does not know.
    pub fn decode<M: Message + Default>(&self, bytes: &[u8]) -> Result<M, Error> {
        self.walk(bytes, 0, &mut Counts::new())?;
        Ok(M::decode(bytes)?)
    }

    fn walk(&self, mut rest: &[u8], path: u64, counts: &mut Counts) -> Result<(), Error> {
        while !rest.is_empty() {
            let key = rest[0];
            let (number, wire_type, mut value) = next_field(&mut rest)?;
            // A field from a later release is passed over, so that both can serve one game.
            let Some(Some(field)) = self.fields.get(number as usize) else { continue };
            let (name, path) = (|| field.descriptor.name(), path << 8 | u64::from(number));
            if let Some(limit) = field.limit {
                let is_opaque = field.inner.is_none() && field.enum_numbers.is_none();
                let count = counts.entry(path).or_default();
                *count += 1 + if is_opaque { skip_entries(key, &mut rest) } else { 0 };
                if *count > limit {
                    return Err(Error::invalid(name(), too_many(limit)));
                }
            }
            if let (Some(inner), WireType::LengthDelimited) = (field.inner, wire_type) {
                SHAPES[inner].walk(value, path, counts).map_err(|error| error.within(name()))?;
            }
            while let (Some(known), [_, ..]) = (&field.enum_numbers, value) {
                let found = decode_varint(&mut value)? as i64;
                if !known.iter().any(|&number| i64::from(number) == found) {
                    return Err(Error::invalid(
                        name(),
                        no_such_value(&field.descriptor.kind(), found),
                    ));
                }
            }
        }
        Ok(())
    }
}

/// Passes over the short entries with this key that come next, and counts them. A game has two for
/// each move, and taking them one by one would cost as much as replaying it.
fn skip_entries(key: u8, rest: &mut &[u8]) -> usize {
    let mut count = 0;
    while let [next @ ..0x80, length @ ..0x80, tail @ ..] = *rest
        && (*next, key & 7) == (key, WireType::LengthDelimited as u8)
        && let Some(after) = tail.get(usize::from(*length)..)
    {
        (*rest, count) = (after, count + 1);
    }
    count
}

/// Takes a field off the front of a message: its number, its type and its bare value.
pub fn next_field<'a>(rest: &mut &'a [u8]) -> Result<(u32, WireType, &'a [u8]), DecodeError> {
    let (number, wire_type) = decode_key(rest)?;
    let start = *rest;
    skip_field(wire_type, number, rest, DecodeContext::default())?;
    let mut value = &start[..start.len() - rest.len()];
    if wire_type == WireType::LengthDelimited {
        decode_varint(&mut value)?;
    }
    Ok((number, wire_type, value))
}

/// The bare value that a message last gives a field.
pub fn value_of<'a>(field: &FieldDescriptor, mut message: &'a [u8]) -> Option<&'a [u8]> {
    let fields = std::iter::from_fn(|| next_field(&mut message).ok());
    fields.filter(|&(number, ..)| number == field.number()).last().map(|(.., value)| value)
}

pub fn too_many(limit: usize) -> String {
    format!("it has more entries than the limit of {limit}")
}

pub fn no_such_value(kind: &Kind, found: impl std::fmt::Display) -> String {
    let values = kind.as_enum().into_iter().flat_map(|known| known.values());
    let names: Vec<String> = values.map(|value| value.name().into()).collect();
    format!("{found} is not one of {}", names.join(", "))
}
