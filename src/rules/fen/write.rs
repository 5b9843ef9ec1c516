//! A position as standard FEN, or as X-FEN in Chess960.
//!
//! Every move writes two, so the board is laid out without the branch for each square that
//! shakmaty's writer takes. A test holds the two writers equal.

use shakmaty::{Board, CastlingSide, Chess, Color, Position, Role, Square};

use super::castling::outer_rook;

pub fn write(position: &Chess) -> String {
    let mut text = Vec::with_capacity(96);
    append(position, &mut text);
    String::from_utf8(text).unwrap_or_default()
}

/// As [`write`], onto the end of `text`.
pub fn append(position: &Chess, text: &mut Vec<u8>) {
    placement(position.board(), text);
    text.extend_from_slice(&[b' ', position.turn().char() as u8, b' ']);
    castling(position, text);
    match position.legal_ep_square().map(Square::coords) {
        Some((file, rank)) => text.extend_from_slice(&[b' ', file.char() as u8, rank.char() as u8]),
        None => text.extend_from_slice(b" -"),
    }
    for counter in [position.halfmoves(), position.fullmoves().get()] {
        text.push(b' ');
        text.extend_from_slice(itoa::Buffer::new().format(counter).as_bytes());
    }
}

fn placement(board: &Board, text: &mut Vec<u8>) {
    let mut letters = [0; 64];
    for role in Role::ALL {
        let cases = [role.char() as u8, role.upper_char() as u8];
        for square in board.by_role(role) {
            letters[square as usize] = cases[usize::from(board.white().contains(square))];
        }
    }

    // An empty square that follows another steps back, and writes the larger count over it.
    let (mut field, mut end) = ([0; 256], 0_u8);
    for rank in letters.chunks_exact(8).rev() {
        let mut empty = 0;
        for &letter in rank {
            empty = (empty + 1) * u8::from(letter == 0);
            end -= u8::from(empty > 1);
            field[usize::from(end)] = letter.max(b'0' + empty);
            end += 1;
        }
        field[usize::from(end)] = b'/';
        end += 1;
    }
    text.extend_from_slice(&field[..usize::from(end - 1)]);
}

fn castling(position: &Chess, text: &mut Vec<u8>) {
    if position.castles().is_empty() {
        return text.push(b'-');
    }
    for color in [Color::White, Color::Black] {
        for side in [CastlingSide::KingSide, CastlingSide::QueenSide] {
            let Some(rook) = position.castles().rook(color, side) else { continue };
            let is_outer = position.castles().mode().is_standard()
                || outer_rook(position.board(), color, side) == Some(rook);
            let wing = if side.is_king_side() { b'k' } else { b'q' };
            let letter = if is_outer { wing } else { rook.file().char() as u8 };
            text.push(color.fold_wb(letter.to_ascii_uppercase(), letter));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use shakmaty::{CastlingMode, EnPassantMode, fen::Fen};

    use super::*;
    use crate::rules::{
        fen::read,
        testing::{any_position, seeded},
    };

    #[test]
    fn a_rook_that_is_not_the_outer_one_is_named_by_its_file() {
        let text = "rr2k1rr/8/8/8/8/8/8/RR2K1RR w GQkb - 3 100000";
        assert_eq!(write(&read(text, CastlingMode::Chess960).unwrap()), text);
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn it_writes_what_shakmaty_writes(position in any_position()) {
            let theirs = Fen::from_position(&position, EnPassantMode::Legal).to_string();
            prop_assert_eq!(write(&position), theirs);
        }
    }
}
