//! The value of a `TimeControl` tag: periods such as `40/7200`, `1800+30` or `300d5`, joined by `:`.
//!
//! The standard has no delay. Here `d` marks a simple one and `b` a Bronstein one, and `60/move` is a
//! time for each move.

use super::{
    time::{read_seconds, write_seconds},
    worded_control,
};
use crate::{
    pgn::read::token::simplified,
    rules::{
        clock::{DelayMode, MAX_STAGES, Stage, TimeControl},
        time::Span,
    },
};

/// No control in minutes is longer.
const MAX_MINUTES: Span = Span::seconds(240);

#[derive(Clone, Copy)]
pub struct Period {
    /// `None` is the rest of the game.
    pub moves: Option<u32>,
    /// `None` is not known.
    time: Option<Span>,
    pub increment: Span,
    pub delay: Span,
}

impl Period {
    pub fn new(moves: Option<u32>, time: Span) -> Self {
        Self { moves, time: Some(time), increment: Span::ZERO, delay: Span::ZERO }
    }

    /// As if it were written `time/moves`.
    fn swapped(self) -> Option<Self> {
        let Some(moves) = self.moves else { return Some(self) };
        let (count @ 1..=100, 0) = self.time?.parts() else { return None };
        Some(Self { moves: Some(count as u32), time: Span::from_parts(moves.into(), 0), ..self })
    }

    fn in_minutes(self) -> Option<Self> {
        Some(Self { time: self.time.filter(|&time| time <= MAX_MINUTES)?.times(60), ..self })
    }
}

/// The control that `text` states. One that states none for certain, such as `?`, `Rapid` or a
/// sandglass, is the default.
pub fn read(text: &str) -> TimeControl {
    let text = simplified(text);
    let Some((periods, mode)) = read_periods(&text) else {
        let time = text.strip_suffix("/move").and_then(read_seconds);
        return time.map_or_else(|| worded_control::read(&text), per_move).unwrap_or_default();
    };
    let swapped = each(&periods, Period::swapped);
    let read = match (&periods[..], swapped) {
        // Only seconds have decimals.
        _ if text.contains('.') => of_periods(&periods, mode),
        ([Period { moves: Some(300..), .. }, ..], Some(swapped)) => of_periods(&swapped, mode),
        // `40/90+30:30+30` is hardly in seconds, but only its clock times can tell.
        ([Period { time: Some(time), increment, .. }, _, ..], _)
            if *time <= MAX_MINUTES && *increment >= Span::seconds(10) =>
        {
            None
        }
        _ => of_periods(&periods, mode),
    };
    read.unwrap_or_default()
}

/// As [`read`], for a text of our own: its numbers are moves and seconds, however unlikely.
pub fn read_exact(text: &str) -> TimeControl {
    match read_periods(&simplified(text)) {
        Some((periods, mode)) => of_periods(&periods, mode).unwrap_or_default(),
        None => read(text),
    }
}

/// As Chess.com's variants server means `3+2`.
pub fn read_in_minutes(text: &str) -> Option<TimeControl> {
    let (periods, mode) = read_periods(&simplified(text))?;
    let control = of_periods(&each(&periods, Period::in_minutes)?, mode)?;
    // Programs that convert these records write `180+2`, and leave the other tags.
    (control.initial <= Some(Span::seconds(7200))).then_some(control)
}

/// As Chess.com means `3 days`.
pub fn read_daily(text: &str) -> Option<TimeControl> {
    let control = worded_control::read(&format!("{} per move", simplified(text)))?;
    (control.per_move >= Some(worded_control::DAY)).then_some(control)
}

/// Whether `text` is in the standard's own grammar, which other programs read.
pub fn is_standard(text: &str) -> bool {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
    text.split([':', '/', '+']).all(is_number)
}

/// All that bare numbers may mean: seconds or minutes, and the moves before or after them.
pub fn possible_readings(text: &str) -> Vec<TimeControl> {
    let Some((periods, mode)) = read_periods(&simplified(text)) else {
        return Vec::from_iter(read_daily(text));
    };
    let in_minutes = |periods: &[Period]| each(periods, Period::in_minutes);
    let swapped = each(&periods, Period::swapped);
    let (minutes, swapped_minutes) =
        (in_minutes(&periods), swapped.as_deref().and_then(in_minutes));
    // `40/90` is never 90 moves in 40 seconds.
    let swapped = swapped.filter(|_| swapped_minutes.is_none());
    let readings = [Some(periods), minutes, swapped, swapped_minutes];
    readings.into_iter().filter_map(|periods| of_periods(&periods?, mode)).collect()
}

fn each(periods: &[Period], change: fn(Period) -> Option<Period>) -> Option<Vec<Period>> {
    periods.iter().copied().map(change).collect()
}

pub fn per_move(time: Span) -> Option<TimeControl> {
    (!time.is_zero()).then(|| TimeControl { per_move: Some(time), ..TimeControl::default() })
}

fn read_periods(text: &str) -> Option<(Vec<Period>, DelayMode)> {
    let delay_mode = match (text.contains('b'), text.contains('d')) {
        (true, true) => return None,
        (true, false) => DelayMode::Bronstein,
        (false, _) => DelayMode::Simple,
    };
    // Some broadcasts leave a quote at the end.
    let text = text.trim_end_matches('"').replace(' ', "");
    let periods = text.split(':').take(MAX_STAGES + 2).map(read_period);
    Some((periods.collect::<Option<_>>()?, delay_mode))
}

