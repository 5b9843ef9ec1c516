//! The lines of prose that people put above a game.

use shakmaty::Chess;

use super::token::{Kind, Tokens, from_line_end, is_blank};
use crate::rules::{notation, rejection::Rejection};

/// How many bytes of prose `text` begins with. They are a title only if a game follows, within
/// `text` or right after it, which makes this `Ok`.
pub fn length(text: &str, game_follows: bool) -> Result<usize, usize> {
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || is_blank(c));
        let next = from_line_end(rest);
        if rest.is_empty() || !is_prose(&rest[..rest.len() - next.len()]) {
            break;
        }
        rest = next;
    }
    let length = text.len() - rest.len();
    match Tokens::new(rest).map(|token| token.kind).find(|&kind| kind != Kind::Comment) {
        Some(Kind::Tag { .. } | Kind::UnclosedTag | Kind::MoveNumber { one: true, .. }) => {
            Ok(length)
        }
        None if game_follows => Ok(length),
        _ => Err(length),
    }
}

/// When in doubt a line is movetext, because that is reported and a title is not.
fn is_prose(line: &str) -> bool {
    if line.starts_with(['[', '{']) {
        return false;
    }
    let (mut words, mut moves, mut numbered, mut results) = (0, 0, false, 0);
    for token in Tokens::new(line) {
        match token.kind {
            Kind::Tag { .. } | Kind::UnclosedTag => return false,
            Kind::MoveNumber { .. } if words == 0 => numbered |= token.text.contains('.'),
            Kind::MoveNumber { .. } if numbered && token.text.trim_end() == "2." => return false,
            Kind::Result(_) => results += 1,
            // `1. P-K4` is a game that cannot be read, and `1. Runde` is a title.
            Kind::Word(word) if numbered && words == 0 && word.contains(char::is_numeric) => {
                return false;
            }
            Kind::Word(word) if looks_like_a_move(word) => {
                (words, moves) = (words + 1, moves + 1);
                if words == 1 || moves == 2 || numbered {
                    return false;
                }
            }
            Kind::Word(_) => words += 1,
            _ => {}
        }
    }
    match (numbered, results) {
        (true, 0) => words > 0,
        (true, _) => words > 2,
        (false, 1) => moves == 0 && line.split_whitespace().nth(1).is_some(),
        (false, _) => true,
    }
}

/// The piece's letter may be that of another language, as in `Sf3`.
pub fn looks_like_a_move(word: &str) -> bool {
    let is_readable = |text| notation::read(&Chess::new(), text) != Err(Rejection::UnreadableMove);
    let without_piece = word.strip_prefix(char::is_uppercase);
    is_readable(word) || without_piece.is_some_and(is_readable)
}
