//! All that there is to know about a game.

use shakmaty::{ByColor, Color};

use super::{
    clock::{Clock, Turn},
    history::History,
    offers::DrawOffers,
    opening::{self, Opening},
    outcome::{GameResult, Outcome},
    premoves::Lines,
    requests::AppliedRequests,
    ruleset::{ClockStart, Rules},
    time::Span,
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
    pub premoves: ByColor<Lines>,
    /// The last named position among the dropped plies.
    pub dropped_opening: Option<Opening>,
    /// Whether trimming fills that in.
    pub keeps_opening: bool,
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
            premoves: ByColor::default(),
            dropped_opening: None,
            keeps_opening: true,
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
        }
        self.rules.berserk_allowed = false;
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

    /// What the move that led to `ply` cost its clock before any increment, if that is known.
    pub fn time_spent(&self, ply: u32) -> Option<Span> {
        let (now, earlier) = (self.history.ply(), ply.checked_sub(1)?);
        let played = self.plies_played().checked_sub(now.checked_sub(earlier)?)?;
        let ended_it = ply == now && self.outcome.as_ref().is_some_and(Outcome::is_on_the_board);
        let earned_increment = !ended_it || self.rules.increment_on_last_move;
        let turn = Turn::new(earlier, played, self.rules.clock_start);
        self.clock.as_ref()?.time_spent(turn, now, earned_increment)
    }

    /// How far a trimmed game can go back depends on its last capture or pawn move, which fog hides.
    pub fn allows_take_backs(&self) -> bool {
        let would_tell = self.history.variant().profile().hides_men && self.dropped_plies.is_some();
        self.rules.take_backs_allowed && !would_tell
    }

    /// Whether the board is still a secret.
    pub fn is_hidden(&self) -> bool {
        self.history.variant().profile().hides_men && self.outcome.is_none()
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
        let Some(dropped) = self.dropped_plies else { return };
        let plies = self.history.unneeded_plies(&self.rules);
        if plies == 0 {
            return;
        }
        if let Some(named) = self.keeps_opening.then(|| opening::within(self, plies)).flatten() {
            self.dropped_opening = Some(named);
        }
        self.history.drop_first(plies);
        self.dropped_plies = Some(dropped + plies as u32);
    }

    /// Drops all that need not be stored.
    pub fn tidy(&mut self) {
        self.trim();
        if let Some(clock) = &mut self.clock {
            clock.tidy_record(self.history.first_ply(), self.history.ply());
        }
    }
}
