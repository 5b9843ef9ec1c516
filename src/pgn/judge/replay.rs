//! From the words of one line, the main line or a variation, to its moves.

use shakmaty::{Move, Position as _};

use super::{Settings, setup};
use crate::{
    pgn::{
        Problem, Record,
        read::{numbering::Numbering, record::Entry},
        tree::read_move,
    },
    rules::{notation::Letters, position::Position},
};

pub struct Replay {
    letters: Letters,
    numbering: Numbering,
}

impl Replay {
    pub fn new(letters: Letters) -> Self {
        Self { letters, numbering: Numbering::default() }
    }

    /// The line's next move, which is played from `position`.
    #[inline]
    pub fn read(&mut self, position: &Position, entry: &Entry<'_>) -> Result<Move, Problem> {
        let read = |text| read_move(self.letters, position, text);
        let fits_turn = match (entry.board(), position.variant().profile().has_two_boards) {
            (None, false) => self.numbering.allows(entry.number, position.turn()),
            (Some(_), true) => {
                entry.number.is_some_and(|it| it.ellipsis == position.turn().is_black())
            }
            (None, true) => {
                return Err(read(entry.text)
                    .err()
                    .filter(|it| *it == Problem::UnknownToken)
                    .unwrap_or(Problem::NoBoard));
            }
            (Some(_), false) => return Err(Problem::OneBoard),
        };
        if !fits_turn {
            return Err(Problem::WrongSide(position.turn()));
        }
        let joined = entry.follows.map(|letter| format!("{letter}{}", entry.text));
        let as_joined = joined.as_deref().and_then(|text| read(text).ok());
        let m = read(entry.text);
        if as_joined.is_some_and(|other| m != Ok(other)) {
            return Err(Problem::LetterOrGlyph);
        }
        m
    }
}

/// The languages in whose piece letters every move of a game reads, unless its own is one.
pub fn other_languages(record: &Record<'_>, settings: &Settings) -> Vec<&'static str> {
    let Ok(start) = setup::start(record, settings) else { return Vec::new() };
    let reads = |&letters: &Letters| {
        let (mut replay, mut boards) = (Replay::new(letters), start.clone());
        let play = |entry: &Entry<'_>| {
            let board = entry.board().unwrap_or_default();
            replay.read(boards.get(board), entry).map(|m| boards.play(board, m))
        };
        record.moves.iter().try_for_each(play).is_ok()
    };
    if reads(&settings.letters) {
        return Vec::new();
    }
    Letters::ALL.into_iter().filter(reads).map(|letters| letters.code).collect()
}
