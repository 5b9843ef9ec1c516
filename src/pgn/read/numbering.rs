//! What the numbers before the moves say about whose moves they are.
//!
//! Files count from 1 whatever the FEN says, repeat White's number for Black, or number every ply,
//! so a number is not compared with the position's.

use shakmaty::Color;

use super::token::{Token, TokenKind};
use crate::{
    pgn::spelling::bpgn::board_of,
    rules::{lookalikes::plain_chars, referee::BoardName},
};

#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub value: u32,
    /// It marks a move of Black.
    pub ellipsis: bool,
    /// The letter of BPGN's `12B.`.
    pub board: Option<BoardName>,
}

impl Number {
    pub fn of(token: Token<'_>) -> Self {
        let digits = plain_chars(token.text).map_while(|digit| digit.to_digit(10));
        Self {
            value: digits.fold(0, |value, digit| value.saturating_mul(10).saturating_add(digit)),
            ellipsis: matches!(token.kind, TokenKind::MoveNumber { ellipsis: true, .. }),
            board: token.text.bytes().find_map(board_of),
        }
    }
}

#[derive(Default)]
pub struct Numbering {
    previous: Option<Number>,
    plies: u32,
    /// So far, some move has lacked the number of its ply.
    counts_moves: bool,
}

impl Numbering {
    /// Takes the next move's number, and tells whether that move can be `mover`'s.
    pub fn allows(&mut self, number: Option<Number>, mover: Color) -> bool {
        self.plies += 1;
        self.counts_moves |= number.is_none_or(|number| number.value != self.plies);
        match (std::mem::replace(&mut self.previous, number), number) {
            (_, Some(Number { ellipsis: true, .. })) => mover.is_black(),
            (Some(previous), Some(number)) if self.counts_moves && mover.is_black() => {
                previous.value == number.value
            }
            _ => true,
        }
    }
}
