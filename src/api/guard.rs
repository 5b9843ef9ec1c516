//! The first pass over a protobuf request.
//!
//! prost builds every entry of a list before anyone can count them, and reads an unknown enum
//! number as the default. So each request is walked before it is decoded.

use prost::{
    DecodeError,
    encoding::{DecodeContext, WireType, decode_key, decode_varint, skip_field},
};

use super::{
    Error,
    shape::{Field, Kind, Shape, no_such_value, too_many},
};

/// The entries so far of each list, told apart by the fields that lead to it. Protobuf merges a
/// message that is sent twice, so a count spans the whole request.
struct Counts(Vec<(u64, usize)>);

impl Counts {
    fn add(&mut self, path: u64, entries: usize) -> usize {
        let count = match self.0.iter().position(|&(known, _)| known == path) {
            Some(at) => &mut self.0[at].1,
            None => &mut self.0.push_mut((path, 0)).1,
        };
        *count += entries;
        *count
    }
}

/// Refuses too long a list, and an enum number that this release does not know.
pub fn check(shape: &Shape, bytes: &[u8]) -> Result<(), Error> {
    walk(shape, bytes, 0, &mut Counts(Vec::new()))
}

fn walk(shape: &Shape, mut rest: &[u8], path: u64, counts: &mut Counts) -> Result<(), Error> {
    while let [key, ..] = *rest {
        let (number, wire_type, mut value) = next_field(&mut rest)?;
        // A field from a later release is passed over, so that both can serve one game.
        let Some(&Field { name, kind, limit, .. }) = shape.numbered(number) else { continue };
        let path = path << 8 | u64::from(number);
        if let Some(limit) = limit {
            let is_opaque = !matches!(kind, Kind::Message(_) | Kind::Enum(_));
            let entries = 1 + if is_opaque { skip_entries(key, &mut rest) } else { 0 };
            if counts.add(path, entries) > limit {
                return Err(Error::invalid(name, too_many(limit)));
            }
        }
        if let (Kind::Message(inner), WireType::LengthDelimited) = (kind, wire_type) {
            walk(inner, value, path, counts).map_err(|error| error.within(name))?;
        }
        while let (Kind::Enum(known), [_, ..]) = (kind, value) {
            let found = decode_varint(&mut value)? as i64;
            if !known.iter().any(|&(_, number)| i64::from(number) == found) {
                return Err(Error::invalid(name, no_such_value(known, found)));
            }
        }
    }
    Ok(())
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
    // Nearly every field is a short text or message.
    if let (WireType::LengthDelimited, [length @ ..0x80, tail @ ..]) = (wire_type, *rest)
        && let Some((value, after)) = tail.split_at_checked(usize::from(*length))
    {
        *rest = after;
        return Ok((number, wire_type, value));
    }
    let start = *rest;
    skip_field(wire_type, number, rest, DecodeContext::default())?;
    let mut value = &start[..start.len() - rest.len()];
    if wire_type == WireType::LengthDelimited {
        decode_varint(&mut value)?;
    }
    Ok((number, wire_type, value))
}

/// The bare value that a message last gives a field.
pub fn value_of<'a>(field: &Field, mut message: &'a [u8]) -> Option<&'a [u8]> {
    let fields = std::iter::from_fn(|| next_field(&mut message).ok());
    fields.filter(|&(number, ..)| number == field.number).last().map(|(.., value)| value)
}
