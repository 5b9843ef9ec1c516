//! How tags, times, controls and endings are spelled, for reading and for writing alike.

pub mod allowance;
pub mod bpgn;
pub mod glyph;
pub mod pawn_capture;
pub mod statement;
pub mod tag_names;
pub mod termination;
pub mod time;
pub mod time_control;
mod worded_control;
