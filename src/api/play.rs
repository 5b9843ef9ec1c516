//! The calls that run a game.

use super::{
    Error,
    decode::{self, RequestTime},
    encode::{self, Wishes},
    messages::Language,
    proto::{self, *},
};
use crate::rules::{
    clock::DEFAULT_INITIAL,
    prover::{Prover, Winnability},
    referee::{Action, NotApplied, Played, Referee},
    ruleset::Preset,
    time::Time,
};

/// The fields by which each of these requests says what it wants to be shown.
macro_rules! wishes {
    ($request:ident) => {
        Wishes {
            move_detail: $request.move_detail(),
            from_square: None,
            include_history: $request.include_history,
            include_actions: $request.include_actions,
            include_opening: $request.include_opening,
            include_premoves: $request.include_premoves,
            language: Language::from_code(&$request.language_code),
            letters: decode::letters(&$request.notation_language)?,
        }
    };
}

/// A request that is put to a game, alone or in a chain.
pub trait Visit {
    type Response;

    fn has_game(&self) -> bool;

    /// The response, but for its `game`.
    fn put_to(&self, referee: &mut Referee<'_>) -> Result<Self::Response, Error>;
}

macro_rules! alone {
    ($($function:ident($request:ident) -> $response:ident;)+) => {$(
        pub fn $function(mut request: $request, prover: &dyn Prover) -> Result<$response, Error> {
            let stored = decode::required_game(request.game.take())?;
            let mut referee = Referee::new(decode::game(&stored)?, prover)?;
            let mut response = request.put_to(&mut referee)?;
            response.game = Some(store(&mut referee, stored));
            Ok(response)
        }
    )+};
}

alone! {
    list_legal_moves(ListLegalMovesRequest) -> ListLegalMovesResponse;
    apply_move(ApplyMoveRequest) -> ApplyMoveResponse;
    apply_action(ApplyActionRequest) -> ApplyActionResponse;
    adjudicate(AdjudicateRequest) -> AdjudicateResponse;
}

pub fn new_game(request: NewGameRequest, prover: &dyn Prover) -> Result<NewGameResponse, Error> {
    let wishes = wishes!(request);
    let mut referee = Referee::new(decode::new_game(&request)?, prover)?;
    let spelled_out = |control: TimeControl| TimeControl {
        initial: control
            .initial
            .or(control.per_move.is_none().then(|| encode::duration(DEFAULT_INITIAL))),
        ..control
    };
    let clock = GameClock {
        time_control: Some(spelled_out(request.time_control.unwrap_or_default())),
        black_time_control: request.black_time_control.map(spelled_out),
        ..Default::default()
    };
    let stored = Box::new(Game { rules: request.rules, clock: Some(clock), ..Default::default() });
    let status = status(&mut referee, wishes)?;
    let views = encode::views(referee.game());
    Ok(NewGameResponse { game: Some(store(&mut referee, stored)), status, views })
}

impl Visit for ListLegalMovesRequest {
    type Response = ListLegalMovesResponse;

    fn has_game(&self) -> bool {
        self.game.is_some()
    }

    fn put_to(&self, referee: &mut Referee<'_>) -> Result<Self::Response, Error> {
        let move_detail = match self.move_detail() {
            MoveDetail::Unspecified => MoveDetail::Full,
            chosen => chosen,
        };
        let variant = referee.game().history.variant();
        let from_square = decode::optional_origin("from_square", &self.from_square, variant)?;
        referee.check_clock(measurable(referee, self.time)?)?;
        let wishes = Wishes { from_square, move_detail, ..wishes!(self) };
        Ok(ListLegalMovesResponse {
            game: None,
            status: status(referee, wishes)?,
            views: encode::views(referee.game()),
        })
    }
}

impl Visit for ApplyMoveRequest {
    type Response = ApplyMoveResponse;

    fn has_game(&self) -> bool {
        self.game.is_some()
    }

    fn put_to(&self, referee: &mut Referee<'_>) -> Result<Self::Response, Error> {
        let wishes = wishes!(self);
        let attempt = decode::attempt(self, referee.game().history.variant())?;
        let time = measurable(referee, self.time)?;
        let arrival = decode::arrival(time, self.expected_ply, &self.request_id)?;
        require_time(referee, time)?;
        let (mut moves, rejection) = told(referee.play(attempt, arrival), wishes)?;
        Ok(ApplyMoveResponse {
            game: None,
            status: status(referee, wishes)?,
            views: encode::views(referee.game()),
            r#move: rejection.is_none().then(|| moves.remove(0).into()),
            automatic_moves: moves,
            rejection,
        })
    }
}

impl Visit for ApplyActionRequest {
    type Response = ApplyActionResponse;

    fn has_game(&self) -> bool {
        self.game.is_some()
    }

