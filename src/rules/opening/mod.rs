//! The names of openings, from Lichess's list. `README.md` in this folder has its credit.

use std::{collections::HashMap, sync::LazyLock};

use shakmaty::{Bitboard, Board, Chess, Color, Position, Role, Square, san::SanPlus};

use super::game::Game;

const LINES: &str = include_str!("lines.tsv");
const MAX_PLY: u32 = 40;
const MIN_MEN: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    pub eco: String,
    pub name: String,
    /// Where the game reached the position that has this name.
    pub ply: u32,
}

/// A position without a variant's pockets and check counts.
type Key = (Board, Color, Bitboard, Option<Square>);

/// Built when the first name is asked for.
static NAMES: LazyLock<HashMap<Key, (&str, &str)>> =
    LazyLock::new(|| LINES.lines().skip(1).filter_map(entry).collect());

fn key(position: &impl Position) -> Key {
    let rights = position.castles().castling_rights();
    (position.board().clone(), position.turn(), rights, position.legal_ep_square())
}

fn entry(line: &'static str) -> Option<(Key, (&'static str, &'static str))> {
    let mut columns = line.split('\t');
    let (eco, name, moves) = (columns.next()?, columns.next()?, columns.next()?);
    let mut position = Chess::new();
    for word in moves.split(' ').filter(|word| !word.ends_with('.')) {
        position.play_unchecked(word.parse::<SanPlus>().ok()?.san.to_move(&position).ok()?);
    }
    Some((key(&position), (eco, name)))
}

/// The last named position of the game's opening.
pub fn of(game: &Game) -> Option<Opening> {
    within(game, game.history.moves().len()).or_else(|| game.dropped_opening.clone())
}

/// The same among the first `plies` that the game has kept.
pub fn within(game: &Game, plies: usize) -> Option<Opening> {
    let history = &game.history;
    let profile = history.variant().profile();
    let is_from_the_start = match game.dropped_plies {
        None | Some(0) => history.initial_fen() == profile.start,
        // The start is gone, but for its ply.
        Some(dropped) => dropped == history.first_ply() && !has_had_a_drop(history.initial()),
    };
    if !profile.has_openings || history.mode().is_chess960() || !is_from_the_start {
        return None;
    }

    let (mut position, mut last) = (history.initial().clone(), None);
    let mut moves = history.moves().iter().take(plies).take_while(|m| !m.is_put());
    for ply in history.first_ply()..=MAX_PLY {
        if position.board().occupied().count() < MIN_MEN {
            break;
        }
        last = NAMES.get(&key(&position)).map(|names| (names, ply)).or(last);
        let Some(&m) = moves.next() else { break };
        position.play_unchecked(m);
    }
    last.map(|(&(eco, name), ply)| Opening { eco: eco.into(), name: name.into(), ply })
}

/// A drop ends an opening. It moves a man from one side to the other, unless each has dropped alike.
fn has_had_a_drop(position: &impl Position) -> bool {
    let (men, usual) = (position.board().material(), Board::new().material());
    position.pockets().is_some_and(|pockets| {
        let is_whole =
            |color: Color, role| men[color][role] + pockets[!color][role] == usual[color][role];
        !Color::ALL.into_iter().all(|color| Role::ALL.into_iter().all(|role| is_whole(color, role)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_opening_line_is_legal_and_has_a_position_of_its_own() {
        assert_eq!(NAMES.len(), LINES.lines().count() - 1);
    }
}
