//! The law of chess: pure, synchronous, and unaware of protobuf, threads and the wall clock.

pub mod clock;
pub mod ending;
pub mod fen;
pub mod game;
pub mod history;
mod legality;
pub mod lookalikes;
mod material;
pub mod notation;
pub mod offers;
pub mod opening;
pub mod outcome;
pub mod position;
pub mod premoves;
pub mod prover;
pub mod referee;
pub mod rejection;
mod repetition;
pub mod requests;
pub mod ruleset;
pub mod targets;
pub mod time;
pub mod variant;

#[cfg(test)]
mod perft;
#[cfg(test)]
pub mod testing;
