//! Why a FEN is not a position. The words are in `locales/`.

use shakmaty::{Color, Rank};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FenError {
    TooLong,
    Blank,
    RankCount(usize),
    RankLength { rank: Rank, squares: u32 },
    BoardCharacter(char),
    OtherVariant,
    PocketCharacter(char),
    Checks(String),
    NoTurn,
    Turn(String),
    NoCastling,
    Castling(String),
    Chess960Rights,
    EnPassant(String),
    Counter { name: Counter, text: String },
    Trailing(String),
    Kings { color: Color, count: usize },
    TooManyMen { color: Color, count: usize, limit: usize },
    MoreThanASet { letter: char, count: usize, limit: usize },
    PawnOnEndRank,
    WaitingSideInCheck,
    ImpossibleCheck,
    LastMoverGone,
    NoHorde,
    UnpromotedPawn,
    TwoWinners,
    PawnInRace,
    RaceWasOver,
    HillWasTaken,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counter {
    HalfmoveClock,
    MoveNumber,
}
