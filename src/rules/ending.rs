//! The ways a game ends, and their order.

use shakmaty::{Color, Move};

use super::{
    history::History,
    legality, material,
    offers::DrawOffers,
    outcome::{GameResult, Outcome, Termination},
    position::Position,
    prover::{Declined, Prover},
    ruleset::{DrawMode, Rules},
};

const FIFTY_MOVES_IN_PLIES: u32 = 100;
const SEVENTY_FIVE_MOVES_IN_PLIES: u32 = 150;

/// The ending that the current position brings about with no word from a player or a clock.
pub fn on_the_board(
    history: &History,
    rules: &Rules,
    prover: &dyn Prover,
) -> Result<Option<Outcome>, Declined> {
    if let Some(outcome) = history.position().ending() {
        return Ok(Some(outcome));
    }
    if !history.position().law().waits_for_a_move() && !legality::can_move(history.position()) {
        return Ok(Some(Outcome::draw(Termination::Stalemate)));
    }
    Ok(automatic_draw(history, rules, prover)?.map(Outcome::draw))
}

/// The draw that ends the game although there are legal moves.
pub fn automatic_draw(
    history: &History,
    rules: &Rules,
    prover: &dyn Prover,
) -> Result<Option<Termination>, Declined> {
    Ok(material::draw(history.position(), rules.material_draw, prover)?
        .or_else(|| by_repetition(history, rules))
        .or_else(|| by_move_count(history, rules)))
}

/// The draws whose count is reached, repetition first. In a game that goes on they can be claimed.
pub fn counts_reached(
    history: &History,
    rules: &Rules,
) -> impl Iterator<Item = Termination> + use<> {
    let threefold = rules.threefold != DrawMode::Never && is_threefold(history, rules);
    let fifty = rules.fifty_moves != DrawMode::Never
        && history.quiet_plies(rules.pawn_move_resets_count) >= FIFTY_MOVES_IN_PLIES;
    [(threefold, Termination::ThreefoldRepetition), (fifty, Termination::FiftyMoves)]
        .into_iter()
        .filter_map(|(is_reached, termination)| is_reached.then_some(termination))
}

/// The draws whose count is reached now or after the move that a claim announces, repetition first.
pub fn claimable(history: &History, rules: &Rules, intended: Option<Move>) -> Vec<Termination> {
    let mut reached: Vec<_> = counts_reached(history, rules).collect();
    if let Some(m) = intended {
        reached.extend(counts_reached(&history.after(m), rules));
    }
    reached.sort_by_key(|&termination| termination != Termination::ThreefoldRepetition);
    reached
}

/// The draw that an offer brings about because the opponent has no way to win.
pub fn by_unanswerable_offer(
    history: &History,
    player: Color,
    rules: &Rules,
    prover: &dyn Prover,
) -> Result<Option<Outcome>, Declined> {
    let drawn = rules.offer_claims_draw
        && material::cannot_win(history.position(), !player, rules.timeout_draw, prover)?;
    Ok(drawn.then(|| Outcome::draw(Termination::InsufficientMaterial).by(player)))
}

/// The draw that a player's earlier offer claims, now that a move has reached its count.
pub fn by_earlier_offer(history: &History, offers: &DrawOffers, rules: &Rules) -> Option<Outcome> {
    let claims = |&player: &Color| {
        rules.offer_claims_draw && offers.wants_draw(player, history.ply(), rules)
    };
    let player = [!history.turn(), history.turn()].into_iter().find(claims)?;
    Some(Outcome::draw(counts_reached(history, rules).next()?).by(player))
}

fn is_threefold(history: &History, rules: &Rules) -> bool {
    history.occurrences() >= 3 && (!rules.consecutive_repetition || history.repeats_in_a_row())
}

fn by_repetition(history: &History, rules: &Rules) -> Option<Termination> {
    match rules.threefold {
        DrawMode::Automatic => {
            is_threefold(history, rules).then_some(Termination::ThreefoldRepetition)
        }
        DrawMode::Claim => (history.occurrences() >= 5).then_some(Termination::FivefoldRepetition),
        DrawMode::Never => None,
    }
}

fn by_move_count(history: &History, rules: &Rules) -> Option<Termination> {
    let (limit, termination) = match rules.fifty_moves {
        DrawMode::Automatic => (FIFTY_MOVES_IN_PLIES, Termination::FiftyMoves),
        DrawMode::Claim => (SEVENTY_FIVE_MOVES_IN_PLIES, Termination::SeventyFiveMoves),
        DrawMode::Never => return None,
    };
    (history.quiet_plies(rules.pawn_move_resets_count) >= limit).then_some(termination)
}

/// The ways to lose without being mated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forfeit {
    Timeout,
    Resignation,
    Abandonment,
}

impl Forfeit {
    /// A win for the opponent of `loser`, unless the rules say that the opponent could not have won.
    pub fn outcome(
        self,
        position: &Position,
        loser: Color,
        rules: &Rules,
        prover: &dyn Prover,
    ) -> Result<Outcome, Declined> {
        let can_draw = self != Self::Resignation || rules.resignation_can_draw;
        let drawn = can_draw && material::cannot_win(position, !loser, rules.timeout_draw, prover)?;
        let result = if drawn { GameResult::Draw } else { GameResult::Win(!loser) };
        Ok(Outcome::new(result, self.termination(drawn)).by(loser))
    }

    pub fn termination(self, drawn: bool) -> Termination {
        match (self, drawn) {
            (Self::Timeout, false) => Termination::Timeout,
            (Self::Timeout, true) => Termination::TimeoutVsInsufficientMaterial,
            (Self::Resignation, false) => Termination::Resignation,
            (Self::Resignation, true) => Termination::ResignationVsInsufficientMaterial,
            (Self::Abandonment, false) => Termination::Abandonment,
            (Self::Abandonment, true) => Termination::AbandonmentVsInsufficientMaterial,
        }
    }
}
