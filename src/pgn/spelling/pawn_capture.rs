//! A pawn's capture by its two files alone, as older books print it: `cd`, `exd`, `g:h=Q`.

use shakmaty::{Move, Rank, Role};

use crate::rules::{
    notation::{self, Letters, Written},
    position::Position,
    rejection::Rejection,
};

pub fn read(letters: Letters, position: &Position, text: &str) -> Result<Move, Rejection> {
    let (from, to, promotion) = split(text).ok_or(Rejection::UnreadableMove)?;
    let on_rank =
        |rank: Rank| notation::read_in(letters, position, &format!("{from}x{to}{rank}{promotion}"));
    let moves = Rank::ALL.into_iter().flat_map(on_rank).filter(|m| m.role() == Role::Pawn);
    match moves.collect::<Vec<_>>()[..] {
        [] => Err(Rejection::UnreadableMove),
        [only] => Ok(only),
        ref several => Err(Rejection::AmbiguousMove {
            origins: several.iter().filter_map(|m| m.from()).collect(),
            readings: several.iter().map(|&m| Written::new(position, m).san).collect(),
        }),
    }
}

fn split(text: &str) -> Option<(char, char, &str)> {
    let is_file = |c: &char| matches!(c, 'a'..='h');
    let from = text.chars().next().filter(is_file)?;
    let rest = text[1..].strip_prefix(['x', ':', '×']).unwrap_or(&text[1..]);
    let to = rest.chars().next().filter(is_file)?;
    let are_neighbours = u32::from(from).abs_diff(to.into()) == 1;
    are_neighbours.then_some((from, to, rest[1..].trim_end_matches(':')))
}
