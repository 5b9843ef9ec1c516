//! One player's clock.

use super::{DelayMode, Spent, TimeControl, Turn};
use crate::rules::time::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerClock {
    pub control: TimeControl,
    /// As at the start of the player's turn.
    pub remaining: Span,
    /// `None` until the player's first move under a lag allowance.
    pub lag_quota: Option<Span>,
    pub berserk: bool,
}

/// The ways to run out of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expiry {
    Flag,
    NoShow,
}

impl PlayerClock {
    pub fn new(control: TimeControl, remaining: Span) -> Self {
        Self { control, remaining, lag_quota: None, berserk: false }
    }

    /// Whether the flag is down already, whoever's turn it is.
    pub fn is_out(&self) -> bool {
        self.remaining < Span::ZERO || self.remaining.is_zero() && !self.control.is_delay_only()
    }

    /// How much of `lag` is forgiven.
    pub fn credit(&self, turn: Turn, spent: Spent, lag: Span) -> Span {
        let quota = self.quota().filter(|_| spent.is_own_move && !turn.is_free);
        lag.min(spent.elapsed).min(quota.unwrap_or_default())
    }

    /// How long the turn can last at most, should a move on its way use the whole quota.
    pub fn deadline(&self, turn: Turn) -> Option<(Span, Expiry)> {
        self.limit(turn, self.quota().unwrap_or_default())
    }

    /// How long the turn can last if the flag is given this much grace.
    pub fn limit(&self, turn: Turn, grace: Span) -> Option<(Span, Expiry)> {
        let flag = self.flag_after(turn).map(|time| time + grace);
        let no_show = self.control.no_show_after(turn);
        let both = [no_show.zip(Some(Expiry::NoShow)), flag.zip(Some(Expiry::Flag))];
        both.into_iter().flatten().min_by_key(|&(time, _)| time)
    }

    pub fn expiry(&self, turn: Turn, spent: Spent) -> Option<Expiry> {
        let passed = self.deadline(turn).filter(|&(time, _)| spent.elapsed >= time);
        let is_late =
            spent.is_own_move && self.flag_after(turn).is_some_and(|time| spent.charged() >= time);
        passed.map(|(_, expiry)| expiry).or(is_late.then_some(Expiry::Flag))
    }

    /// What the clock shows during the player's turn. It stands still at the deadline.
    pub fn shown(&self, turn: Turn, spent: Spent) -> Span {
        let Some((deadline, _)) = self.deadline(turn).filter(|_| !turn.is_free) else {
            return self.remaining.at_least_zero();
        };
        let run = spent.elapsed.min(deadline) - spent.credit - self.wait(turn);
        (self.remaining - run.at_least_zero()).at_least_zero()
    }

    /// How much longer the clock waits before it runs, if it waits at all in this turn.
    pub fn delay_left(&self, turn: Turn, spent: Spent) -> Option<Span> {
        let wait = Some(self.wait(turn)).filter(|wait| !wait.is_zero() && !turn.is_free)?;
        Some((wait - spent.charged()).at_least_zero())
    }

    /// Ends the turn with a move that came in time.
    pub fn press(&mut self, turn: Turn, spent: Spent, earns_increment: bool) {
        let (control, number) = (&self.control, turn.move_number());
        let mut after = self.remaining + control.added_after(number);
        if !turn.is_free {
            // The two kinds of delay cost the same; they differ only in when the flag falls.
            after = after - (spent.charged() - control.delay_on(number)).at_least_zero();
            if earns_increment && !self.berserk {
                after = after + control.increment_on(number);
            }
        }
        self.remaining = control.per_move.unwrap_or(after.capped());
        self.lag_quota = (self.quota().zip(control.lag_allowance))
            .map(|(quota, allowance)| allowance.max.min(quota - spent.credit + allowance.per_move));
    }

    /// How much the turn can be charged before the flag falls, if it can fall.
    pub fn flag_after(&self, turn: Turn) -> Option<Span> {
        (!turn.is_free).then(|| self.remaining + self.wait(turn))
    }

    /// Whether the player may go berserk and still have time. `used` is what their turn has taken.
    pub fn can_berserk(&self, used: Span) -> bool {
        !self.berserk
            && self.control.berserk_price().is_some_and(|price| price + used < self.remaining)
    }

    /// How long the clock waits before it runs. A Bronstein delay is given back afterwards instead,
    /// so it makes the clock wait only for a player who has nothing else.
    fn wait(&self, turn: Turn) -> Span {
        let delay = self.control.delay_on(turn.move_number());
        match self.control.delay_mode {
            DelayMode::Simple => delay,
            DelayMode::Bronstein if self.control.is_delay_only() => {
                (delay - self.remaining).at_least_zero()
            }
            DelayMode::Bronstein => Span::ZERO,
        }
    }

    fn quota(&self) -> Option<Span> {
        self.control
            .lag_allowance
            .map(|allowance| self.lag_quota.unwrap_or(allowance.initial).min(allowance.max))
    }
}
