//! Why a game cannot be read.

use shakmaty::Color;

use super::{MAX_DEPTH, MAX_GAME_BYTES, MAX_NODES, MAX_TAGS};
use crate::rules::{fen::FenError, history::TooLong, prover::Declined, rejection::Rejection};

/// The first thing that is wrong with a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault<'a> {
    pub line: u64,
    /// As it was written, so neither short nor safe to show.
    pub token: &'a str,
    pub problem: Problem,
}

/// Each text follows the token in a sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("cannot be played")]
    IllegalMove { ply: u32, rejection: Rejection },
    #[error("is neither a move nor anything else that PGN has")]
    UnknownToken,
    #[error("is a null move, which the main line may hold only at its end")]
    NullMove,
    #[error("is a null move by a side that is in check")]
    NullMoveInCheck,
    #[error("begins a game that has no tags, so it should be move 1")]
    LateStart,
    #[error("belongs to no game")]
    NoGame,
    #[error("is a move number that no move follows")]
    NumberWithoutMove,
    #[error(
        "is numbered as a move of {}, but {} is to move",
        .0.fold_wb("Black", "White"),
        .0.fold_wb("White", "Black")
    )]
    WrongSide(Color),
    #[error(
        "follows a letter that may be part of it or a glyph; join them, or write the glyph as a \
         number such as $146"
    )]
    LetterOrGlyph,
    #[error("follows the result; a remark belongs in braces")]
    AfterResult,
    #[error("opens a comment that is never closed")]
    UnclosedComment,
    #[error("is a comment that runs over a move into the next comment, so a }} is missing")]
    RunawayComment,
    #[error("opens a variation that is never closed")]
    UnclosedVariation,
    #[error("closes nothing")]
    NothingToClose,
    #[error("nests variations deeper than the limit of {MAX_DEPTH}")]
    TooDeep,
    #[error("opens a variation with no move before it to replace")]
    NothingToReplace,
    #[error("passes the limit of {MAX_NODES} nodes in a game's tree")]
    TooManyNodes,
    #[error("is not a tag pair such as [Event \"Final\"], on one line")]
    MalformedTag,
    #[error("repeats a tag with another value")]
    RepeatedTag,
    #[error("passes the limit of {MAX_TAGS} tags a game")]
    TooManyTags,
    #[error("begins a game that is longer than the limit of {} MiB", MAX_GAME_BYTES >> 20)]
    TooLarge,
    #[error("cannot be played: {0}")]
    TooLong(TooLong),
    #[error("names a variant that is not played here")]
    Variant,
    #[error("names a ruleset or a rule that is not known here")]
    Rules,
    #[error("is not a position: {0}")]
    Fen(FenError),
    #[error("asks for a FEN tag, and there is none")]
    NoFen,
    #[error("is not a result: 1-0, 0-1, 1/2-1/2 or *")]
    Result,
    #[error("differs from the Result tag")]
    TwoResults,
    #[error("is not a time such as 1:30:00 or 0:00:02.5, of at most 10 years")]
    Time,
    #[error("does not list moves of the game with times, such as \"12. 0:01:05, 20... 0:00:00\"")]
    ClockChanges,
}

/// Why a record has no verdict.
#[derive(Debug)]
pub enum NoVerdict<'a> {
    Fault(Fault<'a>),
    Declined,
}

impl<'a> From<Fault<'a>> for NoVerdict<'a> {
    fn from(fault: Fault<'a>) -> Self {
        Self::Fault(fault)
    }
}

impl From<Declined> for NoVerdict<'_> {
    fn from(_: Declined) -> Self {
        Self::Declined
    }
}
