//! Checks a record's time controls and its readings against each other.
//!
//! The standard's reading of a control stands unless the times contradict it. Then another reading
//! stands if they confirm it, and otherwise a control that `%clk` refutes is unknown.

use shakmaty::{ByColor, Color};

use super::origin::Site;
use crate::{
    pgn::{
        Record,
        read::record::Entry,
        spelling::{
            tag_names::{CONTROL_TAGS, EXACT_TIME_TAGS},
            time_control,
        },
    },
    rules::{
        clock::{TimeControl, player_at},
        time::Span,
    },
};

/// A side's first `%clk` tells what it started with only if it comes within these moves.
const OPENING_MOVES: usize = 5;
const MINUTE: Span = Span::seconds(60);

pub struct Timing {
    pub controls: ByColor<TimeControl>,
    /// The `%clk` of each move.
    pub times_left: Vec<Option<Span>>,
}

impl Timing {
    pub fn of(record: &Record<'_>, first_ply: u32) -> Self {
        let sides = ByColor::new_with(|color| Side::new(record, first_ply, color));
        let texts = CONTROL_TAGS.map(|name| {
            record.tag(name).or_else(|| record.tag("TimeControl")).map(|it| it.value())
        });
        let is_exact = EXACT_TIME_TAGS.iter().any(|name| record.tag(name).is_some());
        let controls = ByColor::new_with(|color| {
            let witnesses =
                Color::ALL.into_iter().filter(|&it| !is_exact && texts[it] == texts[color]);
            let witnesses: Vec<&Side<'_>> = witnesses.map(|it| &sides[it]).collect();
            match &texts[color] {
                Some(text) if record.is_our_own() => time_control::read_exact(text),
                Some(text) => choose(text, first_reading(record, text), &witnesses),
                None => TimeControl::default(),
            }
        });
        let mut times_left: Vec<_> = record.moves.iter().map(|entry| entry.time_left).collect();
        for color in Color::ALL {
            sides[color].read_hours(&controls[color], &mut times_left);
        }
        Self { controls, times_left }
    }
}

fn first_reading(record: &Record<'_>, text: &str) -> TimeControl {
    let by_site = if record.counts_minutes() {
        time_control::read_in_minutes(text)
    } else {
        time_control::read_daily(text).filter(|_| record.site() == Some(Site::ChessCom))
    };
    by_site.unwrap_or_else(|| time_control::read(text))
}

fn choose(text: &str, first: TimeControl, sides: &[&Side<'_>]) -> TimeControl {
    if let Some(time) = time_control::refill(&first) {
        // Sites show what was left of the day, though the next turn has a whole one.
        let mut readings = sides.iter().flat_map(|side| side.moves()).flat_map(|it| it.2.time_left);
        let per_move = time_control::per_move(time).filter(|_| readings.any(|left| left < time));
        return per_move.unwrap_or(first);
    }
    let is_contradicted = |control: &TimeControl| {
        // One side's time may be odds or a gift.
        let is_above = |side: &&Side<'_>| {
            side.opening(control).is_some_and(|(shown, most)| is_far_above(shown, most))
        };
        let mut timed = sides.iter().filter(|side| side.is_timed()).peekable();
        (timed.peek().is_some() && timed.all(is_above))
            || sides.iter().any(|side| side.overspends(control))
    };
    let is_confirmed = |control: &TimeControl| {
        let mut openings = sides.iter().filter_map(|side| side.opening(control)).peekable();
        let is_shown = match openings.peek() {
            Some(_) => openings.any(|(shown, most)| is_near(shown, most)),
            None => first.initial.is_some(),
        };
        is_shown && !is_contradicted(control)
    };
    if first.initial.is_some() && !is_contradicted(&first) {
        return first;
    }
    let confirmed = time_control::possible_readings(text).into_iter().find(is_confirmed);
    // With no `%clk`, the control is all that can give a clock, so it is the `%emt` that goes.
    let has_clk = sides.iter().flat_map(|side| side.moves()).any(|it| it.2.time_left.is_some());
    confirmed.or((first.initial.is_none() || !has_clk).then_some(first)).unwrap_or_default()
}

/// By more than rounding, lag or a small gift of time explains.
fn is_far_above(time: Span, most: Span) -> bool {
    time > most + most / 2 + Span::seconds(20)
}

fn is_near(time: Span, most: Span) -> bool {
    time > most / 2 && time <= most + most / 10 + Span::seconds(20)
}

/// One player's moves.
struct Side<'a> {
    entries: &'a [Entry<'a>],
    first_index: usize,
    first_number: u32,
}

impl<'a> Side<'a> {
    fn new(record: &'a Record<'a>, first_ply: u32, color: Color) -> Self {
        let later = u32::from(player_at(first_ply) != color);
        let first_number = (first_ply + later) / 2 + 1;
        Self { entries: &record.moves, first_index: later as usize, first_number }
    }

    /// With its number, and its index in the record.
    fn moves(&self) -> impl Iterator<Item = (u32, usize, &'a Entry<'a>)> {
        let entries = self.entries.iter().enumerate().skip(self.first_index).step_by(2);
        (self.first_number..).zip(entries).map(|(number, (index, entry))| (number, index, entry))
    }

    fn is_timed(&self) -> bool {
        let mut opening = self.moves().take(OPENING_MOVES);
        opening.any(|(.., entry)| entry.time_left.or(entry.time_used).is_some())
    }

    /// Each move, and all the time that the control has given by its end.
    fn budgets(&self, control: &TimeControl) -> impl Iterator<Item = (&'a Entry<'a>, Span)> {
        let start = control.initial.map(|time| time + control.increment);
        self.moves().scan(start, |budget, (number, _, entry)| {
            *budget = budget.map(|time| (time + gain(control, number)).capped());
            Some((entry, (*budget)?))
        })
    }

    /// The first reading, and the most that it could be.
    fn opening(&self, control: &TimeControl) -> Option<(Span, Span)> {
        let mut budgets = self.budgets(control).take(OPENING_MOVES);
        budgets.find_map(|(entry, most)| Some((entry.time_left?, most)))
    }

    fn overspends(&self, control: &TimeControl) -> bool {
        let mut spent = Span::ZERO;
        self.budgets(control).take_while(|(entry, _)| entry.time_left.is_none()).any(
            |(entry, most)| {
                spent = (spent + entry.time_used.unwrap_or_default()).capped();
                is_far_above(spent, most - control.increment - control.increment)
            },
        )
    }

    /// `1:30` is hours and minutes if the control says so. A clock turns to minutes and seconds when
    /// it runs low, which shows as a time that it could not have gained.
    fn read_hours(&self, control: &TimeControl, times_left: &mut [Option<Span>]) {
        let Some((shown, most)) = self.opening(control) else { return };
        if !shown.times(60).is_some_and(|time| is_near(time, most)) {
            return;
        }
        let mut most = most;
        for (number, index, entry) in self.moves() {
            most = (most + gain(control, number)).capped();
            let Some(shown) = entry.time_left else { continue };
            let in_hours =
                shown.times(60).filter(|&it| entry.has_short_time && it <= most + MINUTE);
            most = in_hours.unwrap_or(shown);
            times_left[index] = Some(most);
        }
    }
}

fn gain(control: &TimeControl, number: u32) -> Span {
    control.increment_on(number) + control.delay_on(number) + control.added_after(number)
}
