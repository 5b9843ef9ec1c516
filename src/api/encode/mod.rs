//! From the rules' types to the proto's messages.
//!
//! Each is a struct literal that names every field, so a field that is forgotten does not compile.

mod clock;
mod destinations;
mod game;
mod moves;
mod rejection;
mod rules;
mod status;
mod views;

pub use self::{
    game::game,
    moves::{Origin, full_move, line},
    rejection::rejection,
    rules::every_rule,
    status::{Wishes, status},
    views::views,
};
use super::proto::{self, Duration};
use crate::rules::{
    opening::Opening,
    time::{Moment, Span},
};

pub fn duration(span: Span) -> Duration {
    let (seconds, nanos) = span.parts();
    Duration { seconds, nanos }
}

fn timestamp(moment: Moment) -> proto::Timestamp {
    let (seconds, nanos) = moment.parts();
    proto::Timestamp { seconds, nanos }
}

fn opening(Opening { eco, name, ply }: Opening) -> proto::Opening {
    proto::Opening { eco, name, ply: count(ply) }
}

pub fn count(number: u32) -> i32 {
    number.try_into().unwrap_or(i32::MAX)
}

/// -1 for no limit.
fn limit(number: Option<u32>) -> i32 {
    number.map_or(-1, count)
}
