//! A time control as people write it: `90'+30''`, `G/90;d5`, `40 moves in 2 hours, then 30 minutes`.

use self::Word::*;
use super::{
    time::read_seconds,
    time_control::{self, Period},
};
use crate::rules::{
    clock::{DelayMode, TimeControl},
    time::Span,
};

#[derive(Clone, Copy, PartialEq)]
enum Word {
    /// It is kept as so many seconds.
    Number(Span),
    /// Of so many seconds.
    Unit(i64),
    Time(Span),
    Moves,
    PerMove,
    Increment,
    Delay(DelayMode),
    /// `G/90` and `SD/30`, in minutes.
    Game,
    From,
    Slash,
    Plus,
    Bar,
}

/// `None` is a word that adds nothing. Any that is not here makes the control unknown.
const WORDS: [(Option<Word>, &str); 15] = [
    (Some(Unit(1)), "s sec secs second seconds '' ’’ \" ″ ”"),
    (Some(Unit(60)), "m min mins minute minutes ' ’ ′"),
    (Some(Unit(3600)), "h hr hrs hour hours"),
    (Some(Unit(86_400)), "day days"),
    (Some(Moves), "moves mvs"),
    (Some(PerMove), "move mv"),
    (Some(Increment), "inc incr increment bonus fischer"),
    (Some(Delay(DelayMode::Simple)), "d delay"),
    (Some(Delay(DelayMode::Bronstein)), "bronstein"),
    (Some(Game), "g game sd"),
    (Some(From), "from"),
    (Some(Slash), "/"),
    (Some(Plus), "+ plus"),
    (Some(Bar), "|"),
    (
        None,
        ", ; : . ( ) & a added all an and blitz bullet by classical death each end finish first \
         followed for in next of per player rapid remaining rest side standard starting sudden \
         the then to with",
    ),
];

/// A time after a `+` that is longer than this is a further period, and no increment.
const MAX_UNNAMED_INCREMENT: Span = Span::seconds(180);
/// Enough for every stage.
const MAX_WORDS: usize = 200;
pub const DAY: Span = Span::seconds(86_400);
const ONE: Span = Span::seconds(1);

/// An increment, or a delay of some kind.
struct Extra {
    time: Span,
    delay: Option<DelayMode>,
    /// How many periods are named before it.
    after: usize,
    from_move: Option<u32>,
}

/// `text` is in lower case. A main time with no unit could be minutes or seconds, so it is read only
/// in the forms that are always minutes.
pub fn read(text: &str) -> Option<TimeControl> {
    let words = words(text).filter(|words| words.len() <= MAX_WORDS)?;
    match words[..] {
        // Chess.com's `1 in 3 days`.
        [Number(ONE), Time(time)] | [Number(ONE), PerMove, Time(time)] | [Time(time), PerMove] => {
            return time_control::per_move(time);
        }
        // This may be for each move or for the game.
        [Time(time)] if time >= DAY => return None,
        _ => {}
    }
    let (mut rest, mut periods, mut extras) = (&words[..], Vec::new(), Vec::new());
    while !rest.is_empty() {
        rest = if let Some((time, delay, rest)) = extra(rest).filter(|_| !periods.is_empty()) {
            extras.push(Extra { time, delay, after: periods.len(), from_move: None });
            rest
        } else if let Some((moves, time, rest)) = period(rest, words.contains(&Game)) {
            let moves = moves.map_or(Some(None), |moves| count(moves).map(Some))?;
            periods.push(Period::new(moves, time));
            rest
        } else if let [From, PerMove, Number(number), rest @ ..] = rest {
            extras.last_mut()?.from_move = Some(count(*number)?);
            rest
        } else {
            rest.split_first().filter(|(word, _)| matches!(word, Plus | Game | Slash))?.1
        };
    }
    for extra in &extras {
        let applies_to = match extra.from_move {
            Some(number) => period_from(&mut periods, number)?..periods.len(),
            None if extras.iter().all(|it| it.after == extra.after) => 0..periods.len(),
            None => extra.after - 1..extra.after,
        };
        for period in &mut periods[applies_to] {
            *if extra.delay.is_some() { &mut period.delay } else { &mut period.increment } =
                extra.time;
        }
    }
    time_control::of_periods(&periods, extras.iter().find_map(|it| it.delay).unwrap_or_default())
}

