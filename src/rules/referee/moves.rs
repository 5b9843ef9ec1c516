//! A move: one that a player sends, and the answers that were chosen in advance.

use shakmaty::{Color, Move, Role};

use super::{Action, Arrival, NotApplied, Referee};
use crate::rules::{
    clock::Spent,
    ending,
    game::Game,
    notation,
    position::Position,
    premoves::Lines,
    rejection::Rejection,
    time::{Span, Time},
};

/// A move as a player sends it.
#[derive(Clone, Copy, Debug)]
pub struct Attempt<'a> {
    pub text: &'a str,
    /// `None` is the side to move.
    pub player: Option<Color>,
    pub lag: Option<Span>,
    pub default_promotion: Option<Role>,
    pub letters: notation::Letters,
}

/// A move that was played, after the position that it was played from.
pub type Played = (Position, Move);

impl Referee<'_> {
    /// Plays a move, and then the answers from the players' lines. Returns them all.
    pub fn play(
        &mut self,
        attempt: Attempt<'_>,
        arrival: Arrival,
    ) -> Result<Vec<Played>, NotApplied> {
        self.admit(arrival)?;
        let player = attempt.player.unwrap_or(self.game.history.turn());
        let spent = self.time_move(player, arrival.time, attempt.lag)?;
        self.require_turn(player)?;
        let Attempt { letters, text, default_promotion, .. } = attempt;
        let position = self.game.history.position();
        let m = notation::read_from_player(letters, position, text, default_promotion)?;
        let played = self.make_and_answer(m, spent)?;
        self.game.applied.note(arrival.id);
        Ok(played)
    }

    /// Whether lines that were chosen in the opponent's turn have come just after the opponent's move.
    pub(super) fn is_late(&self, action: &Action<'_>, arrival: Arrival) -> bool {
        let (history, &Action::SetPremoves(player, _)) = (&self.game.history, action) else {
            return false;
        };
        arrival.expected_ply.is_some_and(|ply| ply + 1 == history.ply())
            && history.turn() == player
            && !history.moves().is_empty()
    }

    pub(super) fn set_lines(&mut self, player: Color, lines: Lines) -> Result<(), Rejection> {
        if !lines.is_empty() && self.game.history.turn() == player {
            return Err(Rejection::YourTurn);
        }
        self.game.premoves[player] = lines.checked(self.game.history.position())?;
        Ok(())
    }

    /// Matches lines against the move that they have just missed. The answer is an ordinary move.
    pub(super) fn answer_late(
        &mut self,
        lines: Lines,
        time: Option<Time>,
    ) -> Result<Vec<Played>, NotApplied> {
        let player = self.game.history.turn();
        let (before, last) = self.game.history.last_move().ok_or(Rejection::Stale)?;
        let mut lines = lines.checked(&before)?;
        let Some(m) = lines.answer(&before, last, self.game.history.position()) else {
            return Ok(Vec::new());
        };
        let spent = self.time_move(player, time, None)?;
        self.game.premoves[player] = lines;
        self.make_and_answer(m, spent)
    }

    fn make_and_answer(&mut self, m: Move, spent: Spent) -> Result<Vec<Played>, NotApplied> {
        if !self.game.paused {
            self.spent = spent;
            self.require_time_left()?;
            if self
                .game
                .clock
                .as_ref()
                .is_some_and(|it| it.expiry(self.game.turn(), spent).is_some())
            {
                return Err(Rejection::TimeExpired.into());
            }
        }
        let mut played = vec![self.make(m, spent, !self.game.paused)?];
        while let Some((m, cost)) = played.last().and_then(|last| self.stored_answer(last)) {
            let player = self.game.history.turn();
            match self.make(m, cost, false) {
                Err(NotApplied::TooLong(_)) => self.game.premoves[player] = Lines::default(),
                answer => played.push(answer?),
            }
        }
        Ok(played)
    }

    /// The move with which the side to move answers from its lines, and what that costs.
    fn stored_answer(&mut self, (before, m): &Played) -> Option<(Move, Spent)> {
        let turn = self.game.turn();
        let Game { history, clock, premoves, .. } = &mut *self.game;
        let lines = &mut premoves[turn.player()];
        let answer = lines.answer(before, *m, history.position())?;
        let cost = clock.as_ref().and_then(|it| it.players[turn.player()].control.premove_cost);
        let spent =
            Spent { elapsed: cost.unwrap_or_default(), credit: Span::ZERO, is_own_move: true };
        if clock.as_ref().is_some_and(|clock| clock.expiry(turn, spent).is_some()) {
            *lines = Lines::default();
            return None;
        }
        Some((answer, spent))
    }

    /// Plays a legal move that came in time. The next turn starts later only if `spent` has really passed.
    fn make(&mut self, m: Move, spent: Spent, has_passed: bool) -> Result<Played, NotApplied> {
        let turn = self.game.turn();
        let Game { history, rules, offers, take_back_offer, clock, .. } = &mut *self.game;
        let before = history.position().clone();
        history.push(m).map_err(NotApplied::TooLong)?;
        offers.note_move(turn.player());
        *take_back_offer = None;
        let ending = ending::on_the_board(history, rules, self.prover)?;
        if let Some(clock) = clock {
            let turn_start = clock.turn_start;
            clock.press(turn, spent, ending.is_none() || rules.increment_on_last_move);
            if !has_passed {
                clock.turn_start = turn_start;
            }
        }
        self.spent = Spent::default();
        match ending.or_else(|| ending::by_earlier_offer(history, offers, rules)) {
            Some(outcome) => self.end(outcome),
            None => self.judge_clock()?,
        }
        Ok((before, m))
    }

    /// What the turn has taken, if a move by `player` comes while it can still be played.
    fn time_move(
        &mut self,
        player: Color,
        time: Option<Time>,
        lag: Option<Span>,
    ) -> Result<Spent, NotApplied> {
        if let (Some(clock), Some(_)) = (&mut self.game.clock, lag) {
            clock.allow_lag();
        }
        let (turn, lag) = (self.game.turn(), lag.unwrap_or_default());
        // Until it proves legal, it ends the game no sooner than the timer would.
        self.read_clock(time);
        self.require_time_left()?;
        if !self.game.paused {
            let clock = self.game.live_clock();
            return Ok(clock
                .map_or(self.spent, |it| it.spent_by_move(turn, player, self.spent.elapsed, lag)));
        }
        let (Some(clock), Some(Time::Now(now))) = (&self.game.clock, time) else {
            return Err(Rejection::Paused.into());
        };
        let spent =
            clock.measure_past_pause(now).map(|it| clock.spent_by_move(turn, player, it, lag));
        let left_in_time = |&spent: &Spent| {
            spent.charged() < clock.used_before_pause && clock.expiry(turn, spent).is_none()
        };
        Ok(spent.filter(left_in_time).ok_or(Rejection::Paused)?)
    }
}