    fn put_to(&self, referee: &mut Referee<'_>) -> Result<Self::Response, Error> {
        let wishes = wishes!(self);
        let time = measurable(referee, self.time)?;
        let arrival = decode::arrival(time, self.expected_ply, &self.request_id)?;
        let action = decode::action(self, referee.game().clock.is_some())?;
        require_time(referee, time)?;
        let resumes = matches!(action, Action::Resume) && referee.game().paused;
        if resumes && has_turn_start(referee) && !matches!(time, Some(Time::Now(_))) {
            let cause = "it is required to resume a game with a turn_start_time";
            return Err(Error::invalid("now", cause));
        }
        let (automatic_moves, rejection) = told(referee.act(action, arrival), wishes)?;
        let (status, views) = (status(referee, wishes)?, encode::views(referee.game()));
        Ok(ApplyActionResponse { game: None, status, views, automatic_moves, rejection })
    }
}

impl Visit for AdjudicateRequest {
    type Response = AdjudicateResponse;

    fn has_game(&self) -> bool {
        self.game.is_some()
    }

    fn put_to(&self, referee: &mut Referee<'_>) -> Result<Self::Response, Error> {
        let (wishes, time) = (wishes!(self), measurable(referee, self.time)?);
        if has_turn_start(referee) {
            require_time(referee, time)?;
        }
        referee.check_clock(time)?;
        Ok(AdjudicateResponse {
            game: None,
            status: status(referee, wishes)?,
            views: encode::views(referee.game()),
        })
    }
}

pub fn analyze_winnability(
    request: AnalyzeWinnabilityRequest,
    prover: &dyn Prover,
) -> Result<AnalyzeWinnabilityResponse, Error> {
    let player = decode::required_player(request.player())?;
    let history = decode::game(decode::required_game(request.game.as_ref())?)?.history;
    let Some(position) = history.position().as_chess() else {
        let name = history.variant().profile().name;
        let cause = format_args!("only standard chess and Chess960 can be analysed, not {name}");
        return Err(Error::invalid("game.variant", cause));
    };
    let (winnability, line) = match prover.winnability(position, player)? {
        Winnability::Winnable(moves) => (proto::Winnability::Winnable, moves),
        Winnability::Unwinnable => (proto::Winnability::Unwinnable, Vec::new()),
        Winnability::Undetermined => (proto::Winnability::Undetermined, Vec::new()),
    };
    let helpmate = encode::line(&line, history.mode(), Vec::new());
    Ok(AnalyzeWinnabilityResponse { winnability: winnability.into(), helpmate })
}

pub fn list_rulesets(
    _: ListRulesetsRequest,
    _: &dyn Prover,
) -> Result<ListRulesetsResponse, Error> {
    let rulesets = Preset::ALL.iter().map(|(preset, _, rules)| encode::every_rule(*preset, rules));
    Ok(ListRulesetsResponse { rulesets: rulesets.collect() })
}

/// The moves that were played, or the rejection. Anything else that stopped the call is an error.
fn told(
    applied: Result<Vec<Played>, NotApplied>,
    wishes: Wishes,
) -> Result<(Vec<Move>, Option<Rejection>), Error> {
    let described = |(before, m): &Played| encode::full_move(before, *m, wishes.letters);
    match applied {
        Ok(played) => Ok((played.iter().map(described).collect(), None)),
        Err(NotApplied::Rejected(why)) => {
            Ok((Vec::new(), Some(encode::rejection(&why, wishes.language))))
        }
        Err(NotApplied::TooLong(limit)) => Err(Error::GameTooLong(limit)),
        Err(NotApplied::Declined) => Err(Error::SearchDeclined),
    }
}

fn status(referee: &mut Referee<'_>, wishes: Wishes) -> Result<Option<Box<GameStatus>>, Error> {
    referee.trim();
    Ok(Some(encode::status(referee, wishes)?.into()))
}

/// The game to return in place of `stored`.
pub fn store(referee: &mut Referee<'_>, mut stored: Box<Game>) -> Box<Game> {
    referee.tidy();
    *stored = encode::game(referee.game(), *stored);
    stored
}

fn has_turn_start(referee: &Referee<'_>) -> bool {
    referee.game().clock.as_ref().is_some_and(|clock| clock.turn_start.is_some())
}

/// A request's time, unless it is a `now` with nothing to measure it from.
fn measurable(referee: &Referee<'_>, time: impl RequestTime) -> Result<Option<Time>, Error> {
    match time.read()? {
        Some(Time::Now(_)) if referee.needs_time() && !has_turn_start(referee) => {
            let cause = "the game does not say when its turn began; \
                 send now in NewGame, or set game.clock.turn_start_time, or send elapsed instead";
            Err(Error::invalid("now", cause))
        }
        time => Ok(time),
    }
}

fn require_time(referee: &Referee<'_>, time: Option<Time>) -> Result<(), Error> {
    if time.is_none() && referee.needs_time() {
        return Err(Error::invalid(
            "elapsed",
            "the game is timed, so either elapsed or now is required",
        ));
    }
    Ok(())
}
