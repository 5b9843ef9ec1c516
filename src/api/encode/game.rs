//! The game to store.

use shakmaty::ByColor;

use super::{clock::clock, count, moves, opening, rules, views};
use crate::{
    api::{
        enums::{Mirrored, number_of},
        proto, revision,
    },
    rules::{
        game::Game,
        offers::DrawOffers,
        outcome::Outcome,
        premoves::Lines,
        referee::{BoardName, Partner, Table},
        variant::GameKind,
    },
};

/// Its overrides and time controls stay as the caller wrote them in `stored`.
pub fn game(table: &Table<'_>, mut stored: proto::Game) -> proto::Game {
    let partner = table.partner().map(|Partner { board: referee, order }| {
        let proto::Game { fen, initial_fen, moves, clock, draw_offers, outcome, premoves, .. } =
            board(referee.game(), stored.partner.take().map(|it| (*it).into()).unwrap_or_default());
        let order =
            order.iter().map(|&name| if name == BoardName::A { 'A' } else { 'B' }).collect();
        Box::new(proto::PartnerBoard {
            fen,
            initial_fen,
            moves,
            clock,
            draw_offers,
            outcome,
            premoves,
            order,
        })
    });
    let game = table.first().game();
    let mut encoded = board(game, stored);
    encoded.partner = partner;
    let has_openings = game.history.variant().profile().has_openings;
    encoded.revision = revision::of(&encoded, game.keeps_opening && has_openings);
    encoded
}

fn board(game: &Game, stored: proto::Game) -> proto::Game {
    let (history, kind) = (&game.history, game.history.kind());
    let has_offers = stored.draw_offers.is_some() || game.offers != DrawOffers::default();
    let applied: Vec<u8> = game.applied.0.iter().flat_map(|id| id.0).collect();
    let premoves = game.premoves.iter().any(|lines| !lines.is_empty()).then(|| {
        let ByColor { white, black } = game.premoves.as_ref().map(stored_lines);
        proto::Premoves { white, black }
    });
    proto::Game {
        fen: written_over(stored.fen, history.fen()),
        initial_fen: written_over(stored.initial_fen, history.initial_fen()),
        moves: moves::line(history.moves(), history.mode(), stored.moves),
        variant: if kind == GameKind::CHESS960 {
            proto::Variant::Chess960.into()
        } else {
            kind.variant.number()
        },
        chess960: (kind.is_chess960 && kind != GameKind::CHESS960).then_some(true),
        partner: None,
        rules: Some(rules::as_written(&game.rules, stored.rules.unwrap_or_default())),
        clock: game.clock.as_ref().map(|now| clock(now, stored.clock)),
        draw_offers: has_offers.then(|| offers(&game.offers)),
        outcome: game.outcome.as_ref().map(outcome),
        revision: 0,
        paused: game.paused.then_some(true),
        take_back_offer: game.take_back_offer.map(Mirrored::number),
        dropped_plies: game.dropped_plies.map(count),
        applied_requests: (!applied.is_empty()).then_some(applied),
        premoves,
        opening: game.dropped_opening.clone().map(opening),
    }
}

/// `new` in the buffer of `old`, which spares an allocation.
fn written_over(mut old: String, new: &str) -> String {
    new.clone_into(&mut old);
    old
}

fn stored_lines(lines: &Lines) -> Option<proto::Lines> {
    let notation_language = lines.letters.code.into();
    (!lines.is_empty()).then(|| proto::Lines { lines: views::lines(lines), notation_language })
}

fn offers(offers: &DrawOffers) -> proto::DrawOffers {
    proto::DrawOffers {
        pending: number_of(offers.pending),
        white_made: count(offers.made.white),
        black_made: count(offers.made.black),
        white_last_ply: count(offers.last_ply.white),
        black_last_ply: count(offers.last_ply.black),
    }
}

fn outcome(outcome: &Outcome) -> proto::Outcome {
    proto::Outcome {
        result: outcome.result.number(),
        termination: outcome.termination.number(),
        player: number_of(outcome.player),
        intended_move: outcome.intended_move.clone().unwrap_or_default(),
    }
}
