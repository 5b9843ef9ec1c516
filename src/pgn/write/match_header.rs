//! The tags of an exported match: those of each board as a game, and once what the two share.

use std::collections::BTreeMap;

use shakmaty::Color;

use super::header::{self, BadTag};
use crate::{
    pgn::spelling::{
        bpgn::{self, BOARDS},
        tag_names::{self, OF_A_BOARD},
    },
    rules::{game::Game, outcome::Termination, referee::BoardName},
};

const ROSTER: [&str; 9] =
    ["Event", "Site", "Date", "Round", "WhiteA", "BlackA", "WhiteB", "BlackB", "Result"];

/// The roster, then the rest in ASCII order.
pub fn tags<'a>(
    games: [&Game; 2],
    given: &[(&'a str, &'a str)],
) -> Result<Vec<(String, String)>, BadTag<'a>> {
    let [a, b] = BOARDS.map(|board| of_board(games[board as usize], board, given));
    let boards = [a?, b?];
    let mut tags = BTreeMap::new();
    for board in BOARDS {
        for (&name, value) in &boards[board as usize] {
            let is_own = matches!(name, "White" | "Black")
                || OF_A_BOARD.contains(&name)
                    && boards[board.other() as usize].get(name) != Some(value);
            let name = if is_own {
                format!("{name}{}", bpgn::letter(board, Color::White))
            } else {
                name.into()
            };
            tags.entry(name).or_insert_with(|| value.clone());
        }
    }
    if let Some(fens) = tags.get_mut("FEN") {
        *fens = games.map(|game| game.history.initial_fen()).join(" | ");
    }
    // Some programs name the teams in these.
    let teams =
        given.iter().filter(|(name, _)| matches!(tag_names::known(name), Some("White" | "Black")));
    let teams: Vec<_> = teams.copied().collect();
    let written = header::tags(games[0], &teams)?.into_iter();
    let is_given = |name| teams.iter().any(|(team, _)| team.eq_ignore_ascii_case(name));
    tags.extend(
        written.filter(|(name, _)| is_given(name)).map(|(name, value)| (name.into(), value)),
    );

    let roster: Vec<_> = ROSTER.into_iter().filter_map(|name| tags.remove_entry(name)).collect();
    Ok(roster.into_iter().chain(tags).collect())
}

fn of_board<'a>(
    game: &Game,
    board: BoardName,
    given: &[(&'a str, &'a str)],
) -> Result<BTreeMap<&'a str, String>, BadTag<'a>> {
    let own_name =
        |name| bpgn::split_name(name).filter(|&(_, it)| it == board).map(|(name, _)| name);
    let own: Vec<(&str, &str)> =
        given.iter().filter_map(|&(name, value)| Some((own_name(name)?, value))).collect();
    let shared = given.iter().filter_map(|&(name, value)| match tag_names::known(name) {
        Some("FEN") => Some((name, bpgn::fen_of(value, board))),
        Some("Result") if board == BoardName::A => Some((name, value)),
        Some(known) if own.iter().any(|&(name, _)| name == known) => None,
        _ => bpgn::is_shared(name).then_some((name, value)),
    });
    let all: Vec<_> = shared.chain(own.iter().copied()).collect();
    let tags = header::tags(game, &all).map_err(|BadTag { name, cause }| {
        let as_given = given.iter().find(|(given, _)| own_name(given) == Some(name));
        BadTag { name: as_given.map_or(name, |&(given, _)| given), cause }
    })?;
    // The match's `Termination` is that of the board that ended it.
    let follows =
        game.outcome.as_ref().is_some_and(|it| it.termination == Termination::PartnerBoard);
    Ok(tags.into_iter().filter(|&(name, _)| !follows || name != "Termination").collect())
}
