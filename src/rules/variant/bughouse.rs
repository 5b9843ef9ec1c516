//! One board of bughouse: crazyhouse, but a capture leaves the board, and men arrive from the other.
//! `referee::table` joins the two.

use std::num::NonZeroU32;

use shakmaty::{
    Bitboard, Board, ByColor, ByRole, Castles, CastlingSide, Color, EnPassantMode, FromSetup, Move,
    MoveList, Piece, Position, PositionError, RemainingChecks, Role, Setup, Square, attacks,
    variant::Crazyhouse,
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

#[derive(Clone, Debug)]
pub struct Bughouse(pub Crazyhouse);

impl Bughouse {
    /// What a legal move hands to the capturer's partner, who plays the captured man's colour.
    pub fn booty(position: &impl Position, m: Move) -> Option<Piece> {
        let captured = m.capture()?;
        let role = if position.promoted().contains(m.to()) { Role::Pawn } else { captured };
        Some(role.of(!position.turn()))
    }

    pub fn receive(&mut self, Piece { color, role }: Piece) {
        let mut pockets = self.pockets().copied().unwrap_or_default();
        pockets[color][role] = pockets[color][role].saturating_add(1);
        self.set_pockets(Some(pockets));
    }

    fn set_pockets(&mut self, pockets: Option<ByColor<ByRole<u8>>>) {
        let setup = Setup { pockets, ..self.to_setup(EnPassantMode::Always) };
        if let Ok(board) = Crazyhouse::from_setup(setup, self.castles().mode())
            .or_else(PositionError::ignore_too_much_material)
            .or_else(PositionError::ignore_impossible_check)
        {
            self.0 = board;
        }
    }
}

impl Law for Bughouse {
    /// A man may yet arrive that can be dropped in the way.
    fn is_mate(&self) -> bool {
        let line = self.checkers().single_square().zip(self.board().king_of(self.turn()));
        line.is_none_or(|(checker, king)| attacks::between(checker, king).is_empty())
            && self.is_checkmate()
    }

    fn waits_for_a_move(&self) -> bool {
        true
    }

    fn restarts_repetition(&self, m: Move) -> bool {
        self.0.restarts_repetition(m)
    }

    fn is_crowded(&self) -> bool {
        self.0.is_crowded()
    }
}

impl Position for Bughouse {
    delegate!(self => self.0);

    fn play_unchecked(&mut self, m: Move) {
        let pockets = self.pockets().copied();
        self.0.make(m);
        if m.is_capture() {
            self.set_pockets(pockets);
        }
    }
}
