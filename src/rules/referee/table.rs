//! What a request is put to: one board, or the two of bughouse. All that joins two boards is here.

use shakmaty::{Color, Move};

use super::{Action, Arrival, Attempt, Gesture, NotApplied, Played, Referee};
use crate::rules::{
    game::Game,
    history::{History, TooLong},
    outcome::{GameResult, Outcome, Termination},
    prover::{Declined, Prover},
    rejection::Rejection,
    time::{Moment, Span, Time},
    variant::Bughouse,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BoardName {
    #[default]
    A,
    B,
}

impl BoardName {
    pub fn other(self) -> Self {
        if self == Self::A { Self::B } else { Self::A }
    }
}

/// A game, which in bughouse is that of board A.
#[derive(Clone, Debug)]
pub struct Match {
    pub game: Box<Game>,
    pub partner: Option<Box<Partner<Game>>>,
}

#[derive(Clone, Debug)]
pub struct Partner<B> {
    pub board: B,
    /// The board of each move of the match.
    pub order: Vec<BoardName>,
}

impl From<Game> for Match {
    fn from(game: Game) -> Self {
        Self { game: game.into(), partner: None }
    }
}

/// Plays a legal move on one board, and hands what it captures to the other.
pub fn play_linked(board: &mut History, other: &mut History, m: Move) -> Result<(), TooLong> {
    let booty = Bughouse::booty(board.position(), m);
    board.push(m)?;
    booty.into_iter().for_each(|piece| other.receive(piece));
    Ok(())
}

fn flag_of(board: &Referee<'_>) -> Option<Moment> {
    board.game.clock.as_ref()?.flag_moment(board.game.turn())
}

fn earliest(flags: [Option<Moment>; 2]) -> Option<Moment> {
    flags.into_iter().flatten().min()
}

/// A player cannot call off a match by never moving, once it is too late for their partner to.
fn forfeit_no_show(board: &mut Referee<'_>, other: &Referee<'_>) {
    if let Some(Outcome { result, termination: Termination::NoShow, player: Some(absent), .. }) =
        &mut board.game.outcome
        && other.game.outcome.is_none()
        && other.allow(!*absent, Gesture::Abort).is_err()
    {
        *result = GameResult::Win(!*absent);
    }
}

pub struct Table<'p> {
    first: Referee<'p>,
    partner: Option<Box<Partner<Referee<'p>>>>,
}

impl<'p> Table<'p> {
    /// Board B takes its rules and its pause from board A.
    pub fn new(Match { game, partner }: Match, prover: &'p dyn Prover) -> Result<Self, Declined> {
        let Some(partner) = partner else {
            return Ok(Self { first: Referee::new(game, prover)?, partner: None });
        };
        let Partner { mut board, order } = *partner;
        (board.rules, board.paused) = (game.rules, game.paused);
        board.rules.draw_winner = game.rules.draw_winner.map(Color::other);
        let partner = Partner { board: Referee::new(board.into(), prover)?, order };
        let mut table = Self { first: Referee::new(game, prover)?, partner: Some(partner.into()) };
        table.share_ending();
        table.rank_flags(false);
        Ok(table)
    }

