//! JSON requests, and the JSON form of times. pbjson writes the rest of a reply.

mod read;
mod time;

pub use self::{
    read::{read, without_bom},
    time::DURATION_PATTERN,
};
