//! How much time a player is given, move by move.

use super::Turn;
use crate::rules::{ruleset::ClockStart, time::Span};

pub const MAX_STAGES: usize = 16;
pub const DEFAULT_INITIAL: Span = Span::seconds(600);
const DAY: Span = Span::seconds(86_400);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DelayMode {
    #[default]
    Simple,
    Bronstein,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TimeControl {
    /// `None` in a game under way is unknown; a new game then gets `DEFAULT_INITIAL`.
    pub initial: Option<Span>,
    pub increment: Span,
    pub delay: Span,
    pub delay_mode: DelayMode,
    /// In rising order of `after_move`.
    pub stages: Vec<Stage>,
    /// What every turn starts with, in place of all the above.
    pub per_move: Option<Span>,
    pub first_move_limit: Option<Span>,
    pub lag_allowance: Option<LagAllowance>,
    pub premove_cost: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    pub after_move: u32,
    pub add: Span,
    /// `None` carries over from the period before.
    pub increment: Option<Span>,
    pub delay: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LagAllowance {
    pub per_move: Span,
    pub max: Span,
    pub initial: Span,
}

impl TimeControl {
    /// What a player starts with whose first move has this number.
    pub fn starting_time(&self, move_number: u32, start: ClockStart) -> Span {
        let (initial, increment) = (self.base(), self.increment_on(move_number));
        match (start, initial.is_zero()) {
            (ClockStart::AfterBothHaveMoved, true) => increment.max(Span::seconds(3)),
            (ClockStart::WithIncrement, _) | (_, true) => (initial + increment).capped(),
            _ => initial,
        }
    }

    /// Black's control at odds, with what it leaves to White's: odds are of time alone.
    pub fn at_odds_with(self, white: &Self) -> Self {
        Self {
            first_move_limit: self.first_move_limit.or(white.first_move_limit),
            lag_allowance: self.lag_allowance.or(white.lag_allowance),
            premove_cost: self.premove_cost.or(white.premove_cost),
            ..self
        }
    }

    /// How long a first move may take. One that no flag can end is due all the same.
    pub fn no_show_after(&self, turn: Turn) -> Option<Span> {
        let patience = turn.is_free.then(|| self.per_move.unwrap_or(DAY).max(DAY));
        self.first_move_limit.filter(|_| turn.is_first).or(patience)
    }

    /// Lichess's quota, which grows with the expected length of the game.
    pub fn standard_lag_allowance(&self) -> LagAllowance {
        let expected = self.base() + self.increment.times(40).unwrap_or(Span::MAX);
        let second = Span::seconds(1);
        let gain = second.min(second * 15 / 100 + expected / 250);
        LagAllowance { per_move: gain, initial: gain * 3, max: gain * 7 }
    }

    fn base(&self) -> Span {
        self.per_move.or(self.initial).unwrap_or(DEFAULT_INITIAL)
    }

    /// Whether the delay is all that the player has, so that an empty clock is no fallen flag.
    pub fn is_delay_only(&self) -> bool {
        self.initial == Some(Span::ZERO) && self.increment.is_zero() && !self.delay.is_zero()
    }

    /// The time that going berserk costs besides the increment, if this control allows it.
    pub fn berserk_price(&self) -> Option<Span> {
        let is_plain = self.delay.is_zero() && self.stages.is_empty();
        let base = self.initial.filter(|base| is_plain && !base.is_zero())?;
        Some(if base / 40 < self.increment { Span::ZERO } else { base / 2 })
    }

    pub fn increment_on(&self, move_number: u32) -> Span {
        self.begun_before(move_number).find_map(|stage| stage.increment).unwrap_or(self.increment)
    }

    pub fn delay_on(&self, move_number: u32) -> Span {
        self.begun_before(move_number).find_map(|stage| stage.delay).unwrap_or(self.delay)
    }

    /// What the stage that begins with the completion of this move adds.
    pub fn added_after(&self, move_number: u32) -> Span {
        let stage = self.stages.iter().find(|stage| stage.after_move == move_number);
        stage.map_or(Span::ZERO, |stage| stage.add)
    }

    /// The stages that have begun, the latest first.
    fn begun_before(&self, move_number: u32) -> impl Iterator<Item = &Stage> {
        self.stages.iter().rev().filter(move |stage| stage.after_move < move_number)
    }
}
