//! JSON to protobuf.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize,
    de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Unexpected, Visitor},
};

use super::time::{read_duration, read_timestamp};
use crate::api::{
    Error,
    error::quoted,
    schema::{Field, Kind, Message},
    wire::Writer,
};

/// The protobuf form of `json`. An empty text is an empty message.
pub fn read(message: &Message, json: &[u8]) -> Result<Vec<u8>, Error> {
    let json = without_bom(json).trim_ascii();
    let mut output = Output { wire: Writer::with_capacity(json.len()), path: Vec::new() };
    if json.is_empty() {
        return Ok(output.wire.into_bytes());
    }
    let text = str::from_utf8(json).map_err(|_| Error::invalid("", "the JSON is not UTF-8"))?;
    let mut parser = serde_json::Deserializer::from_str(text);
    match parser
        .deserialize_any(Object { message, output: &mut output })
        .and_then(|()| parser.end())
    {
        Ok(()) => Ok(output.wire.into_bytes()),
        Err(cause) => Err(later_revision(text).unwrap_or_else(|| {
            output.path.iter().fold(Error::invalid("", cause), |error, step| error.within(step))
        })),
    }
}

pub fn without_bom(json: &[u8]) -> &[u8] {
    json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json)
}

/// A game from a later release has fields that are unknown here, but they are not the news.
fn later_revision(json: &str) -> Option<Error> {
    #[derive(Deserialize)]
    struct Request {
        game: Game,
    }
    #[derive(Deserialize)]
    struct Game {
        revision: i32,
    }
    let revision = serde_json::from_str::<Request>(json).ok()?.game.revision;
    (revision > 0).then_some(Error::UnknownRevision(revision))
}

struct Output {
    wire: Writer,
    /// After an error, the way to it, innermost step first.
    path: Vec<String>,
}

#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

struct Object<'a> {
    message: &'a Message,
    output: &'a mut Output,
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
        let fields = &self.message.fields;
        let mut seen = 0_u64;
        let mut chosen: Option<&Field> = None;
        while let Some(Text(key)) = entries.next_key()? {
            let Some(index) = fields.iter().position(|f| f.json_name == key || f.name == key)
            else {
                let names: Vec<&str> =
                    fields.iter().map(|field| field.json_name.as_str()).collect();
                let (key, names) = (quoted(&key), names.join(", "));
                return Err(de::Error::custom(format_args!(
                    "unknown field {key}; the fields are {names}"
                )));
            };
            let field = &fields[index];
            let written = self.output.wire.size();
            let value = Value { field, in_list: false, output: self.output };
            let mut result = entries.next_value_seed(value);

            if seen & (1 << index) != 0 {
                result = Err(de::Error::custom("it is given twice"));
            }
            seen |= 1 << index;
            if field.oneof.is_some()
                && self.output.wire.size() > written
                && let Some(other) = chosen
                    .replace(field)
                    .filter(|other| other.oneof == field.oneof && other.number != field.number)
            {
                result = Err(de::Error::custom(format_args!("it cannot go with {}", other.name)));
            }
            result.inspect_err(|_| self.output.path.push(field.name.clone()))?;
        }
        Ok(())
    }
}

/// The value of a field, or one entry of it.
struct Value<'a> {
    field: &'a Field,
    in_list: bool,
    output: &'a mut Output,
}

impl<'a> Value<'a> {
    fn wants_list(&self) -> bool {
        self.field.list.is_some() && !self.in_list && !matches!(self.field.kind, Kind::Map)
    }

    /// What a single value has to be here; `None` where a list belongs.
    fn kind(&self) -> Option<&'a Kind> {
        (!self.wants_list()).then_some(&self.field.kind)
    }

    fn refuse<E: de::Error>(&self, found: impl fmt::Display) -> E {
        let expected: &dyn de::Expected = self;
        E::custom(format_args!("{found} is not {expected}"))
    }
}

impl<'de> DeserializeSeed<'de> for Value<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Value<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.kind() {
            None => "a list",
            Some(Kind::Bool) => "true or false",
            Some(Kind::Int32) => "a whole number of 32 bits",
            Some(Kind::String) => "a string",
            Some(Kind::Duration) => "a duration in seconds such as \"1.5s\"",
            Some(Kind::Timestamp) => "a time with its zone such as \"2026-01-01T12:00:00Z\"",
            Some(Kind::Enum(_)) => "the name of a value",
            Some(Kind::Map | Kind::Message(_)) => "an object",
        })
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        if self.in_list { Err(self.refuse("null")) } else { Ok(()) }
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        let Some(Kind::Bool) = self.kind() else { return Err(self.refuse(value)) };
        self.output.wire.present_number(self.field.number, value);
        Ok(())
    }

    // A float holds every 32-bit number exactly, and the others are refused.
    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.visit_f64(value as f64)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.visit_f64(value as f64)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        let whole = value as i32;
        if f64::from(whole) != value || !matches!(self.kind(), Some(Kind::Int32 | Kind::Enum(_))) {
            return Err(self.refuse(format_args!("the number {value}")));
        }
        self.output.wire.present_number(self.field.number, whole);
        Ok(())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        let number = self.field.number;
        match self.kind() {
            Some(Kind::String) => self.output.wire.bytes(number, text.as_bytes()),
            Some(Kind::Duration) if let Some(duration) = read_duration(text) => {
                self.output.wire.message(number, Some(&duration));
            }
            Some(Kind::Timestamp) if let Some(timestamp) = read_timestamp(text) => {
                self.output.wire.message(number, Some(&timestamp));
            }
            Some(Kind::Int32) if let Ok(value) = text.parse() => return self.visit_f64(value),
            Some(Kind::Enum(known)) => match known.values.iter().find(|value| value.name == text) {
                Some(value) => self.output.wire.present_number(number, value.number),
                None => return Err(E::custom(known.refusal(&quoted(text)))),
            },
            _ => return Err(self.refuse(quoted(text))),
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        if !self.wants_list() {
            return Err(self.refuse("a list"));
        }
        for index in 0_usize.. {
            let entry = Value { field: self.field, in_list: true, output: self.output };
            let entry = entries.next_element_seed(entry);
            if entry.inspect_err(|_| self.output.path.push(format!("[{index}]")))?.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let number = self.field.number;
        match self.kind() {
            Some(Kind::Message(message)) => {
                let opened = self.output.wire.open(number);
                Object { message, output: self.output }.visit_map(entries)?;
                self.output.wire.close(opened);
                Ok(())
            }
            Some(Kind::Map) => {
                while let Some((Text(key), Text(value))) = entries.next_entry()? {
                    self.output.wire.nested(number, |entry| {
                        entry.bytes(1, key.as_bytes());
                        entry.bytes(2, value.as_bytes());
                    });
                }
                Ok(())
            }
            _ => Err(self.refuse("an object")),
        }
    }
}
