//! What the clocks showed before and after each move.
//!
//! A player's time after a move is, as a rule, their time before the next. So only the times before
//! are stored for every move, and a time after only where something has come between the two.
//! A move is named by the ply after it; `now` is the game's ply.

use std::collections::{BTreeMap, BTreeSet};

use super::{Clock, PlayerClock, Turn, turn::player_at};
use crate::rules::time::Span;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// The mover's time before each of the last moves of the game.
    pub before_move: Vec<Span>,
    /// The mover's time after some moves.
    pub readings: BTreeMap<u32, Span>,
    /// The plies of the turns whose time only stands in for one that an imported record lacks.
    pub unknown_turns: BTreeSet<u32>,
}

impl Clock {
    /// The mover's time just after the move that led to `ply`, if it is known.
    pub fn time_after_move(&self, ply: u32, now: u32) -> Option<Span> {
        let is_known = |_: &Span| !self.record.unknown_turns.contains(&(ply + 1));
        let at_next_turn = || self.time_at_turn(ply + 1, now).filter(is_known);
        self.record.readings.get(&ply).copied().or_else(at_next_turn)
    }

    /// What the move of a past turn cost, from the times before and after it.
    pub fn time_spent(&self, turn: Turn, now: u32, earned_increment: bool) -> Option<Span> {
        let is_known = !self.record.unknown_turns.contains(&turn.ply);
        let before = self.time_at_turn(turn.ply, now).filter(|_| is_known)?;
        let after = self.time_after_move(turn.ply + 1, now)?;
        let PlayerClock { control, berserk, .. } = &self.players[turn.player()];
        let number = turn.move_number();
        let increment = if earned_increment { control.increment_on(number) } else { Span::ZERO };
        let gained = match control.per_move {
            _ if turn.is_free => return Some(Span::ZERO),
            // A clock that was refilled shows nothing of the move.
            Some(refill) if after >= refill => return None,
            // Berserk after this move has been taken off the time before it.
            _ if *berserk && after > before => increment + control.berserk_price()?,
            _ if *berserk => Span::ZERO,
            _ => increment + control.added_after(number),
        };
        Some((before + gained - after).at_least_zero())
    }

    /// The time with which the turn at `ply` began or will begin, if it is known.
    pub fn time_at_turn(&self, ply: u32, now: u32) -> Option<Span> {
        let time = match now.checked_sub(ply + 1) {
            None => self.players[player_at(ply)].remaining,
            Some(later_moves) => *self.record.before_move.iter().nth_back(later_moves as usize)?,
        };
        Some(time.at_least_zero())
    }

    /// Changes the time with which the turn at `ply` begins, and not the time after the move before.
    pub fn set_time_at_turn(&mut self, ply: u32, now: u32, time: Span) {
        let last_move =
            ply.checked_sub(1).and_then(|last| Some((last, self.time_after_move(last, now)?)));
        let slot = match now.checked_sub(ply + 1) {
            None => Some(&mut self.players[player_at(ply)].remaining),
            Some(later_moves) => self.record.before_move.iter_mut().nth_back(later_moves as usize),
        };
        if let Some(slot) = slot {
            *slot = time.capped();
            self.record.readings.extend(last_move);
        }
    }

    /// Forgets all but what is needed for the moves from the ply `first` on.
    pub fn tidy_record(&mut self, first: u32, now: u32) {
        let excess = self.record.before_move.len().saturating_sub((now - first) as usize);
        self.record.before_move.drain(..excess);
        let mut readings = std::mem::take(&mut self.record.readings);
        readings.retain(|&ply, &mut time| {
            first < ply && ply <= now && Some(time) != self.time_at_turn(ply + 1, now)
        });
        self.record.readings = readings;
        let with_a_time = now - self.record.before_move.len() as u32..now + 2;
        self.record.unknown_turns.retain(|turn| with_a_time.contains(turn));
    }
}
