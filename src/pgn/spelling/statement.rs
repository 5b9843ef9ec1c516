//! A sentence that says how a game ended: `White forfeits on time`, `Ann resigns`, `Draw agreed`.
//!
//! A comment may say anything, so only a whole clause in the words of a known site or program
//! counts. `White could have resigned` does not.

use shakmaty::{ByColor, Color};

use self::{Cause::*, Subject::*};
use crate::rules::{ending::Forfeit, lookalikes::plain_chars, outcome::Termination};

#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    Forfeited(Forfeit),
    Drawn(Termination),
}

#[derive(Clone, Copy)]
pub struct Statement {
    pub cause: Cause,
    pub loser: Option<Color>,
}

/// Who is named before the words.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Loser,
    Winner,
    Nobody,
}

#[rustfmt::skip]
const PHRASES: [(Cause, Subject, &[&str]); 12] = [
    (Forfeited(Forfeit::Timeout), Loser, &[
        "forfeits on time", "forfeited on time", "loses on time", "lost on time", "ran out of time",
        "runs out of time", "is out of time", "out of time", "flagged", "flags", "timed out",
        "time out", "timeout", "overstepped time limit", "exceeded time limit",
    ]),
    (Forfeited(Forfeit::Timeout), Winner, &[
        "wins on time", "won on time", "wins by timeout", "won by timeout", "wins by time forfeit",
        "won by time forfeit",
    ]),
    (Forfeited(Forfeit::Timeout), Nobody, &[
        "time", "time forfeit", "timeout", "time out", "lost on time", "won on time",
        "draw by time and insufficient material", "draw by timeout vs insufficient material",
    ]),
    (Forfeited(Forfeit::Resignation), Loser, &["resigns", "resigned", "has resigned"]),
    (Forfeited(Forfeit::Resignation), Winner, &["wins by resignation", "won by resignation"]),
    (Forfeited(Forfeit::Resignation), Nobody, &["resigns", "resigned", "resignation"]),
    (Forfeited(Forfeit::Abandonment), Loser, &[
        "forfeits by disconnection", "disconnected and forfeits", "disconnects", "left game",
        "abandoned game",
    ]),
    (Forfeited(Forfeit::Abandonment), Winner, &[
        "won game abandoned", "wins by abandonment", "won by abandonment",
    ]),
    (Forfeited(Forfeit::Abandonment), Nobody, &["game abandoned"]),
    (Drawn(Termination::Agreement), Nobody, &[
        "draw by agreement", "draw by mutual agreement", "draw agreed", "draw was agreed",
    ]),
    (Drawn(Termination::ThreefoldRepetition), Nobody, &[
        "draw by repetition", "draw by threefold repetition", "draw by 3 fold repetition",
        "threefold repetition",
    ]),
    (Drawn(Termination::FiftyMoves), Nobody, &[
        "draw by 50 move rule", "draw by fifty move rule", "draw by fifty moves rule",
        "fifty moves without progress",
    ]),
];

/// A statement stands at the end of its comment, and is no longer than this with its names.
const LAST_BYTES: usize = 300;

/// What the last such clause of `text` says. `names` are the players'.
pub fn read(text: &str, names: ByColor<&str>) -> Option<Statement> {
    let text = &text[text.floor_char_boundary(text.len().saturating_sub(LAST_BYTES))..];
    // Most closing comments are a clock alone.
    if text.split(['[', ']']).step_by(2).all(|prose| !prose.contains(char::is_alphabetic)) {
        return None;
    }
    let text = words(text);
    let names = names.map(|name| {
        let surname = name.split(',').next().unwrap_or(name);
        [name, surname].map(|name| words(name).trim_end_matches([' ', '|']).to_owned())
    });
    let mut ends = text.rmatch_indices(" |").chain(text.rmatch_indices(" and ")).map(|(at, _)| at);
    ends.find_map(|end| {
        PHRASES.iter().find_map(|&(cause, subject, phrases)| {
            let mut heads = phrases.iter().filter_map(|it| text[..end].strip_suffix(it));
            let named = heads.find_map(|head| match (head.strip_suffix(' ')?, subject) {
                (head, Nobody) => begins_clause(head).then_some(None),
                (head, _) => player(head, &names),
            })?;
            Some(Statement {
                cause,
                loser: named.map(|it| if subject == Winner { !it } else { it }),
            })
        })
    })
}

/// The side that `head` ends by naming. The inner `None` is a name that both have.
fn player(head: &str, names: &ByColor<[String; 2]>) -> Option<Option<Color>> {
    // After the full stop of `Tal, M.`, or the comma of `White, however,`.
    let head = head.trim_end_matches([' ', '|']);
    let is_named = |side: Color| {
        let all = names[side].iter().map(String::as_str).chain([side.fold_wb(" white", " black")]);
        all.filter(|name| !name.is_empty())
            .any(|name| head.strip_suffix(name).is_some_and(begins_clause))
    };
    match Color::ALL.map(is_named) {
        [false, false] => None,
        [true, true] => Some(None),
        _ => Color::ALL.into_iter().find(|&side| is_named(side)).map(Some),
    }
}

/// Whether a clause may begin after `head`, which may end with a score or a word such as `and`.
fn begins_clause(head: &str) -> bool {
    let last = head.rsplit(' ').next().unwrap_or_default();
    !last.contains(char::is_alphabetic)
        || ["and", "but", "so", "here", "now", "then", "game", "a"].contains(&last)
}

/// Each word in lower case after a space, with `|` for the end of a clause and without `the`.
fn words(text: &str) -> String {
    let mut spaced = String::new();
    for c in plain_chars(text).flat_map(char::to_lowercase) {
        match c {
            '.' | ',' | ';' | ':' | '!' | '(' | ')' | '[' | ']' | '{' | '}' => spaced += " | ",
            c if c.is_alphanumeric() || c == '?' => spaced.push(c),
            _ => spaced.push(' '),
        }
    }
    let words = spaced.split_whitespace().chain(["|"]);
    let words = words.filter(|&word| word != "the");
    words.flat_map(|word| [" ", if word == "drawn" { "draw" } else { word }]).collect()
}
