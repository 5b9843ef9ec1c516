//! Why a player's move or action is refused.

use shakmaty::{Bitboard, CastlingSide, Role, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rejection {
    Duplicate,
    GameOver,
    Stale,
    TimeExpired,
    Paused,
    NotYourTurn,
    YourTurn,
    MoveIsHidden,
    UnreadableMove,
    AmbiguousMove { origins: Bitboard, readings: Vec<String> },
    NoPiece { role: Option<Role>, square: Option<Square> },
    OpponentPiece { role: Role, square: Square },
    OwnPieceOnTarget { role: Role, square: Square },
    UnreachableSquare { role: Role, to: Square },
    PathBlocked { role: Role, blocker: Square },
    KingInCheck { attackers: Bitboard, already_in_check: bool },
    CastlingRightLost { side: CastlingSide },
    CastlingBlocked { blockers: Bitboard },
    CastlingThroughCheck { attackers: Bitboard },
    EnPassantUnavailable { pawn: Square },
    PromotionRequired { square: Square, may_be_king: bool },
    PromotionInvalid { square: Square, may_be_king: bool },
    NoCastling,
    CaptureRequired { capturers: Bitboard },
    NotInPocket { role: Role },
    DropOnPiece { square: Square },
    PawnDropOnEndRank { square: Square },
    OwnKingExplodes { king: Bitboard },
    CheckForbidden { king: Bitboard },
    DrawAlreadyOffered,
    DrawOfferLimit { limit: u32 },
    DrawOfferTooSoon { plies_to_wait: u32 },
    NoDrawOffer,
    NoClaim,
    TakeBackNotAllowed,
    NothingToTakeBack,
    NoTakeBackOffer,
    TakeBackOfferStands,
    NotPaused,
    AbortTooLate,
    BerserkUnavailable,
}

impl Rejection {
    /// The squares that show the player what is wrong.
    pub fn squares(&self) -> Bitboard {
        match *self {
            Self::AmbiguousMove { origins: squares, .. }
            | Self::KingInCheck { attackers: squares, .. }
            | Self::CastlingBlocked { blockers: squares }
            | Self::CaptureRequired { capturers: squares }
            | Self::OwnKingExplodes { king: squares }
            | Self::CheckForbidden { king: squares }
            | Self::CastlingThroughCheck { attackers: squares } => squares,
            Self::NoPiece { square: Some(square), .. }
            | Self::OpponentPiece { square, .. }
            | Self::OwnPieceOnTarget { square, .. }
            | Self::UnreachableSquare { to: square, .. }
            | Self::PathBlocked { blocker: square, .. }
            | Self::EnPassantUnavailable { pawn: square }
            | Self::DropOnPiece { square }
            | Self::PawnDropOnEndRank { square }
            | Self::PromotionRequired { square, .. }
            | Self::PromotionInvalid { square, .. } => square.into(),
            _ => Bitboard::EMPTY,
        }
    }
}
