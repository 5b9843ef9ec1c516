//! A sentence that says how a game ended: `White forfeits on time`, `Ann resigns`, `Draw agreed`.
//!
//! A comment may say anything, so only a main clause in the words of a known site or program counts,
//! and not one that tells of another line or game: `If 2. Ke2, White resigns`.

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
    /// No prose leads up to it, so it is sure enough to hold against the result.
    pub is_plain: bool,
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
        "time out", "timeout", "overstepped time limit", "exceeded time limit", "s flag fell",
        "s flag falls", "s flag has fallen", "s time ran out",
    ]),
    (Forfeited(Forfeit::Timeout), Winner, &[
        "wins on time", "won on time", "wins by timeout", "won by timeout", "wins by time forfeit",
        "won by time forfeit",
    ]),
    (Forfeited(Forfeit::Timeout), Nobody, &[
        "time", "time forfeit", "timeout", "time out", "lost on time", "won on time", "flag fell",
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

/// They may stand before a statement and add nothing to it.
const FILLERS: [&str; 9] = ["and", "but", "so", "here", "now", "then", "game", "a", ","];

/// A sentence with one of these tells what might have happened, or did elsewhere.
#[rustfmt::skip]
const NOT_THIS_GAME: [&str; 22] = [
    "if", "unless", "when", "or", "else", "otherwise", "would", "could", "should", "might", "may",
    "will", "had", "after", "instead", "vs", "against", "earlier", "previous", "last", "once", "see",
];

/// How a statement may go on within its clause.
#[rustfmt::skip]
const SEQUELS: [&str; 11] = [
    "and", "as", "because", "due to", "here", "in a", "in an", "in this", "in view", "on move", "while",
];

/// What the last such clause of `text` says. `names` are the players'.
pub fn read(text: &str, names: ByColor<&str>) -> Option<Statement> {
    let text = &text[text.floor_char_boundary(text.len().saturating_sub(LAST_BYTES))..];
    let prose = || text.split(['[', ']']).step_by(2);
    // Most closing comments are a clock alone.
    if !prose().any(|prose| prose.contains(char::is_alphabetic)) {
        return None;
    }
    let text = spaced(&prose().collect::<Vec<_>>().join(" "));
    let (words, names) = (words(&text), names.map(spaced));
    let names = names.as_ref().map(|name| self::words(name));
    (0..words.len()).rev().find_map(|at| {
        let (head, rest) = words.split_at(at);
        PHRASES.iter().find_map(|&(cause, subject, phrases)| {
            phrases.iter().find_map(|phrase| {
                let tail = after(rest, phrase)?;
                // `time` or `resignation` is a statement only if it is all that is said.
                let is_lone_word = subject == Nobody && !phrase.contains(' ');
                let (named, lead) = match subject {
                    Nobody => (None, opens_statement(head).then_some(head)?),
                    _ => player(head, &names)?,
                };
                let is_plain = !has_prose(lead);
                let is_stated = closes_statement(tail)
                    && !lead.iter().chain(tail).any(|word| is_year(word))
                    && (!is_lone_word || (is_plain && !has_prose(tail)));
                let loser = named.map(|it| if subject == Winner { !it } else { it });
                is_stated.then_some(Statement { cause, loser, is_plain })
            })
        })
    })
}

/// The side that `head` ends by naming, unless both have that name, and what leads up to the name.
fn player<'a>(
    head: &'a [&'a str],
    names: &ByColor<Vec<&str>>,
) -> Option<(Option<Color>, &'a [&'a str])> {
    let lead = |side: Color| {
        // `Lee, Ann` is also `Ann Lee`, `Lee` and `White (Lee)`.
        let is_name = |word: &&str| {
            is_stop(word) || names[side].contains(word) || *word == side.fold_wb("white", "black")
        };
        let start = head.len() - head.iter().rev().take_while(|word| is_name(word)).count();
        let first = start + head[start..].iter().position(|word| !is_stop(word))?;
        let is_named = head[first..].iter().any(|word| word.len() > 1 || names[side].len() == 1);
        (is_named && opens_statement(&head[..first])).then_some(&head[..first])
    };
    match Color::ALL.map(|side| lead(side).map(|lead| (Some(side), lead))) {
        [Some((_, lead)), Some(_)] => Some((None, lead)),
        [white, black] => white.or(black),
    }
}

/// Whether a statement about this game may follow `lead`.
fn opens_statement(lead: &[&str]) -> bool {
    let sentence = lead.rsplit(|&word| word == ".").next().unwrap_or_default();
    let mut fillers = sentence.iter().rev().take_while(|word| FILLERS.contains(word));
    let is_elsewhere =
        |word: &&str| NOT_THIS_GAME.contains(word) || word.contains(char::is_numeric);
    !has_prose(sentence)
        || (fillers.any(|&word| ["and", "but", "so"].contains(&word))
            && !sentence.iter().any(is_elsewhere))
}

fn closes_statement(tail: &[&str]) -> bool {
    let next = tail.iter().find(|word| !is_stop(word));
    let is_conditional = tail.first() == Some(&",") && matches!(next, Some(&"if" | &"unless"));
    !is_conditional
        && (tail.first().is_none_or(|word| is_stop(word))
            || !has_prose(tail)
            || SEQUELS.iter().any(|sequel| after(tail, sequel).is_some()))
}

/// Anything but a score, an engine's figures, and who has won.
fn has_prose(words: &[&str]) -> bool {
    const RESULT: [&str; 6] = ["white", "black", "wins", "won", "is", "victorious"];
    let is_mate_score =
        |word: &str| word.strip_prefix('m').is_some_and(|n| n.parse::<u8>().is_ok());
    let has_won = words.iter().any(|word| ["wins", "won", "victorious"].contains(word));
    words.iter().any(|word| {
        word.starts_with(char::is_alphabetic)
            && !(FILLERS.contains(word)
                || is_mate_score(word)
                || (has_won && RESULT.contains(word)))
    })
}

/// A year cites another game.
fn is_year(word: &str) -> bool {
    word.parse().is_ok_and(|year: u16| (1800..2100).contains(&year))
}

fn is_stop(word: &str) -> bool {
    matches!(word, "." | ",")
}

fn after<'a>(words: &'a [&'a str], phrase: &str) -> Option<&'a [&'a str]> {
    phrase.split(' ').try_fold(words, |words, word| (*words.first()? == word).then(|| &words[1..]))
}

/// In lower case, with ` . ` for the end of a sentence and ` , ` for the end of a clause.
fn spaced(text: &str) -> String {
    let mut spaced = String::new();
    for c in plain_chars(text).flat_map(char::to_lowercase) {
        match c {
            // Those of `2. Ke2!` end no sentence.
            '.' | '!' if !spaced.ends_with(|c: char| c.is_numeric() || c == ' ') => spaced += " . ",
            '•' | '·' | '|' => spaced += " . ",
            '.' | '!' | ',' | ';' | ':' | '(' | ')' => spaced += " , ",
            c if c.is_alphanumeric() || c == '?' => spaced.push(c),
            _ => spaced.push(' '),
        }
    }
    spaced
}

fn words(spaced: &str) -> Vec<&str> {
    let words = spaced.split_whitespace().filter(|&word| word != "the");
    words.map(|word| if word == "drawn" { "draw" } else { word }).collect()
}
