//! All that a player or an arbiter does other than move.

use shakmaty::Color;

use super::{Arrival, NotApplied, Played, Referee};
use crate::rules::{
    ending::{self, Forfeit},
    game::Game,
    notation::{self, Letters},
    outcome::{GameResult, Outcome, Termination},
    premoves::Lines,
    rejection::Rejection,
    time::Span,
};

#[derive(Clone, Debug)]
pub enum Action<'a> {
    Gesture(Color, Gesture),
    ClaimWithMove(Color, &'a str, Letters),
    SetPremoves(Color, Lines),
    Abandon(Color),
    TakeBack(Color),
    AddTime(Color, Span),
    /// The operator's, which always holds.
    Abort,
    Pause,
    Resume,
    /// The last so long before the request is charged to nobody.
    CreditOutage(Span),
    Declare(GameResult),
}

/// What a player can do with a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Resign,
    Abort,
    OfferDraw,
    AcceptDraw,
    DeclineDraw,
    ClaimDraw,
    Berserk,
    OfferTakeBack,
    AcceptTakeBack,
    DeclineTakeBack,
}

impl Gesture {
    const ALL: [Self; 10] = {
        use Gesture::*;
        [
            Resign,
            Abort,
            OfferDraw,
            AcceptDraw,
            DeclineDraw,
            ClaimDraw,
            Berserk,
            OfferTakeBack,
            AcceptTakeBack,
            DeclineTakeBack,
        ]
    };
}

