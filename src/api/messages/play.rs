//! The messages of a game: whose turn it is, how it ended, and why a request is refused.

use shakmaty::{CastlingSide, Color};

use super::message::{Message, Value, any_of, say};
use crate::rules::{
    outcome::{GameResult, Outcome, Termination},
    rejection::Rejection,
};

pub fn turn(player: Color, in_check: bool) -> Message {
    if in_check { say("turn-in-check") } else { say("turn-to-move") }.with("side", player)
}

pub fn verdict(outcome: &Outcome, winner: Option<Color>) -> Message {
    match winner.filter(|_| outcome.result == GameResult::Draw) {
        Some(side) => say("ending-tie-break").with("ending", ending(outcome)).with("side", side),
        None => ending(outcome),
    }
}

pub fn ending(outcome: &Outcome) -> Message {
    use Termination::*;
    let message = match outcome.termination {
        NoShow => say("ending-no-show")
            .with("side", outcome.player.map_or(Value::Key("unknown"), Value::from)),
        Declared => say("ending-declared"),
        Aborted | Recorded => say("ending-without-cause"),
        _ if outcome.result == GameResult::Aborted => say("ending-without-cause"),
        Checkmate => say("ending-checkmate"),
        Resignation => say("ending-resignation"),
        Timeout => say("ending-timeout"),
        Abandonment => say("ending-abandonment"),
        Stalemate => say("ending-stalemate"),
        Agreement => say("ending-agreement"),
        InsufficientMaterial => say("ending-insufficient-material"),
        DeadPosition => say("ending-dead-position"),
        FiftyMoves => say("ending-fifty-moves"),
        SeventyFiveMoves => say("ending-seventy-five-moves"),
        ThreefoldRepetition => say("ending-threefold-repetition"),
        FivefoldRepetition => say("ending-fivefold-repetition"),
        TimeoutVsInsufficientMaterial => say("ending-timeout-vs-insufficient-material"),
        ResignationVsInsufficientMaterial => say("ending-resignation-vs-insufficient-material"),
        AbandonmentVsInsufficientMaterial => say("ending-abandonment-vs-insufficient-material"),
        KingExploded => say("ending-king-exploded"),
        KingOnHill => say("ending-king-on-hill"),
        ThirdCheck => say("ending-third-check"),
        RaceFinished => say("ending-race-finished"),
        NoPiecesLeft => say("ending-no-pieces-left"),
        KingCaptured => say("ending-king-captured"),
        PartnerBoard => say("ending-partner-board"),
    };
    let result = match outcome.result {
        GameResult::Win(winner) => winner.into(),
        GameResult::Draw => Value::Key("draw"),
        GameResult::Aborted => Value::Key("aborted"),
    };
    message.with("result", result)
}

pub fn rejection(rejection: &Rejection) -> Message {
    use Rejection::*;
    match *rejection {
        GameOver => say("rejection-game-over"),
        Duplicate => say("rejection-duplicate"),
        Stale => say("rejection-stale"),
        TimeExpired => say("rejection-time-expired"),
        NotYourTurn => say("rejection-not-your-turn"),
        YourTurn => say("rejection-nothing-to-premove"),
        MoveIsHidden => say("rejection-move-is-hidden"),
        UnreadableMove => say("rejection-unreadable-move"),
        AmbiguousMove { ref readings, .. } => {
            say("rejection-ambiguous-move").with("moves", any_of(readings))
        }
        NoPiece { role: None, square: Some(square) } => {
            say("rejection-empty-square").with("square", square)
        }
        NoPiece { role: Some(role), square: Some(square) } => {
            say("rejection-no-piece-on-square").with("piece", role).with("square", square)
        }
        NoPiece { role, square: None } => {
            say("rejection-no-piece").with("piece", role.map_or(Value::Key("any"), Value::from))
        }
        OpponentPiece { role, square } => {
            say("rejection-opponent-piece").with("piece", role).with("square", square)
        }
        OwnPieceOnTarget { role, square } => {
            say("rejection-own-piece-on-target").with("piece", role).with("square", square)
        }
        UnreachableSquare { role, to } => {
            say("rejection-unreachable-square").with("piece", role).with("square", to)
        }
        PathBlocked { role, blocker } => {
            say("rejection-path-blocked").with("piece", role).with("square", blocker)
        }
        KingInCheck { already_in_check: true, .. } => say("rejection-king-still-in-check"),
        KingInCheck { .. } => say("rejection-king-in-check"),
        CastlingRightLost { side } => {
            let wing = if side == CastlingSide::KingSide { "king" } else { "queen" };
            say("rejection-castling-right-lost").with("wing", Value::Key(wing))
        }
        CastlingBlocked { .. } => say("rejection-castling-blocked"),
        CastlingThroughCheck { .. } => say("rejection-castling-through-check"),
        NoCastling => say("rejection-no-castling"),
        EnPassantUnavailable { pawn } => {
            say("rejection-en-passant-unavailable").with("square", pawn)
        }
        PromotionRequired { square, may_be_king } => say("rejection-promotion-required")
            .with("square", square)
            .with("may-be-king", may_be_king),
        PromotionInvalid { may_be_king, .. } => {
            say("rejection-promotion-invalid").with("may-be-king", may_be_king)
        }
        CaptureRequired { .. } => say("rejection-capture-required"),
        NotInPocket { role } => say("rejection-not-in-pocket").with("piece", role),
        DropOnPiece { square } => say("rejection-drop-on-piece").with("square", square),
        PawnDropOnEndRank { .. } => say("rejection-pawn-drop-on-end-rank"),
        OwnKingExplodes { .. } => say("rejection-own-king-explodes"),
        CheckForbidden { .. } => say("rejection-check-forbidden"),
        DrawAlreadyOffered => say("rejection-draw-already-offered"),
        DrawOfferLimit { limit } => say("rejection-draw-offer-limit").with("limit", limit),
        DrawOfferTooSoon { plies_to_wait } => {
            say("rejection-draw-offer-too-soon").with("plies", plies_to_wait)
        }
        NoDrawOffer => say("rejection-no-draw-offer"),
        NoClaim => say("rejection-no-claim"),
        TakeBackNotAllowed => say("rejection-take-back-not-allowed"),
        NothingToTakeBack => say("rejection-nothing-to-take-back"),
        NoTakeBackOffer => say("rejection-no-take-back-offer"),
        TakeBackOfferStands => say("rejection-take-back-offer-stands"),
        Paused => say("rejection-paused"),
        NotPaused => say("rejection-not-paused"),
        AbortTooLate => say("rejection-abort-too-late"),
        BerserkUnavailable => say("rejection-berserk-unavailable"),
    }
}
