//! `Game.revision`, by which a replica of the last release knows that it must not judge a game.

use super::proto::{Game, Rules};

/// The highest that this release can judge.
pub const LATEST: i32 = 2;

/// The last release's revision, unless the game holds something that it does not know.
///
/// A test sets each field and enum value that the released proto lacks, and fails if one is missing here.
pub fn of(game: &Game) -> i32 {
    let has_new_rule = |rules: Rules| rules.berserk_allowed.or(rules.take_backs_allowed).is_some();
    let readings = game.clock.as_ref().and_then(|clock| clock.readings.as_ref());
    let is_new = game.applied_requests.is_some()
        || game.rules.is_some_and(has_new_rule)
        || readings.is_some_and(|it| it.unknown.is_some());
    if is_new { LATEST } else { LATEST - 1 }
}
