//! Replays a record, and finds where it and the rules disagree.

pub(super) mod changes;
pub(super) mod clocks;
mod conclusion;
mod early_end;
pub(super) mod origin;
mod replay;
pub(super) mod setup;
mod timing;
mod two_boards;
mod variations;

use self::{early_end::EarlyEnd, replay::Replay};
pub use self::{
    replay::other_languages,
    variations::{Cut, annotated},
};
use crate::{
    pgn::{Fault, NoVerdict, Problem, Record, boards::Boards},
    rules::{
        game::Game,
        history::History,
        notation::Letters,
        outcome::Outcome,
        prover::Prover,
        referee::{Match, Partner},
        ruleset::Rules,
        variant::GameKind,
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
    /// With the recorded result, and without its clock: see [`Self::timed`].
    game: Game,
    partner: Option<Box<Partner<Judged>>>,
    pub findings: Vec<Finding>,
    /// The last position ends the game, whatever the record says.
    ends_on_the_board: bool,
}

impl Judged {
    fn new(game: Game) -> Self {
        Self { game, partner: None, findings: Vec::new(), ends_on_the_board: false }
    }

    /// The game or the match, with the clocks that `record` shows after its last move.
    pub fn timed<'a>(mut self, record: &Record<'a>) -> Result<Match, Fault<'a>> {
        match self.partner.take() {
            Some(partner) => two_boards::timed(self, *partner, record),
            None => self.add_clock(record).map(|()| self.game.into()),
        }
    }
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
    let Boards { first, second } = setup::start(record, settings)?;
    if let Some(second) = second {
        return two_boards::judge([first, *second], record, settings, rules, prover);
    }
    let mut history = History::new(first);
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
    let mut judged = Judged { findings, ..Judged::new(Game::new(history, rules)) };
    judged.conclude(record, prover)?;
    Ok(judged)
}
