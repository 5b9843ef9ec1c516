//! One board of bughouse: crazyhouse, but a capture leaves the board, and men arrive from the other.
//! `referee::table` joins the two.

use std::num::NonZeroU32;

use shakmaty::{
    Bitboard, Board, ByColor, ByRole, Castles, CastlingSide, Chess, Color, EnPassantMode, Move,
    MoveList, Piece, Position, RemainingChecks, Role, Square, attacks, variant::Crazyhouse,
};

use super::{Law, Profile, crazyhouse};
use crate::rules::{fen::FenError, position::delegate};

pub const PROFILE: Profile = Profile {
    name: "Bughouse",
    check_men: |setup| crazyhouse::check_men(&[setup], 2),
    has_openings: false,
    has_two_boards: true,
    ..crazyhouse::PROFILE
};

/// Two sets may be spread over the boards in any way, but there are no more.
pub fn check_both_boards(boards: [&impl Position; 2]) -> Result<(), FenError> {
    crazyhouse::check_men(&boards.map(|it| it.to_setup(EnPassantMode::Always)).each_ref(), 2)
}

/// shakmaty's `Crazyhouse` pockets its own captures, and has no way to be handed a man.
#[derive(Clone, Debug)]
pub struct Bughouse {
    chess: Chess,
    promoted: Bitboard,
    pockets: ByColor<ByRole<u8>>,
}

impl Bughouse {
    /// From one position, read as both.
    pub fn new(chess: Chess, crazyhouse: &Crazyhouse) -> Self {
        let pockets = crazyhouse.pockets().copied().unwrap_or_default();
        Self { chess, promoted: crazyhouse.promoted(), pockets }
    }

    /// What a legal move hands to the capturer's partner, who plays the captured man's colour.
    pub fn booty(position: &impl Position, m: Move) -> Option<Piece> {
        let captured = m.capture()?;
        let role = if position.promoted().contains(m.to()) { Role::Pawn } else { captured };
        Some(role.of(!position.turn()))
    }

    pub fn receive(&mut self, Piece { color, role }: Piece) {
        self.pockets[color][role] = self.pockets[color][role].saturating_add(1);
    }

    /// Its legal moves are all but the drops.
    pub fn without_pockets(&self) -> &Chess {
        &self.chess
    }

    /// Where a drop would leave the mover out of check.
    fn safe_squares(&self) -> Bitboard {
        let checkers = self.checkers();
        match checkers.single_square().zip(self.board().king_of(self.turn())) {
            Some((checker, king)) => attacks::between(checker, king),
            None if checkers.is_empty() => !self.board().occupied(),
            None => Bitboard::EMPTY,
        }
    }

    pub fn drop_squares(&self, role: Role) -> Bitboard {
        match role {
            _ if self.pockets[self.turn()][role] == 0 => Bitboard::EMPTY,
            Role::Pawn => self.safe_squares() & !Bitboard::BACKRANKS,
            _ => self.safe_squares(),
        }
    }
}

impl Law for Bughouse {
    /// A man may yet arrive that can be dropped in the way.
    fn is_mate(&self) -> bool {
        self.safe_squares().is_empty() && self.chess.is_checkmate()
    }

    fn waits_for_a_move(&self) -> bool {
        true
    }

    fn restarts_repetition(&self, m: Move) -> bool {
        crazyhouse::ends_a_right_to_castle(self, m)
    }

    fn is_crowded(&self) -> bool {
        crazyhouse::is_crowded(self)
    }
}

impl Position for Bughouse {
    delegate!(board: self => self.chess);

    fn promoted(&self) -> Bitboard {
        self.promoted
    }

    fn pockets(&self) -> Option<&ByColor<ByRole<u8>>> {
        Some(&self.pockets)
    }

    fn legal_moves(&self) -> MoveList {
        let mut moves = self.chess.legal_moves();
        for role in Role::ALL {
            self.drop_squares(role).for_each(|to| moves.push(Move::Put { role, to }));
        }
        moves
    }

    fn san_candidates(&self, role: Role, to: Square) -> MoveList {
        let mut moves = self.chess.san_candidates(role, to);
        moves.extend(Some(Move::Put { role, to }).filter(|&drop| self.is_legal(drop)));
        moves
    }

    fn is_legal(&self, m: Move) -> bool {
        match m {
            Move::Put { role, to } => self.drop_squares(role).contains(to),
            _ => self.chess.is_legal(m),
        }
    }

    fn has_insufficient_material(&self, _: Color) -> bool {
        false
    }

    fn play_unchecked(&mut self, m: Move) {
        match m {
            Move::Normal { from, to, promotion, .. } => {
                let is_promoted = self.promoted.remove(from) || promotion.is_some();
                self.promoted.set(to, is_promoted);
            }
            Move::Put { role, .. } => {
                let held = &mut self.pockets[self.chess.turn()][role];
                *held = held.saturating_sub(1);
            }
            Move::Castle { .. } | Move::EnPassant { .. } => {}
        }
        crazyhouse::make(&mut self.chess, m);
    }
}