/// The moves and the time of the period that `words` begin with, and what follows it.
fn period(words: &[Word], is_us_style: bool) -> Option<(Option<Span>, Span, &[Word])> {
    Some(match *words {
        [Number(moves), Moves, Slash, Time(time), ref rest @ ..]
        | [Number(moves), Moves | Slash, Time(time), ref rest @ ..]
        | [Time(time), Slash, Number(moves), Moves, ref rest @ ..]
        | [Time(time), Slash, Number(moves), ref rest @ ..]
        | [Time(time), Number(moves), Moves, ref rest @ ..] => (Some(moves), time, rest),
        // `40/2, SD/1` is in hours.
        [Number(moves), Slash, Number(time), ref rest @ ..] if is_us_style => {
            (Some(moves), time.times(60).filter(|_| time > Span::seconds(3))?, rest)
        }
        [Game, Number(time), ref rest @ ..] => (None, time.times(60)?, rest),
        [Number(time), Bar, ..] => (None, time.times(60)?, &words[1..]),
        [Time(time), ref rest @ ..] => (None, time, rest),
        _ => return None,
    })
}

/// The increment or delay that `words` begin with, and what follows it.
fn extra(words: &[Word]) -> Option<(Span, Option<DelayMode>, &[Word])> {
    let is_name = |word: &&Word| matches!(word, Increment | Delay(_) | PerMove);
    let is_added = matches!(words.first()?, Plus | Bar);
    let words = &words[usize::from(is_added)..];
    let (before, words) = words.split_at(words.iter().take_while(is_name).count());
    let (&(Time(time) | Number(time)), rest) = words.split_first()? else { return None };
    let (mut after, mut rest) = rest.split_at(rest.iter().take_while(is_name).count());
    // In `+ 30 min, increment 30 s` the name belongs to the second time.
    if matches!((after, rest), ([.., Increment | Delay(_)], [Time(_) | Number(_), ..])) {
        (after, rest) = (&[], &words[1..]);
    }
    let names = || before.iter().chain(after);
    let is_plain = is_added
        && time <= MAX_UNNAMED_INCREMENT
        && !matches!(rest, [Slash | Moves, ..] | [Number(_), Moves, ..]);
    let delay = [DelayMode::Bronstein, DelayMode::Simple];
    let delay = delay.into_iter().find(|&mode| names().any(|&name| name == Delay(mode)));
    (is_plain || names().next().is_some()).then_some((time, delay, rest))
}

/// The index of the period that begins with this move. The last is split in two if need be.
fn period_from(periods: &mut Vec<Period>, number: u32) -> Option<usize> {
    let mut start = 1;
    for (index, period) in periods.iter_mut().enumerate() {
        match (number.checked_sub(start)?, period.moves) {
            (0, _) => return Some(index),
            (_, Some(moves)) => start = start.checked_add(moves)?,
            (moves, None) => {
                period.moves = Some(moves);
                periods.insert(index + 1, Period::new(None, Span::ZERO));
                return Some(index + 1);
            }
        }
    }
    None
}

fn count(number: Span) -> Option<u32> {
    let (whole @ 1.., 0) = number.parts() else { return None };
    whole.try_into().ok()
}

/// Each number is joined with its unit, and hours with the minutes that follow them.
fn words(text: &str) -> Option<Vec<Word>> {
    let (mut rest, mut words, mut last_unit) = (text.trim_start(), Vec::new(), 0);
    while let Some(first) = rest.chars().next() {
        let goes_on = |&c: &char| match first {
            '0'..='9' => c.is_ascii_digit() || c == '.',
            'a'..='z' => c.is_ascii_lowercase(),
            _ => c == first,
        };
        let length = rest.chars().take_while(goes_on).map(char::len_utf8).sum();
        let (text, after) = rest.split_at(length);
        rest = after.trim_start();
        let known = WORDS.iter().find(|(_, all)| all.split(' ').any(|known| known == text));
        let word = match known {
            Some(&(Some(word), _)) => word,
            Some((None, _)) => {
                last_unit = 0;
                continue;
            }
            None => Number(read_seconds(text)?),
        };
        let (replaced, word) = match (&words[..], word) {
            (&[.., Time(hours), Number(amount)], Unit(60)) if last_unit == 3600 => {
                (2, Time((hours + amount.times(60)?).times(1)?))
            }
            (&[.., Number(amount)], Unit(unit)) => {
                last_unit = unit;
                (1, Time(amount.times(unit)?))
            }
            ([.., Slash], PerMove | Game) => (1, word),
            (&[.., name @ (Game | Increment | Delay(_))], Slash) => (1, name),
            _ => (0, word),
        };
        words.truncate(words.len() - replaced);
        words.push(word);
    }
    Some(words)
}
