//! All that there is to know about a game.

use shakmaty::Color;

use super::{
    clock::{Clock, Turn},
    history::History,
    offers::DrawOffers,
    outcome::{GameResult, Outcome},
    requests::AppliedRequests,
    ruleset::{ClockStart, Rules},
};

#[derive(Clone, Debug)]
pub struct Game {
    pub history: History,
    pub rules: Rules,
    /// `None` in an untimed game.
    pub clock: Option<Clock>,
    pub offers: DrawOffers,
    pub take_back_offer: Option<Color>,
    pub paused: bool,
    /// The plies played before `history`. `None` in a game that is not trimmed.
    pub dropped_plies: Option<u32>,
    pub outcome: Option<Outcome>,
    pub applied: AppliedRequests,
}

impl Game {
    pub fn new(history: History, rules: Rules) -> Self {
        Self {
            history,
            rules,
            clock: None,
            offers: DrawOffers::default(),
            take_back_offer: None,
            paused: false,
            dropped_plies: None,
            outcome: None,
            applied: AppliedRequests::default(),
        }
    }

    /// Takes away what belongs to a game's first moves, which were made before its history begins.
    pub fn set_under_way(&mut self) {
        self.rules.abort_limit_plies = self.rules.abort_limit_plies.and(Some(0));
        let Some(clock) = &mut self.clock else { return };
        if self.rules.clock_start == ClockStart::AfterBothHaveMoved {
            self.rules.clock_start = ClockStart::AtOnce;
        }
        for player in clock.players.iter_mut() {
            player.control.first_move_limit = None;
            self.rules.berserk_allowed &= player.control.berserk_price().is_none();
        }
    }

    /// Since the game's own start, whatever that position's move number.
    pub fn plies_played(&self) -> u32 {
        self.dropped_plies.unwrap_or(0) + self.history.moves().len() as u32
    }

    pub fn turn(&self) -> Turn {
        Turn::new(self.history.ply(), self.plies_played(), self.rules.clock_start)
    }

    /// The clock, unless the game is untimed, paused or over.
    pub fn live_clock(&self) -> Option<&Clock> {
        self.clock.as_ref().filter(|_| !self.paused && self.outcome.is_none())
    }

    pub fn winner(&self) -> Option<Color> {
        match self.outcome.as_ref()?.result {
            GameResult::Win(winner) => Some(winner),
            GameResult::Draw => self.rules.draw_winner,
            GameResult::Aborted => None,
        }
    }

    /// In a trimmed game, drops the moves that no verdict can depend on.
    pub fn trim(&mut self) {
        if let Some(dropped) = &mut self.dropped_plies {
            *dropped += self.history.trim(self.rules.pawn_move_resets_count);
        }
    }

    /// Drops all that need not be stored.
    pub fn tidy(&mut self) {
        self.trim();
        if let Some(clock) = &mut self.clock {
            clock.tidy_record(self.history.first_ply(), self.history.ply());
        }
    }
}
