//! Atomic: a capture blows up the capturer, the captured and all around them but pawns.

use shakmaty::{Bitboard, Board, Color, Move, Position, Square, attacks, variant::Atomic};

use super::{CHESS, Law, Profile, Step, law};
use crate::rules::{
    fen::men,
    outcome::{Outcome, Termination},
    rejection::Rejection,
};

pub const PROFILE: Profile = Profile {
    name: "Atomic",
    check_men: men::armies_until_a_king_is_taken,
    has_openings: false,
    ..CHESS
};

fn blast(board: &Board, target: Square) -> Bitboard {
    (attacks::king_attacks(target) & board.occupied() & !board.pawns()).with(target)
}

impl Law for Atomic {
    fn ending(&self) -> Option<Outcome> {
        law::won_by(self, Termination::KingExploded)
    }

    fn is_drawn(&self) -> bool {
        let board = self.board();
        let (men, bishops) = (board.occupied() & !board.kings(), board.bishops());
        let is_one_sided =
            |men: Bitboard| men.is_subset(board.white()) || men.is_subset(board.black());
        let is_closed = men == bishops | board.pawns()
            && (is_one_sided(bishops) || men.count() == 2)
            && Color::ALL.into_iter().all(|color| law::bishops_have_no_prey(board, color))
            && law::pawns_are_locked(self);
        let is_too_weak = match men.count() {
            1 => men == board.knights() | board.rooks(),
            2 => men == board.knights() && is_one_sided(men),
            _ => false,
        };
        is_closed || is_too_weak
    }

    fn cannot_win(&self, color: Color) -> bool {
        law::has_bare_king(self.board(), color)
    }

    fn check_step(&self, step: Step) -> Result<(), Rejection> {
        let mut after = step.played_on(self.board());
        if step.captured.is_some() {
            blast(&after, step.to).for_each(|square| after.discard_piece_at(square));
        }
        match (after.king_of(self.turn()), after.king_of(!self.turn())) {
            (None, _) => Err(Rejection::OwnKingExplodes { king: self.us() & self.board().kings() }),
            // Who takes a king that touches their own loses both.
            (Some(ours), Some(theirs)) if ours.distance(theirs) > 1 => {
                law::check_king(self, &after)
            }
            _ => Ok(()),
        }
    }

    fn exploded(&self, m: Move) -> Bitboard {
        let origin = m.from().filter(|_| m.is_capture());
        origin.map_or(Bitboard::EMPTY, |from| blast(self.board(), m.to()).without(from))
    }
}
