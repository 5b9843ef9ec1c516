//! Where a game stands.

use std::iter::repeat_n;

use shakmaty::{Color, Position};

use super::{
    count, destinations, duration, limit,
    moves::{self, Origin},
    timestamp,
};
use crate::{
    api::{
        enums::{Mirrored, number_of},
        messages::Language,
        proto::{GameResult, GameStatus, MoveDetail, Ply},
    },
    rules::{
        ending, fen,
        game::Game,
        notation::Letters,
        opening,
        prover::Declined,
        referee::{BoardName, Table},
    },
};

/// What the caller wants to be shown.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wishes {
    pub move_detail: MoveDetail,
    pub from_square: Option<Origin>,
    pub include_history: bool,
    pub include_actions: bool,
    pub include_opening: bool,
    pub include_premoves: bool,
    pub language: Language,
    pub letters: Letters,
}

pub fn status(table: &Table<'_>, name: BoardName, wishes: Wishes) -> Result<GameStatus, Declined> {
    if table.first().game().is_hidden() {
        let Wishes { include_actions, language, .. } = wishes;
        let wishes = Wishes { include_actions, language, ..Wishes::default() };
        return of_board(table, name, wishes).map(without_the_board);
    }
    let mut status = of_board(table, name, wishes)?;
    if table.partner().is_some() {
        let wishes = Wishes { from_square: None, ..wishes };
        status.partner = Some(of_board(table, name.other(), wishes)?.into());
    }
    Ok(status)
}

/// What both players of a fog game know. A field is secret unless it is named here.
fn without_the_board(all: GameStatus) -> GameStatus {
    macro_rules! only {
        ($($field:ident)+) => { GameStatus { $($field: all.$field,)+ ..GameStatus::default() } };
    }
    only! {
        result message language_code turn ply paused white_actions black_actions
        white_offers_left black_offers_left draw_offered_by take_back_offered_by
        white_time_left black_time_left clock_running delay_left flag_in flag_time
    }
}

fn of_board(table: &Table<'_>, name: BoardName, wishes: Wishes) -> Result<GameStatus, Declined> {
    let referee = table.board(name);
    let game @ Game { history, rules, offers, outcome, clock, .. } = referee.game();
    let (position, turn, spent) = (history.position(), game.turn(), referee.spent());
    let in_check = position.is_check();
    let shown = clock.as_ref().map(|clock| clock.shown(turn, spent));
    let deadline = table.deadline();
    let actions = |player| match wishes.include_actions {
        true => table.gestures(name, player).map(Mirrored::number).collect(),
        false => Vec::new(),
    };
    let pocket = |player| {
        let counts = position.pocket(player);
        let mut men = Vec::with_capacity(counts.into_iter().map(usize::from).sum());
        counts
            .zip_role()
            .for_each(|(role, count)| men.extend(repeat_n(role.number(), count.into())));
        men
    };
    let opening = wishes.include_opening.then(|| opening::of(game)).flatten();
    let claimable = ending::counts_reached(history, rules).filter(|_| outcome.is_none());
    Ok(GameStatus {
        result: outcome.as_ref().map_or(GameResult::Ongoing.into(), |it| it.result.number()),
        termination: number_of(outcome.as_ref().map(|outcome| outcome.termination)),
        message: match outcome {
            Some(outcome) => wishes.language.verdict(outcome, game.winner()),
            None => wishes.language.turn(history.turn(), in_check).into(),
        },
        turn: history.turn().number(),
        ply: count(history.ply()),
        in_check,
        repetition_count: count(history.occurrences()),
        quiet_plies: count(history.quiet_plies(rules.pawn_move_resets_count)),
        claimable: claimable.map(Mirrored::number).collect(),
        white_offers_left: limit(offers.left(Color::White, rules)),
        black_offers_left: limit(offers.left(Color::Black, rules)),
        white_time_left: shown.map(|shown| duration(shown.white)),
        black_time_left: shown.map(|shown| duration(shown.black)),
        clock_running: game.live_clock().is_some() && !turn.is_free,
        flag_in: deadline.map(|(time_to_go, _)| duration(time_to_go)),
        flag_time: deadline.and_then(|(_, moment)| moment).map(timestamp),
        legal_moves: moves::legal_moves(
            position,
            wishes.move_detail,
            wishes.from_square,
            wishes.letters,
        ),
        history: if wishes.include_history { plies(game, wishes.letters) } else { Vec::new() },
        helpmate: moves::line(&referee.helpmate()?, history.mode(), Vec::new()),
        winner: number_of(game.winner()),
        paused: game.paused,
        take_back_offered_by: number_of(game.take_back_offer),
        destinations: match (wishes.move_detail, outcome) {
            (MoveDetail::Destinations, None) => destinations::legal(position, wishes.from_square),
            _ => Vec::new(),
        },
        white_actions: actions(Color::White),
        black_actions: actions(Color::Black),
        white_pocket: pocket(Color::White),
        black_pocket: pocket(Color::Black),
        white_checks: position.checks_given(Color::White).into(),
        black_checks: position.checks_given(Color::Black).into(),
        opening: opening.map(super::opening),
        fen: history.fen().into(),
        last_move: history
            .moves()
            .last()
            .map(|&m| moves::uci(m, history.mode()))
            .unwrap_or_default(),
        checked_square: (position.board().king_of(history.turn()).filter(|_| in_check))
            .map(moves::name)
            .unwrap_or_default(),
        draw_offered_by: number_of(offers.pending),
        delay_left: (clock.as_ref().filter(|_| outcome.is_none()))
            .and_then(|clock| clock.players[turn.player()].delay_left(turn, spent))
            .map(duration),
        partner: None,
        board: number_of(table.partner().map(|_| name)),
        language_code: wishes.language.code().into(),
        premove_destinations: match (wishes.include_premoves, outcome) {
            (true, None) => destinations::premoves(position, wishes.from_square),
            _ => Vec::new(),
        },
    })
}

fn plies(game @ Game { history, clock, .. }: &Game, letters: Letters) -> Vec<Ply> {
    let ply = |((mut position, m), ply)| {
        let described = moves::full_move(&position, m, letters);
        position.play_unchecked(m);
        Ply {
            r#move: Some(described),
            fen: fen::write(&position),
            time_left: clock
                .as_ref()
                .and_then(|it| it.time_after_move(ply, history.ply()))
                .map(duration),
            time_spent: game.time_spent(ply).map(duration),
        }
    };
    history.steps().zip(history.first_ply() + 1..).map(ply).collect()
}
