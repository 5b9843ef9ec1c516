//! A `BatchRequest` whose calls are still encoded.

use std::sync::LazyLock;

use bytes::Bytes;
use prost::Message;

use crate::api::{
    proto::{BatchRequest, Game},
    shape::{Field, Kind, Shape, Shaped, Slot, Slots},
};

/// On the wire, a list of messages is a list of bytes.
#[derive(Message)]
pub struct EncodedBatch {
    #[prost(bytes = "bytes", repeated, tag = "1")]
    pub calls: Vec<Bytes>,
    #[prost(message, optional, boxed, tag = "2")]
    pub game: Option<Box<Game>>,
    #[prost(bool, tag = "3")]
    pub stop_at_rejection: bool,
}

impl Shaped for EncodedBatch {
    fn shape() -> &'static Shape {
        static SHAPE: LazyLock<Shape> = LazyLock::new(|| {
            let encoded = |field: &Field| match field.name {
                "calls" => Field { kind: Kind::Encoded, ..*field },
                _ => *field,
            };
            Shape {
                fields: Vec::from_iter(BatchRequest::shape().fields.iter().map(encoded)).leak(),
            }
        });
        &SHAPE
    }
}

impl Slots for EncodedBatch {
    fn slot(&mut self, number: u32) -> Option<Slot<'_>> {
        Some(match number {
            1 => Slot::Encoded(self.calls.push_mut(Bytes::new())),
            2 => Slot::Message(self.game.get_or_insert_default()),
            3 => Slot::Bool(&mut self.stop_at_rejection),
            _ => return None,
        })
    }
}
