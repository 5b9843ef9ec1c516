//! What BPGN adds to PGN for the two boards of bughouse: `[WhiteB "Ann"] 1B. e4 {179.5} 1b. d5`.

use shakmaty::Color;

use super::tag_names::{self, OF_A_BOARD};
use crate::rules::{outcome::GameResult, referee::BoardName};

pub const BOARDS: [BoardName; 2] = [BoardName::A, BoardName::B];
/// It begins a comment that is no time.
pub const COMMENT_MARK: &str = "C:";

pub fn board_of(letter: u8) -> Option<BoardName> {
    match letter {
        b'A' | b'a' => Some(BoardName::A),
        b'B' | b'b' => Some(BoardName::B),
        _ => None,
    }
}

/// Black's is in lower case.
pub fn letter(board: BoardName, mover: Color) -> char {
    match board {
        BoardName::A => mover.fold_wb('A', 'a'),
        BoardName::B => mover.fold_wb('B', 'b'),
    }
}

/// The same team's result on the other board.
pub fn across(result: GameResult) -> GameResult {
    match result {
        GameResult::Win(winner) => GameResult::Win(!winner),
        result => result,
    }
}

/// `WhiteB` is `White` on board B.
pub fn split_name(name: &str) -> Option<(&'static str, BoardName)> {
    let board = board_of(name.bytes().next_back()?)?;
    let stem = &name[..name.len() - 1];
    Some((OF_A_BOARD.into_iter().find(|known| known.eq_ignore_ascii_case(stem))?, board))
}

/// Whether a tag with no board in its name holds for each board.
pub fn is_shared(name: &str) -> bool {
    split_name(name).is_none()
        && !matches!(tag_names::known(name), Some("White" | "Black" | "Result"))
}

/// A board's part of a `FEN` tag. One FEN alone is the start of both.
pub fn fen_of(both: &str, board: BoardName) -> &str {
    both.split_once('|').map_or(both, |(a, b)| if board == BoardName::A { a } else { b }).trim()
}

/// The number that is all of a comment. It is below zero where nobody called the flag.
pub fn seconds_in(comment: &str) -> Option<&str> {
    let text = comment.strip_prefix('{')?.strip_suffix('}')?.trim();
    let digits = text.strip_prefix('-').unwrap_or(text);
    let is_number = digits
        .split(['.', ',', ':'])
        .all(|it| !it.is_empty() && it.bytes().all(|it| it.is_ascii_digit()));
    is_number.then_some(text)
}
