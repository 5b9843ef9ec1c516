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
const POINTS: [(u8, &[&str]); 3] = [
    (1, &["½", "\u{fffd}", "1/2", "1⁄2", "0.5", "0,5"]),
    (2, &["1F", "1", "+"]),
    (0, &["0F", "0", "-"]),
];

/// Among moves these are castling, glyphs or a null move, so only a tag can give them as a result.
const IN_TAGS: [(GameResult, &[&str]); 3] = [
    (GameResult::Win(Color::White), &["+-", "+--", "+/-"]),
    (GameResult::Win(Color::Black), &["-+", "--+", "-/+"]),
    (GameResult::Aborted, &["0-0", "--", "---", "-/-"]),
];

/// The `1-0`, `0 : 1`, `½–½`, `1/2` or `+:-` that `text` begins with, and what follows it.
pub fn split(text: &str) -> Option<(GameResult, &str)> {
    let is_signed = after(text, &["+", "-"]).is_some();
    let (white, rest) = half_points(text)?;
    let dashes = &["-", "\u{fffd}", ":"][if is_signed { 2 } else { 0 }..];
    let dash = after(rest.trim_start_matches(is_blank), dashes);
    // A lost character is a dash only if a score follows it.
    let dash = dash.filter(|it| {
        !rest.trim_start_matches(is_blank).starts_with(LOST)
            || half_points(it.trim_start_matches(is_blank)).is_some()
    });
    let (black, rest) = match dash.map(|rest| rest.trim_start_matches(is_blank)) {
        Some(rest) if is_signed == after(rest, &["+", "-"]).is_some() => half_points(rest)?,
        None if white == 1 && !text.starts_with(LOST) => (1, rest),
        _ => return None,
    };
    let result = match (white, black) {
        (2, 0) => GameResult::Win(Color::White),
        (0, 2) => GameResult::Win(Color::Black),
        (1, 1) => GameResult::Draw,
        _ if text[..text.len() - rest.len()].contains(LOST) => return None,
        (0, 0) if after(text, &["0F", "0:", "-"]).is_none() => return None,
        // An arbiter's award of more or less than one point in all is no result of play.
        _ => GameResult::Aborted,
    };
    let rest = after(rest.trim_start_matches(is_blank), &["ff", "FF"]).unwrap_or(rest);
    let ends = rest.chars().next().is_none_or(|c| {
        ends_word(c) || c == '.' || is_invisible(c) || (c == LOST && !text.starts_with(LOST))
    });
    ends.then_some((result, rest))
}

fn half_points(text: &str) -> Option<(u8, &str)> {
    POINTS.into_iter().find_map(|(points, spellings)| Some((points, after(text, spellings)?)))
}

/// What follows the first of these prefixes that `text` has, however it was typed.
fn after<'a>(text: &'a str, prefixes: &[&str]) -> Option<&'a str> {
    prefixes.iter().find_map(|prefix| {
        let mut chars = text.chars();
        prefix.chars().all(|c| chars.next().map(plain) == Some(c)).then_some(chars.as_str())
    })
}

/// The result that the whole of `text` is, in a spelling that only a tag may have.
pub fn tag_only(text: &str) -> Option<GameResult> {
    let is_spelled = |it: &&str| plain_chars(text).filter(|&c| !is_blank(c)).eq(it.chars());
    IN_TAGS.into_iter().find_map(|(result, all)| all.iter().any(is_spelled).then_some(result))
}
