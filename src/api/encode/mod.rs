//! From the rules' types to protobuf.

mod game;
mod moves;
mod rejection;
mod rules;
mod status;

use prost_types::Duration;

pub use self::{
    game::game,
    moves::{full_move, line},
    rejection::rejection,
    rules::every_rule,
    status::{View, status},
};
use super::wire::Writer;
use crate::rules::{
    clock::Timestamp,
    time_control::{Nanos, SECOND},
};

// The fields of both `Duration` and `Timestamp`.
const SECONDS: u32 = 1;
const NANOS: u32 = 2;

pub fn duration(span: Nanos) -> Duration {
    Duration { seconds: span / SECOND, nanos: (span % SECOND) as i32 }
}

#[inline]
fn put_duration(out: &mut Writer, field: u32, span: Nanos) {
    let Duration { seconds, nanos } = duration(span);
    out.nested(field, |out| {
        out.number(SECONDS, seconds);
        out.number(NANOS, nanos);
    });
}

fn put_timestamp(out: &mut Writer, field: u32, moment: Timestamp) {
    let second = Timestamp::from(SECOND);
    out.nested(field, |out| {
        out.number(SECONDS, moment.div_euclid(second) as i64);
        out.number(NANOS, moment.rem_euclid(second) as i64);
    });
}

pub fn count(number: u32) -> i32 {
    number.try_into().unwrap_or(i32::MAX)
}

/// -1 for no limit.
fn limit(number: Option<u32>) -> i32 {
    number.map_or(-1, count)
}
