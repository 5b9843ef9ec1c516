//! How much time a player is given, move by move.

use super::ruleset::ClockStart;

/// A span of time. Sums of a few spans within `MAX_TIME` cannot overflow.
pub type Nanos = i64;

pub const SECOND: Nanos = 1_000_000_000;
/// Ten years of 365.25 days.
pub const MAX_TIME: Nanos = 315_576_000 * SECOND;
pub const MAX_STAGES: usize = 16;
pub const DEFAULT_INITIAL: Nanos = 600 * SECOND;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DelayMode {
    #[default]
    Simple,
    Bronstein,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TimeControl {
    /// `None` in a game under way is unknown; a new game then gets `DEFAULT_INITIAL`.
    pub initial: Option<Nanos>,
    pub increment: Nanos,
    pub delay: Nanos,
    pub delay_mode: DelayMode,
    /// In rising order of `after_move`.
    pub stages: Vec<Stage>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    pub after_move: u32,
    pub add: Nanos,
    /// `None` carries over from the period before.
    pub increment: Option<Nanos>,
    pub delay: Option<Nanos>,
}

impl TimeControl {
    /// What a player starts with whose first move has this number.
    pub fn starting_time(&self, move_number: u32, start: ClockStart) -> Nanos {
        let initial = self.initial.unwrap_or(DEFAULT_INITIAL);
        if start == ClockStart::WithIncrement || initial == 0 {
            (initial + self.increment_on(move_number)).min(MAX_TIME)
        } else {
            initial
        }
    }

    pub fn increment_on(&self, move_number: u32) -> Nanos {
        self.begun_before(move_number).find_map(|stage| stage.increment).unwrap_or(self.increment)
    }

    pub fn delay_on(&self, move_number: u32) -> Nanos {
        self.begun_before(move_number).find_map(|stage| stage.delay).unwrap_or(self.delay)
    }

    /// What the stage that begins with the completion of this move adds.
    pub fn added_after(&self, move_number: u32) -> Nanos {
        self.stages.iter().find(|stage| stage.after_move == move_number).map_or(0, |s| s.add)
    }

    /// The stages that have begun, the latest first.
    fn begun_before(&self, move_number: u32) -> impl Iterator<Item = &Stage> {
        self.stages.iter().rev().filter(move |stage| stage.after_move < move_number)
    }
}
