//! U+FFFD, which a decoder leaves for a byte that does not fit its encoding.
//!
//! Outside names and comments PGN has few characters beyond ASCII, so its place tells what it was:
//! `½` or a dash in a result, a dash or `×` in a move, a quote in a tag, and else a space or a glyph.

use super::{
    score,
    token::{ends_word, is_blank},
};

pub const LOST: char = char::REPLACEMENT_CHARACTER;

/// What follows the lost characters at `offset`, unless they are part of a token.
pub fn skipped(text: &str, offset: usize) -> Option<&str> {
    let (before, run) = text.split_at(offset);
    let rest = run.strip_prefix(LOST)?.trim_start_matches(LOST);
    let last = &run[run.len() - rest.len() - LOST.len_utf8()..];
    // A piece's letter of another alphabet: without it, the move would be a pawn's.
    let may_be_piece = before.ends_with(' ') && rest.starts_with(|c| matches!(c, 'a'..='h' | 'x'));
    // Three in a row are `½–½` only at the end of a line.
    let is_result = |from| {
        score::split(from).is_some_and(|(_, after)| {
            after.len() < rest.len()
                || after.chars().find(|&c| !is_blank(c)).is_none_or(|c| matches!(c, '\n' | '\r'))
        })
    };
    match (may_be_piece || is_result(run), is_result(last)) {
        (true, _) => None,
        (false, true) => Some(last),
        (false, false) => Some(rest),
    }
}

/// Where the word that `text` begins with ends. It goes on over the lost character of `N×e5` and `O–O`.
pub fn word_end(text: &str) -> usize {
    let is_circle = |byte: &u8| b"Oo0".contains(byte);
    let is_inside =
        |at: usize| match (&text.as_bytes()[..at], &text.as_bytes()[at + LOST.len_utf8()..]) {
            ([first], [next, ..]) if is_circle(first) => is_circle(next),
            ([first, _, _, _, _], [next, rest @ ..]) if is_circle(first) => {
                is_circle(next) && !rest.starts_with(b"-")
            }
            ([b'A'..=b'Z' | b'a'..=b'h'] | [b'A'..=b'Z', _], [b'a'..=b'h', b'1'..=b'8', ..]) => {
                true
            }
            _ => false,
        };
    let start = text.len() - text.trim_start_matches(LOST).len();
    let ends =
        |&(at, c): &(usize, char)| ends_word(c) || (c == LOST && at > start && !is_inside(at));
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}
