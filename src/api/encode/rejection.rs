//! A refusal, with its sentence and its squares.

use crate::{
    api::{
        messages::Language,
        proto::{self, RejectionReason as Reason},
    },
    rules::rejection::Rejection,
};

pub fn rejection(rejection: &Rejection, language: Language) -> proto::Rejection {
    let mut squares: Vec<String> =
        rejection.squares().into_iter().map(|at| at.to_string()).collect();
    squares.sort();
    proto::Rejection {
        reason: reason(rejection).into(),
        message: language.rejection(rejection),
        squares,
    }
}

fn reason(rejection: &Rejection) -> Reason {
    macro_rules! namesake {
        ($($name:ident),+) => {
            match rejection {
                $(Rejection::$name { .. } => Reason::$name,)+
                Rejection::NoCastling => Reason::CastlingRightLost,
                Rejection::DropOnPiece { .. } | Rejection::PawnDropOnEndRank { .. } => Reason::DropInvalid,
            }
        };
    }
    namesake! {
        GameOver, Stale, TimeExpired, NotYourTurn, UnreadableMove, AmbiguousMove, NoPiece,
        OpponentPiece, OwnPieceOnTarget, UnreachableSquare, PathBlocked, KingInCheck,
        CastlingRightLost, CastlingBlocked, CastlingThroughCheck, EnPassantUnavailable,
        PromotionRequired, PromotionInvalid, DrawAlreadyOffered, DrawOfferLimit, DrawOfferTooSoon,
        NoDrawOffer, NoClaim, NothingToTakeBack, Paused, NoTakeBackOffer, NotPaused, AbortTooLate,
        BerserkUnavailable, CaptureRequired, NotInPocket, OwnKingExplodes, CheckForbidden,
        TakeBackOfferStands, Duplicate, TakeBackNotAllowed, YourTurn, MoveIsHidden
    }
}
