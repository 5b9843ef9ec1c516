//! A game's clock: one [`PlayerClock`] for each side, and the turn that is being measured.

mod control;
mod player;
mod record;
mod turn;

use shakmaty::{ByColor, Color};

pub use self::{
    control::{DEFAULT_INITIAL, DelayMode, LagAllowance, MAX_STAGES, Stage, TimeControl},
    player::{Expiry, PlayerClock},
    record::Record,
    turn::{Spent, Turn, player_at},
};
use super::{
    ruleset::ClockStart,
    time::{Moment, Span, Time},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clock {
    pub players: ByColor<PlayerClock>,
    /// When the turn began or was resumed.
    pub turn_start: Option<Moment>,
    pub used_before_pause: Span,
    pub record: Record,
}

impl Clock {
    /// The clocks before the first move of a game that starts at `ply`.
    pub fn new(controls: ByColor<TimeControl>, ply: u32, start: ClockStart) -> Self {
        let players = controls.zip(ByColor::new_with(|color| next_turn_of(color, ply))).map(
            |(control, ply)| {
                let time = control.starting_time(ply / 2 + 1, start);
                PlayerClock::new(control, time)
            },
        );
        Self { players, turn_start: None, used_before_pause: Span::ZERO, record: Record::default() }
    }

    /// How long the turn has lasted at `time`, less its pauses.
    pub fn measure(&self, time: Time) -> Span {
        let running = match time {
            Time::Elapsed(elapsed) => elapsed,
            Time::Now(now) => self.turn_start.map_or(Span::ZERO, |start| now.since(start)),
        };
        self.used_before_pause + running
    }

    /// How long a paused turn would have lasted at `now`, had there been no pause.
    pub fn measure_past_pause(&self, now: Moment) -> Option<Span> {
        let paused_at = self.turn_start?;
        Some((self.used_before_pause + now.since(paused_at) - paused_at.since(now)).at_least_zero())
    }

    /// The turn as a move finds it that has `lag` and comes after `elapsed`.
    pub fn spent_by_move(&self, turn: Turn, player: Color, elapsed: Span, lag: Span) -> Spent {
        let spent = Spent { elapsed, credit: Span::ZERO, is_own_move: player == turn.player() };
        Spent { credit: self.players[turn.player()].credit(turn, spent, lag), ..spent }
    }

    /// Gives the standard allowance to each player who has none.
    pub fn allow_lag(&mut self) {
        for PlayerClock { control, .. } in self.players.iter_mut() {
            control.lag_allowance =
                control.lag_allowance.or_else(|| Some(control.standard_lag_allowance()));
        }
    }

    /// Who has run out of time, and how. If both have, the waiting side did first.
    pub fn expiry(&self, turn: Turn, spent: Spent) -> Option<(Color, Expiry)> {
        let mover = turn.player();
        let out = [!mover, mover].into_iter().find(|&player| self.players[player].is_out());
        out.zip(Some(Expiry::Flag))
            .or_else(|| Some(mover).zip(self.players[mover].expiry(turn, spent)))
    }

    /// How long from now, and when, the side to move runs out of time.
    pub fn deadline(&self, turn: Turn, spent: Spent) -> Option<(Span, Option<Moment>)> {
        let (limit, _) = self.players[turn.player()].deadline(turn)?;
        let moment = self.turn_start.map(|start| start + (limit - self.used_before_pause));
        Some(((limit - spent.elapsed).at_least_zero(), moment))
    }

    /// When the side to move runs out of time, unless a move that is on its way saves it.
    pub fn flag_moment(&self, turn: Turn) -> Option<Moment> {
        let (limit, _) = self.players[turn.player()].limit(turn, Span::ZERO)?;
        Some(self.turn_start? + (limit - self.used_before_pause))
    }

    pub fn shown(&self, turn: Turn, spent: Spent) -> ByColor<Span> {
        ByColor::new_with(|color| match &self.players[color] {
            mover if color == turn.player() => mover.shown(turn, spent),
            waiting => waiting.remaining.at_least_zero(),
        })
    }

    /// Ends the turn with a move that came in time.
    pub fn press(&mut self, turn: Turn, spent: Spent, earns_increment: bool) {
        let mover = &mut self.players[turn.player()];
        self.record.before_move.push(mover.remaining);
        mover.press(turn, spent, earns_increment);
        self.restart_turn(spent);
    }

    /// Undoes the move that led to `ply`, as far as it is recorded.
    pub fn unpress(&mut self, ply: u32) {
        self.record.readings.remove(&ply);
        self.record.unknown_turns.remove(&(ply + 1));
        if let Some(before) = self.record.before_move.pop() {
            self.players[!player_at(ply)].remaining = before;
        }
    }

    /// Starts a turn afresh, at the moment of the request.
    pub fn restart_turn(&mut self, spent: Spent) {
        self.pause(spent);
        self.used_before_pause = Span::ZERO;
    }

    pub fn pause(&mut self, spent: Spent) {
        self.turn_start =
            self.turn_start.map(|start| start + (spent.elapsed - self.used_before_pause));
        self.used_before_pause = spent.elapsed.capped();
    }

    /// A moment before the pause counts as the pause's own, so no time is charged twice.
    pub fn resume(&mut self, time: Option<Time>) {
        if let Some(Time::Now(now)) = time {
            self.turn_start = self.turn_start.max(Some(now));
        }
    }

    /// Goes on from `time` with only `charged` of the turn used.
    pub fn forgive(&mut self, charged: Span, time: Time) {
        self.pause(Spent { elapsed: self.measure(time), ..Spent::default() });
        self.used_before_pause = charged.capped();
        self.resume(Some(time));
    }

    pub fn add(&mut self, player: Color, amount: Span, now: u32) {
        let time = self.players[player].remaining + amount;
        self.set_time_at_turn(next_turn_of(player, now), now, time);
    }

    /// The price is also taken from the time that a take-back of the player's first move restores.
    pub fn berserk(&mut self, player: Color, turn: Turn) {
        let price = self.players[player].control.berserk_price().unwrap_or_default();
        self.players[player].berserk = true;
        self.add(player, Span::ZERO - price, turn.ply);
        if let Some(before) = self.record.before_move.last_mut().filter(|_| player != turn.player())
        {
            *before = (*before - price).capped();
        }
    }

    /// Stops both clocks for good at what they show.
    pub fn stop(&mut self, turn: Turn, spent: Spent) {
        let shown = self.shown(turn, spent);
        for player in Color::ALL {
            self.set_time_at_turn(next_turn_of(player, turn.ply), turn.ply, shown[player]);
        }
        self.used_before_pause = Span::ZERO;
    }
}

/// The ply of the turn that `player` has now or next.
pub fn next_turn_of(player: Color, now: u32) -> u32 {
    now + u32::from(player != player_at(now))
}
