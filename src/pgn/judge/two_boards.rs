//! A bughouse match. Its moves are replayed together, and then each board is judged as a game.

use shakmaty::Color;

use super::{Disagreement, Finding, Judged, Settings, conclusion, replay::Replay};
use crate::{
    pgn::{
        Fault, NoVerdict, Problem, Record,
        spelling::bpgn::{self, BOARDS},
    },
    rules::{
        clock::{self, Clock},
        ending,
        game::Game,
        history::History,
        outcome::{Outcome, Termination},
        position::Position,
        prover::Prover,
        referee::{BoardName, Match, Partner, play_linked},
        rejection::Rejection,
        ruleset::Rules,
    },
};

pub fn judge<'a>(
    start: [Position; 2],
    record: &Record<'a>,
    settings: &Settings,
    rules: Rules,
    prover: &dyn Prover,
) -> Result<Judged, NoVerdict<'a>> {
    let [mut a, mut b] = start.map(History::new);
    let (mut replay, mut order, mut early_end) = (Replay::new(settings.letters), Vec::new(), None);
    for entry in &record.moves {
        prover.check_wanted()?;
        let name = entry.board().unwrap_or_default();
        let (board, other) = if name == BoardName::A { (&mut a, &mut b) } else { (&mut b, &mut a) };
        let m = replay.read(board.position(), entry).map_err(|it| record.fault_of(entry, it))?;
        if other.position().ending().is_some() {
            let problem = Problem::IllegalMove { ply: board.ply(), rejection: Rejection::GameOver };
            return Err(record.fault_of(entry, problem).into());
        }
        for history in [&mut *board, &mut *other] {
            history.index_repetitions();
            if early_end.is_none() {
                let draw = ending::automatic_draw(history, &rules, prover)?;
                early_end = draw.map(|termination| (history.ply(), Outcome::draw(termination)));
            }
        }
        play_linked(board, other, m)
            .map_err(|it| record.fault_at(entry.place, Problem::TooLong(it)))?;
        order.push(name);
    }
    if let Some(fault) = &record.fault {
        return Err(fault.clone().into());
    }

    let records = [record.of_board(BoardName::A)?, record.of_board(BoardName::B)?];
    let mut boards = [a, b].map(|history| Judged::new(Game::new(history, rules)));
    for (board, record) in boards.iter_mut().zip(&records) {
        board.conclude(record, prover)?;
    }
    share_ending(&mut boards, &records);
    let [a, mut b] = boards;
    let kind = Disagreement::PlayedAfterEnd;
    let early_end = early_end.map(|(ply, ruling)| Finding { ply, kind, ruling });
    let mut findings: Vec<_> =
        early_end.into_iter().chain(a.findings).chain(b.findings.drain(..)).collect();
    // Both boards may contradict the same words.
    findings.dedup_by_key(|finding| finding.kind);
    Ok(Judged { findings, partner: Some(Partner { board: b, order }.into()), ..a })
}

/// The board with the better evidence has ended the match. Where the record does not tell which it
/// was, both keep the cause, and no player is blamed.
fn share_ending(boards: &mut [Judged; 2], records: &[Record<'_>; 2]) {
    let evidence = BOARDS.map(|name| evidence(&boards[name as usize], &records[name as usize]));
    for name in BOARDS {
        let (own, other) = (name as usize, name.other() as usize);
        let Some(ending) = &boards[other].game.outcome else { continue };
        let follows = Outcome::new(bpgn::across(ending.result), Termination::PartnerBoard);
        let Judged { game: Game { outcome, .. }, ends_on_the_board, .. } = &mut boards[own];
        let is_stated = records[own].tag("TerminationDetails").is_some()
            && outcome.as_ref().is_some_and(|it| it.result == follows.result);
        if is_stated || *ends_on_the_board {
            continue;
        }
        if evidence[own] < evidence[other] {
            *outcome = Some(follows);
        } else if let Some(outcome) = outcome.as_mut().filter(|_| evidence[own] == evidence[other])
        {
            outcome.player = None;
        }
    }
}

/// What shows that a board is the one that ended the match, from the weakest up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    Nothing,
    Cause,
    RunningClock,
    Name,
    Position,
}

fn evidence(board: &Judged, record: &Record<'_>) -> Evidence {
    let Some(outcome) = &board.game.outcome else { return Evidence::Nothing };
    let is_named = |player| conclusion::statements(record).any(|it| it.loser == Some(player));
    match outcome.termination {
        Termination::Recorded | Termination::PartnerBoard => Evidence::Nothing,
        _ if board.ends_on_the_board => Evidence::Position,
        _ if outcome.player.is_some_and(is_named) => Evidence::Name,
        Termination::Timeout if outcome.player == Some(board.game.history.turn()) => {
            Evidence::RunningClock
        }
        _ => Evidence::Cause,
    }
}

pub fn timed<'a>(
    mut a: Judged,
    partner: Partner<Judged>,
    record: &Record<'a>,
) -> Result<Match, Fault<'a>> {
    let Partner { board: mut b, order } = partner;
    a.add_clock(&record.of_board(BoardName::A)?)?;
    b.add_clock(&record.of_board(BoardName::B)?)?;
    borrow_clock(&mut a.game, &b.game);
    borrow_clock(&mut b.game, &a.game);
    Ok(Match { game: a.game.into(), partner: Some(Partner { board: b.game, order }.into()) })
}

/// A match is timed on both boards, so one with no times at all has the other's as stand-ins.
fn borrow_clock(game: &mut Game, other: &Game) {
    if let (None, Some(lent)) = (&game.clock, &other.clock) {
        let turns = Color::ALL.map(|color| clock::next_turn_of(color, game.history.ply()));
        let record = clock::Record { unknown_turns: turns.into(), ..Default::default() };
        game.clock = Some(Clock { record, ..lent.clone() });
    }
}
