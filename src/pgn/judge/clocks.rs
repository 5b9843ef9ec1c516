//! From a record's time controls and clock readings to a clock, and back.

use shakmaty::{ByColor, Color};

use super::{Judged, changes, timing::Timing};
use crate::{
    pgn::{
        Fault, Problem, Record,
        spelling::{
            allowance,
            tag_names::{BERSERK_TAGS, CHANGES_TAG, START_TAGS},
            time,
        },
    },
    rules::{
        clock::{self, Clock, Spent, TimeControl, Turn},
        game::Game,
        time::Span,
    },
};

impl Judged {
    /// Gives the game the clock that `record` shows after its last move.
    pub(super) fn add_clock<'a>(&mut self, record: &Record<'a>) -> Result<(), Fault<'a>> {
        let game = &self.game;
        let Timing { controls, times_left } = Timing::of(record, game.history.first_ply());
        let mut clock = Clock::new(controls, game.history.first_ply(), game.rules.clock_start);
        for color in Color::ALL {
            clock.players[color].berserk =
                record.tag_value(BERSERK_TAGS[color]).is_some_and(|value| says_yes(&value));
        }
        let mut start = usual_start(&clock, game);
        for color in Color::ALL {
            let given = record.tag_value(START_TAGS[color]).map(|value| {
                time::read_clock(&value)
                    .ok_or_else(|| record.fault_in_tag(START_TAGS[color], Problem::Time))
            });
            start[color] = given.transpose()?.or(start[color]);
        }

        // A record that begins after move 1 does not tell what its control had left by then.
        let first_ply = game.history.first_ply();
        let starts_unknown = |ply: u32| {
            let color = clock::player_at(ply);
            first_ply >= 2
                && ply < first_ply + 2
                && record.tag(START_TAGS[color]).is_none()
                && clock.players[color].control.per_move.is_none()
        };
        let run = |use_emt: bool| {
            let plies = record.moves.iter().zip(first_ply..);
            let used = plies
                .map(|(entry, ply)| entry.time_used.filter(|_| use_emt && !starts_unknown(ply)));
            self.run(clock.clone(), start, times_left.iter().copied().zip(used))
        };
        let Ok(Some(mut clock)) = run(true).or_else(|Overrun| run(false)) else { return Ok(()) };
        refill(&mut clock, game);
        if let Some(text) = record.tag_value(CHANGES_TAG) {
            let changes = changes::read(&text, game)
                .ok_or_else(|| record.fault_in_tag(CHANGES_TAG, Problem::ClockChanges))?;
            for (turn, time) in changes {
                clock.set_time_at_turn(turn, game.history.ply(), time);
            }
        }
        if game.outcome.is_none() {
            keep_flags_up(&mut clock, game);
        }
        add_allowances(&mut clock, record)?;
        self.game.clock = Some(clock);
        Ok(())
    }

    /// Presses `clock` for each move, from what is `known` of the times before the first. A move
    /// has its `%clk` and its `%emt`.
    fn run(
        &self,
        mut clock: Clock,
        mut known: ByColor<Option<Span>>,
        moves: impl Iterator<Item = (Option<Span>, Option<Span>)>,
    ) -> Result<Option<Clock>, Overrun> {
        let Game { history, rules, .. } = &self.game;
        let unknown_starts = Color::ALL.into_iter().filter(|&color| known[color].is_none());
        clock.record.unknown_turns =
            unknown_starts.map(|color| clock::next_turn_of(color, history.first_ply())).collect();
        // Moves before the game's first reading took an unknown time, so the start goes stale.
        let (mut current, mut has_reading) = (known, false);
        for ((mut after, used), played) in moves.zip(0..) {
            let turn = Turn::new(history.first_ply() + played, played, rules.clock_start);
            let mover = turn.player();
            if let Some(before) = current[mover] {
                let is_exact = !clock.record.unknown_turns.contains(&turn.ply);
                let used = used.filter(|_| is_exact && after.is_none());
                clock.players[mover].remaining = before;
                if used
                    .zip(clock.players[mover].flag_after(turn))
                    .is_some_and(|(used, allowed)| used >= allowed)
                {
                    return Err(Overrun);
                }
                let is_ending = self.ends_on_the_board && turn.ply + 1 == history.ply();
                clock.press(
                    turn,
                    Spent { elapsed: used.unwrap_or_default(), ..Spent::default() },
                    !is_ending || rules.increment_on_last_move,
                );
                after = after.or(used.map(|_| clock.players[mover].remaining));
            }
            has_reading |= after.is_some();
            if current[mover].is_none() || !has_reading {
                clock.record.before_move.clear();
            }
            // A clock needs a time, so after a move with no reading the last one stands in.
            if after.is_none() {
                clock.record.unknown_turns.insert(turn.ply + 2);
            }
            if has_reading {
                known[mover] = after.or(known[mover]).or(known[!mover]);
            }
            current[mover] = known[mover].filter(|_| has_reading);
        }

        let Some(either) = known.white.or(known.black) else { return Ok(None) };
        for (player, time) in clock.players.iter_mut().zip(known) {
            player.remaining = time.unwrap_or(either);
        }
        Ok(Some(clock))
    }
}

