//! The clock to store. An optional field is written only where it says something.

use shakmaty::ByColor;

use super::{count, duration, timestamp};
use crate::{
    api::{
        enums::number_of,
        proto::{self, GameClock},
    },
    rules::{
        clock::{Clock, DelayMode, LagAllowance, TimeControl},
        time::Span,
    },
};

pub fn clock(clock: &Clock, stored: Option<GameClock>) -> GameClock {
    let ByColor { white, black } = &clock.players;
    let (time_control, black_time_control) = match stored {
        Some(stored) => (
            as_written(&white.control, stored.time_control),
            stored.black_time_control.and_then(|it| as_written(&black.control, Some(it))),
        ),
        None => (
            (white.control != TimeControl::default()).then(|| control(&white.control)),
            (black.control != white.control).then(|| control(&black.control)),
        ),
    };
    let reading =
        |(&ply, &time)| proto::Reading { ply: count(ply), time_left: Some(duration(time)) };
    let entries: Vec<_> = clock.record.readings.iter().map(reading).collect();
    let plies: Vec<_> = clock.record.unknown_turns.iter().copied().map(count).collect();
    let unknown = (!plies.is_empty()).then_some(proto::UnknownTimes { plies });
    GameClock {
        white_remaining: Some(duration(white.remaining)),
        black_remaining: Some(duration(black.remaining)),
        time_control,
        black_time_control,
        turn_start_time: clock.turn_start.map(timestamp),
        remaining_before_move: clock.record.before_move.iter().copied().map(duration).collect(),
        white_lag_quota: white.lag_quota.map(duration),
        black_lag_quota: black.lag_quota.map(duration),
        white_berserk: white.berserk.then_some(true),
        black_berserk: black.berserk.then_some(true),
        used_before_pause: unless_zero(clock.used_before_pause),
        readings: (!entries.is_empty() || unknown.is_some())
            .then_some(proto::Readings { entries, unknown }),
    }
}

/// A control as the caller wrote it, but for what it has since inherited, gained or outlived.
fn as_written(
    control: &TimeControl,
    written: Option<proto::TimeControl>,
) -> Option<proto::TimeControl> {
    let mut written = written.or(control.lag_allowance.map(|_| Default::default()))?;
    written.first_move_limit = control.first_move_limit.map(duration);
    written.premove_cost = control.premove_cost.map(duration);
    written.lag_allowance = written.lag_allowance.or(control.lag_allowance.map(lag_allowance));
    Some(written)
}

fn control(control: &TimeControl) -> proto::TimeControl {
    let stages = control.stages.iter().map(|stage| proto::Stage {
        after_move: count(stage.after_move),
        add: unless_zero(stage.add),
        increment: stage.increment.map(duration),
        delay: stage.delay.map(duration),
    });
    proto::TimeControl {
        initial: control.initial.map(duration),
        increment: unless_zero(control.increment),
        delay: unless_zero(control.delay),
        delay_mode: number_of(Some(control.delay_mode).filter(|&mode| mode != DelayMode::Simple)),
        stages: stages.collect(),
        per_move: control.per_move.map(duration),
        first_move_limit: control.first_move_limit.map(duration),
        lag_allowance: control.lag_allowance.map(lag_allowance),
        premove_cost: control.premove_cost.map(duration),
    }
}

fn lag_allowance(allowance: LagAllowance) -> proto::LagAllowance {
    proto::LagAllowance {
        per_move: Some(duration(allowance.per_move)),
        max: Some(duration(allowance.max)),
        initial: Some(duration(allowance.initial)),
    }
}

fn unless_zero(span: Span) -> Option<proto::Duration> {
    (!span.is_zero()).then(|| duration(span))
}
