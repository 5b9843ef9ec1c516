//! What crazyhouse and three-check add to a FEN, in Lichess's spelling and in python-chess's.

use memchr::memchr;
use shakmaty::{ByColor, ByRole, Piece, RemainingChecks, Role};

use super::FenError;

type Pockets = ByColor<ByRole<u8>>;

/// Takes the pockets off the first field, where they stand in brackets or as a ninth rank.
pub fn split_pockets(field: &str) -> Result<(&str, Pockets), FenError> {
    let bracketed = field.strip_suffix(']').and_then(|field| field.split_once('['));
    let ninth_rank = || field.rsplit_once('/').filter(|_| field.matches('/').count() == 8);
    let (board, letters) = bracketed.or_else(ninth_rank).unwrap_or((field, ""));
    Ok((board, read_pockets(letters)?))
}

pub fn read_pockets(letters: &str) -> Result<Pockets, FenError> {
    let mut pockets = Pockets::default();
    for letter in letters.chars().filter(|_| letters != "-") {
        let piece = Piece::from_char(letter).filter(|piece| piece.role != Role::King);
        let Piece { color, role } = piece.ok_or(FenError::PocketCharacter(letter))?;
        pockets[color][role] = pockets[color][role].saturating_add(1);
    }
    Ok(pockets)
}

/// shakmaty lists a pocket from its pawns up, and python-chess from its queens down.
pub fn reorder_pockets(fen: String) -> String {
    let mut fen = fen.into_bytes();
    if let Some((open, close)) = memchr(b'[', &fen).zip(memchr(b']', &fen)) {
        let of_one_side = |a: &u8, b: &u8| a.is_ascii_uppercase() == b.is_ascii_uppercase();
        fen[open + 1..close].chunk_by_mut(of_one_side).for_each(<[u8]>::reverse);
    }
    String::from_utf8(fen).unwrap_or_default()
}

/// `1+3` counts the checks that White and Black still need, and `+2+0` those that they have given.
pub fn read_checks(field: &str) -> Result<ByColor<RemainingChecks>, FenError> {
    let given = field.strip_prefix('+');
    let needed = |text: &str| {
        let count = text.parse::<u32>().ok().filter(|&count| count <= 3 && text.len() == 1)?;
        Some(RemainingChecks::new(if given.is_some() { 3 - count } else { count }))
    };
    let both = |(white, black)| Some(ByColor { white: needed(white)?, black: needed(black)? });
    let checks = given.unwrap_or(field).split_once('+').and_then(both);
    checks.ok_or_else(|| FenError::Checks(field.into()))
}
