//! From a record's time controls and clock readings to a clock, and back.

use shakmaty::{ByColor, Color, Position};

use super::{Fault, Problem, Record, time, time_control};
use crate::rules::{
    clock::{Clock, Turn},
    game::Game,
    time_control::{Nanos, TimeControl},
};

/// For odds, and for whatever else `TimeControl` cannot say.
pub const CONTROL_TAGS: ByColor<&str> =
    ByColor { white: "WhiteTimeControl", black: "BlackTimeControl" };
/// The clocks before the first move, where the control would give others.
pub const START_TAGS: ByColor<&str> = ByColor { white: "WhiteClock", black: "BlackClock" };

impl<'a> Record<'a> {
    /// The clock after the last move of `game`, which is this record replayed.
    pub fn clock(&self, game: &Game) -> Result<Option<Clock>, Fault<'a>> {
        let (mut controls, mut known) = (ByColor::<TimeControl>::default(), ByColor::default());
        for color in Color::ALL {
            if let Some(tag) = self.tag(CONTROL_TAGS[color]).or_else(|| self.tag("TimeControl")) {
                controls[color] = time_control::read(&tag.value())
                    .ok_or_else(|| self.fault_at(tag.place, Problem::TimeControl))?;
            }
        }
        let usual = usual_start(&controls, game);
        for color in Color::ALL {
            let given = self.tag(START_TAGS[color]).map(|tag| {
                time::read_clock(&tag.value())
                    .ok_or_else(|| self.fault_at(tag.place, Problem::Time))
            });
            known[color] = given.transpose()?.or(usual[color]);
        }

        // `known` is the last reading of each clock, and `current` that reading until it goes stale.
        let mut current: ByColor<Option<Nanos>> = known;
        let mut position = game.history.initial().clone();
        let mut clock = Clock::new(controls, &position, game.rules.clock_start);
        for (entry, &m) in self.moves.iter().zip(game.history.moves()) {
            let turn = Turn::of(&position, game.rules.clock_start);
            position.play_unchecked(m);
            let mut after = entry.time_left;
            if let Some(before) = current[turn.player] {
                clock.remaining[turn.player] = before;
                clock.press(turn, entry.time_used.unwrap_or(0));
                after = after.or(entry.time_used.map(|_| clock.remaining[turn.player].max(0)));
            }
            if current[turn.player].is_none() || after.is_none() {
                clock.remaining_before_move.clear();
            }
            current[turn.player] = after;
            known[turn.player] = after.or(known[turn.player]);
        }

        // A clock needs both times, so a side with no reading at all gets the other's.
        let Some(either) = known.white.or(known.black) else { return Ok(None) };
        clock.remaining = known.map(|time| time.unwrap_or(either));
        Ok(Some(clock))
    }
}

/// What the controls give each side to start with, if they say.
pub fn usual_start(controls: &ByColor<TimeControl>, game: &Game) -> ByColor<Option<Nanos>> {
    let start = Clock::new(controls.clone(), game.history.initial(), game.rules.clock_start);
    ByColor::new_with(|color| {
        controls[color].initial.map(|_| start.remaining[color]).filter(|&time| time > 0)
    })
}

/// What `color` had before its first move, if the game remembers.
pub fn start(clock: &Clock, game: &Game, color: Color) -> Option<Nanos> {
    let first_move = usize::from(game.history.initial().turn() != color);
    // The time before a move is the time left after a move two plies earlier.
    clock.time_left_after(color, game.history.moves().len() + 1 - first_move)
}

/// Whether the clock has anything to say that its controls do not.
pub fn has_run(clock: &Clock, game: &Game) -> bool {
    !clock.remaining_before_move.is_empty()
        || usual_start(&clock.controls, game) != clock.remaining.map(Some)
}
