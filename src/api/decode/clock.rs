//! Clocks and time controls.

use std::collections::BTreeMap;

use shakmaty::ByColor;

use super::time::{duration, non_negative, positive, timestamp};
use crate::{
    api::{
        Error,
        enums::Mirrored,
        proto::{self, Duration},
    },
    rules::{
        clock::{Clock, LagAllowance, PlayerClock, Record, Stage, TimeControl},
        history::History,
        time::Span,
    },
};

pub fn clock(given: &proto::GameClock, history: &History) -> Result<Clock, Error> {
    let before_move = before_move(&given.remaining_before_move, history.moves().len())?;
    let white = required("white_remaining", given.white_remaining)?;
    let black = required("black_remaining", given.black_remaining)?;
    let controls = controls(given.time_control.as_ref(), given.black_time_control.as_ref())?;
    let readings = given.readings.as_ref().map(|given| readings(&given.entries, history));
    let unknown = given.readings.iter().flat_map(|it| &it.unknown).flat_map(|it| &it.plies);
    let unknown_turns = unknown.map(|&ply| super::count("readings.unknown.plies", ply));
    Ok(Clock {
        players: ByColor {
            white: PlayerClock {
                remaining: white,
                lag_quota: non_negative("white_lag_quota", given.white_lag_quota)?,
                berserk: given.white_berserk(),
                control: controls.white,
            },
            black: PlayerClock {
                remaining: black,
                lag_quota: non_negative("black_lag_quota", given.black_lag_quota)?,
                berserk: given.black_berserk(),
                control: controls.black,
            },
        },
        turn_start: given.turn_start_time.map(|at| timestamp("turn_start_time", at)).transpose()?,
        used_before_pause: non_negative("used_before_pause", given.used_before_pause)?
            .unwrap_or_default(),
        record: Record {
            before_move,
            readings: readings.transpose()?.unwrap_or_default(),
            unknown_turns: unknown_turns.collect::<Result<_, _>>()?,
        },
    })
}

fn required(field: &str, time: Option<Duration>) -> Result<Span, Error> {
    duration(field, time.ok_or_else(|| Error::invalid(field, "it is required in a timed game"))?)
}

fn before_move(given: &[Duration], moves: usize) -> Result<Vec<Span>, Error> {
    if given.len() > moves {
        let cause = format!("it has {} entries, but the game has only {moves} moves", given.len());
        return Err(Error::invalid("remaining_before_move", cause));
    }
    let mut times = Vec::with_capacity(given.len() + 1);
    for (index, &time) in given.iter().enumerate() {
        let at_index = |error: Error| error.within(format_args!("remaining_before_move[{index}]"));
        times.push(duration("", time).map_err(at_index)?);
    }
    Ok(times)
}

fn readings(given: &[proto::Reading], history: &History) -> Result<BTreeMap<u32, Span>, Error> {
    let mut previous = history.first_ply();
    let mut read = |reading: &proto::Reading| {
        let plies = previous + 1..=history.ply();
        previous =
            u32::try_from(reading.ply).ok().filter(|ply| plies.contains(ply)).ok_or_else(|| {
                Error::invalid(
                    "ply",
                    "it must be the ply after one of the game's moves, in rising order",
                )
            })?;
        let time = non_negative("time_left", reading.time_left)?;
        Ok((previous, time.ok_or_else(|| Error::invalid("time_left", "it is required"))?))
    };
    let at = |index| move |error: Error| error.within(format_args!("readings.entries[{index}]"));
    given.iter().enumerate().map(|(index, reading)| read(reading).map_err(at(index))).collect()
}

pub fn controls(
    white: Option<&proto::TimeControl>,
    black: Option<&proto::TimeControl>,
) -> Result<ByColor<TimeControl>, Error> {
    let read =
        |field, given: Option<_>| given.map(control).transpose().map_err(|e| e.within(field));
    let white = read("time_control", white)?.unwrap_or_default();
    let black = read("black_time_control", black)?;
    let black = black.map_or_else(|| white.clone(), |black| black.at_odds_with(&white));
    Ok(ByColor { white, black })
}

fn control(given: &proto::TimeControl) -> Result<TimeControl, Error> {
    let mut stages: Vec<Stage> = Vec::new();
    for (index, given) in given.stages.iter().enumerate() {
        let previous = stages.last().map_or(0, |stage| stage.after_move);
        stages.push(stage(given, previous).map_err(|e| e.within(format_args!("stages[{index}]")))?);
    }
    let banks_time =
        given.initial.or(given.increment).or(given.delay).is_some() || !stages.is_empty();
    if given.per_move.is_some() && (banks_time || given.delay_mode != 0) {
        return Err(Error::invalid(
            "per_move",
            "it cannot go with initial, increment, a delay or stages",
        ));
    }
    let lag_allowance = given.lag_allowance.map(lag_allowance).transpose();
    Ok(TimeControl {
        initial: non_negative("initial", given.initial)?,
        increment: non_negative("increment", given.increment)?.unwrap_or_default(),
        delay: non_negative("delay", given.delay)?.unwrap_or_default(),
        delay_mode: Mirrored::from_proto(given.delay_mode()).unwrap_or_default(),
        stages,
        per_move: positive("per_move", given.per_move)?,
        first_move_limit: positive("first_move_limit", given.first_move_limit)?,
        premove_cost: non_negative("premove_cost", given.premove_cost)?,
        lag_allowance: lag_allowance.map_err(|error| error.within("lag_allowance"))?,
    })
}

fn lag_allowance(given: proto::LagAllowance) -> Result<LagAllowance, Error> {
    let per_move = non_negative("per_move", given.per_move)?.unwrap_or_default();
    let max = non_negative("max", given.max)?.unwrap_or(per_move);
    let initial = non_negative("initial", given.initial)?.unwrap_or(max);
    if initial > max {
        return Err(Error::invalid("initial", "it is more than max, which is per_move if unset"));
    }
    Ok(LagAllowance { per_move, max, initial })
}

fn stage(given: &proto::Stage, previous: u32) -> Result<Stage, Error> {
    let after_move = u32::try_from(given.after_move).ok().filter(|&number| number > previous);
    Ok(Stage {
        after_move: after_move.ok_or_else(|| {
            let cause =
                format_args!("it must be above {previous}: stages go in rising order from move 1");
            Error::invalid("after_move", cause)
        })?,
        add: non_negative("add", given.add)?.unwrap_or_default(),
        increment: non_negative("increment", given.increment)?,
        delay: non_negative("delay", given.delay)?,
    })
}
