//! Protobuf as it stands on the wire.
//!
//! prost builds every entry of a list before anyone can count them, and reads an unknown enum
//! number as the default. So [`check`] walks each request first, without building anything.

use arrayvec::ArrayVec;
use prost::{
    DecodeError,
    encoding::{DecodeContext, WireType, decode_key, decode_varint, skip_field},
};

use super::{
    Error,
    schema::{Field, Kind, Message},
};
use crate::rules::{history::MAX_MOVES, time_control::MAX_STAGES};

const MAX_TAGS: usize = 256;

#[derive(Clone, Copy, Debug)]
pub enum Value<'a> {
    Number(u64),
    Bytes(&'a [u8]),
    /// Of a wire type that the proto does not use.
    Other,
}

/// Takes the next field off the front of a message: its number and its value.
#[inline]
pub fn next_field<'a>(rest: &mut &'a [u8]) -> Result<Option<(u32, Value<'a>)>, DecodeError> {
    // Nearly every field is a short string or message with a low number.
    if let [key @ 8..0x80, length @ ..0x80, tail @ ..] = *rest
        && key & 7 == WireType::LengthDelimited as u8
        && let Some((bytes, tail)) = tail.split_at_checked(usize::from(*length))
    {
        *rest = tail;
        return Ok(Some((u32::from(key >> 3), Value::Bytes(bytes))));
    }
    if rest.is_empty() { Ok(None) } else { any_field(rest).map(Some) }
}

fn any_field<'a>(rest: &mut &'a [u8]) -> Result<(u32, Value<'a>), DecodeError> {
    let (number, wire_type) = decode_key(rest)?;
    let mut value = *rest;
    skip_field(wire_type, number, rest, DecodeContext::default())?;
    value = &value[..value.len() - rest.len()];
    let value = match wire_type {
        WireType::Varint => Value::Number(decode_varint(&mut value)?),
        WireType::LengthDelimited => decode_varint(&mut value).map(|_| Value::Bytes(value))?,
        _ => Value::Other,
    };
    Ok((number, value))
}

/// Appends a string or an encoded message as the field with this number.
pub fn put_bytes(out: &mut Vec<u8>, number: u32, bytes: &[u8]) {
    prost::encoding::encode_key(number, WireType::LengthDelimited, out);
    prost::encoding::encode_varint(bytes.len() as u64, out);
    out.extend_from_slice(bytes);
}

/// Refuses a request with too long a list or with an enum number that this release does not know.
pub fn check(message: &Message, bytes: &[u8]) -> Result<(), Error> {
    Guard::default().walk(message, bytes, 0)
}

/// Protobuf merges a message that is sent twice, so the counts span the whole request.
#[derive(Default)]
struct Guard<'s> {
    lists: ArrayVec<List<'s>, 8>,
}

struct List<'s> {
    field: &'s Field,
    /// Tells White's stages from Black's.
    parent: u32,
    limit: usize,
    entries: usize,
}

impl<'s> Guard<'s> {
    fn walk(&mut self, message: &'s Message, mut rest: &[u8], parent: u32) -> Result<(), Error> {
        while let Some((number, value)) = next_field(&mut rest)? {
            // A field from a later release is passed over, so that both can serve one game.
            let Some(field) = message.field(number) else { continue };
            if field.repeated {
                self.count(field, parent)?;
            }
            match (&field.kind, value) {
                (Kind::Message(inner), Value::Bytes(bytes)) => {
                    self.walk(inner, bytes, number).map_err(|error| error.within(&field.name))?;
                }
                (Kind::Enum(known), Value::Number(number))
                    if known.value(number as i64).is_none() =>
                {
                    let found = (number as i64).to_string();
                    return Err(Error::invalid(&field.name, known.refusal(&found)));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn count(&mut self, field: &'s Field, parent: u32) -> Result<(), Error> {
        let is_this = |list: &&mut List| std::ptr::eq(list.field, field) && list.parent == parent;
        let Some(list) = self.lists.iter_mut().rfind(is_this) else {
            let limit = max_entries(field);
            let list = List { field, parent, limit, entries: 1 };
            return self.lists.try_push(list).map_err(|_| Error::Internal);
        };
        list.entries += 1;
        if list.entries > list.limit {
            return Err(too_many(&field.name, list.limit));
        }
        Ok(())
    }
}

fn max_entries(field: &Field) -> usize {
    match field.name.as_str() {
        "stages" => MAX_STAGES,
        "tags" => MAX_TAGS,
        _ => MAX_MOVES,
    }
}

pub fn too_many(field: &str, limit: usize) -> Error {
    Error::invalid(field, format_args!("it has more entries than the limit of {limit}"))
}
