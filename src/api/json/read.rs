//! JSON to a typed request, with the path to whatever is wrong.
//!
//! pbjson's own reader names no field, has no limit on a list and misreads some durations.

use std::{borrow::Cow, fmt};

use base64::{
    Engine,
    engine::general_purpose::{STANDARD_NO_PAD, URL_SAFE_NO_PAD},
};
use bytes::Bytes;
use serde::{
    Deserialize,
    de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Unexpected, Visitor},
};
use serde_json::value::RawValue;

use super::time::{read_duration, read_timestamp};
use crate::api::{
    Error, quoted,
    shape::{Field, Kind, Shape, Shaped, Slot, Slots, no_such_value, too_many},
};

/// An empty text is an empty message.
pub fn read<M: Shaped>(json: &[u8]) -> Result<M, Error> {
    let mut message = M::default();
    read_into(M::shape(), &mut message, json).map(|()| message)
}

fn read_into(shape: &Shape, message: &mut dyn Slots, json: &[u8]) -> Result<(), Error> {
    let text = str::from_utf8(without_bom(json).trim_ascii());
    let text = text.map_err(|_| Error::invalid("", "the JSON is not UTF-8"))?;
    let mut parser = serde_json::Deserializer::from_str(if text.is_empty() { "{}" } else { text });
    let mut fault = Fault::default();
    let read = parser.deserialize_any(Object { shape, message, fault: &mut fault });
    read.and_then(|()| parser.end()).map_err(|cause| fault.into_error(cause))
}

pub fn without_bom(json: &[u8]) -> &[u8] {
    json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json)
}

#[derive(Default)]
struct Fault {
    /// After an error, the way to it, innermost step first.
    path: Vec<String>,
    /// Set for a fault that protobuf can have too. It is told as the guard tells it, with no index
    /// and no place in the text.
    shared_cause: Option<String>,
}

impl Fault {
    fn share<E: de::Error>(&mut self, cause: String) -> E {
        self.shared_cause = Some(cause);
        E::custom("")
    }

    fn into_error(mut self, cause: serde_json::Error) -> Error {
        self.path.retain(|step| self.shared_cause.is_none() || !step.starts_with('['));
        let cause = self.shared_cause.unwrap_or_else(|| cause.to_string());
        self.path.iter().fold(Error::invalid("", cause), Error::within)
    }
}

#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

struct Object<'a> {
    shape: &'a Shape,
    message: &'a mut dyn Slots,
    fault: &'a mut Fault,
}

impl<'de> Visitor<'de> for Object<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_str<E: de::Error>(self, _: &str) -> Result<(), E> {
        Err(E::invalid_type(Unexpected::Other("string"), &self))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        // No message has a field number past 127, or two oneofs.
        let (mut seen, mut chosen) = (0u128, None::<&Field>);
        // A stored game comes back with its fields in their order, so the search goes on from the last.
        let mut ahead = self.shape.fields.iter();
        while let Some(Key(key)) = entries.next_key()? {
            let next = ahead.find(|field| field.json_name == key);
            let Some(field) = next.or_else(|| self.shape.named(&key)) else {
                let names = Vec::from_iter(self.shape.fields.iter().map(|it| it.json_name));
                let (key, names) = (quoted(&key), names.join(", "));
                let cause = format_args!("unknown field {key}; the fields are {names}");
                return Err(de::Error::custom(cause));
            };
            let wants_list = field.limit.is_some() && !matches!(field.kind, Kind::Map);
            let value = Value { field, wants_list, message: self.message, fault: self.fault };
            let read = entries.next_value_seed(value).and_then(|is_set| {
                if seen & 1 << field.number != 0 {
                    return Err(de::Error::custom("it is given twice"));
                }
                match (is_set && field.oneof.is_some()).then(|| chosen.replace(field)).flatten() {
                    Some(rival) => {
                        Err(de::Error::custom(format_args!("it cannot go with {}", rival.name)))
                    }
                    None => Ok(()),
                }
            });
            read.inspect_err(|_| self.fault.path.push(field.name.into()))?;
            seen |= 1 << field.number;
        }
        Ok(())
    }
}

/// The value of a field, or one entry of it. Reading it tells whether it was more than `null`.
struct Value<'a> {
    field: &'a Field,
    wants_list: bool,
    message: &'a mut dyn Slots,
    fault: &'a mut Fault,
}

impl Value<'_> {
    fn slot(&mut self) -> Option<Slot<'_>> {
        if self.wants_list { None } else { self.message.slot(self.field.number) }
    }

    fn refuse<E: de::Error>(&self, found: impl fmt::Display) -> E {
        E::custom(format_args!("{found} is not {}", self as &dyn de::Expected))
    }

    fn number<E: de::Error>(mut self, number: f64, found: impl fmt::Display) -> Result<bool, E> {
        let (whole, kind) = (number as i32, self.field.kind);
        match self.slot() {
            Some(Slot::Int(slot)) if f64::from(whole) == number => *slot = whole,
            _ => return Err(self.refuse(found)),
        }
        match kind {
            Kind::Enum(known) if !known.iter().any(|&(_, number)| number == whole) => {
                Err(self.fault.share(no_such_value(known, whole)))
            }
            _ => Ok(true),
        }
    }
}

