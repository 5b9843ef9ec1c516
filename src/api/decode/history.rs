//! The moves of a stored game, replayed.

use shakmaty::Move;

use super::move_text;
use crate::{
    api::{Error, error::quoted, messages::Language, proto},
    rules::{fen, history::History, notation, position::Position, variant::GameKind},
};

pub fn history(stored: &proto::Game, kind: GameKind) -> Result<History, Error> {
    let mut history = start(stored, kind)?;
    for index in 0..stored.moves.len() {
        let m = stored_move(&history, stored, index)?;
        history.push(m).map_err(|cause| Error::invalid(format!("moves[{index}]"), cause))?;
    }
    check_fen(&history, stored).map(|()| history)
}

/// Whether the game is a position with no history.
pub fn is_bare(stored: &proto::Game) -> bool {
    stored.moves.is_empty() && stored.initial_fen.is_empty()
}

/// The history before the game's moves.
pub fn start(stored: &proto::Game, kind: GameKind) -> Result<History, Error> {
    let (field, text) =
        if is_bare(stored) { ("fen", &stored.fen) } else { ("initial_fen", &stored.initial_fen) };
    let is_ours =
        text == kind.variant.profile().start || stored.dropped_plies() > 0 && !is_bare(stored);
    let mut history = match is_ours.then(|| History::from_written(text, kind)).flatten() {
        Some(history) => history,
        None => History::new(position(field, text, kind)?),
    };
    history.reserve(stored.moves.len() + 1);
    Ok(history)
}

/// The position of a FEN; an empty one is the variant's start.
fn position(field: &str, text: &str, kind: GameKind) -> Result<Position, Error> {
    let text = if text.is_empty() { kind.variant.profile().start } else { text };
    fen::read(text, kind).map_err(|cause| Error::invalid(field, cause))
}

/// The move at `index`, which is the next in `history`.
pub fn stored_move(history: &History, stored: &proto::Game, index: usize) -> Result<Move, Error> {
    let text = stored.moves.get(index).map_or("", String::as_str);
    let read = move_text("", text).and_then(|text| {
        notation::read(history.position(), text).map_err(|rejection| {
            let (text, why) = (quoted(text), Language::default().rejection(&rejection));
            Error::invalid("", format_args!("{text} cannot be played. {why}"))
        })
    });
    read.map_err(|error| {
        let error = error.within(format_args!("moves[{index}]"));
        if index == 0 { with_hint(error, stored) } else { error }
    })
}

pub fn check_fen(history: &History, stored: &proto::Game) -> Result<(), Error> {
    // A FEN that this service wrote is quicker to write again than to read.
    if is_bare(stored)
        || stored.fen.is_empty()
        || stored.fen == history.fen()
        || history.is_at(&position("fen", &stored.fen, history.kind())?)
    {
        return Ok(());
    }
    let cause = format!("the moves lead to another position, {:?}; {START_HINT}", history.fen());
    Err(Error::invalid("fen", cause))
}

const START_HINT: &str = "the position that the moves start from belongs in initial_fen";

/// A caller who sends `fen` and `moves` that fail at once has likely taken `fen` for the start.
fn with_hint(mut error: Error, stored: &proto::Game) -> Error {
    if let Error::BadRequest { cause, .. } = &mut error
        && stored.initial_fen.is_empty()
        && !stored.fen.is_empty()
    {
        *cause = format!("{cause} ({START_HINT})");
    }
    error
}
