//! A stored game.

use shakmaty::{ByColor, Color};

use super::{clock::clock, count, lines::stored_lines, move_text, rules, variant};
use crate::{
    api::{Error, enums::Mirrored, error::quoted, messages::Language, proto, revision},
    rules::{
        fen,
        game::Game,
        history::History,
        notation,
        offers::DrawOffers,
        opening::Opening,
        outcome::{GameResult, Outcome, Termination},
        position::Position,
        requests::{AppliedRequests, REMEMBERED, RequestId},
        variant::Variant,
    },
};

/// A missing game is never a new one: a caller whose cache missed would overwrite a real game.
pub fn required_game<G>(given: Option<G>) -> Result<G, Error> {
    let cause = "it is required: send the stored game, or {} for the standard start";
    given.ok_or_else(|| Error::invalid("game", cause))
}

pub fn game(stored: &proto::Game) -> Result<Game, Error> {
    if stored.revision > revision::LATEST {
        return Err(Error::UnknownRevision(stored.revision));
    }
    fields(stored).map_err(|error| error.within("game"))
}

fn fields(stored: &proto::Game) -> Result<Game, Error> {
    count("revision", stored.revision)?;
    let (rules, history) = (rules(stored.rules.as_ref())?, history(stored)?);
    let clock = stored.clock.as_ref().map(|given| clock(given, &history));
    let offers = stored.draw_offers.as_ref().map(offers);
    let outcome = stored.outcome.as_ref().map(|given| outcome(given, history.variant()));
    let mut game = Game {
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
    };
    if is_bare(stored) && game.outcome.is_none() && !game.history.position().is_start() {
        game.set_under_way();
    }
    Ok(game)
}

/// Whether the game is a position with no history.
fn is_bare(stored: &proto::Game) -> bool {
    stored.moves.is_empty() && stored.initial_fen.is_empty()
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

/// The position of a FEN; an empty one is the variant's start.
pub fn position(field: &str, text: &str, variant: Variant) -> Result<Position, Error> {
    let text = if text.is_empty() { variant.profile().start } else { text };
    fen::read(text, variant).map_err(|cause| Error::invalid(field, cause))
}

fn history(stored: &proto::Game) -> Result<History, Error> {
    let variant = variant(stored.variant());
    if is_bare(stored) {
        return position("fen", &stored.fen, variant).map(History::new);
    }

    let mut history = match History::from_written(&stored.initial_fen, variant) {
        Some(history) => history,
        None => History::new(position("initial_fen", &stored.initial_fen, variant)?),
    };
    history.reserve(stored.moves.len() + 1);
    for (index, text) in stored.moves.iter().enumerate() {
        if let Err(error) = replay(&mut history, text) {
            let error = error.within(format_args!("moves[{index}]"));
            return Err(if index == 0 { with_hint(error, stored) } else { error });
        }
    }

    // A FEN that this service wrote is quicker to write again than to read.
    let agrees = stored.fen.is_empty()
        || stored.fen == history.fen()
        || history.is_at(&position("fen", &stored.fen, variant)?);
    if !agrees {
        let replayed = history.fen();
        let cause = format_args!("the moves lead to another position, {replayed:?}; {START_HINT}");
        return Err(Error::invalid("fen", cause));
    }
    Ok(history)
}

const START_HINT: &str = "the position that the moves start from belongs in initial_fen";

/// A caller who sends `fen` and `moves` that fail at once has likely taken `fen` for the start.
fn with_hint(mut error: Error, stored: &proto::Game) -> Error {
    if let Error::BadRequest { cause, .. } = &mut error
        && stored.initial_fen.is_empty()
        && !stored.fen.is_empty()
    {
        *cause = format!("{cause} ({START_HINT})");
    }
    error
}

fn replay(history: &mut History, text: &str) -> Result<(), Error> {
    let m = notation::read(history.position(), move_text("", text)?).map_err(|rejection| {
        let (text, why) = (quoted(text), Language::English.rejection(&rejection));
        Error::invalid("", format_args!("{text} cannot be played. {why}"))
    })?;
    history.push(m).map_err(|cause| Error::invalid("", cause))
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