impl<'de> DeserializeSeed<'de> for Value<'_> {
    type Value = bool;

    fn deserialize<D: Deserializer<'de>>(mut self, parser: D) -> Result<bool, D::Error> {
        if let Kind::Encoded = self.field.kind
            && let Some(Slot::Encoded(slot)) = self.slot()
        {
            *slot = Bytes::copy_from_slice(<&RawValue>::deserialize(parser)?.get().as_bytes());
            return Ok(true);
        }
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Value<'_> {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.field.kind {
            _ if self.wants_list => "a list",
            Kind::Duration => "a duration in seconds such as \"1.5s\"",
            Kind::Timestamp => "a time with its zone such as \"2026-01-01T12:00:00Z\"",
            Kind::Bool => "true or false",
            Kind::Int => "a whole number of 32 bits",
            Kind::Text => "a string",
            Kind::Bytes => "a string in base64",
            Kind::Enum(_) => "the name of a value",
            Kind::Map | Kind::Message(_) | Kind::Encoded => "an object",
        })
    }

    fn visit_unit<E: de::Error>(self) -> Result<bool, E> {
        let is_entry =
            self.field.limit.is_some() && !self.wants_list && !matches!(self.field.kind, Kind::Map);
        if is_entry { Err(self.refuse("null")) } else { Ok(false) }
    }

    fn visit_bool<E: de::Error>(mut self, value: bool) -> Result<bool, E> {
        let Some(Slot::Bool(slot)) = self.slot() else { return Err(self.refuse(value)) };
        *slot = value;
        Ok(true)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<bool, E> {
        self.number(value as f64, value)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<bool, E> {
        self.number(value as f64, value)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<bool, E> {
        self.number(value, format_args!("{value:?}"))
    }

    fn visit_str<E: de::Error>(mut self, text: &str) -> Result<bool, E> {
        match (self.field.kind, self.slot()) {
            (_, Some(Slot::Text(slot))) => *slot = text.into(),
            (_, Some(Slot::Duration(slot))) if let Some(it) = read_duration(text) => *slot = it,
            (_, Some(Slot::Timestamp(slot))) if let Some(it) = read_timestamp(text) => *slot = it,
            (_, Some(Slot::Bytes(slot))) if let Some(it) = read_base64(text) => *slot = it,
            (Kind::Enum(known), Some(Slot::Int(slot))) => {
                let value = known.iter().find(|&&(name, _)| name == text);
                *slot = value.ok_or_else(|| E::custom(no_such_value(known, quoted(text))))?.1;
            }
            (_, Some(Slot::Int(slot))) if let Some(it) = read_whole(text) => *slot = it,
            _ => return Err(self.refuse(quoted(text))),
        }
        Ok(true)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<bool, A::Error> {
        let Some(limit) = self.field.limit.filter(|_| self.wants_list) else {
            return Err(self.refuse("a list"));
        };
        let Self { field, message, fault, .. } = self;
        for index in 0..=limit {
            let entry =
                entries.next_element_seed(Value { field, wants_list: false, message, fault });
            if entry.inspect_err(|_| fault.path.push(format!("[{index}]")))?.is_none() {
                return Ok(true);
            }
        }
        Err(fault.share(too_many(limit)))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<bool, A::Error> {
        let slot = if self.wants_list { None } else { self.message.slot(self.field.number) };
        match (self.field.kind, slot, self.field.limit) {
            (Kind::Message(shape), Some(Slot::Message(message)), _) => {
                Object { shape, message, fault: self.fault }.visit_map(entries).map(|()| true)
            }
            (_, Some(Slot::Map(map)), Some(limit)) => {
                for _ in 0..=limit {
                    let Some((key, value)) = entries.next_entry()? else { return Ok(true) };
                    map.insert(key, value);
                }
                Err(self.fault.share(too_many(limit)))
            }
            _ => Err(self.refuse("an object")),
        }
    }
}

/// The mapping lets a number stand in a string.
fn read_whole(text: &str) -> Option<i32> {
    let number: f64 = text.parse().ok()?;
    Some(number as i32).filter(|&whole| f64::from(whole) == number)
}

/// The mapping allows either alphabet, with or without padding.
fn read_base64(text: &str) -> Option<Vec<u8>> {
    let text = text.trim_end_matches('=');
    STANDARD_NO_PAD.decode(text).or_else(|_| URL_SAFE_NO_PAD.decode(text)).ok()
}
