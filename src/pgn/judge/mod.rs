//! Replays a record, and finds where it and the rules disagree.

pub(super) mod changes;
pub(super) mod clocks;
mod conclusion;
mod early_end;
pub(super) mod origin;
mod replay;
pub(super) mod setup;
mod timing;
mod variations;

use self::{early_end::EarlyEnd, replay::Replay};
pub use self::{
    replay::other_languages,
    variations::{Cut, annotated},
};
use crate::{
    pgn::{NoVerdict, Problem, Record},
    rules::{
        game::Game, history::History, notation::Letters, outcome::Outcome, prover::Prover,
        ruleset::Rules, variant::GameKind,
    },
};

/// What a record does not say of itself.
#[derive(Clone, Copy)]
pub struct Settings {
    pub letters: Letters,
    /// For a game with no `Variant` tag.
    pub kind: GameKind,
}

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
    /// With the recorded result, and without its clock: see [`Self::add_clock`].
    pub game: Game,
    pub findings: Vec<Finding>,
    /// The last position ends the game, whatever the record says.
    ends_on_the_board: bool,
}

pub fn judge<'a>(
    record: &Record<'a>,
    settings: &Settings,
    rules: Rules,
    prover: &dyn Prover,
) -> Result<Judged, NoVerdict<'a>> {
    // A fault among the tags may hide the start, and there are no moves then.
    if let Some(fault) = record.fault.as_ref().filter(|_| record.moves.is_empty()) {
        return Err(fault.clone().into());
    }
    let mut history = History::new(setup::start(record, settings)?);
    history.reserve(record.moves.len());
    let mut replay = Replay::new(settings.letters);
    let mut early_end = EarlyEnd::new(&rules, prover);
    for entry in &record.moves {
        let m = replay.read(history.position(), entry).map_err(|it| record.fault_of(entry, it))?;
        prover.check_wanted()?;
        history.index_repetitions();
        early_end.note(&history)?;
        history.push(m).map_err(|limit| record.fault_at(entry.place, Problem::TooLong(limit)))?;
    }
    if let Some(fault) = &record.fault {
        return Err(fault.clone().into());
    }

    let findings = Vec::from_iter(early_end.find(&history)?.map(|(ply, termination)| Finding {
        ply,
        kind: Disagreement::PlayedAfterEnd,
        ruling: Outcome::draw(termination),
    }));
    let mut judged = Judged { game: Game::new(history, rules), findings, ends_on_the_board: false };
    judged.conclude(record, prover)?;
    Ok(judged)
}
