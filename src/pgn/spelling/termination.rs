//! The tags that say how a game ended.
//!
//! The standard's `Termination` cannot tell a resignation from an agreement, nor say who acted.
//! `TerminationDetails` can: `resignation by White`, `fifty moves by Black with a1a2`.

use shakmaty::{Color, uci::UciMove};

use crate::{
    pgn::read::token::simplified,
    rules::{
        ending::Forfeit,
        outcome::{GameResult, Outcome, Termination},
    },
};

const NAMES: [(Termination, &str); 16] = [
    (Termination::Resignation, "resignation"),
    (Termination::Timeout, "timeout"),
    (Termination::Abandonment, "abandonment"),
    (Termination::Agreement, "agreement"),
    (Termination::NoShow, "no show"),
    (Termination::Declared, "declared"),
    (Termination::PartnerBoard, "partner board"),
    (Termination::InsufficientMaterial, "insufficient material"),
    (Termination::DeadPosition, "dead position"),
    (Termination::FiftyMoves, "fifty moves"),
    (Termination::SeventyFiveMoves, "seventy-five moves"),
    (Termination::ThreefoldRepetition, "threefold repetition"),
    (Termination::FivefoldRepetition, "fivefold repetition"),
    (Termination::TimeoutVsInsufficientMaterial, "timeout vs insufficient material"),
    (Termination::ResignationVsInsufficientMaterial, "resignation vs insufficient material"),
    (Termination::AbandonmentVsInsufficientMaterial, "abandonment vs insufficient material"),
];

/// The details of a game with no result and no known cause, whose `*` alone would let it go on.
pub const ABORTED: &str = "aborted";

/// How sites and annotators name a draw that a player brings about.
const DRAWS: [(Termination, &[&str]); 3] = [
    (Termination::Agreement, &[" agreement ", " agreed "]),
    (Termination::ThreefoldRepetition, &[" repetition "]),
    (Termination::FiftyMoves, &[" 50 move", " fifty move"]),
];

/// Each word has a space on both sides.
fn spaced(text: &str) -> String {
    format!(" {} ", text.replace(|c: char| !c.is_alphanumeric(), " "))
}

/// The side that `White resigns` or `Black lost on time` names.
pub fn read_loser(value: &str) -> Option<Color> {
    let value = simplified(value);
    let (side, verb) = value.split_once(' ')?;
    let loses = ["resign", "los", "forfeit"].iter().any(|stem| verb.starts_with(stem));
    side.parse().ok().filter(|_| loses)
}

/// The draw that a `Termination` tag speaks of.
pub fn read_draw(value: &str) -> Option<Termination> {
    let words = spaced(&simplified(value));
    let found = DRAWS.iter().find(|(_, phrases)| phrases.iter().any(|it| words.contains(it)));
    found.map(|&(termination, _)| termination)
}

/// The forfeit that a `Termination` tag speaks of, in the standard's words or in a site's.
pub fn read(value: &str) -> Option<Forfeit> {
    let value = simplified(value);
    // A player's name may come first, and may be anything.
    let cause = value.rsplit(" won ").next().unwrap_or_default();
    // Whole words only: `abandon` in French and `abandono` in Spanish are resignations.
    let words = spaced(cause);
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| words.contains(phrase));
    if cause == "time"
        || says(&[" time forfeit", " on time ", " timeout ", " time out ", " out of time "])
    {
        Some(Forfeit::Timeout)
    } else if says(&[" abandoned ", " abandonment ", " abort ", " aborted "]) {
        Some(Forfeit::Abandonment)
    } else {
        says(&[" resign ", " resigns ", " resigned ", " resignation "])
            .then_some(Forfeit::Resignation)
    }
}

/// Whether a `Termination` tag says that the game goes on.
pub fn is_unterminated(value: &str) -> bool {
    simplified(value) == "unterminated"
}

/// The value of `Termination`, unless the cause is not known.
pub fn write(outcome: &Outcome) -> Option<&'static str> {
    match forfeit(outcome) {
        Some(Forfeit::Timeout) => Some("time forfeit"),
        Some(Forfeit::Abandonment) => Some("abandoned"),
        _ if outcome.termination == Termination::Declared => Some("adjudication"),
        _ => (outcome.termination != Termination::Recorded).then_some("normal"),
    }
}

/// The forfeit behind an outcome. PGN calls an aborted game and a no-show abandoned.
pub fn forfeit(outcome: &Outcome) -> Option<Forfeit> {
    let is_aborted = outcome.result == GameResult::Aborted && !is_aborted_without_cause(outcome);
    if is_aborted || outcome.termination == Termination::NoShow {
        return Some(Forfeit::Abandonment);
    }
    [Forfeit::Timeout, Forfeit::Resignation, Forfeit::Abandonment].into_iter().find(|forfeit| {
        [true, false].map(|drawn| forfeit.termination(drawn)).contains(&outcome.termination)
    })
}

/// As a score such as `0-0` leaves a game.
pub fn is_aborted_without_cause(outcome: &Outcome) -> bool {
    (outcome.result, outcome.termination) == (GameResult::Aborted, Termination::Recorded)
}

/// The outcome that `TerminationDetails` describes, if it is in the words of [`write_details`].
pub fn read_details(value: &str, result: GameResult) -> Option<Outcome> {
    let (value, intended_move) = match value.split_once(" with ") {
        Some((value, m)) => (value, Some(m.parse::<UciMove>().ok()?.to_string())),
        None => (value, None),
    };
    let (name, player) = match value.split_once(" by ") {
        Some((name, "White")) => (name, Some(Color::White)),
        Some((name, "Black")) => (name, Some(Color::Black)),
        _ => (value, None),
    };
    let &(termination, _) = NAMES.iter().find(|&&(_, known)| known == name)?;
    Some(Outcome { result, termination, player, intended_move })
}

/// Nothing for a mate or a stalemate, which the moves show under any rules.
pub fn write_details(outcome: &Outcome) -> Option<String> {
    if is_aborted_without_cause(outcome) {
        return Some(ABORTED.into());
    }
    let (_, name) = NAMES.iter().find(|&&(known, _)| known == outcome.termination)?;
    let player = outcome.player.map_or("", |player| player.fold_wb(" by White", " by Black"));
    let intended = outcome.intended_move.as_ref().and_then(|text| text.parse::<UciMove>().ok());
    let intended = intended.map(|m| format!(" with {m}")).unwrap_or_default();
    Some(format!("{name}{player}{intended}"))
}