impl Referee<'_> {
    /// Returns the moves that it led to, which only lines can.
    pub fn act(&mut self, action: Action<'_>, arrival: Arrival) -> Result<Vec<Played>, NotApplied> {
        let is_late = self.is_late(&action, arrival);
        self.admit(Arrival { expected_ply: arrival.expected_ply.filter(|_| !is_late), ..arrival })?;
        self.read_clock(arrival.time);
        if let Action::CreditOutage(outage) = action {
            self.spent.elapsed = self.spent_when_stored().elapsed.max(self.spent.elapsed - outage);
        }
        self.require_time_left()?;
        let (ply, mut played) = (self.game.history.ply(), Vec::new());
        match action {
            Action::Gesture(player, gesture) => {
                self.allow(player, gesture)?;
                self.perform(player, gesture)?;
            }
            Action::ClaimWithMove(player, text, letters) => {
                self.end(self.claim(player, Some((text, letters)))?);
            }
            Action::SetPremoves(_, lines) if is_late => {
                played = self.answer_late(lines, arrival.time)?
            }
            Action::SetPremoves(player, lines) => self.set_lines(player, lines)?,
            Action::Abandon(player) => self.forfeit(Forfeit::Abandonment, player)?,
            Action::TakeBack(player) => self.take_back(player)?,
            Action::AddTime(player, amount) => {
                self.game.clock.iter_mut().for_each(|clock| clock.add(player, amount, ply));
            }
            Action::Abort => self.end(ABORTED),
            Action::Pause => {
                self.require_running()?;
                self.game.paused = true;
                self.game.clock.iter_mut().for_each(|clock| clock.pause(self.spent));
            }
            Action::Resume if !self.game.paused => return Err(Rejection::NotPaused.into()),
            Action::Resume => {
                self.game.paused = false;
                self.game.clock.iter_mut().for_each(|clock| clock.resume(arrival.time));
            }
            Action::CreditOutage(_) if self.game.paused => {}
            Action::CreditOutage(_) => {
                if let Some((clock, time)) = self.game.clock.as_mut().zip(arrival.time) {
                    clock.forgive(self.spent.elapsed, time);
                }
            }
            Action::Declare(result) => self.end(Outcome::new(result, Termination::Declared)),
        }
        self.game.applied.note(arrival.id);
        self.judge_clock()?;
        Ok(played)
    }

    /// What [`Referee::act`] would accept from `player` now.
    pub fn gestures(&self, player: Color) -> impl Iterator<Item = Gesture> {
        let is_open = move |&gesture: &Gesture| {
            let Game { history, rules, offers, outcome, .. } = &*self.game;
            // Whether a claim would hold depends on the whole board.
            let hides_men = history.variant().profile().hides_men;
            outcome.is_none()
                && match gesture {
                    Gesture::ClaimDraw if hides_men => false,
                    Gesture::OfferDraw if hides_men => {
                        offers.stands_for(player)
                            || offers.allow(player, history.ply(), rules).is_ok()
                    }
                    _ => self.allow(player, gesture).is_ok(),
                }
        };
        Gesture::ALL.into_iter().filter(is_open)
    }

    pub(super) fn allow(&self, player: Color, gesture: Gesture) -> Result<(), Rejection> {
        let game @ Game { rules, offers, history, .. } = &*self.game;
        let require = |holds: bool, otherwise| if holds { Ok(()) } else { Err(otherwise) };
        let is_asked = game.take_back_offer == Some(!player);
        match gesture {
            Gesture::Resign => Ok(()),
            Gesture::Abort => {
                let in_time =
                    rules.abort_limit_plies.is_none_or(|limit| game.plies_played() < limit);
                require(in_time, Rejection::AbortTooLate)
            }
            Gesture::OfferDraw if self.settled_by_offer(player).is_some() => Ok(()),
            Gesture::OfferDraw => offers.allow(player, history.ply(), rules),
            Gesture::AcceptDraw | Gesture::DeclineDraw => {
                require(offers.stands_for(player), Rejection::NoDrawOffer)
            }
            Gesture::ClaimDraw => self.claim(player, None).map(drop),
            Gesture::Berserk => {
                let turn = game.turn();
                let is_running = player == turn.player() && !turn.is_free;
                let used = if is_running { self.spent.elapsed } else { Span::ZERO };
                let can =
                    game.clock.as_ref().is_some_and(|it| it.players[player].can_berserk(used));
                require(
                    rules.berserk_allowed && turn.is_first && can,
                    Rejection::BerserkUnavailable,
                )
            }
            Gesture::OfferTakeBack | Gesture::AcceptTakeBack if !game.allows_take_backs() => {
                Err(Rejection::TakeBackNotAllowed)
            }
            Gesture::OfferTakeBack if is_asked => Err(Rejection::TakeBackOfferStands),
            Gesture::OfferTakeBack => self.plies_to_undo(player).map(drop),
            Gesture::AcceptTakeBack if is_asked => self.plies_to_undo(!player).map(drop),
            Gesture::AcceptTakeBack | Gesture::DeclineTakeBack => {
                require(is_asked, Rejection::NoTakeBackOffer)
            }
        }
    }

    fn perform(&mut self, player: Color, gesture: Gesture) -> Result<(), NotApplied> {
        let turn = self.game.turn();
        match gesture {
            Gesture::Resign => self.forfeit(Forfeit::Resignation, player)?,
            Gesture::Abort => self.end(ABORTED),
            Gesture::OfferDraw => self.offer_draw(player)?,
            Gesture::AcceptDraw => self.end(AGREED),
            Gesture::DeclineDraw => self.game.offers.pending = None,
            Gesture::ClaimDraw => self.end(self.claim(player, None)?),
            Gesture::Berserk => self.game.clock.iter_mut().for_each(|it| it.berserk(player, turn)),
            Gesture::OfferTakeBack => self.game.take_back_offer = Some(player),
            Gesture::AcceptTakeBack => self.take_back(!player)?,
            Gesture::DeclineTakeBack => self.game.take_back_offer = None,
        }
        Ok(())
    }

    /// The draw that an offer brings about whatever the limits on offers.
    fn settled_by_offer(&self, player: Color) -> Option<Outcome> {
        let claim = || self.claim(player, None).ok().filter(|_| self.game.rules.offer_claims_draw);
        self.game.offers.stands_for(player).then_some(AGREED).or_else(claim)
    }

    fn offer_draw(&mut self, player: Color) -> Result<(), NotApplied> {
        let Game { history, rules, .. } = &*self.game;
        if let Some(outcome) = self.settled_by_offer(player) {
            self.end(outcome);
        } else if let Some(outcome) =
            ending::by_unanswerable_offer(history, player, rules, self.prover)?
        {
            self.end(outcome);
        } else {
            self.game.offers.offer(player, history.ply());
        }
        Ok(())
    }

    fn claim(
        &self,
        player: Color,
        intended_move: Option<(&str, Letters)>,
    ) -> Result<Outcome, Rejection> {
        let Game { history, rules, .. } = &*self.game;
        self.require_running()?;
        if intended_move.is_some() || !rules.either_player_may_claim {
            self.require_turn(player)?;
        }
        let read =
            |(text, letters)| notation::read_from_player(letters, history.position(), text, None);
        let m = intended_move.map(read).transpose()?;
        let termination =
            ending::claimable(history, rules, m).first().copied().ok_or(Rejection::NoClaim)?;
        let intended_move = m.map(|m| m.to_uci(history.mode()).to_string());
        Ok(Outcome { intended_move, ..Outcome::draw(termination).by(player) })
    }

    /// How far back the player's last move is.
    fn plies_to_undo(&self, player: Color) -> Result<usize, Rejection> {
        let plies = if self.game.history.turn() == player { 2 } else { 1 };
        (plies <= self.game.history.moves().len())
            .then_some(plies)
            .ok_or(Rejection::NothingToTakeBack)
    }

    fn take_back(&mut self, player: Color) -> Result<(), NotApplied> {
        let (plies, spent) = (self.plies_to_undo(player)?, std::mem::take(&mut self.spent));
        let Game { history, clock, offers, take_back_offer, premoves, .. } = &mut *self.game;
        if let Some(clock) = clock {
            (0..plies as u32).for_each(|undone| clock.unpress(history.ply() - undone));
            clock.restart_turn(spent);
        }
        history.rewind(plies);
        offers.note_take_back(history.ply());
        (*take_back_offer, *premoves) = Default::default();
        Ok(self.judge_board()?)
    }
}

const ABORTED: Outcome = Outcome::new(GameResult::Aborted, Termination::Aborted);
const AGREED: Outcome = Outcome::draw(Termination::Agreement);
