//! What a side may have on the board. Each variant picks from these.

use shakmaty::{Bitboard, Board, Color, Setup};

use super::FenError;

/// A side as it is in chess.
pub fn army(board: &Board, color: Color) -> Result<(), FenError> {
    one_king(board, color)?;
    army_without_king(board, color)
}

pub fn army_without_king(board: &Board, color: Color) -> Result<(), FenError> {
    at_most(board, color, 16)?;
    pawns_in_play(board, color)
}

/// Both sides, where the last move may have taken a king.
pub fn armies_until_a_king_is_taken(Setup { board, turn, .. }: &Setup) -> Result<(), FenError> {
    army(board, !*turn)?;
    if board.by_piece(turn.king()).is_empty() {
        return army_without_king(board, *turn);
    }
    army(board, *turn)
}

pub fn one_king(board: &Board, color: Color) -> Result<(), FenError> {
    match board.by_piece(color.king()).count() {
        1 => Ok(()),
        count => Err(FenError::Kings { color, count }),
    }
}

pub fn at_most(board: &Board, color: Color, limit: usize) -> Result<(), FenError> {
    match board.by_color(color).count() {
        count if count > limit => Err(FenError::TooManyMen { color, count, limit }),
        _ => Ok(()),
    }
}

pub fn pawns_in_play(board: &Board, color: Color) -> Result<(), FenError> {
    if board.by_piece(color.pawn()).intersects(Bitboard::BACKRANKS) {
        return Err(FenError::PawnOnEndRank);
    }
    Ok(())
}

pub fn last_mover_remains(setup: &Setup) -> Result<(), FenError> {
    if setup.board.by_color(!setup.turn).is_empty() {
        return Err(FenError::LastMoverGone);
    }
    Ok(())
}
