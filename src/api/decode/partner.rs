//! A stored bughouse match, whose two boards have to be replayed together.

use super::{
    game::board,
    history::{check_fen, start, stored_move},
};
use crate::{
    api::{Error, proto},
    rules::{
        referee::{BoardName, Match, Partner, play_linked},
        variant::{GameKind, check_both_boards},
    },
};

pub fn both_boards(stored: &proto::Game, kind: GameKind) -> Result<Match, Error> {
    let partner = stored.partner.as_deref().cloned().unwrap_or_default();
    let order = order(&partner.order, stored.moves.len(), partner.moves.len())?;
    let stored_b = proto::Game { rules: stored.rules, ..partner.into() };
    if stored.clock.is_some() != stored_b.clock.is_some() {
        return Err(Error::invalid("partner.clock", "both boards have a clock, or neither has"));
    }
    let on_b = |error: Error| error.within("partner");
    let (mut a, mut b) = (start(stored, kind)?, start(&stored_b, kind).map_err(on_b)?);
    check_both_boards([a.position(), b.position()])
        .map_err(|cause| Error::invalid("partner", cause))?;
    for &name in &order {
        let (board, other, stored) = match name {
            BoardName::A => (&mut a, &mut b, stored),
            BoardName::B => (&mut b, &mut a, &stored_b),
        };
        stored_move(board, stored, board.moves().len())
            .and_then(|m| {
                play_linked(board, other, m).map_err(|cause| Error::invalid("moves", cause))
            })
            .map_err(|error| if name == BoardName::B { on_b(error) } else { error })?;
    }
    check_fen(&a, stored)?;
    check_fen(&b, &stored_b).map_err(on_b)?;
    let partner = Partner { board: *board(&stored_b, b).map_err(on_b)?, order };
    Ok(Match { game: board(stored, a)?, partner: Some(partner.into()) })
}

fn order(given: &str, on_a: usize, on_b: usize) -> Result<Vec<BoardName>, Error> {
    if given.is_empty() && on_a.min(on_b) == 0 {
        return Ok([[BoardName::A].repeat(on_a), [BoardName::B].repeat(on_b)].concat());
    }
    let count = |letter| given.bytes().filter(|&it| it == letter).count();
    if (count(b'A'), count(b'B'), given.len()) != (on_a, on_b, on_a + on_b) {
        let cause = format!("it needs an A for each of {on_a} moves and a B for each of {on_b}");
        return Err(Error::invalid("partner.order", cause));
    }
    // With room for the move that the call is about to make.
    let mut order = Vec::with_capacity(given.len() + 1);
    order.extend(given.bytes().map(|it| if it == b'A' { BoardName::A } else { BoardName::B }));
    Ok(order)
}

impl From<proto::PartnerBoard> for proto::Game {
    fn from(board: proto::PartnerBoard) -> Self {
        let proto::PartnerBoard {
            fen,
            initial_fen,
            moves,
            clock,
            draw_offers,
            outcome,
            premoves,
            order: _,
        } = board;
        Self { fen, initial_fen, moves, clock, draw_offers, outcome, premoves, ..Self::default() }
    }
}