    /// Board A, or the only one.
    pub fn first(&self) -> &Referee<'p> {
        &self.first
    }

    pub fn partner(&self) -> Option<&Partner<Referee<'p>>> {
        self.partner.as_deref()
    }

    pub fn board(&self, name: BoardName) -> &Referee<'p> {
        self.partner().filter(|_| name == BoardName::B).map_or(&self.first, |it| &it.board)
    }

    pub fn boards(&self) -> impl Iterator<Item = &Referee<'p>> {
        [&self.first].into_iter().chain(self.partner().map(|it| &it.board))
    }

    fn boards_mut(&mut self) -> impl Iterator<Item = &mut Referee<'p>> {
        [&mut self.first].into_iter().chain(self.partner.as_mut().map(|it| &mut it.board))
    }

    pub fn next_visit(&mut self) {
        self.boards_mut().for_each(Referee::next_visit);
        self.rank_flags(false);
    }

    pub fn trim(&mut self) {
        self.boards_mut().for_each(|board| board.game.trim());
    }

    /// Leaves the match as it should be stored.
    pub fn tidy(&mut self) {
        self.boards_mut().for_each(|board| board.game.tidy());
    }

    /// How long from now, and when, time ends the match: once no move on its way can save the earliest flag.
    pub fn deadline(&self) -> Option<(Span, Option<Moment>)> {
        let flags = self.flags();
        let earliest = earliest(flags);
        let deadline = |it: &Referee<'_>| it.game.live_clock()?.deadline(it.game.turn(), it.spent);
        let first = self.boards().zip(flags).filter(|&(_, flag)| flag == earliest);
        let deadlines = first.filter_map(|(board, _)| deadline(board));
        deadlines.max_by_key(|&(time_to_go, moment)| (moment, time_to_go))
    }

    /// When each board's flag falls. None with one board, which has no other flag to be compared with.
    fn flags(&self) -> [Option<Moment>; 2] {
        self.partner().map_or([None; 2], |it| [&self.first, &it.board].map(flag_of))
    }

    /// Lets only the earliest flag fall. Flags of one instant fall together, when the last is due.
    fn rank_flags(&mut self, is_due: bool) {
        let flags @ [a, b] = self.flags();
        let earliest = earliest(flags);
        for (board, flag) in self.boards_mut().zip(flags) {
            board.awaits_other_flag = earliest.is_some() && (flag != earliest || a == b && !is_due);
        }
    }

    /// Looks at the clocks, and ends the match if a player's time is up.
    pub fn check_clock(&mut self, mut time: Option<Time>) -> Result<(), Declined> {
        // Of two boards, both stop at that moment, however late anyone looks.
        let due = earliest(self.flags()).and_then(|_| self.deadline()?.1);
        let due = due.filter(|&due| matches!(time, Some(Time::Now(now)) if now >= due));
        self.rank_flags(due.is_some());
        time = due.map(Time::Now).or(time);
        self.boards_mut().try_for_each(|board| board.check_clock(time))?;
        self.share_ending();
        Ok(())
    }

    pub fn play(
        &mut self,
        name: BoardName,
        attempt: Attempt<'_>,
        arrival: Arrival,
    ) -> Result<Vec<Played>, NotApplied> {
        if self.partner.is_none() {
            return self.first.play(attempt, arrival);
        }
        self.admit(name, arrival)?;
        if attempt.lag.is_some() {
            self.boards_mut().flat_map(|board| &mut board.game.clock).for_each(|it| it.allow_lag());
        }
        self.require_time_left(arrival.time)?;
        self.on_both(name, arrival, |board, _, arrival| board.play(attempt, arrival))
    }

    pub fn act(
        &mut self,
        name: BoardName,
        action: Action<'_>,
        arrival: Arrival,
    ) -> Result<Vec<Played>, NotApplied> {
        if self.partner.is_none() {
            return self.first.act(action, arrival);
        }
        let is_late = self.board(name).is_late(&action, arrival);
        self.admit(
            name,
            Arrival { expected_ply: arrival.expected_ply.filter(|_| !is_late), ..arrival },
        )?;
        self.require_time_left(match (&action, arrival.time) {
            (&Action::CreditOutage(outage), Some(Time::Now(now))) => {
                Some(Time::Now(now + (Span::ZERO - outage)))
            }
            (_, time) => time,
        })?;
        match action {
            Action::Gesture(player, gesture) => self.allow(name, player, gesture)?,
            Action::TakeBack(_) => return Err(Rejection::TakeBackNotAllowed.into()),
            _ => {}
        }
        self.on_both(name, arrival, |board, other, arrival| {
            let played = board.act(action.clone(), arrival)?;
            if matches!(action, Action::Pause | Action::Resume | Action::CreditOutage(_)) {
                other.act(action, Arrival { expected_ply: None, ..arrival })?;
            }
            Ok(played)
        })
    }

    /// What [`Table::act`] would accept from `player` now.
    pub fn gestures(&self, name: BoardName, player: Color) -> impl Iterator<Item = Gesture> {
        self.board(name).gestures(player).filter(move |&it| self.allow(name, player, it).is_ok())
    }

    /// What a second board rules out.
    fn allow(&self, name: BoardName, player: Color, gesture: Gesture) -> Result<(), Rejection> {
        match gesture {
            _ if self.partner.is_none() => Ok(()),
            Gesture::Berserk => Err(Rejection::BerserkUnavailable),
            Gesture::OfferTakeBack | Gesture::AcceptTakeBack => Err(Rejection::TakeBackNotAllowed),
            Gesture::Abort => self.board(name.other()).allow(!player, gesture),
            _ => Ok(()),
        }
    }

    /// Board A remembers the requests of both.
    fn admit(&mut self, name: BoardName, arrival: Arrival) -> Result<(), NotApplied> {
        let admitted = match (&mut self.partner, name) {
            (Some(partner), BoardName::B) if !self.first.game.applied.has(arrival.id) => {
                partner.board.admit(arrival)
            }
            _ => self.first.admit(arrival),
        };
        admitted.inspect_err(|_| {
            self.share_ending();
            self.boards_mut().for_each(|board| board.read_clock(arrival.time));
        })
    }

    fn require_time_left(&mut self, time: Option<Time>) -> Result<(), NotApplied> {
        self.check_clock(time)?;
        if self.first.game.outcome.is_some() { Err(Rejection::TimeExpired.into()) } else { Ok(()) }
    }

    /// Applies a request to its board, and carries what follows from it to the other.
    fn on_both(
        &mut self,
        name: BoardName,
        arrival: Arrival,
        apply: impl FnOnce(
            &mut Referee<'p>,
            &mut Referee<'p>,
            Arrival,
        ) -> Result<Vec<Played>, NotApplied>,
    ) -> Result<Vec<Played>, NotApplied> {
        let Some(partner) = &mut self.partner else { return Ok(Vec::new()) };
        let (board, other) = match name {
            BoardName::A => (&mut self.first, &mut partner.board),
            BoardName::B => (&mut partner.board, &mut self.first),
        };
        let applied = apply(board, other, Arrival { id: None, ..arrival });
        // An offer is the team's, so either opponent may answer it.
        other.game.offers.pending = board.game.offers.pending.map(Color::other);
        for (before, m) in applied.iter().flatten() {
            partner.order.push(name);
            Bughouse::booty(before, *m)
                .into_iter()
                .for_each(|piece| other.game.history.receive(piece));
        }
        if board.game.outcome.is_none() && applied.as_ref().is_ok_and(|it| !it.is_empty()) {
            other.judge_board()?;
        }
        self.first.game.applied.note(arrival.id.filter(|_| applied.is_ok()));
        self.share_ending();
        // A flag that was saved may leave the other board's as the earliest.
        self.check_clock(arrival.time)?;
        applied
    }

    /// When one board has ended, so has the other, with the same team's result.
    fn share_ending(&mut self) {
        let (a, Some(Partner { board: b, .. })) = (&mut self.first, self.partner.as_deref_mut())
        else {
            return;
        };
        let for_partner = |it: &Outcome| match it.result {
            GameResult::Win(winner) => GameResult::Win(!winner),
            result => result,
        };
        forfeit_no_show(a, b);
        forfeit_no_show(b, a);
        match (&mut a.game.outcome, &mut b.game.outcome) {
            (Some(ended), None) => {
                b.end(Outcome::new(for_partner(ended), Termination::PartnerBoard))
            }
            (None, Some(ended)) => {
                a.end(Outcome::new(for_partner(ended), Termination::PartnerBoard))
            }
            (Some(one), Some(other)) if for_partner(one) != other.result => {
                for outcome in [one, other] {
                    let is_by_clock =
                        matches!(outcome.termination, Termination::Timeout | Termination::NoShow);
                    let termination =
                        if is_by_clock { outcome.termination } else { Termination::PartnerBoard };
                    *outcome = Outcome::draw(termination);
                }
            }
            _ => {}
        }
    }
}
