//! What only one player may know.

use shakmaty::ByColor;

use crate::{
    api::proto::{Line, View, Views},
    rules::{game::Game, premoves::Lines},
};

/// A view that came and went with the opponent's lines would tell of them, so each stands alone.
pub fn views(game: &Game) -> Option<Box<Views>> {
    let view = |own: &Lines| (!own.is_empty()).then(|| View { lines: lines(own) });
    let ByColor { white, black } = game.premoves.as_ref().map(view);
    (white.is_some() || black.is_some()).then(|| Box::new(Views { white, black }))
}

pub fn lines(lines: &Lines) -> Vec<Line> {
    lines.lines.iter().map(|line| Line { moves: line.as_flattened().to_vec() }).collect()
}
