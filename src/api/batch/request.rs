//! A `BatchRequest` whose calls are still encoded.

use bytes::Bytes;
use prost::{Message, Name};
use serde::{Deserialize, de::IgnoredAny};
use serde_json::value::RawValue;

use super::MAX_CALLS;
use crate::api::{Error, Format, guard, json, proto};

/// On the wire, a list of messages is a list of bytes.
#[derive(Message)]
pub struct EncodedBatch {
    #[prost(bytes = "bytes", repeated, tag = "1")]
    pub calls: Vec<Bytes>,
    #[prost(message, optional, boxed, tag = "2")]
    pub game: Option<Box<proto::Game>>,
    #[prost(bool, tag = "3")]
    pub stop_at_rejection: bool,
}

impl Name for EncodedBatch {
    const NAME: &str = proto::BatchRequest::NAME;
    const PACKAGE: &str = proto::BatchRequest::PACKAGE;
}

impl EncodedBatch {
    pub fn read(format: Format, batch: &Bytes) -> Result<Self, Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Parts<Part> {
            calls: Option<Vec<Part>>,
            game: Option<Part>,
            #[serde(alias = "stopAtRejection")]
            stop_at_rejection: Option<bool>,
        }
        fn parts<'a, Part: Deserialize<'a>>(text: &'a [u8]) -> Option<Parts<Part>> {
            serde_json::from_slice(text).ok().filter(|_| text.starts_with(b"{"))
        }

        if format == Format::Protobuf {
            return format.read(batch);
        }
        let text = json::without_bom(batch).trim_ascii();
        // Entries that are ignored take no memory, so they are counted first.
        if parts::<IgnoredAny>(text).and_then(|it| it.calls).is_some_and(|it| it.len() > MAX_CALLS)
        {
            return Err(Error::invalid("calls", guard::too_many(MAX_CALLS)));
        }
        // Otherwise it is empty or wrong, and the usual reader knows which, and how to say it.
        let Some(parts) = parts::<&RawValue>(text) else { return format.read(text) };
        let game = parts.game.map(|game| format!("{{\"game\":{game}}}"));
        let calls = parts.calls.unwrap_or_default();
        Ok(Self {
            calls: calls.iter().map(|call| batch.slice_ref(call.get().as_bytes())).collect(),
            game: format.read::<Self>(game.unwrap_or_default().as_bytes())?.game,
            stop_at_rejection: parts.stop_at_rejection.unwrap_or_default(),
        })
    }
}
