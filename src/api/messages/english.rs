//! The sentences in English.

use shakmaty::{CastlingSide, Color, Role};

use crate::{
    pgn::Disagreement,
    rules::{
        outcome::{GameResult, Outcome, Termination},
        rejection::Rejection,
    },
};

pub fn turn(player: Color, in_check: bool) -> &'static str {
    match (player, in_check) {
        (Color::White, false) => "White to move.",
        (Color::Black, false) => "Black to move.",
        (Color::White, true) => "White is in check.",
        (Color::Black, true) => "Black is in check.",
    }
}

pub fn outcome(outcome: &Outcome) -> String {
    let result = match outcome.result {
        GameResult::Win(Color::White) => "White wins",
        GameResult::Win(Color::Black) => "Black wins",
        GameResult::Draw => "Draw",
        GameResult::Aborted => "The game was aborted",
    };
    let cause = match outcome.termination {
        Termination::NoShow => match outcome.player {
            Some(Color::White) => ": White made no first move in time",
            Some(Color::Black) => ": Black made no first move in time",
            None => ": a first move was not made in time",
        },
        Termination::Declared => " by the arbiter's decision",
        _ if outcome.result == GameResult::Aborted => "",
        Termination::Checkmate => " by checkmate",
        Termination::Resignation => " by resignation",
        Termination::Timeout => " on time",
        Termination::Abandonment => ": the opponent left the game",
        Termination::Stalemate => " by stalemate",
        Termination::Agreement => " by agreement",
        Termination::InsufficientMaterial => " by insufficient material",
        Termination::DeadPosition => ": neither side can ever give checkmate",
        Termination::FiftyMoves => " by the fifty-move rule",
        Termination::SeventyFiveMoves => " by the seventy-five-move rule",
        Termination::ThreefoldRepetition => " by threefold repetition",
        Termination::FivefoldRepetition => " by fivefold repetition",
        Termination::TimeoutVsInsufficientMaterial => {
            ": time ran out, but the opponent has no way to win"
        }
        Termination::ResignationVsInsufficientMaterial => {
            ": a player resigned, but the opponent has no way to win"
        }
        Termination::AbandonmentVsInsufficientMaterial => {
            ": a player left, but the opponent has no way to win"
        }
        Termination::KingExploded => ": the opponent's king has exploded",
        Termination::KingOnHill => ": the king has reached the hill",
        Termination::ThirdCheck => " by the third check",
        Termination::RaceFinished if outcome.result == GameResult::Draw => {
            ": both kings have reached the eighth rank"
        }
        Termination::RaceFinished => " the race to the eighth rank",
        Termination::NoPiecesLeft => ": one side has no pieces left",
        Termination::Aborted | Termination::Recorded => "",
    };
    format!("{result}{cause}.")
}

pub fn tie_break(winner: Color) -> &'static str {
    winner.fold_wb("A draw counts as a win for White.", "A draw counts as a win for Black.")
}

/// The outcome that the rules give follows it.
pub fn disagreement(kind: Disagreement) -> &'static str {
    match kind {
        Disagreement::PlayedAfterEnd => "Play went on after the rules had ended the game.",
        Disagreement::WrongResult => "The rules give another result than the recorded one.",
        Disagreement::TimeoutWasDraw => "The win on time should have been a draw.",
    }
}

