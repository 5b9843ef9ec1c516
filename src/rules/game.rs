//! All that there is to know about a game.

use super::{
    clock::{Clock, Turn},
    history::History,
    offers::DrawOffers,
    outcome::Outcome,
    ruleset::Rules,
};

#[derive(Clone, Debug)]
pub struct Game {
    pub history: History,
    pub rules: Rules,
    /// `None` in an untimed game.
    pub clock: Option<Clock>,
    pub offers: DrawOffers,
    pub outcome: Option<Outcome>,
}

impl Game {
    pub fn new(history: History, rules: Rules) -> Self {
        Self { history, rules, clock: None, offers: DrawOffers::default(), outcome: None }
    }

    pub fn turn(&self) -> Turn {
        Turn::of(self.history.position(), self.rules.clock_start)
    }
}
