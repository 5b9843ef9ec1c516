//! Protobuf as it stands on the wire.
//!
//! prost reads and writes the small messages. The lists that grow with a game or a position go
//! past it, because an allocation for each entry would cost more than the chess.

mod entries;
mod guard;
mod reader;
mod writer;

pub use self::{
    entries::Entries,
    guard::{PerMove, check, too_many},
    reader::{Value, duration, next_field, values_of},
    writer::Writer,
};
