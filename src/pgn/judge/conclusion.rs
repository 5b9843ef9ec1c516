//! The outcome that a record gives its game, and whether the rules agree with it.

use std::borrow::Cow;

use shakmaty::{ByColor, Color, Position};

use super::{Disagreement, Finding, Judged};
use crate::{
    pgn::{
        NoVerdict, Record,
        spelling::{
            statement::{
                self,
                Cause::{Drawn, Forfeited},
                Statement,
            },
            termination,
        },
    },
    rules::{
        ending::{self, Forfeit},
        game::Game,
        notation,
        outcome::{GameResult, Outcome, Termination},
        prover::{Declined, Prover},
    },
};

/// A statement of the end may be followed by a clock, an evaluation or a signature.
const CLOSING_COMMENTS: usize = 4;

impl Judged {
    /// Gives the game its recorded result, with the best cause known, and checks it.
    pub(in crate::pgn) fn conclude<'a>(
        &mut self,
        record: &Record<'a>,
        prover: &dyn Prover,
    ) -> Result<(), NoVerdict<'a>> {
        let game = &self.game;
        let board = ending::on_the_board(&game.history, &game.rules, prover)?;
        self.ends_on_the_board = board.is_some();
        let tagged = tagged_cause(record);
        let is_abandoned = tagged == Some(Forfeited(Forfeit::Abandonment));
        let is_aborted = is_abandoned
            || record.tag_value("TerminationDetails").is_some_and(|it| it == termination::ABORTED);
        let Some(result) = record.recorded_result()?.or(is_aborted.then_some(GameResult::Aborted))
        else {
            self.game.outcome = board;
            return Ok(());
        };
        let details = record.tag("TerminationDetails");
        let details = details.and_then(|tag| termination::read_details(&tag.value(), result));
        let has_partner = game.history.variant().profile().has_two_boards;
        let details =
            details.filter(|it| has_partner || it.termination != Termination::PartnerBoard);
        if result == GameResult::Aborted {
            let cause = if is_abandoned { Termination::Aborted } else { Termination::Recorded };
            self.game.outcome = board
                .or(details.filter(|it| it.is_coherent(game.history.variant())))
                .or(Some(Outcome::new(result, cause)));
            return Ok(());
        }
        if board.as_ref().is_some_and(|board| board.result == result) {
            self.game.outcome = board;
            return Ok(());
        }

        let stated = stated_cause(record, tagged);
        let (outcome, ruling) = match (details, stated) {
            (Some(details), _) => by_details(details, game, prover)?,
            (_, Some(Statement { cause: Drawn(draw), .. })) if result == GameResult::Draw => {
                by_details(Outcome::draw(draw), game, prover)?
            }
            (_, Some(Statement { cause: Forfeited(forfeit), loser, is_plain }))
                if loser.map(GameResult::Win) != Some(result)
                    && (is_plain || result != GameResult::Draw) =>
            {
                by_termination(forfeit, loser, result, game, prover)?
            }
            _ => (None, None),
        };
        self.game.outcome = Some(outcome.unwrap_or(Outcome::new(result, Termination::Recorded)));

        let (kind, ruling) = match (ruling.filter(|ruling| ruling.result != result), board) {
            (Some(ruling), board)
                if ruling.termination == Termination::TimeoutVsInsufficientMaterial
                    && board.as_ref().is_none_or(|board| board.result == GameResult::Draw) =>
            {
                (Disagreement::TimeoutWasDraw, ruling)
            }
            (_, Some(ruling)) | (Some(ruling), None) => (Disagreement::WrongResult, ruling),
            (None, None) => return Ok(()),
        };
        self.findings.push(Finding { ply: self.game.history.ply(), kind, ruling });
        Ok(())
    }
}

/// The places that speak of nothing but the end: `Termination`, and words beside the result.
fn plain_texts<'a>(record: &Record<'a>) -> impl Iterator<Item = Cow<'a, str>> + use<'a> {
    record.tag_value("Termination").into_iter().chain(record.remark.map(Into::into))
}

fn tagged_cause(record: &Record<'_>) -> Option<statement::Cause> {
    let forfeit = plain_texts(record).find_map(|text| termination::read(&text));
    let draw = || plain_texts(record).find_map(|text| termination::read_draw(&text));
    forfeit.map(Forfeited).or_else(|| draw().map(Drawn))
}