pub fn rejection(rejection: &Rejection) -> String {
    use Rejection::*;
    match *rejection {
        GameOver => "The game is over.".into(),
        Duplicate => "That has been done already.".into(),
        TakeBackNotAllowed => "This game has no take-backs.".into(),
        Stale => "The position has changed since this was sent.".into(),
        TimeExpired => "Time had already run out.".into(),
        NotYourTurn => "It is not your turn.".into(),
        UnreadableMove => "That is not a move. Write one like e4, Nf3 or e2e4.".into(),
        AmbiguousMove { ref readings, .. } => {
            format!("That could mean {}. Say which.", readings.join(" or "))
        }
        NoPiece { role: None, square: Some(square) } => format!("There is no piece on {square}."),
        NoPiece { role, square: Some(square) } => {
            format!("You have no {} on {square}.", role.map_or("piece", piece))
        }
        NoPiece { role, square: None } => {
            format!("You have no {} that could make that move.", role.map_or("piece", piece))
        }
        OpponentPiece { role, square } => {
            format!("The {} on {square} is your opponent's.", piece(role))
        }
        OwnPieceOnTarget { role, square } => format!("Your own {} is on {square}.", piece(role)),
        UnreachableSquare { role, to } => format!("The {} cannot move to {to}.", piece(role)),
        PathBlocked { role, blocker } => {
            format!("The {}'s way is blocked on {blocker}.", piece(role))
        }
        KingInCheck { already_in_check: true, .. } => "Your king would still be in check.".into(),
        KingInCheck { .. } => "That would put your king in check.".into(),
        CastlingRightLost { side } => {
            let wing = if side == CastlingSide::KingSide { "kingside" } else { "queenside" };
            format!("You can no longer castle {wing}: the king or the rook has left its square.")
        }
        CastlingBlocked { .. } => "You cannot castle while a piece is in the way.".into(),
        CastlingThroughCheck { .. } => "You cannot castle out of, through or into check.".into(),
        EnPassantUnavailable { pawn } => {
            format!("The pawn on {pawn} can be taken en passant only right after a double step.")
        }
        PromotionRequired { square, may_be_king } => {
            format!("Choose a {} for the pawn on {square}.", promotions(may_be_king))
        }
        PromotionInvalid { may_be_king, .. } => format!(
            "Only a pawn that reaches the last rank promotes, to a {}.",
            promotions(may_be_king)
        ),
        NoCastling => "You have no castling in this variant.".into(),
        CaptureRequired { .. } => "You can capture, so you must.".into(),
        NotInPocket { role } => format!("You have no {} in your pocket.", piece(role)),
        DropOnPiece { square } => {
            format!("You can drop only on an empty square, and {square} is taken.")
        }
        PawnDropOnEndRank { .. } => "A pawn cannot be dropped on the first or last rank.".into(),
        OwnKingExplodes { .. } => "That capture would blow up your own king.".into(),
        CheckForbidden { .. } => "No move may give check in this variant.".into(),
        DrawAlreadyOffered => "Your draw offer still stands.".into(),
        DrawOfferLimit { limit: 0 } => "Draw offers are not allowed in this game.".into(),
        DrawOfferLimit { limit: 1 } => "You may offer a draw only once in a game.".into(),
        DrawOfferLimit { limit } => format!("You may offer a draw only {limit} times in a game."),
        DrawOfferTooSoon { plies_to_wait: 1 } => "You can offer a draw after the next move.".into(),
        DrawOfferTooSoon { plies_to_wait } => {
            format!("You can offer a draw after {plies_to_wait} more moves, counting both sides.")
        }
        NoDrawOffer => "Your opponent has not offered a draw.".into(),
        NoClaim => "There is no draw to claim, by repetition or by the fifty-move rule.".into(),
        NothingToTakeBack => "You have no move to take back.".into(),
        NoTakeBackOffer => "Your opponent has not asked to take a move back.".into(),
        TakeBackOfferStands => "Answer your opponent's request for a take-back first.".into(),
        Paused => "The game is paused.".into(),
        NotPaused => "The game is not paused.".into(),
        AbortTooLate => "It is too late to abort the game.".into(),
        BerserkUnavailable => "You cannot go berserk in this game now.".into(),
    }
}

fn promotions(may_be_king: bool) -> &'static str {
    if may_be_king {
        "king, queen, rook, bishop or knight"
    } else {
        "queen, rook, bishop or knight"
    }
}

fn piece(role: Role) -> &'static str {
    match role {
        Role::Pawn => "pawn",
        Role::Knight => "knight",
        Role::Bishop => "bishop",
        Role::Rook => "rook",
        Role::Queen => "queen",
        Role::King => "king",
    }
}
