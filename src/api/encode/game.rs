//! The game to store.

use super::{count, duration, timestamp};
use crate::{
    api::{
        enums::{Mirrored, number_of},
        proto,
    },
    rules::{
        clock::Clock,
        fen,
        game::Game,
        history::History,
        notation,
        offers::DrawOffers,
        outcome::Outcome,
        time_control::{DelayMode, Nanos, TimeControl},
    },
};

/// Brings `stored` up to date. Its overrides and time controls stay as the caller wrote them, and
/// its strings are used again.
pub fn game(game: &Game, stored: proto::Game) -> proto::Game {
    let history = &game.history;
    let mut rules = stored.rules.unwrap_or_default();
    if rules.ruleset() == proto::Ruleset::Unspecified {
        rules.set_ruleset(proto::Ruleset::House);
    }
    let has_offers = stored.draw_offers.is_some() || game.offers != DrawOffers::default();
    proto::Game {
        fen: fen::write(history.position()),
        initial_fen: match stored.initial_fen {
            standard if standard == fen::STANDARD_START => standard,
            _ => fen::write(history.initial()),
        },
        moves: moves(history, stored.moves),
        variant: history.mode().number(),
        rules: Some(rules),
        clock: game.clock.as_ref().map(|now| clock(now, stored.clock)),
        draw_offers: has_offers.then(|| offers(&game.offers)),
        outcome: game.outcome.as_ref().map(outcome),
        revision: 0,
    }
}

fn moves(history: &History, mut texts: Vec<String>) -> Vec<String> {
    texts.resize(history.moves().len(), String::new());
    for (text, &m) in texts.iter_mut().zip(history.moves()) {
        let uci = notation::uci(m, history.mode());
        if !uci.is_spelled(text) {
            *text = uci.into();
        }
    }
    texts
}

fn clock(clock: &Clock, stored: Option<proto::GameClock>) -> proto::GameClock {
    let mut out = stored.unwrap_or_else(|| {
        let (white, black) = (&clock.controls.white, &clock.controls.black);
        proto::GameClock {
            time_control: (*white != TimeControl::default()).then(|| control(white)),
            black_time_control: (black != white).then(|| control(black)),
            ..Default::default()
        }
    });
    out.white_remaining = Some(duration(clock.remaining.white));
    out.black_remaining = Some(duration(clock.remaining.black));
    out.turn_start_time = clock.turn_start.map(timestamp);
    out.remaining_before_move.clear();
    out.remaining_before_move.extend(clock.remaining_before_move.iter().copied().map(duration));
    out
}

fn control(control: &TimeControl) -> proto::TimeControl {
    let unless_zero = |span: Nanos| (span != 0).then(|| duration(span));
    let stages = control.stages.iter().map(|stage| proto::Stage {
        after_move: count(stage.after_move),
        add: unless_zero(stage.add),
        increment: stage.increment.map(duration),
        delay: stage.delay.map(duration),
    });
    proto::TimeControl {
        initial: control.initial.map(duration),
        increment: unless_zero(control.increment),
        delay: unless_zero(control.delay),
        delay_mode: number_of(Some(control.delay_mode).filter(|&mode| mode != DelayMode::Simple)),
        stages: stages.collect(),
    }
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
