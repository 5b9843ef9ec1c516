//! The position of a game, or the two of a match.

use shakmaty::{Move, Position as _};

use crate::rules::{position::Position, referee::BoardName, variant::Bughouse};

#[derive(Clone, Debug)]
pub struct Boards {
    pub first: Position,
    pub second: Option<Box<Position>>,
}

impl Boards {
    pub fn get(&self, name: BoardName) -> &Position {
        self.second.as_deref().filter(|_| name == BoardName::B).unwrap_or(&self.first)
    }

    pub fn get_mut(&mut self, name: BoardName) -> &mut Position {
        self.second.as_deref_mut().filter(|_| name == BoardName::B).unwrap_or(&mut self.first)
    }

    /// The move has to be legal.
    pub fn play(&mut self, name: BoardName, m: Move) {
        if self.second.is_some()
            && let Some(piece) = Bughouse::booty(self.get(name), m)
        {
            self.get_mut(name.other()).receive(piece);
        }
        self.get_mut(name).play_unchecked(m);
    }
}
