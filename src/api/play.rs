//! The calls that run a game.

use super::{
    Error, decode,
    encode::{self, Wishes},
    messages::Language,
    proto::{self, *},
    timing,
};
use crate::rules::{
    clock::DEFAULT_INITIAL,
    prover::{Prover, Winnability},
    referee::{Action, BoardName, NotApplied, Played, Table},
    ruleset::Preset,
    variant::Variant,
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
    fn put_to(&self, table: &mut Table<'_>) -> Result<Self::Response, Error>;
}

macro_rules! alone {
    ($($function:ident($request:ident) -> $response:ident;)+) => {$(
        pub fn $function(mut request: $request, prover: &dyn Prover) -> Result<$response, Error> {
            let stored = decode::required_game(request.game.take())?;
            let mut table = Table::new(decode::game(&stored)?, prover)?;
            let mut response = request.put_to(&mut table)?;
            response.game = Some(store(&mut table, stored));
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
    let mut table = Table::new(decode::new_game(&request)?, prover)?;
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
    let partner = table
        .partner()
        .map(|_| PartnerBoard { clock: Some(clock.clone()), ..Default::default() }.into());
    let stored = Game { rules: request.rules, clock: Some(clock), partner, ..Default::default() };
    let (status, views) = show(&mut table, BoardName::A, wishes)?;
    Ok(NewGameResponse { game: Some(store(&mut table, stored.into())), status, views })
}

impl Visit for ListLegalMovesRequest {
    type Response = ListLegalMovesResponse;

    fn has_game(&self) -> bool {
        self.game.is_some()
    }

    fn put_to(&self, table: &mut Table<'_>) -> Result<Self::Response, Error> {
        let move_detail = match self.move_detail() {
            MoveDetail::Unspecified => MoveDetail::Full,
            chosen => chosen,
        };
        let from_square =
            decode::optional_origin("from_square", &self.from_square, variant(table))?;
        let wishes = Wishes { from_square, move_detail, ..wishes!(self) };
        let board = decode::board(self.board(), variant(table))?;
        table.check_clock(timing::if_given(table, self.time)?)?;
        let (status, views) = show(table, board, wishes)?;
        Ok(ListLegalMovesResponse { game: None, status, views })
    }
}

impl Visit for ApplyMoveRequest {
    type Response = ApplyMoveResponse;

    fn has_game(&self) -> bool {
        self.game.is_some()
    }

    fn put_to(&self, table: &mut Table<'_>) -> Result<Self::Response, Error> {
        let (wishes, board) = (wishes!(self), decode::board(self.board(), variant(table))?);
        let attempt = decode::attempt(self, variant(table))?;
        let time = timing::required(table, self.time)?;
        let arrival = decode::arrival(time, self.expected_ply, &self.request_id)?;
        let (mut automatic_moves, rejection) =
            told(table.play(board, attempt, arrival), table, wishes)?;
        let r#move = rejection.is_none().then(|| automatic_moves.remove(0).into());
        let (status, views) = show(table, board, wishes)?;
        Ok(ApplyMoveResponse { game: None, status, views, r#move, automatic_moves, rejection })
    }
}

impl Visit for ApplyActionRequest {
    type Response = ApplyActionResponse;

    fn has_game(&self) -> bool {
        self.game.is_some()
    }

    fn put_to(&self, table: &mut Table<'_>) -> Result<Self::Response, Error> {
        let (wishes, board) = (wishes!(self), decode::board(self.board(), variant(table))?);
        let action = decode::action(self, table.first().game().clock.is_some())?;
        let time = match action {
            Action::Resume => timing::to_resume(table, self.time)?,
            _ => timing::required(table, self.time)?,
        };
        let arrival = decode::arrival(time, self.expected_ply, &self.request_id)?;
        let (automatic_moves, rejection) = told(table.act(board, action, arrival), table, wishes)?;
        let (status, views) = show(table, board, wishes)?;
        Ok(ApplyActionResponse { game: None, status, views, automatic_moves, rejection })
    }
}

impl Visit for AdjudicateRequest {
    type Response = AdjudicateResponse;

    fn has_game(&self) -> bool {
        self.game.is_some()
    }

    fn put_to(&self, table: &mut Table<'_>) -> Result<Self::Response, Error> {
        let (wishes, board) = (wishes!(self), decode::board(self.board(), variant(table))?);
        table.check_clock(timing::to_judge(table, self.time)?)?;
        let (status, views) = show(table, board, wishes)?;
        Ok(AdjudicateResponse { game: None, status, views })
    }
}

pub fn analyze_winnability(
    request: AnalyzeWinnabilityRequest,
    prover: &dyn Prover,
) -> Result<AnalyzeWinnabilityResponse, Error> {
    let player = decode::required_player(request.player())?;
    let history = decode::game(decode::required_game(request.game.as_ref())?)?.game.history;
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
    table: &Table<'_>,
    wishes: Wishes,
) -> Result<(Vec<Move>, Option<Rejection>), Error> {
    let described = |(before, m): &Played| match table.first().game().is_hidden() {
        true => Move::default(),
        false => encode::full_move(before, *m, wishes.letters),
    };
    match applied {
        Ok(played) => Ok((played.iter().map(described).collect(), None)),
        Err(NotApplied::Rejected(why)) => {
            Ok((Vec::new(), Some(encode::rejection(&why, wishes.language))))
        }
        Err(NotApplied::TooLong(limit)) => Err(Error::GameTooLong(limit)),
        Err(NotApplied::Declined) => Err(Error::SearchDeclined),
    }
}

/// The `status` and the `views` of a response.
type Shown = (Option<Box<GameStatus>>, Option<Box<Views>>);

fn show(table: &mut Table<'_>, board: BoardName, wishes: Wishes) -> Result<Shown, Error> {
    table.trim();
    Ok((Some(encode::status(table, board, wishes)?.into()), encode::views(table, board, &wishes)))
}

/// The game to return in place of `stored`.
pub fn store(table: &mut Table<'_>, mut stored: Box<Game>) -> Box<Game> {
    table.tidy();
    *stored = encode::game(table, *stored);
    stored
}

fn variant(table: &Table<'_>) -> Variant {
    table.first().game().history.variant()
}
