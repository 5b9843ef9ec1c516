//! Where each piece can go, which is what a board shows.

use shakmaty::{Bitboard, Color, Position as _, Rank, Role, Square};

use super::moves::{Origin, name};
use crate::{
    api::proto::Destinations,
    rules::{position::Position, premoves, targets::Targets},
};

const DROPS_BY_LETTER: [Role; 5] =
    [Role::Bishop, Role::Knight, Role::Pawn, Role::Queen, Role::Rook];

/// Of the side to move.
pub fn legal(position: &Position, only: Option<Origin>) -> Vec<Destinations> {
    let targets = Targets::of(position);
    list(position, position.turn(), only, |origin| match origin {
        Origin::Square(from) => targets.of_squares[from as usize],
        Origin::Pocket(role) => targets.of_drops[role],
    })
}

/// Of the waiting side.
pub fn premoves(position: &Position, only: Option<Origin>) -> Vec<Destinations> {
    let color = !position.turn();
    list(position, color, only, |origin| match origin {
        Origin::Square(from) => (position.board().piece_at(from))
            .map_or(Bitboard::EMPTY, |piece| premoves::reach(position, from, piece)),
        Origin::Pocket(role) if position.pocket(color)[role] > 0 => premoves::drop_reach(role),
        Origin::Pocket(_) => Bitboard::EMPTY,
    })
}

/// Squares in the order of their names.
pub fn names(squares: Bitboard) -> Vec<String> {
    by_file(squares).map(name).collect()
}

fn by_file(squares: Bitboard) -> impl ExactSizeIterator<Item = Square> {
    squares.flip_diagonal().into_iter().map(Square::flip_diagonal)
}

fn list(
    position: &Position,
    color: Color,
    only: Option<Origin>,
    targets: impl Fn(Origin) -> Bitboard,
) -> Vec<Destinations> {
    let (board, mut entries) = (position.board(), Vec::with_capacity(16));
    let promoting = board.by_piece(color.pawn()) & color.relative_rank(Rank::Seventh);
    let pocket = DROPS_BY_LETTER.into_iter().map(Origin::Pocket);
    for origin in pocket.chain(by_file(board.by_color(color)).map(Origin::Square)) {
        let targets = targets(origin);
        if targets.any() && only.is_none_or(|only| only == origin) {
            entries.push(Destinations {
                from_square: origin.name(),
                to_squares: names(targets),
                promotes: matches!(origin, Origin::Square(from) if promoting.contains(from)),
            });
        }
    }
    entries
}
