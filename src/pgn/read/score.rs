//! The ways to write a result.

use shakmaty::Color;

use super::{
    lost::LOST,
    token::{ends_word, is_blank},
};
use crate::rules::{
    lookalikes::{is_invisible, plain, plain_chars},
    outcome::GameResult,
};

/// A side's score, in half points. `+` and `-` are a game won and lost by forfeit.
const POINTS: [(u8, &[&str]); 3] =
    [(1, &["½", "1/2", "1⁄2", "0.5", "0,5"]), (2, &["1F", "1", "+"]), (0, &["0F", "0", "-"])];

/// Among moves these are castling, glyphs or a null move, so only a tag can give them as a result.
const IN_TAGS: [(GameResult, &[&str]); 3] = [
    (GameResult::Win(Color::White), &["+-", "+--", "+/-"]),
    (GameResult::Win(Color::Black), &["-+", "--+", "-/+"]),
    (GameResult::Aborted, &["0-0", "--", "---", "-/-"]),
];

/// The `1-0`, `0 : 1`, `½–½`, `1/2` or `+:-` that `text` begins with, and what follows it.
///
/// A lost character may fill a gap in it, if what can be read allows only one result.
pub fn split(text: &str) -> Option<(GameResult, &str)> {
    match (split_with('-', text), split_with('½', text)) {
        (Some(one), Some(other)) if one.0 != other.0 => None,
        (one, other) => one.or(other).or_else(|| split_with(' ', text)),
    }
}

/// Takes each lost character for `filler`.
fn split_with(filler: char, text: &str) -> Option<(GameResult, &str)> {
    let filled = |c| if c == LOST { filler } else { plain(c) };
    let is_gap = |c| is_blank(c) || (c == LOST && filler == ' ');
    let after = |text, prefixes: &[&str]| after(text, prefixes, filled);
    let half_points = |text| {
        POINTS.into_iter().find_map(|(points, spellings)| Some((points, after(text, spellings)?)))
    };

    let is_signed = after(text, &["+", "-"]).is_some();
    let (white, rest) = half_points(text)?;
    let dash = after(rest.trim_start_matches(is_gap), if is_signed { &[":"] } else { &["-", ":"] });
    let (black, rest) = match dash.map(|rest| rest.trim_start_matches(is_gap)) {
        Some(rest) if is_signed == after(rest, &["+", "-"]).is_some() => half_points(rest)?,
        None if white == 1 && !text.starts_with(LOST) => (1, rest),
        _ => return None,
    };
    let result = match (white, black) {
        (2, 0) => GameResult::Win(Color::White),
        (0, 2) => GameResult::Win(Color::Black),
        (1, 1) => GameResult::Draw,
        (0, 0) if after(text, &["0F", "0:", "-"]).is_none() => return None,
        // An arbiter's award of more or less than one point in all is no result of play.
        _ => GameResult::Aborted,
    };
    let rest = after(rest.trim_start_matches(is_blank), &["ff", "FF"]).unwrap_or(rest);
    // Several lost characters in a row are a word.
    let ends_lost = text[..text.len() - rest.len()].ends_with(LOST);
    let ends = rest
        .chars()
        .next()
        .is_none_or(|c| ends_word(c) || c == '.' || is_invisible(c) || (c == LOST && !ends_lost));
    ends.then_some((result, rest))
}

/// What follows the first of these prefixes that `text` has, with each character `read` as plain.
fn after<'a>(text: &'a str, prefixes: &[&str], read: impl Fn(char) -> char) -> Option<&'a str> {
    prefixes.iter().find_map(|prefix| {
        let mut chars = text.chars();
        prefix.chars().all(|c| chars.next().map(&read) == Some(c)).then_some(chars.as_str())
    })
}

/// The result that the whole of `text` is, in a spelling that only a tag may have.
pub fn tag_only(text: &str) -> Option<GameResult> {
    let chars = || plain_chars(text).filter(|&c| !is_blank(c));
    chars().find(|&c| c != LOST)?;
    let is_spelled = |it: &&str| chars().map(|c| if c == LOST { '-' } else { c }).eq(it.chars());
    IN_TAGS.into_iter().find_map(|(result, all)| all.iter().any(is_spelled).then_some(result))
}
