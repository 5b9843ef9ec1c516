//! Which time a request has to give, and in which form.

use super::{Error, decode::RequestTime};
use crate::rules::{
    referee::{Referee, Table},
    time::Time,
};

/// A request's time, unless the game's clocks cannot measure it.
pub fn if_given(table: &Table<'_>, time: impl RequestTime) -> Result<Option<Time>, Error> {
    match time.read()? {
        Some(Time::Now(_)) if table.boards().any(|it| it.needs_time() && !has_turn_start(it)) => {
            let cause = "the game does not say when its turn began; \
                 send now in NewGame, or set game.clock.turn_start_time, or send elapsed instead";
            Err(Error::invalid("now", cause))
        }
        Some(Time::Elapsed(_)) if table.partner().is_some() && needs_time(table) => {
            Err(Error::invalid("elapsed", "two turns run at once in bughouse, so send now"))
        }
        time => Ok(time),
    }
}

pub fn required(table: &Table<'_>, time: impl RequestTime) -> Result<Option<Time>, Error> {
    match if_given(table, time)? {
        None if needs_time(table) && table.partner().is_some() => {
            Err(Error::invalid("now", "it is required in a timed bughouse match"))
        }
        None if needs_time(table) => Err(Error::invalid(
            "elapsed",
            "the game is timed, so either elapsed or now is required",
        )),
        time => Ok(time),
    }
}

/// With no time, a game that is timed by `elapsed` is judged at the start of its turn.
pub fn to_judge(table: &Table<'_>, time: impl RequestTime) -> Result<Option<Time>, Error> {
    if has_turn_start(table.first()) { required(table, time) } else { if_given(table, time) }
}

pub fn to_resume(table: &Table<'_>, time: impl RequestTime) -> Result<Option<Time>, Error> {
    let (time, board) = (required(table, time)?, table.first());
    if board.game().paused && has_turn_start(board) && !matches!(time, Some(Time::Now(_))) {
        return Err(Error::invalid(
            "now",
            "it is required to resume a game with a turn_start_time",
        ));
    }
    Ok(time)
}

fn needs_time(table: &Table<'_>) -> bool {
    table.boards().any(Referee::needs_time)
}

fn has_turn_start(board: &Referee<'_>) -> bool {
    board.game().clock.as_ref().is_some_and(|clock| clock.turn_start.is_some())
}
