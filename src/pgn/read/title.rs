//! The lines of prose that people put above a game, and the FEN that may stand among them.

use memchr::memchr_iter;

use super::token::{self, TokenKind, Tokens, ends_with_result, from_line_end, is_blank};
use crate::rules::{notation, position::Position, rejection::Rejection};

/// How many bytes of prose `text` begins with. They are a title only if a game follows, within
/// `text` or right after it, which makes this `Ok`.
pub fn length(text: &str, game_follows: bool) -> Result<usize, usize> {
    let (mut rest, mut below_prose) = (text, false);
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || is_blank(c));
        let next = from_line_end(rest);
        let line = &rest[..rest.len() - next.len()];
        // A score may have a line to itself, below the players' names.
        let is_score = below_prose && token::result(line).flatten().is_some();
        below_prose = !rest.is_empty() && is_prose(line);
        if !below_prose && !is_score {
            break;
        }
        rest = next;
    }
    let length = text.len() - rest.len();
    match Tokens::new(rest).map(|token| token.kind).find(|&kind| kind != TokenKind::Comment) {
        Some(
            TokenKind::Tag { .. }
            | TokenKind::UnclosedTag
            | TokenKind::MoveNumber { one: true, .. },
        ) => Ok(length),
        None if game_follows => Ok(length),
        _ if fen_line(rest).is_some() => Ok(length),
        _ => Err(length),
    }
}

/// If the first line of `text` is a FEN, bare or after a label: the FEN, and that line.
pub fn fen_line(text: &str) -> Option<(&str, &str)> {
    let line = &text[..text.len() - from_line_end(text).len()];
    let (label, fen) = line.split_at(board_offset(line)?);
    let stands_alone = !line.contains(['[', '{', '}', ';']) && !ends_with_result(line);
    (stands_alone && is_prose(label)).then(|| (fen.trim_end().trim_end_matches('"'), line))
}

/// Where the eight ranks of a FEN begin.
fn board_offset(line: &str) -> Option<usize> {
    memchr_iter(b'/', line.as_bytes()).nth(6)?;
    let mut words = line.split(|c: char| !c.is_ascii_alphanumeric() && c != '/');
    let is_board = |word: &&str| word.contains('K') && word.matches('/').count() == 7;
    line.find(words.find(is_board)?)
}

/// When in doubt a line is movetext, because that is reported and a title is not.
fn is_prose(line: &str) -> bool {
    if line.starts_with(['[', '{']) || board_offset(line).is_some() {
        return false;
    }
    let (mut words, mut moves, mut numbered, mut results) = (0, 0, false, 0);
    let mut names_opening = false;
    for token in Tokens::new(line) {
        match token.kind {
            TokenKind::Tag { .. } | TokenKind::UnclosedTag => return false,
            TokenKind::MoveNumber { .. } if words == 0 => numbered |= token.text.contains('.'),
            TokenKind::MoveNumber { .. } if numbered && token.text.trim_end() == "2." => {
                return false;
            }
            // `Sicilian: 1. e4 c5` names an opening. With a result it would be a game.
            TokenKind::MoveNumber { one: true, .. }
                if !numbered && moves == 0 && token.text.contains('.') =>
            {
                names_opening = true;
            }
            TokenKind::Result(_) => results += 1,
            // `1. P-K4` is a game that cannot be read, and `1. Runde` is a title.
            TokenKind::Word(word) if numbered && words == 0 && word.contains(char::is_numeric) => {
                return false;
            }
            TokenKind::Word(word) if looks_like_a_move(word) => {
                (words, moves) = (words + 1, moves + 1);
                if words == 1 || (moves == 2 && !names_opening) || numbered {
                    return false;
                }
            }
            TokenKind::Word(_) => words += 1,
            _ => {}
        }
    }
    match (numbered, results) {
        (true, 0) => words > 0,
        (true, _) => words > 2,
        (false, 1) => moves == 0 && line.split_whitespace().nth(1).is_some(),
        (false, _) => results == 0 || moves < 2,
    }
}

/// The piece's letter may be that of another language, as in `Sf3`.
pub fn looks_like_a_move(word: &str) -> bool {
    let is_readable =
        |text| notation::read(&Position::default(), text) != Err(Rejection::UnreadableMove);
    let without_piece = word.strip_prefix(char::is_uppercase);
    is_readable(word) || without_piece.is_some_and(is_readable)
}
