//! One visit to a game: judge it as it stands, apply a move or an action, and judge it again.

mod actions;
mod moves;
mod table;

use shakmaty::{Color, Move};

pub use self::{
    actions::{Action, Gesture},
    moves::{Attempt, Played},
    table::{BoardName, Match, Partner, Table, play_linked},
};
use super::{
    clock::{Clock, Expiry, Spent},
    ending::{self, Forfeit},
    game::Game,
    history::TooLong,
    outcome::{GameResult, Outcome, Termination},
    prover::{Declined, Prover, Winnability},
    rejection::Rejection,
    requests::RequestId,
    ruleset::{MaterialRule, NoShow},
    time::{Span, Time},
};

/// When a move or action arrived, and which turn it was meant for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Arrival {
    pub time: Option<Time>,
    pub expected_ply: Option<u32>,
    pub id: Option<RequestId>,
}

/// Why a move or action was not applied.
#[derive(Debug)]
pub enum NotApplied {
    Rejected(Rejection),
    TooLong(TooLong),
    Declined,
}

impl From<Rejection> for NotApplied {
    fn from(rejection: Rejection) -> Self {
        Self::Rejected(rejection)
    }
}

impl From<Declined> for NotApplied {
    fn from(_: Declined) -> Self {
        Self::Declined
    }
}

pub struct Referee<'p> {
    /// Boxed, since it is large and changes hands several times in a call.
    game: Box<Game>,
    prover: &'p dyn Prover,
    spent: Spent,
    arrived_over: bool,
    /// Another flag falls no later than this turn's, so that time alone does not end this game yet.
    awaits_other_flag: bool,
}

impl<'p> Referee<'p> {
    /// Takes charge of a game, and ends it if the board already has.
    pub fn new(game: Box<Game>, prover: &'p dyn Prover) -> Result<Self, Declined> {
        let arrived_over = game.outcome.is_some();
        let mut referee =
            Self { game, prover, spent: Spent::default(), arrived_over, awaits_other_flag: false };
        referee.spent = referee.spent_when_stored();
        if arrived_over {
            referee.close();
        } else {
            referee.judge_board()?;
        }
        Ok(referee)
    }

    /// Forgets the last request, as if the game had been stored and sent again.
    pub fn next_visit(&mut self) {
        self.arrived_over = self.game.outcome.is_some();
        self.spent = self.spent_when_stored();
        self.game.history.index_repetitions();
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The current turn, as far as it has run.
    pub fn spent(&self) -> Spent {
        self.spent
    }

    /// Whether the verdict depends on what time it is.
    pub fn needs_time(&self) -> bool {
        let has_time = |clock: &Clock| clock.expiry(self.game.turn(), self.spent).is_none();
        self.game.live_clock().is_some_and(has_time)
    }

    /// Looks at the clock, and ends the game if a player's time is up.
    pub fn check_clock(&mut self, time: Option<Time>) -> Result<(), Declined> {
        self.read_clock(time);
        self.judge_clock()
    }

    /// The proof that the winner of a flag fall could have mated, where the rules ask for one.
    pub fn helpmate(&self) -> Result<Vec<Move>, Declined> {
        if self.game.rules.timeout_draw == MaterialRule::Exact
            && let Some(outcome) = &self.game.outcome
            && let (GameResult::Win(winner), Termination::Timeout) =
                (outcome.result, outcome.termination)
            && let Some(position) = self.game.history.position().as_chess()
        {
            // No verdict hangs on the proof of a stored outcome, so it is worth no full search.
            return if self.arrived_over {
                self.prover.quick_helpmate(position, winner)
            } else {
                self.prover.winnability(position, winner).map(Winnability::into_helpmate)
            };
        }
        Ok(Vec::new())
    }

    /// The checks that come before any move or action. One that fails them changes nothing.
    fn admit(&mut self, arrival: Arrival) -> Result<(), NotApplied> {
        let rejection = if self.game.applied.has(arrival.id) {
            Rejection::Duplicate
        } else if self.game.outcome.is_some() {
            Rejection::GameOver
        } else if arrival.expected_ply.is_some_and(|ply| ply != self.game.history.ply()) {
            Rejection::Stale
        } else {
            return Ok(());
        };
        // The time is shown and not judged: an `elapsed` may belong to another turn.
        self.judge_clock()?;
        self.read_clock(arrival.time);
        Err(rejection.into())
    }

    fn spent_when_stored(&self) -> Spent {
        let elapsed = self.game.clock.as_ref().map_or(Span::ZERO, |clock| clock.used_before_pause);
        Spent { elapsed, ..Spent::default() }
    }

    fn read_clock(&mut self, time: Option<Time>) {
        if let Some((clock, time)) = self.game.live_clock().zip(time) {
            self.spent.elapsed = clock.measure(time);
        }
    }

    fn require_time_left(&mut self) -> Result<(), NotApplied> {
        self.judge_clock()?;
        match self.game.outcome {
            Some(_) => Err(Rejection::TimeExpired.into()),
            None => Ok(()),
        }
    }

    fn require_running(&self) -> Result<(), Rejection> {
        if self.game.paused { Err(Rejection::Paused) } else { Ok(()) }
    }

    fn require_turn(&self, player: Color) -> Result<(), Rejection> {
        if player == self.game.history.turn() { Ok(()) } else { Err(Rejection::NotYourTurn) }
    }

    fn judge_board(&mut self) -> Result<(), Declined> {
        let Game { history, rules, .. } = &*self.game;
        if let Some(outcome) = ending::on_the_board(history, rules, self.prover)? {
            self.end(outcome);
        }
        Ok(())
    }

    fn judge_clock(&mut self) -> Result<(), Declined> {
        let Game { outcome: None, clock: Some(clock), rules, offers, .. } = &*self.game else {
            return Ok(());
        };
        let spent = if self.awaits_other_flag { Spent::default() } else { self.spent };
        match clock.expiry(self.game.turn(), spent) {
            None => {}
            Some((player, Expiry::NoShow)) => {
                let result = match rules.no_show {
                    NoShow::Abort => GameResult::Aborted,
                    NoShow::Loss => GameResult::Win(!player),
                };
                self.end(Outcome::new(result, Termination::NoShow).by(player));
            }
            Some((player, Expiry::Flag))
                if rules.standing_offer_saves_flag && offers.stands_for(player) =>
            {
                self.end(Outcome::draw(Termination::Agreement));
            }
            Some((player, Expiry::Flag)) => self.forfeit(Forfeit::Timeout, player)?,
        }
        Ok(())
    }

    fn forfeit(&mut self, forfeit: Forfeit, loser: Color) -> Result<(), Declined> {
        let Game { history, rules, .. } = &*self.game;
        self.end(forfeit.outcome(history.position(), loser, rules, self.prover)?);
        Ok(())
    }

    /// Records the outcome and stops the clock at what was left.
    fn end(&mut self, outcome: Outcome) {
        let (turn, spent) = (self.game.turn(), std::mem::take(&mut self.spent));
        if let Some(clock) = &mut self.game.clock {
            clock.stop(turn, spent);
        }
        self.game.outcome = Some(outcome);
        self.close();
    }

    /// Nothing stands open in a game that is over.
    fn close(&mut self) {
        (self.game.offers.pending, self.game.take_back_offer, self.game.paused) =
            (None, None, false);
        self.game.premoves = Default::default();
    }
}
