//! Where a game stands.

use shakmaty::{Color, Position, Square};

use super::{count, duration, limit, moves, timestamp};
use crate::{
    api::{
        enums::Mirrored,
        messages::Language,
        proto::{self, MoveDetail},
    },
    rules::{
        clock, ending, fen, game::Game, prover::Declined, referee::Referee, time_control::Nanos,
    },
};

/// What the caller wants to be shown.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub move_detail: MoveDetail,
    pub from_square: Option<Square>,
    pub include_history: bool,
    pub language: Language,
}

impl View {
    pub fn new(move_detail: MoveDetail, include_history: bool, language_code: &str) -> Self {
        Self {
            move_detail: match move_detail {
                MoveDetail::Unspecified => MoveDetail::None,
                chosen => chosen,
            },
            from_square: None,
            include_history,
            language: Language::from_code(language_code),
        }
    }
}

pub fn status(referee: &Referee<'_>, view: View) -> Result<proto::GameStatus, Declined> {
    let game @ Game { history, rules, offers, .. } = referee.game();
    let position = history.position();
    let mut status = proto::GameStatus {
        turn: history.turn().number(),
        ply: count(history.ply()),
        in_check: position.is_check(),
        repetition_count: count(history.occurrences()),
        quiet_plies: count(history.quiet_plies(rules.pawn_move_resets_count)),
        white_offers_left: limit(offers.left(Color::White, rules)),
        black_offers_left: limit(offers.left(Color::Black, rules)),
        helpmate: moves::line(&referee.helpmate()?, history.mode()),
        legal_moves: moves::legal_moves(position, view.move_detail, view.from_square),
        history: if view.include_history { plies(game) } else { Vec::new() },
        ..Default::default()
    };
    if let Some(outcome) = &game.outcome {
        status.result = outcome.result.number();
        status.termination = outcome.termination.number();
        status.message = view.language.outcome(outcome);
    } else {
        status.set_result(proto::GameResult::Ongoing);
        status.message = view.language.turn(history.turn(), status.in_check);
        status.claimable = ending::counts_reached(history, rules).map(Mirrored::number).collect();
    }
    show_clock(&mut status, game, referee.time_used());
    Ok(status)
}

fn show_clock(status: &mut proto::GameStatus, game: &Game, used: Nanos) {
    let Some(clock) = &game.clock else { return };
    let shown = clock.shown(game.turn(), used);
    status.white_time_left = Some(duration(shown.white));
    status.black_time_left = Some(duration(shown.black));
    if let (None, Some(allowance)) = (&game.outcome, clock.allowance(game.turn())) {
        status.clock_running = true;
        status.flag_in = Some(duration(allowance - used));
        status.flag_time = clock.turn_start.map(|start| timestamp(clock::later(start, allowance)));
    }
}

fn plies(game: &Game) -> Vec<proto::Ply> {
    let mut position = game.history.initial().clone();
    let moves = game.history.moves();
    let described = moves.iter().zip((0..moves.len()).rev()).map(|(&m, plies_since)| {
        let (described, mover) = (moves::full_move(&position, m), position.turn());
        position.play_unchecked(m);
        let time_left = game.clock.as_ref().and_then(|c| c.time_left_after(mover, plies_since));
        proto::Ply {
            r#move: Some(described),
            fen: fen::write(&position),
            time_left: time_left.map(duration),
        }
    });
    described.collect()
}
