//! Replays a record, and finds where it and the rules disagree.

use shakmaty::{Chess, Color, Position};

use super::{Fault, Problem, Record, Stop, record::Entry, setup, termination, token};
use crate::rules::{
    ending::{self, Forfeit},
    game::Game,
    history::History,
    notation,
    outcome::{GameResult, Outcome, Termination},
    prover::{Declined, Prover},
    rejection::Rejection,
    ruleset::Rules,
    typing::plain_chars,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disagreement {
    PlayedAfterEnd,
    WrongResult,
    TimeoutWasDraw,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub ply: u32,
    pub kind: Disagreement,
    /// How the rules end the game at that ply.
    pub ruling: Outcome,
}

pub struct Judged {
    /// With the recorded result, and without its clock: see [`Record::clock`].
    pub game: Game,
    pub findings: Vec<Finding>,
}

pub fn judge<'a>(
    record: &Record<'a>,
    rules: Rules,
    prover: &dyn Prover,
) -> Result<Judged, Stop<'a>> {
    // A fault among the tags may hide the start, and there are no moves then.
    if let Some(fault) = record.fault.as_ref().filter(|_| record.moves.is_empty()) {
        return Err(fault.clone().into());
    }
    let mut history = History::new(setup::start(record)?);
    history.reserve(record.moves.len());
    let mut findings = Vec::new();
    for entry in &record.moves {
        let m = notation::read(history.position(), entry.text).map_err(|rejection| {
            record.fault_at(entry.place, unplayable(entry, rejection, &history))
        })?;
        if findings.is_empty()
            && let Some(termination) = ending::automatic_draw(&history, &rules, prover)?
        {
            let (kind, ruling) = (Disagreement::PlayedAfterEnd, Outcome::draw(termination));
            findings.push(Finding { ply: history.ply(), kind, ruling });
        }
        history.push(m).map_err(|limit| record.fault_at(entry.place, Problem::TooLong(limit)))?;
    }
    if let Some(fault) = &record.fault {
        return Err(fault.clone().into());
    }

    let mut judged = Judged { game: Game::new(history, rules), findings };
    let said = record.tag("Termination").and_then(|tag| termination::read(&tag.value()));
    match recorded_result(record)? {
        Some(result) => {
            let details = record.tag("TerminationDetails");
            let details = details.and_then(|tag| termination::read_details(&tag.value(), result));
            judged.conclude(result, said, details, prover)?;
        }
        None if said == Some(Forfeit::Abandonment) => {
            judged.game.outcome = Some(Outcome::new(GameResult::Aborted, Termination::Aborted));
        }
        None => {}
    }
    Ok(judged)
}

fn unplayable(entry: &Entry<'_>, rejection: Rejection, history: &History) -> Problem {
    let is_null =
        matches!(entry.text, "Z0" | "0000" | "@@@@") || plain_chars(entry.text).eq("--".chars());
    let ply = history.ply();
    match rejection {
        _ if is_null => Problem::NullMove,
        Rejection::UnreadableMove => Problem::UnknownToken,
        _ if history.position().legal_moves().is_empty() => {
            Problem::IllegalMove { ply, rejection: Rejection::GameOver }
        }
        rejection => Problem::IllegalMove { ply, rejection },
    }
}

/// The result after the moves or in the tag. `*` in one place yields to a result in the other.
fn recorded_result<'a>(record: &Record<'a>) -> Result<Option<GameResult>, Fault<'a>> {
    let tagged = record.tag("Result").map(|tag| {
        token::result(&tag.value()).ok_or_else(|| record.fault_at(tag.place, Problem::Result))
    });
    match (tagged.transpose()?.flatten(), record.result) {
        (Some(tagged), Some((closing, place))) if tagged != closing => {
            Err(record.fault_at(place, Problem::TwoResults))
        }
        (tagged, closing) => Ok(tagged.or(closing.map(|(result, _)| result))),
    }
}

impl Judged {
    /// Gives the game its recorded result, with the best cause known, and checks it.
    fn conclude(
        &mut self,
        result: GameResult,
        said: Option<Forfeit>,
        details: Option<Outcome>,
        prover: &dyn Prover,
    ) -> Result<(), Declined> {
        let Game { history, rules, outcome, .. } = &mut self.game;
        let board = ending::on_the_board(history, rules, prover)?;
        if board.as_ref().is_some_and(|board| board.result == result) {
            *outcome = board;
            return Ok(());
        }

        let position = history.position();
        let forfeit = details.as_ref().map_or(said, termination::forfeit);
        let by_forfeit = forfeit.map(|forfeit| {
            let named = details.as_ref().and_then(|details| details.player);
            rule_on(forfeit, result, named, position, rules, prover)
        });
        let by_forfeit = by_forfeit.transpose()?;
        *outcome = details.or(Some(match (forfeit, &by_forfeit) {
            (Some(forfeit @ (Forfeit::Timeout | Forfeit::Abandonment)), Some(ruling)) => Outcome {
                player: ruling.player,
                ..Outcome::new(result, forfeit.termination(result == GameResult::Draw))
            },
            _ => Outcome::new(result, Termination::Recorded),
        }));

        let by_forfeit = by_forfeit.filter(|ruling| ruling.result != result);
        let (kind, ruling) = match (by_forfeit, board) {
            (Some(ruling), board)
                if ruling.termination == Termination::TimeoutVsInsufficientMaterial
                    && board.as_ref().is_none_or(|board| board.result == GameResult::Draw) =>
            {
                (Disagreement::TimeoutWasDraw, ruling)
            }
            (_, Some(ruling)) | (Some(ruling), None) => (Disagreement::WrongResult, ruling),
            (None, None) => return Ok(()),
        };
        self.findings.push(Finding { ply: history.ply(), kind, ruling });
        Ok(())
    }
}

/// What the rules make of a forfeit that was recorded with this result.
fn rule_on(
    forfeit: Forfeit,
    result: GameResult,
    named: Option<Color>,
    position: &Chess,
    rules: &Rules,
    prover: &dyn Prover,
) -> Result<Outcome, Declined> {
    let lost_by = |loser| forfeit.outcome(position, loser, rules, prover);
    match (result, named) {
        (GameResult::Win(winner), _) => lost_by(!winner),
        (_, Some(loser)) => lost_by(loser),
        // A draw does not say who forfeited. Only the side to move can run out of time.
        _ => match lost_by(position.turn())? {
            ruling if ruling.result == result || forfeit == Forfeit::Timeout => Ok(ruling),
            _ => lost_by(!position.turn()),
        },
    }
}