/// Sites write `0:00:00` while a fraction of a second is left. An empty clock would end the game, so
/// it gets the least that is more, and the move keeps its reading.
fn keep_flags_up(clock: &mut Clock, game: &Game) {
    let now = game.history.ply();
    for turn in game.history.first_ply()..now + 2 {
        let may_be_empty = clock.players[clock::player_at(turn)].control.is_delay_only();
        if !may_be_empty && clock.time_at_turn(turn, now) == Some(Span::ZERO) {
            clock.set_time_at_turn(turn, now, least_time());
        }
    }
}

fn least_time() -> Span {
    Span::from_parts(0, 1).unwrap_or_default()
}

/// The time with which a turn begins, as a record would give it.
pub fn shown_at_turn(clock: &Clock, game: &Game, turn: u32) -> Option<Span> {
    let time = clock.time_at_turn(turn, game.history.ply())?;
    let time = if time == least_time() { Span::ZERO } else { time };
    (!clock.record.unknown_turns.contains(&turn)).then_some(time)
}

fn add_allowances<'a>(clock: &mut Clock, record: &Record<'a>) -> Result<(), Fault<'a>> {
    let mut controls = controls(clock);
    for allowance in allowance::ALL {
        if let Some(text) = record.tag_value(allowance.tag) {
            let read = allowance.read(&text, &mut controls);
            read.ok_or_else(|| record.fault_in_tag(allowance.tag, Problem::Time))?;
        }
    }
    for (player, control) in clock.players.iter_mut().zip(controls) {
        player.control = control;
    }
    Ok(())
}

/// With a time for each move, a turn starts with that whatever the last one left.
fn refill(clock: &mut Clock, game: &Game) {
    let now = game.history.ply();
    for ply in game.history.first_ply() + 2..now + 2 {
        let time = clock.players[clock::player_at(ply)].control.per_move;
        if let Some(time) = time.filter(|&time| Some(time) != clock.time_at_turn(ply, now)) {
            clock.set_time_at_turn(ply, now, time);
        }
    }
}

/// A move's `%emt` is more than its player had. The move was played, so the two do not belong together.
struct Overrun;

/// What the controls give each side to start with, if they say.
pub fn usual_start(clock: &Clock, game: &Game) -> ByColor<Option<Span>> {
    let start = Clock::new(controls(clock), game.history.first_ply(), game.rules.clock_start);
    ByColor::new_with(|color| {
        let (player, control) = (&start.players[color], &start.players[color].control);
        let price = control.berserk_price().filter(|_| clock.players[color].berserk);
        let is_empty = control.initial == Some(Span::ZERO) && control.increment.is_zero();
        let gives_time = !is_empty || control.is_delay_only();
        (control.initial.or(control.per_move).is_some() && gives_time && !player.is_out())
            .then_some(player.remaining - price.unwrap_or_default())
    })
}

/// What `color` had before its first move, if the game remembers.
pub fn start(clock: &Clock, game: &Game, color: Color) -> Option<Span> {
    let turn = clock::next_turn_of(color, game.history.first_ply());
    shown_at_turn(clock, game, turn).filter(|_| cut_short(clock, game) != Some(turn))
}

/// A player's first turn, if the game ended during it. What is left of it is no starting time.
pub fn cut_short(clock: &Clock, game: &Game) -> Option<u32> {
    let (turn, mover) = (game.turn(), game.history.turn());
    let has_run = Some(clock.players[mover].remaining) < usual_start(clock, game)[mover];
    (game.outcome.is_some() && game.plies_played() < 2 && has_run).then_some(turn.ply)
}

pub fn controls(clock: &Clock) -> ByColor<TimeControl> {
    clock.players.as_ref().map(|player| player.control.clone())
}

/// Whether the clock has anything to say that its controls do not.
pub fn has_run(clock: &Clock, game: &Game) -> bool {
    clock.record != clock::Record::default()
        || usual_start(clock, game) != clock.players.as_ref().map(|it| Some(it.remaining))
}

pub fn says_yes(value: &str) -> bool {
    value.trim().eq_ignore_ascii_case("true") || value.trim() == "1"
}
