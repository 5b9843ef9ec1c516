//! Protobuf to JSON, with false, zero and empty spelled out for fields without presence.

use prost::{Message as _, encoding::decode_varint};
use prost_types::Timestamp;

use super::time::write_duration;
use crate::api::{
    Error,
    schema::{Field, Kind, Message},
    wire::{self, Value, next_field},
};

/// The JSON form of a message whose fields are in the order of their numbers, as ours are.
pub fn write(message: &Message, protobuf: &[u8]) -> Result<Vec<u8>, Error> {
    let mut out = Vec::with_capacity(512 + 8 * protobuf.len());
    object(message, protobuf, &mut out).ok_or(Error::Internal)?;
    Ok(out)
}

/// The fields of a message, with a look at the next.
struct Fields<'a> {
    next: Option<(u32, Value<'a>)>,
    rest: &'a [u8],
}

impl<'a> Fields<'a> {
    fn new(mut rest: &'a [u8]) -> Self {
        Self { next: next_field(&mut rest).ok().flatten(), rest }
    }

    fn take(&mut self, number: u32) -> Option<Value<'a>> {
        let (_, value) = self.next.filter(|&(next, _)| next == number)?;
        *self = Self::new(self.rest);
        Some(value)
    }
}

fn object(message: &Message, protobuf: &[u8], out: &mut Vec<u8>) -> Option<()> {
    let mut fields = Fields::new(protobuf);
    out.push(b'{');
    for field in &message.fields {
        if fields.next.is_none() {
            out.extend_from_slice(&field.json_when_rest_unset);
            break;
        }
        let Some(first) = fields.take(field.number) else {
            out.extend_from_slice(&field.json_when_unset);
            continue;
        };
        out.extend_from_slice(&field.json_key);
        if field.list.is_some() {
            let is_map = matches!(field.kind, Kind::Map);
            out.push(if is_map { b'{' } else { b'[' });
            entry(field, first, out)?;
            while let Some(next) = fields.take(field.number) {
                entry(field, next, out)?;
            }
            close(if is_map { b'}' } else { b']' }, out);
        } else {
            value(&field.kind, first, out)?;
        }
        out.push(b',');
    }
    close(b'}', out);
    fields.next.is_none().then_some(())
}

fn entry(field: &Field, entry: Value<'_>, out: &mut Vec<u8>) -> Option<()> {
    if let (Kind::Enum(_), Value::Bytes(mut packed)) = (&field.kind, entry) {
        while !packed.is_empty() {
            value(&field.kind, Value::Number(decode_varint(&mut packed).ok()?), out)?;
            out.push(b',');
        }
    } else {
        value(&field.kind, entry, out)?;
        out.push(b',');
    }
    Some(())
}

fn close(bracket: u8, out: &mut Vec<u8>) {
    out.pop_if(|last| *last == b',');
    out.push(bracket);
}

fn value(kind: &Kind, value: Value<'_>, out: &mut Vec<u8>) -> Option<()> {
    match (kind, value) {
        (Kind::Message(message), Value::Bytes(bytes)) => object(message, bytes, out)?,
        (Kind::String, Value::Bytes(text)) => string(text, out)?,
        (Kind::Bool, Value::Number(number)) => serde_json::to_writer(out, &(number != 0)).ok()?,
        (Kind::Int32, Value::Number(number)) => {
            serde_json::to_writer(out, &(number as i32)).ok()?
        }
        (Kind::Enum(known), Value::Number(number)) => {
            string(known.value(number as i64)?.name.as_bytes(), out)?;
        }
        (Kind::Duration, Value::Bytes(bytes)) => {
            out.push(b'"');
            write_duration(wire::duration(bytes).ok()?, out);
            out.push(b'"');
        }
        (Kind::Timestamp, Value::Bytes(bytes)) => {
            string(Timestamp::decode(bytes).ok()?.to_string().as_bytes(), out)?;
        }
        (Kind::Map, Value::Bytes(pair)) => {
            let mut pair = Fields::new(pair);
            self::value(&Kind::String, pair.take(1).unwrap_or(Value::Bytes(b"")), out)?;
            out.push(b':');
            self::value(&Kind::String, pair.take(2).unwrap_or(Value::Bytes(b"")), out)?;
        }
        _ => return None,
    }
    Some(())
}

fn string(text: &[u8], out: &mut Vec<u8>) -> Option<()> {
    if !text.iter().all(|&byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\') {
        return serde_json::to_writer(out, str::from_utf8(text).ok()?).ok();
    }
    out.push(b'"');
    out.extend_from_slice(text);
    out.push(b'"');
    Some(())
}
