//! What only one player may know.

use shakmaty::{ByColor, Color, Position};

use super::{Wishes, destinations, moves};
use crate::{
    api::proto::{Line, View, Views},
    rules::{
        game::Game,
        premoves::Lines,
        referee::{BoardName, Table},
    },
};

pub fn views(table: &Table<'_>, name: BoardName, wishes: &Wishes) -> Option<Box<Views>> {
    let of = |name, partner: Option<_>| {
        let ByColor { white, black } =
            ByColor::new_with(|it| view(table.board(name).game(), it, wishes));
        (white.is_some() || black.is_some() || partner.is_some())
            .then(|| Box::new(Views { white, black, partner }))
    };
    of(name, table.partner().and_then(|_| of(name.other(), None)))
}

/// A view that came and went with the opponent's lines would tell of them, so each stands alone.
fn view(game: &Game, player: Color, wishes: &Wishes) -> Option<View> {
    let (history, own) = (&game.history, &game.premoves[player]);
    if !history.variant().profile().hides_men {
        return (!own.is_empty()).then(|| View { lines: lines(own), ..View::default() });
    }
    let (position, is_to_move) = (history.position(), history.turn() == player);
    let (sight, mut board) = (position.law().sight(player), position.board().clone());
    (board.occupied() & !sight).for_each(|square| board.discard_piece_at(square));
    let last_move = history.moves().iter().nth_back(is_to_move.into());
    let is_on = game.outcome.is_none();
    Some(View {
        lines: lines(own),
        board: board.to_string(),
        visible_squares: destinations::names(sight),
        destinations: match is_on && is_to_move {
            true => destinations::legal(position, wishes.from_square),
            false => Vec::new(),
        },
        last_move: last_move.map(|&m| moves::uci(m, history.mode())).unwrap_or_default(),
        premove_destinations: match is_on && !is_to_move && wishes.include_premoves {
            true => destinations::premoves(position, wishes.from_square),
            false => Vec::new(),
        },
    })
}

pub fn lines(lines: &Lines) -> Vec<Line> {
    lines.lines.iter().map(|line| Line { moves: line.as_flattened().to_vec() }).collect()
}
