//! The proto3 JSON mapping, as a translation to and from protobuf bytes.
//!
//! A REST request thereby meets the same guard and the same code as a gRPC one, and reading it
//! builds nothing that is much larger than the text itself.

mod read;
mod time;
mod write;

pub use self::{
    read::{read, without_bom},
    time::DURATION_PATTERN,
    write::write,
};