pub fn of_periods(periods: &[Period], delay_mode: DelayMode) -> Option<TimeControl> {
    let (&first, &last) = (periods.first()?, periods.last()?);
    if let [Period { moves: Some(1), time: Some(time), increment: Span::ZERO, delay: Span::ZERO }] =
        periods[..]
    {
        return Some(refilled(time));
    }

    // A last period with a number of moves comes round again and again.
    let repeats = last.moves.map_or(0, |_| (MAX_STAGES + 1).saturating_sub(periods.len()));
    let later = periods[1..].iter().copied().chain(std::iter::repeat_n(last, repeats));
    let (mut stages, mut previous, mut after_move) = (Vec::new(), first, 0u32);
    for period in later {
        after_move = after_move.checked_add(previous.moves?).filter(|&n| n <= i32::MAX as u32)?;
        stages.push(Stage {
            after_move,
            add: period.time?,
            increment: (period.increment != previous.increment).then_some(period.increment),
            delay: (period.delay != previous.delay).then_some(period.delay),
        });
        previous = period;
    }
    let Period { time: initial, increment, delay, .. } = first;
    (stages.len() <= MAX_STAGES).then_some(TimeControl {
        initial,
        increment,
        delay,
        delay_mode,
        stages,
        ..TimeControl::default()
    })
}

fn read_period(text: &str) -> Option<Period> {
    let (moves, text) = match text.split_once('/') {
        Some((moves, rest)) => (Some(moves.parse().ok().filter(|&moves| moves > 0)?), rest),
        None => (None, text),
    };
    // python-chess and Chess.com write a delay as `300+5d`.
    let marked_last = text.strip_suffix('d').and_then(|text| text.split_once('+'));
    let (text, delay) = marked_last.or(text.split_once(['d', 'b'])).unwrap_or((text, "0"));
    let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
    Some(Period {
        moves,
        time: if time == "?" { None } else { Some(read_seconds(time)?) },
        increment: read_seconds(increment)?,
        delay: read_seconds(delay)?,
    })
}

/// Correspondence sites write `1/86400` for a day a move that cannot be saved up. A Bronstein delay
/// as long as the clock is just that.
fn refilled(time: Span) -> TimeControl {
    TimeControl {
        initial: Some(time),
        delay: time,
        delay_mode: DelayMode::Bronstein,
        ..TimeControl::default()
    }
}

/// The time for each move of such a control.
pub fn refill(control: &TimeControl) -> Option<Span> {
    control.initial.filter(|&time| *control == refilled(time))
}

/// `control` without its [allowances](super::allowance).
pub fn bare(control: &TimeControl) -> TimeControl {
    // Each field is named, so that a new one must be given a place in PGN.
    let TimeControl {
        initial,
        increment,
        delay,
        delay_mode,
        ref stages,
        per_move,
        first_move_limit: _,
        lag_allowance: _,
        premove_cost: _,
    } = *control;
    let stages = stages.clone();
    TimeControl {
        initial,
        increment,
        delay,
        delay_mode,
        stages,
        per_move,
        ..TimeControl::default()
    }
}

/// The text from which [`read_exact`] gives a control that runs as the [`bare`] one does.
pub fn write(control: &TimeControl) -> String {
    let control = &bare(control);
    if let Some(time) = control.per_move {
        return format!("{}/move", write_seconds(time));
    }
    if let Some(time) = refill(control) {
        return format!("1/{}", write_seconds(time));
    }
    let starts = control.stages.iter().map(|stage| (stage.after_move, Some(stage.add)));
    let ends = control.stages.iter().map(|stage| Some(stage.after_move)).chain([None]);
    let mut text = String::new();
    for ((start, time), end) in [(0, control.initial)].into_iter().chain(starts).zip(ends) {
        if let Some(end) = end {
            text += &format!("{}/", end - start);
        }
        text += &time.map_or("?".into(), write_seconds);
        let (increment, delay) = (control.increment_on(start + 1), control.delay_on(start + 1));
        if !increment.is_zero() {
            text += &format!("+{}", write_seconds(increment));
        }
        if !delay.is_zero() {
            text.push(if control.delay_mode == DelayMode::Bronstein { 'b' } else { 'd' });
            text += &write_seconds(delay);
        }
        // The periods that are left may only repeat this one.
        if end.is_none() || (end > Some(1) && read_exact(&text) == *control) {
            break;
        }
        text.push(':');
    }
    text
}

/// As much of `control` as the standard can say.
pub fn write_standard(control: &TimeControl) -> String {
    match control.initial {
        _ if let Some(time) = control.per_move => write(&refilled(time)),
        None => "?".into(),
        Some(time) if bare(control) == refilled(time) => write(control),
        Some(_) => write(&TimeControl {
            delay: Span::ZERO,
            delay_mode: DelayMode::Simple,
            stages: control.stages.iter().map(|&stage| Stage { delay: None, ..stage }).collect(),
            ..*control
        }),
    }
}
