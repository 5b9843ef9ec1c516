//! `Game.revision`, by which a replica of the last release knows that it must not judge a game.

use super::proto::{Game, GameClock, Outcome, Rules, Termination, Variant};

/// The highest that this release can judge.
pub const LATEST: i32 = 2;
const LAST_RELEASE: i32 = 1;

/// The last release's revision, unless the game holds something that it would misjudge.
///
/// A test sets each field and enum value that the released proto lacks, and fails if one is missing
/// here. Only `opening` and `readings.unknown` are left out, since no verdict depends on them.
pub fn of(game: &Game, keeps_opening: bool) -> i32 {
    let is_new = game.applied_requests.is_some()
        || game.premoves.is_some()
        || game.chess960.is_some()
        || matches!(game.variant(), Variant::FogOfWar | Variant::Bughouse)
        || game.outcome.as_ref().is_some_and(has_new_ending)
        || game.rules.as_ref().is_some_and(has_new_rule)
        || game.clock.as_ref().is_some_and(has_new_clock);
    match game.dropped_plies {
        _ if is_new => LATEST,
        Some(_) if keeps_opening && game.opening.is_none() => 0,
        _ => LAST_RELEASE,
    }
}

/// `opening` is the one field that a live game gains unasked, and the last release refuses it in JSON.
/// So a trimmed game waits for it at revision 0. A replica of that release raises it to its own
/// revision, and the game then goes without.
pub fn may_gain_opening(stored: &Game) -> bool {
    stored.opening.is_some() || stored.revision != LAST_RELEASE
}

fn has_new_ending(outcome: &Outcome) -> bool {
    matches!(outcome.termination(), Termination::KingCaptured | Termination::PartnerBoard)
}

fn has_new_rule(rules: &Rules) -> bool {
    rules.berserk_allowed.or(rules.take_backs_allowed).is_some()
}

fn has_new_clock(clock: &GameClock) -> bool {
    clock.time_control.iter().chain(&clock.black_time_control).any(|it| it.premove_cost.is_some())
}
