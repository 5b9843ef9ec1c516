//! From the proto's messages to the rules' types. Each error names its field.

mod action;
mod clock;
mod game;
mod history;
mod lines;
mod new_game;
mod partner;
mod rules;
mod time;

use shakmaty::{Color, Role};

pub use self::{
    action::{action, arrival, attempt},
    game::{game, required_game},
    new_game::new_game,
    rules::{preset, rules},
    time::RequestTime,
};
use super::{Error, encode::Origin, enums::Mirrored, error::quoted, proto};
use crate::rules::{
    lookalikes::plain_chars,
    notation::Letters,
    referee::BoardName,
    variant::{GameKind, Variant},
};

const MAX_MOVE_BYTES: usize = 64;

/// Checks the length of a move. What it says is the player's business.
pub fn move_text<'a>(field: &str, text: &'a str) -> Result<&'a str, Error> {
    if text.len() > MAX_MOVE_BYTES {
        let cause = format_args!("it is longer than the limit of {MAX_MOVE_BYTES} bytes");
        return Err(Error::invalid(field, cause));
    }
    Ok(text)
}

/// The piece letters of `notation_language`.
pub fn letters(code: &str) -> Result<Letters, Error> {
    let given = if code.trim().is_empty() { Some(Letters::ENGLISH) } else { Letters::of(code) };
    given.ok_or_else(|| {
        let known = Letters::ALL.map(|letters| letters.code).join(", ");
        Error::invalid("notation_language", format_args!("{} is not one of {known}", quoted(code)))
    })
}

pub fn count(field: &str, number: i32) -> Result<u32, Error> {
    number.try_into().map_err(|_| Error::invalid(field, format_args!("{number} is negative")))
}

pub fn required_player(player: proto::Color) -> Result<Color, Error> {
    Color::from_proto(player)
        .ok_or_else(|| Error::invalid("player", "it is required: COLOR_WHITE or COLOR_BLACK"))
}

pub fn kind(given: proto::Variant, chess960: bool) -> Result<GameKind, Error> {
    let variant = Variant::from_proto(given).unwrap_or_default();
    if !chess960 && given != proto::Variant::Chess960 {
        return Ok(variant.into());
    }
    let name = variant.profile().name;
    GameKind::chess960(variant)
        .ok_or_else(|| Error::invalid("chess960", format_args!("{name} has no Chess960 start")))
}

pub fn board(given: proto::Board, variant: Variant) -> Result<BoardName, Error> {
    match BoardName::from_proto(given) {
        Some(_) if !variant.profile().has_two_boards => {
            Err(Error::invalid("board", "this game has one board; only bughouse has two"))
        }
        name => Ok(name.unwrap_or_default()),
    }
}

/// A square, or a piece in the pocket of a variant that has one.
pub fn optional_origin(field: &str, text: &str, variant: Variant) -> Result<Option<Origin>, Error> {
    let plain: String = plain_chars(text).filter(|&c| c != ' ').take(3).collect();
    let origin = match *plain.as_bytes() {
        [] => return Ok(None),
        [letter, b'@'] if variant.profile().has_pockets => {
            Role::from_char(letter.into()).map(Origin::Pocket)
        }
        _ => plain.to_ascii_lowercase().parse().ok().map(Origin::Square),
    };
    origin.map(Some).ok_or_else(|| {
        Error::invalid(field, format_args!("{} is not a square such as \"e4\"", quoted(text)))
    })
}
