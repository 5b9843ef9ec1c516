//! The fields of an encoded message, one by one.

use prost::{
    DecodeError, Message,
    encoding::{DecodeContext, WireType, decode_key, decode_varint, skip_field},
};
use prost_types::Duration;

#[derive(Clone, Copy, Debug)]
pub enum Value<'a> {
    Number(u64),
    Bytes(&'a [u8]),
    /// Of a wire type that the proto does not use.
    Other,
}

/// Takes the next field off the front of a message: its number and its value.
#[inline(always)]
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
    if wire_type == WireType::Varint {
        return Ok((number, Value::Number(decode_varint(rest)?)));
    }
    let mut value = *rest;
    skip_field(wire_type, number, rest, DecodeContext::default())?;
    value = &value[..value.len() - rest.len()];
    let value = match wire_type {
        WireType::LengthDelimited => decode_varint(&mut value).map(|_| Value::Bytes(value))?,
        _ => Value::Other,
    };
    Ok((number, value))
}

/// A `Duration`. A game has one for each move, so the form that every encoder writes is read here.
#[inline]
pub fn duration(bytes: &[u8]) -> Result<Duration, DecodeError> {
    const SECONDS_KEY: u8 = 1 << 3;
    const NANOS_KEY: u8 = 2 << 3;
    let mut rest = bytes;
    let mut take = |key| match rest {
        [first, value @ ..] if *first == key => {
            rest = value;
            decode_varint(&mut rest)
        }
        _ => Ok(0),
    };
    let (seconds, nanos) = (take(SECONDS_KEY)? as i64, take(NANOS_KEY)? as i32);
    if rest.is_empty() { Ok(Duration { seconds, nanos }) } else { Duration::decode(bytes) }
}
