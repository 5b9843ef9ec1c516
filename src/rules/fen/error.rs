//! Why a FEN is not a position.

use shakmaty::{Color, Rank};

use super::{MAX_BYTES, MAX_COUNTER, MAX_EPD_BYTES};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FenError {
    #[error("it is longer than the limit of {MAX_BYTES} bytes, or {MAX_EPD_BYTES} as EPD")]
    TooLong,
    #[error("it is blank")]
    Blank,
    #[error("the board has {0} ranks, not 8")]
    RankCount(usize),
    #[error("rank {rank} of the board has {squares} squares, not 8")]
    RankLength { rank: Rank, squares: u32 },
    #[error("{0:?} on the board is neither a piece nor a count of empty squares")]
    BoardCharacter(char),
    #[error("it has another variant's extras (pockets, promotion marks or check counts)")]
    OtherVariant,
    #[error("{0:?} in a pocket is not a piece that can be dropped")]
    PocketCharacter(char),
    #[error(
        "the check counts {0:?} are not like \"2+3\" (still needed) or \"+1+0\" (given), up to 3"
    )]
    Checks(String),
    #[error("it has no side to move; add \"w\" or \"b\" after the board")]
    NoTurn,
    #[error("the side to move is {0:?}, not \"w\" or \"b\"")]
    Turn(String),
    #[error(
        "it has no castling field, and castling might be possible; add one such as \"KQkq\" or \"-\""
    )]
    NoCastling,
    #[error("the castling field {0:?} is neither \"-\" nor letters such as \"KQkq\"")]
    Castling(String),
    #[error("it has Chess960 castling rights, but the variant is not Chess960")]
    Chess960Rights,
    #[error("the en passant field {0:?} is neither \"-\" nor a square on the third or sixth rank")]
    EnPassant(String),
    #[error("the {name} {text:?} is not a whole number from 0 to the limit of {MAX_COUNTER}")]
    Counter { name: Counter, text: String },
    #[error("{0:?} follows its last field")]
    Trailing(String),
    #[error("{color} has {count} kings, not one")]
    Kings { color: Color, count: usize },
    #[error("{color} has {count} men, more than {limit}")]
    TooManyMen { color: Color, count: usize, limit: usize },
    #[error("it has {count} of {letter}, and a set has {limit}; mark a promoted piece with ~")]
    MoreThanASet { letter: char, count: usize, limit: usize },
    #[error("a pawn stands on the first or last rank")]
    PawnOnEndRank,
    #[error("the side that is not to move is in check")]
    WaitingSideInCheck,
    #[error("the check is impossible: no last move could have given it")]
    ImpossibleCheck,
    #[error("the side that moved last has no men")]
    LastMoverGone,
    #[error("both sides have a king, but the horde has none")]
    NoHorde,
    #[error("a pawn of the horde stands on its last rank")]
    UnpromotedPawn,
    #[error("both sides have given three checks")]
    TwoWinners,
    #[error("it has pawns, and Racing Kings has none")]
    PawnInRace,
    #[error("White has moved after Black's king had arrived")]
    RaceWasOver,
    #[error("the side to move has already won: its king is on the hill")]
    HillWasTaken,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Counter {
    #[error("halfmove clock")]
    HalfmoveClock,
    #[error("move number")]
    MoveNumber,
}
