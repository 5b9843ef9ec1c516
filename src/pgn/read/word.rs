//! The words among moves that are not one move.

use super::{lost, score};
use crate::{pgn::spelling::glyph, rules::lookalikes::plain_chars};

/// More than a few moves that have run together.
const MAX_GLUED_BYTES: usize = 32;

/// The words of `White resigns`, `draw agreed` and the like.
const ENDING_WORDS: &str = "abandoned agreed agreement and black by checkmate draw drawn forfeit \
    forfeits game loses lost mate mates of on out repetition resign resignation resigned resigns \
    stalemate time timeout white wins won";

pub fn is_null_move(word: &str) -> bool {
    matches!(word, "Z0" | "0000" | "@@@@" | lost::NULL_MOVE) || plain_chars(word).eq("--".chars())
}

#[inline]
pub fn tells_of_the_end(word: &str) -> bool {
    let word = word.strip_suffix('.').unwrap_or(word);
    word.bytes().all(|byte| byte.is_ascii_alphabetic())
        && ENDING_WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// A few capitals that are no move and no word of ours, as annotators make up for their glyphs.
#[inline]
pub fn is_unknown_glyph(word: &str) -> bool {
    glyph::is_initials(word) && glyph::of_word(word).is_none() && !tells_of_the_end(word)
}

/// Where a move ends that has run into a number, a result, a glyph or a piece's move, as `d5` has in `d52.c4`.
#[inline]
pub fn lost_break(word: &str) -> Option<usize> {
    let bytes = word.as_bytes();
    let last = bytes.len().checked_sub(2).filter(|_| bytes.len() <= MAX_GLUED_BYTES)?;
    (2..=last + 1).find(|&at| {
        if matches!(bytes[at - 1], b'!' | b'?') && matches!(&word[at..], "N" | "TN") {
            return true;
        }
        let ends_move = matches!(
            bytes[..at],
            [.., b'a'..=b'h', b'1'..=b'8']
                | [.., b'=', b'A'..=b'Z']
                | [.., b'O', b'-', b'O']
                | [.., b'0', b'-', b'0']
                | [.., b'+' | b'#' | b'!' | b'?']
        );
        ends_move && at <= last && begins_token(&word[at..])
    })
}

fn begins_token(text: &str) -> bool {
    match text.as_bytes() {
        // `Ng1Xf3` is one move.
        [b'A'..=b'W', b'a'..=b'h' | b'x' | b'1'..=b'8', _, ..] | [b'O', b'-', b'O', ..] => true,
        [b'0'..=b'9', ..] if score::split(text).is_some() => true,
        [b'1'..=b'9', ..] => text.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with('.'),
        _ => false,
    }
}
