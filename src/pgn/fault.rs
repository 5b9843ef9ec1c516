//! Why a game cannot be read. The words are in `locales/`.

use shakmaty::Color;

use crate::rules::{fen::FenError, history::TooLong, prover::Declined, rejection::Rejection};

/// The first thing that is wrong with a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault<'a> {
    pub line: u64,
    /// As it was written, so neither short nor safe to show.
    pub token: &'a str,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    IllegalMove { ply: u32, rejection: Rejection },
    UnknownToken,
    NullMove,
    NullMoveInCheck,
    LateStart,
    NoGame,
    NumberWithoutMove,
    WrongSide(Color),
    NoBoard,
    OneBoard,
    LetterOrGlyph,
    AfterResult,
    UnclosedComment,
    RunawayComment,
    UnclosedVariation,
    NothingToClose,
    TooDeep,
    NothingToReplace,
    TooManyNodes,
    MalformedTag,
    RepeatedTag,
    TooManyTags,
    TooLarge,
    TooLong(TooLong),
    Variant,
    Rules,
    Fen(FenError),
    NoFen,
    Result,
    TwoResults,
    Time,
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
