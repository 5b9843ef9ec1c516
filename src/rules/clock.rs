//! The two clocks. Time is always an argument: nothing here knows what time it is.

use shakmaty::{ByColor, Chess, Color, Position};

use super::{
    history::ply_of,
    ruleset::ClockStart,
    time_control::{DelayMode, MAX_TIME, Nanos, SECOND, TimeControl},
};

/// Nanoseconds since 1970.
pub type Timestamp = i128;

/// The end of the year 9999, the last moment that protobuf can carry.
pub const MAX_TIMESTAMP: Timestamp = 253_402_300_800 * SECOND as Timestamp - 1;

/// When a request is made, in either of the ways a caller can say it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Time {
    Elapsed(Nanos),
    Now(Timestamp),
}

/// The turn that a clock is measuring.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub player: Color,
    pub move_number: u32,
    /// It costs nothing and earns no increment.
    pub free: bool,
}

impl Turn {
    pub fn of(position: &Chess, start: ClockStart) -> Self {
        Self {
            player: position.turn(),
            move_number: position.fullmoves().get(),
            free: start == ClockStart::AfterFirstMoves && ply_of(position) < 2,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clock {
    /// As at the start of the current turn.
    pub remaining: ByColor<Nanos>,
    pub controls: ByColor<TimeControl>,
    pub turn_start: Option<Timestamp>,
    /// The mover's time before each of the last moves of the game.
    pub remaining_before_move: Vec<Nanos>,
}

impl Clock {
    /// The clocks before the first move from `position`.
    pub fn new(controls: ByColor<TimeControl>, position: &Chess, start: ClockStart) -> Self {
        let remaining = ByColor::new_with(|color| {
            let has_moved = color.is_white() && position.turn().is_black();
            controls[color].starting_time(position.fullmoves().get() + u32::from(has_moved), start)
        });
        Self { remaining, controls, turn_start: None, remaining_before_move: Vec::new() }
    }

    /// How long the turn has lasted. The first `Now` that a clock is told starts the turn.
    pub fn measure(&mut self, time: Time) -> Nanos {
        match time {
            Time::Elapsed(elapsed) => elapsed,
            Time::Now(now) => {
                // No turn can last this long, so the cap changes no verdict.
                let cap = Timestamp::from(4 * MAX_TIME);
                (now - *self.turn_start.get_or_insert(now)).clamp(0, cap) as Nanos
            }
        }
    }

    /// How long the turn may last before the flag falls, if it can fall.
    pub fn allowance(&self, turn: Turn) -> Option<Nanos> {
        (!turn.free).then(|| self.remaining[turn.player] + self.grace(turn))
    }

    /// Whose flag is down once the turn has used this much. If both are, the waiting side's fell first.
    pub fn fallen_flag(&self, turn: Turn, used: Nanos) -> Option<Color> {
        if self.remaining[!turn.player] <= 0 {
            return Some(!turn.player);
        }
        let fallen = self.remaining[turn.player] <= 0
            || self.allowance(turn).is_some_and(|allowance| used >= allowance);
        fallen.then_some(turn.player)
    }

    /// What the clocks show once the turn has used this much.
    pub fn shown(&self, turn: Turn, used: Nanos) -> ByColor<Nanos> {
        let mut shown = self.remaining;
        if !turn.free {
            shown[turn.player] -= (used - self.grace(turn)).max(0);
        }
        shown.map(|time| time.max(0))
    }

    /// Ends the turn with a move that came in time.
    pub fn press(&mut self, turn: Turn, used: Nanos) {
        let (control, before) = (&self.controls[turn.player], self.remaining[turn.player]);
        let mut after = before + control.added_after(turn.move_number);
        if !turn.free {
            // The two kinds of delay cost the same; they differ only in when the flag falls.
            after -= (used - control.delay_on(turn.move_number)).max(0);
            after += control.increment_on(turn.move_number);
        }
        self.remaining[turn.player] = after.min(MAX_TIME);
        self.remaining_before_move.push(before);
    }

    /// Starts the next turn, `elapsed` after this one began.
    pub fn restart_turn(&mut self, elapsed: Nanos) {
        self.turn_start = self.turn_start.map(|start| later(start, elapsed));
    }

    /// Undoes the last move, which `mover` made, as far as it is recorded.
    pub fn unpress(&mut self, mover: Color) {
        if let Some(before) = self.remaining_before_move.pop() {
            self.remaining[mover] = before;
        }
    }

    pub fn add(&mut self, player: Color, amount: Nanos) {
        self.remaining[player] = (self.remaining[player] + amount).clamp(-MAX_TIME, MAX_TIME);
    }

    /// What `mover`, whose move was followed by `plies_since` others, had when their next turn began.
    pub fn time_left_after(&self, mover: Color, plies_since: usize) -> Option<Nanos> {
        let time = match plies_since {
            0 | 1 => self.remaining[mover],
            _ => *self.remaining_before_move.iter().nth_back(plies_since - 2)?,
        };
        Some(time.max(0))
    }

    /// How long the clock waits before it runs.
    fn grace(&self, turn: Turn) -> Nanos {
        let control = &self.controls[turn.player];
        match control.delay_mode {
            DelayMode::Simple => control.delay_on(turn.move_number),
            DelayMode::Bronstein => 0,
        }
    }
}

pub fn later(moment: Timestamp, span: Nanos) -> Timestamp {
    (moment + Timestamp::from(span)).min(MAX_TIMESTAMP)
}
