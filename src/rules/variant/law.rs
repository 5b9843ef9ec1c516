//! The questions that a variant may answer in its own way, and what several answers share.

use shakmaty::{
    Bitboard, Board, CastlingMode, Chess, Color, EnPassantMode, FromSetup, Move, Position,
    PositionError, Square, attacks,
};

use crate::rules::{
    outcome::{GameResult, Outcome, Termination},
    rejection::Rejection,
};

/// A variant's board. shakmaty knows its legal moves; this adds the verdicts and the reasons.
pub trait Law: Position {
    /// The variant's own way to end, which comes after mate and before stalemate.
    fn ending(&self) -> Option<Outcome> {
        None
    }

    fn is_mate(&self) -> bool {
        self.is_checkmate()
    }

    /// Whether a side with no legal move waits for one, rather than being stalemated.
    fn waits_for_a_move(&self) -> bool {
        false
    }

    /// The squares that `color` sees.
    fn sight(&self, _color: Color) -> Bitboard {
        Bitboard::FULL
    }

    /// Whether the material draws the game at once.
    fn is_drawn(&self) -> bool {
        false
    }

    /// Whether `color` gets only a draw when the opponent forfeits.
    fn cannot_win(&self, _color: Color) -> bool {
        false
    }

    /// Why a man that has a free way may still not take it.
    fn check_step(&self, step: Step) -> Result<(), Rejection> {
        check_king(self, &step.played_on(self.board()))
    }

    /// The squares that a legal move empties by an explosion.
    fn exploded(&self, _m: Move) -> Bitboard {
        Bitboard::EMPTY
    }

    /// Whether no position from before `m` can come back.
    fn restarts_repetition(&self, m: Move) -> bool {
        m.is_zeroing()
    }

    /// Whether there may be more legal moves than shakmaty's `MoveList` holds.
    fn is_crowded(&self) -> bool {
        false
    }

    /// Plays a legal move.
    fn make(&mut self, m: Move) {
        self.play_unchecked(m);
    }
}

/// Its material tests differ from one ruleset to the next, so `material` has them.
impl Law for Chess {}

/// A man's way from one square to another, legal or not.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub from: Square,
    pub to: Square,
    /// Where the man that it takes stands.
    pub captured: Option<Square>,
}

impl Step {
    pub fn played_on(self, board: &Board) -> Board {
        let mut board = board.clone();
        board.discard_piece_at(self.captured.unwrap_or(self.to));
        if let Some(piece) = board.remove_piece_at(self.from) {
            board.set_piece_at(self.to, piece);
        }
        board
    }
}

/// The men that attack the king of `color`, if it has one.
pub fn checkers(board: &Board, color: Color) -> Bitboard {
    let attackers = |king| board.attacks_to(king, !color, board.occupied());
    board.king_of(color).map_or(Bitboard::EMPTY, attackers)
}

/// Refuses a move that leads from `before` to a board on which the mover is in check.
pub fn check_king(before: &(impl Position + ?Sized), after: &Board) -> Result<(), Rejection> {
    let attackers = checkers(after, before.turn());
    if attackers.any() {
        return Err(Rejection::KingInCheck { attackers, already_in_check: before.is_check() });
    }
    Ok(())
}

/// A board that its variant has ended has no moves, so shakmaty takes any check on it for mate.
pub fn is_mate_as_chess(position: &impl Position) -> bool {
    if !position.is_variant_end() {
        return position.is_checkmate();
    }
    Chess::from_setup(position.to_setup(EnPassantMode::PseudoLegal), CastlingMode::Standard)
        .or_else(PositionError::ignore_too_much_material)
        .is_ok_and(|chess| chess.is_checkmate())
}

/// The win that shakmaty finds by the variant's own rule.
pub fn won_by(position: &impl Position, termination: Termination) -> Option<Outcome> {
    let winner = position.variant_outcome().winner()?;
    Some(Outcome::new(GameResult::Win(winner), termination))
}

pub fn has_bare_king(board: &Board, color: Color) -> bool {
    board.by_color(color).is_subset(board.kings())
}

/// Whether every pawn has a pawn in front of it, and nothing to take.
pub fn pawns_are_locked(position: &impl Position) -> bool {
    let board = position.board();
    let is_locked = |color: Color| {
        let (pawns, prey) = (board.by_piece(color.pawn()), board.by_color(!color) & !board.kings());
        pawns.shift(color.fold_wb(8, -8)).is_subset(board.pawns())
            && pawns.into_iter().all(|pawn| attacks::pawn_attacks(color, pawn).is_disjoint(prey))
    };
    Color::ALL.into_iter().all(is_locked) && position.pseudo_legal_ep_square().is_none()
}

/// Whether the bishops of `color`, if any, keep to squares of a colour that no enemy stands on but
/// the king.
pub fn bishops_have_no_prey(board: &Board, color: Color) -> bool {
    let (bishops, prey) = (board.by_piece(color.bishop()), board.by_color(!color) & !board.kings());
    let keep_to = |shade: Bitboard| bishops.is_subset(shade) && prey.is_disjoint(shade);
    bishops.is_empty() || keep_to(Bitboard::LIGHT_SQUARES) || keep_to(Bitboard::DARK_SQUARES)
}
