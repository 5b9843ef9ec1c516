//! The tags of an exported game: those that the game implies, and the caller's.

use std::collections::BTreeSet;

use shakmaty::{Board, Position};

use super::clock_tags::{self, Tags};
use crate::{
    pgn::{
        MAX_TAGS,
        judge::setup,
        read::{tag, token},
        spelling::{
            tag_names::{self, CHANGES_TAG, CONTROL_TAGS, ROSTER},
            termination,
        },
    },
    rules::{
        ending::Forfeit,
        fen,
        game::Game,
        outcome::{GameResult, Termination},
        variant::GameKind,
    },
};

/// A caller's tag that cannot be written.
#[derive(Debug, PartialEq, Eq)]
pub struct BadTag<'a> {
    pub name: &'a str,
    pub cause: Cause,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("a tag's name is ASCII letters, digits and any of _+#=:-")]
    Name,
    #[error("a tag's value cannot hold a line break")]
    LineBreak,
    #[error("it passes the limit of {MAX_TAGS} tags a game")]
    TooMany,
    #[error("it is given twice, in different letter case")]
    Twice,
    #[error("it contradicts the game; leave it out, and it is written from the game")]
    Contradiction,
}

/// The roster, then the rest in ASCII order. Values are not yet escaped.
pub fn tags<'a>(
    game: &Game,
    given: &[(&'a str, &'a str)],
) -> Result<Vec<(&'a str, String)>, BadTag<'a>> {
    let mut tags = implied(game);
    let (mut seen, mut others) = (BTreeSet::new(), 0);
    let is_given = |name| {
        given
            .iter()
            .any(|&(it, value)| tag_names::known(it) == Some(name) && !tag::is_unknown(value))
    };
    for &(name, value) in given {
        let refuse = |cause| Err(BadTag { name, cause });
        if !tag::is_name(name) {
            return refuse(Cause::Name);
        }
        if value.contains(['\n', '\r']) {
            return refuse(Cause::LineBreak);
        }
        let known = tag_names::known(name);
        let name = known.unwrap_or(name);
        if !seen.insert(name) {
            return refuse(Cause::Twice);
        }
        others += usize::from(known.is_none());
        if others > MAX_TAGS {
            return refuse(Cause::TooMany);
        }

        if known.is_some() && tag::is_unknown(value) && tags.contains_key(name) {
            continue;
        }
        if !tag::is_unknown(value) && !agrees(game, name, value) {
            // Import lets the moves and the other tags overrule these, so a record may well have them.
            if matches!(name, "Termination" | "TerminationDetails" | "SetUp" | CHANGES_TAG)
                || (name == "TimeControl" && CONTROL_TAGS.into_iter().all(is_given))
            {
                continue;
            }
            return refuse(Cause::Contradiction);
        }
        match name {
            // Other programs read these, so they get the standard spelling.
            "Result" => {}
            "Variant" if game.history.kind() != GameKind::default() => {}
            "SetUp" if value.trim() != "1" => {}
            "FEN" | "SetUp" => tags.extend(position_tags(game)),
            _ if clock_tags::needs_respelling(game, name, value) => {}
            _ => drop(tags.insert(name, value.replace(is_unprintable, " "))),
        }
    }
    clock_tags::overrule_doubtful_controls(game, &mut tags);
    let roster = ROSTER.map(|name| {
        let unknown = if name == "Date" { "????.??.??" } else { "?" };
        (name, tags.remove(name).unwrap_or_else(|| unknown.into()))
    });
    Ok(roster.into_iter().chain(tags).collect())
}

pub fn result(game: &Game) -> &'static str {
    match game.outcome.as_ref().map(|outcome| outcome.result) {
        Some(GameResult::Win(winner)) => winner.fold_wb("1-0", "0-1"),
        Some(GameResult::Draw) => "1/2-1/2",
        Some(GameResult::Aborted) | None => "*",
    }
}

fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}

fn implied<'a>(game: &Game) -> Tags<'a> {
    let mut tags = clock_tags::implied(game);
    tags.insert("Result", result(game).into());
    if needs_fen(game) {
        tags.extend(position_tags(game));
    }
    if game.history.kind() != GameKind::default() {
        tags.insert("Variant", game.history.kind().name());
    }
    if let Some(outcome) = &game.outcome {
        tags.extend(termination::write(outcome).map(|value| ("Termination", value.into())));
        tags.extend(termination::write_details(outcome).map(|value| ("TerminationDetails", value)));
    }
    tags
}

fn needs_fen(game: &Game) -> bool {
    let (variant, initial) = (game.history.variant(), game.history.initial());
    game.history.kind().is_chess960
        || *initial.board() != Board::new()
        || fen::write(initial) != variant.profile().start
}

fn position_tags<'a>(game: &Game) -> [(&'a str, String); 2] {
    [("FEN", fen::write(game.history.initial())), ("SetUp", "1".into())]
}

/// Whether a tag is true of the game, however it is spelled.
fn agrees(game: &Game, name: &str, value: &str) -> bool {
    let (history, outcome) = (&game.history, game.outcome.as_ref());
    match name {
        "Result" => token::tagged_result(value).is_some_and(|said| match (said, outcome) {
            // A forfeit by both yields to the board.
            (Some(GameResult::Aborted), Some(outcome)) if outcome.result != GameResult::Aborted => {
                outcome.player.is_none() && outcome.termination != Termination::Recorded
            }
            _ => said.is_none() || said == outcome.map(|outcome| outcome.result),
        }),
        // Sites call a Chess960 game "From Position", and import goes by its castling rights.
        "Variant" => setup::variant(value)
            .is_some_and(|said| said == history.kind() || said == history.variant().into()),
        "FEN" => fen::read(value, history.kind())
            .is_ok_and(|start| fen::write(&start) == fen::write(history.initial())),
        "SetUp" => value.trim() == "1" || !needs_fen(game),
        "Termination" if termination::is_unterminated(value) => outcome.is_none(),
        "Termination" => agrees_on_cause(game, termination::read(value)),
        "TerminationDetails" if outcome.is_some_and(termination::is_aborted_without_cause) => {
            value == termination::ABORTED
        }
        "TerminationDetails" if value == termination::ABORTED => false,
        "TerminationDetails" => {
            let result = outcome.map_or(GameResult::Aborted, |outcome| outcome.result);
            let is_unexplained = outcome.is_some_and(|it| it.termination == Termination::Recorded);
            termination::read_details(value, result)
                .is_none_or(|said| Some(&said) == outcome || is_unexplained)
        }
        _ => clock_tags::agrees(game, name, value).unwrap_or(true),
    }
}

fn agrees_on_cause(game: &Game, said: Option<Forfeit>) -> bool {
    let Some(outcome) = &game.outcome else { return said.is_none() };
    match (said, termination::forfeit(outcome)) {
        (None, actual) => matches!(actual, None | Some(Forfeit::Resignation)),
        (said, Some(actual)) => said == Some(actual),
        (Some(said), None) => match outcome.termination {
            Termination::Recorded => {
                said == Forfeit::Resignation
                    || outcome.result == GameResult::Draw
                    || (said, outcome.result) == (Forfeit::Timeout, GameResult::Aborted)
            }
            Termination::Agreement => false,
            // A site with other rules may have let a flag fall in a position that these have drawn.
            _ => outcome.player.is_none() && game.history.position().ending().is_none(),
        },
    }
}