/// The tagged cause with the loser that its words name, or else what a sentence states.
fn stated_cause(record: &Record<'_>, tagged: Option<statement::Cause>) -> Option<Statement> {
    let Some(cause) = tagged else { return statements(record).next() };
    let loser = |text: Cow<'_, str>| {
        termination::read_loser(&text).or_else(|| read_statement(record, &text)?.loser)
    };
    Some(Statement { cause, loser: plain_texts(record).find_map(loser), is_plain: true })
}

pub(super) fn statements(record: &Record<'_>) -> impl Iterator<Item = Statement> {
    let comments = record.closing_comments.iter().rev().take(CLOSING_COMMENTS);
    let texts = plain_texts(record).chain(comments.map(|&it| it.into()));
    texts.filter_map(|text| read_statement(record, &text))
}

fn read_statement(record: &Record<'_>, text: &str) -> Option<Statement> {
    let names = ByColor { white: "White", black: "Black" };
    let names = names.map(|side| record.tag_value(side).unwrap_or_default());
    statement::read(text, names.as_ref().map(|name| &**name))
}

/// The outcome with the stated cause, if it can be believed, and what the rules make of that cause.
type Cause = (Option<Outcome>, Option<Outcome>);

fn by_details(details: Outcome, game: &Game, prover: &dyn Prover) -> Result<Cause, Declined> {
    let is_coherent = details.is_coherent(game.history.variant());
    let cannot_be_checked = match details.termination {
        Termination::NoShow | Termination::Declared | Termination::PartnerBoard => true,
        // The flags of both teams of a match.
        Termination::Timeout => is_coherent && details.result == GameResult::Draw,
        _ => false,
    };
    let ruling = match termination::forfeit(&details) {
        _ if cannot_be_checked => {
            return Ok((is_coherent.then_some(details), None));
        }
        Some(forfeit) => rule_on(forfeit, details.result, details.player, game, prover)?,
        None => Outcome { result: GameResult::Draw, ..details.clone() },
    };
    let is_believed = is_coherent
        && (details.termination == Termination::Agreement
            || termination::forfeit(&details).is_some()
            || claim_holds(&details, game, prover)?);
    Ok((is_believed.then_some(details), Some(ruling)))
}

/// Any other draw that the board brings about has been found there already.
fn claim_holds(claim: &Outcome, game: &Game, prover: &dyn Prover) -> Result<bool, Declined> {
    let Game { history, rules, .. } = game;
    if let (Termination::InsufficientMaterial, Some(player)) = (claim.termination, claim.player) {
        return Ok(ending::by_unanswerable_offer(history, player, rules, prover)?.is_some());
    }
    let intended =
        claim.intended_move.as_ref().and_then(|m| notation::read(history.position(), m).ok());
    Ok(ending::claimable(history, rules, intended).contains(&claim.termination))
}

fn by_termination(
    forfeit: Forfeit,
    named: Option<Color>,
    result: GameResult,
    game: &Game,
    prover: &dyn Prover,
) -> Result<Cause, Declined> {
    let ruling = rule_on(forfeit, result, named, game, prover)?;
    let drawn = result == GameResult::Draw;
    if forfeit == Forfeit::Resignation && drawn && ruling.result != result {
        return Ok((None, Some(ruling)));
    }
    if drawn && ruling.result != result {
        // A site writes the same tags when a player calls a draw because the opponent has left.
        return Ok((None, None));
    }
    let outcome =
        Outcome { player: ruling.player, ..Outcome::new(result, forfeit.termination(drawn)) };
    Ok((Some(outcome), Some(ruling)))
}

/// What the rules make of a forfeit that was recorded with this result.
fn rule_on(
    forfeit: Forfeit,
    result: GameResult,
    named: Option<Color>,
    game: &Game,
    prover: &dyn Prover,
) -> Result<Outcome, Declined> {
    let position = game.history.position();
    let lost_by = |loser| forfeit.outcome(position, loser, &game.rules, prover);
    match (result, named) {
        (_, Some(loser)) => lost_by(loser),
        (GameResult::Win(winner), None) => lost_by(!winner),
        // A draw does not say who forfeited. Only the side to move can run out of time.
        _ => match lost_by(position.turn())? {
            ruling if ruling.result == result || forfeit == Forfeit::Timeout => Ok(ruling),
            _ => lost_by(!position.turn()),
        },
    }
}
