//! The real server as a child process, and a client for each of its doors.

// Each test binary uses a part of this.
#![allow(dead_code, unused_imports, clippy::disallowed_methods)]

pub mod cases;
mod client;
mod data;
mod hogs;
mod messages;
mod process;

pub use self::{
    client::{AsIs, Door, RawReply, block_on},
    data::data_file,
    hogs::{HOGGED, flag_fall, hog, slow_for_white},
    messages::*,
    process::{Server, eventually, program},
};
