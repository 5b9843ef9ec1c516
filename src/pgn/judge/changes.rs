//! The `ClockChanges` tag: what a clock was set to between its player's moves.
//!
//! An entry names the player's move before the change, which for White's first turn is move 0.

use super::clocks::{cut_short, shown_at_turn};
use crate::{
    pgn::spelling::time,
    rules::{
        clock::{Clock, player_at},
        game::Game,
        time::Span,
    },
};

/// The ply of each turn that has another time than its player's last move left, and that time.
pub fn of(clock: &Clock, game: &Game) -> Vec<(u32, Span)> {
    let changed = |(&ply, &reading)| {
        let turn = ply + 1;
        let usual = clock.players[player_at(turn)].control.per_move.unwrap_or(reading);
        Some(turn).zip(shown_at_turn(clock, game, turn).filter(|&time| time != usual))
    };
    let first = cut_short(clock, game).and_then(|it| Some(it).zip(shown_at_turn(clock, game, it)));
    first.into_iter().chain(clock.record.readings.iter().filter_map(changed)).collect()
}

pub fn write(changes: &[(u32, Span)]) -> String {
    let write = |&(turn, time): &(u32, Span)| {
        format!("{}{} {}", turn / 2, player_at(turn).fold_wb(".", "..."), time::write_clock(time))
    };
    changes.iter().map(write).collect::<Vec<_>>().join(", ")
}

/// `None` unless each entry names a turn of `game`.
pub fn read(text: &str, game: &Game) -> Option<Vec<(u32, Span)>> {
    let read = |entry: &str| {
        let (number, rest) = entry.trim().split_once('.')?;
        let (is_black, time) = rest.strip_prefix("..").map_or((false, rest), |time| (true, time));
        let turn = number.parse::<u32>().ok()?.checked_mul(2)? + u32::from(is_black);
        let (first, now) = (game.history.first_ply(), game.history.ply());
        let is_last = game.outcome.is_some() && turn == now;
        (is_last || (first + 2..now + 2).contains(&turn))
            .then_some(turn)
            .zip(time::read_clock(time))
    };
    text.split(',').map(read).collect()
}
