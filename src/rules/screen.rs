//! Decides when a position is worth a search for being dead.

use shakmaty::{Chess, Position};

pub fn may_be_dead(position: &Chess) -> bool {
    position.board().rooks_and_queens().is_empty()
}
