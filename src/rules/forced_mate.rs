//! The US Chess test for a forced mate.

use shakmaty::{Chess, Color, Position};

pub fn forces_mate(position: &Chess, winner: Color) -> bool {
    position.turn() != winner && position.is_checkmate()
}
