//! Bytes become text, text becomes tokens, and tokens become a record for each game.

pub mod command;
pub mod lost;
mod movetext;
pub mod numbering;
pub mod record;
pub mod records;
mod score;
pub mod stream;
pub mod tag;
pub mod tags;
mod title;
pub mod token;
pub mod word;
