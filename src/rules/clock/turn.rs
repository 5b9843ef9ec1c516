//! The turn that a clock is measuring, and how much of it has passed.

use shakmaty::Color;

use crate::rules::{ruleset::ClockStart, time::Span};

#[derive(Clone, Copy, Debug)]
pub struct Turn {
    /// 0 at the standard start.
    pub ply: u32,
    /// Its player has yet to move in this game.
    pub is_first: bool,
    /// It costs nothing and earns no increment.
    pub is_free: bool,
}

impl Turn {
    /// `plies_played` counts from the game's own start, whatever that position's ply.
    pub fn new(ply: u32, plies_played: u32, start: ClockStart) -> Self {
        let is_first = plies_played < 2;
        Self { ply, is_first, is_free: is_first && start == ClockStart::AfterBothHaveMoved }
    }

    pub fn player(self) -> Color {
        player_at(self.ply)
    }

    pub fn move_number(self) -> u32 {
        self.ply / 2 + 1
    }
}

pub fn player_at(ply: u32) -> Color {
    Color::from_white(ply.is_multiple_of(2))
}

/// A turn as one request finds it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spent {
    /// Since the turn began, less any pauses.
    pub elapsed: Span,
    /// The lag for which the player is not charged.
    pub credit: Span,
    /// The request is the player's own move, so no other move can be on its way.
    pub is_own_move: bool,
}

impl Spent {
    pub fn charged(self) -> Span {
        self.elapsed - self.credit
    }
}
