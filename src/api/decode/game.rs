//! A stored game.

use shakmaty::{ByColor, Color};

use super::{
    clock::clock,
    count,
    history::{history, is_bare},
    kind,
    lines::stored_lines,
    move_text,
    partner::both_boards,
    rules,
};
use crate::{
    api::{Error, enums::Mirrored, proto, revision},
    rules::{
        game::Game,
        history::History,
        offers::DrawOffers,
        opening::Opening,
        outcome::{GameResult, Outcome, Termination},
        referee::Match,
        requests::{AppliedRequests, REMEMBERED, RequestId},
        variant::Variant,
    },
};

/// A missing game is never a new one: a caller whose cache missed would overwrite a real game.
pub fn required_game<G>(given: Option<G>) -> Result<G, Error> {
    let cause = "it is required: send the stored game, or {} for the standard start";
    given.ok_or_else(|| Error::invalid("game", cause))
}

pub fn game(stored: &proto::Game) -> Result<Match, Error> {
    if stored.revision > revision::LATEST {
        return Err(Error::UnknownRevision(stored.revision));
    }
    fields(stored).map_err(|error| error.within("game"))
}

fn fields(stored: &proto::Game) -> Result<Match, Error> {
    count("revision", stored.revision)?;
    let kind = kind(stored.variant(), stored.chess960())?;
    if kind.variant.profile().has_two_boards {
        return both_boards(stored, kind);
    }
    if stored.partner.is_some() {
        return Err(Error::invalid("partner", "this game has one board; only bughouse has two"));
    }
    Ok(Match { game: board(stored, history(stored, kind)?)?, partner: None })
}

/// All that is stored of one board beside its moves.
pub(super) fn board(stored: &proto::Game, history: History) -> Result<Box<Game>, Error> {
    let rules = rules(stored.rules.as_ref())?;
    let clock = stored.clock.as_ref().map(|given| clock(given, &history));
    let offers = stored.draw_offers.as_ref().map(offers);
    let outcome = stored.outcome.as_ref().map(|given| outcome(given, history.variant()));
    let mut game = Box::new(Game {
        rules,
        history,
        clock: clock.transpose().map_err(|error| error.within("clock"))?,
        offers: offers
            .transpose()
            .map_err(|error| error.within("draw_offers"))?
            .unwrap_or_default(),
        take_back_offer: Color::from_proto(stored.take_back_offer()),
        paused: stored.paused(),
        dropped_plies: stored
            .dropped_plies
            .map(|plies| count("dropped_plies", plies))
            .transpose()?,
        outcome: outcome.transpose().map_err(|error| error.within("outcome"))?,
        applied: applied_requests(stored.applied_requests())?,
        premoves: stored_lines(stored.premoves.as_ref())?,
        dropped_opening: stored.opening.as_ref().map(opening).transpose()?,
        keeps_opening: revision::may_gain_opening(stored),
    });
    // Whether a fog game is at its start would tell a player of the men that they cannot see.
    let is_start = || !game.is_hidden() && game.history.position().is_start();
    if is_bare(stored) && !stored.fen.is_empty() && game.outcome.is_none() && !is_start() {
        game.set_under_way();
    }
    Ok(game)
}

fn opening(proto::Opening { eco, name, ply }: &proto::Opening) -> Result<Opening, Error> {
    Ok(Opening { eco: eco.clone(), name: name.clone(), ply: count("opening.ply", *ply)? })
}

fn applied_requests(digests: &[u8]) -> Result<AppliedRequests, Error> {
    match digests.as_chunks() {
        (ids, []) if ids.len() <= REMEMBERED => {
            Ok(AppliedRequests(ids.iter().copied().map(RequestId).collect()))
        }
        _ => Err(Error::invalid("applied_requests", "it is not as the service wrote it")),
    }
}

fn offers(given: &proto::DrawOffers) -> Result<DrawOffers, Error> {
    Ok(DrawOffers {
        pending: Color::from_proto(given.pending()),
        made: ByColor {
            white: count("white_made", given.white_made)?,
            black: count("black_made", given.black_made)?,
        },
        last_ply: ByColor {
            white: count("white_last_ply", given.white_last_ply)?,
            black: count("black_last_ply", given.black_last_ply)?,
        },
    })
}

fn outcome(given: &proto::Outcome, variant: Variant) -> Result<Outcome, Error> {
    let result = GameResult::from_proto(given.result()).ok_or_else(|| {
        Error::invalid(
            "result",
            "an outcome needs a final result; a game that goes on has no outcome",
        )
    })?;
    let unexplained =
        if result == GameResult::Aborted { Termination::Aborted } else { Termination::Recorded };
    let intended_move = move_text("intended_move", &given.intended_move)?;
    let outcome = Outcome {
        result,
        termination: Termination::from_proto(given.termination()).unwrap_or(unexplained),
        player: Color::from_proto(given.player()),
        intended_move: (!intended_move.is_empty()).then(|| intended_move.into()),
    };
    if !outcome.is_coherent(variant) {
        let (result, termination) =
            (given.result().as_str_name(), given.termination().as_str_name());
        let by = outcome.player.map(|_| format!(" by {}", given.player().as_str_name()));
        let cause = format!("{termination}{} cannot end in {result}", by.unwrap_or_default());
        return Err(Error::invalid("", cause));
    }
    Ok(outcome)
}
