//! The crate's public functions: one for each RPC, and one for any of them as bytes.

mod error;

use prost::Message;

pub use self::error::Error;
use super::{Format, MAX_REPLY_BYTES, MAX_REQUEST_BYTES, Rpc, batch::Run, proto::*, rpc::Request};
use crate::{api, solver};

/// Starts a game. An empty request is ten minutes each under the house rules.
///
/// ```
/// # use chess_arbiter::{proto::*, *};
/// let response = new_game(&NewGameRequest::default())?;
/// assert_eq!(response.status.unwrap().message, "White to move.");
/// # Ok::<(), Error>(())
/// ```
pub fn new_game(request: &NewGameRequest) -> Result<NewGameResponse, Error> {
    typed(request)
}

/// Lists the legal moves, or those from one square.
///
/// ```
/// # use chess_arbiter::{proto::*, *};
/// let game = Some(Box::new(Game { moves: vec!["e4".into()], ..Default::default() }));
/// let request = ListLegalMovesRequest { game, from_square: "g8".into(), ..Default::default() };
/// let moves = list_legal_moves(&request)?.status.unwrap().legal_moves;
/// assert_eq!(Vec::from_iter(moves.iter().map(|it| &it.san)), ["Nf6", "Nh6"]);
/// # Ok::<(), Error>(())
/// ```
pub fn list_legal_moves(request: &ListLegalMovesRequest) -> Result<ListLegalMovesResponse, Error> {
    typed(request)
}

/// Plays a move. One that the rules refuse is answered with a `rejection`, and is no error.
///
/// ```
/// # use chess_arbiter::{proto::*, *};
/// let game = new_game(&NewGameRequest::default())?.game;
/// let time = Some(apply_move_request::Time::Elapsed(Duration { seconds: 2, nanos: 0 }));
/// let request = ApplyMoveRequest { game, r#move: "e4".into(), time, ..Default::default() };
/// let status = apply_move(&request)?.status.unwrap();
/// assert_eq!(status.white_time_left.unwrap().seconds, 598);
/// # Ok::<(), Error>(())
/// ```
pub fn apply_move(request: &ApplyMoveRequest) -> Result<ApplyMoveResponse, Error> {
    typed(request)
}

/// Applies what a player or an arbiter does other than move.
///
/// ```
/// # use chess_arbiter::{proto::*, *};
/// let game = Some(Box::new(Game { moves: vec!["e4".into()], ..Default::default() }));
/// let (player, action) = (Color::Black.into(), PlayerAction::Resign.into());
/// let request = ApplyActionRequest { game, player, action, ..Default::default() };
/// assert_eq!(apply_action(&request)?.status.unwrap().result(), GameResult::WhiteWins);
/// # Ok::<(), Error>(())
/// ```
pub fn apply_action(request: &ApplyActionRequest) -> Result<ApplyActionResponse, Error> {
    typed(request)
}

/// Judges a game as it stands at some time. It is the call for the timer.
///
/// ```
/// # use chess_arbiter::{proto::*, *};
/// let game = new_game(&NewGameRequest::default())?.game;
/// let time = Some(adjudicate_request::Time::Elapsed(Duration { seconds: 600, nanos: 0 }));
/// let response = adjudicate(&AdjudicateRequest { game, time, ..Default::default() })?;
/// assert_eq!(response.status.unwrap().termination(), Termination::Timeout);
/// # Ok::<(), Error>(())
/// ```
pub fn adjudicate(request: &AdjudicateRequest) -> Result<AdjudicateResponse, Error> {
    typed(request)
}

/// Gives every value of each preset.
///
/// ```
/// # use chess_arbiter::{proto::*, *};
/// let rulesets = list_rulesets(&ListRulesetsRequest {})?.rulesets;
/// let fide = rulesets.iter().find(|rules| rules.ruleset() == Ruleset::Fide).unwrap();
/// assert_eq!(fide.threefold(), DrawMode::Claim);
/// # Ok::<(), Error>(())
/// ```
pub fn list_rulesets(request: &ListRulesetsRequest) -> Result<ListRulesetsResponse, Error> {
    typed(request)
}

/// Finds out whether a player could still mate, if both sides helped. This can take seconds.
///
/// ```
/// # use chess_arbiter::{proto::*, *};
/// let fen = "4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 b - -".into();
/// let game = Some(Box::new(Game { fen, ..Default::default() }));
/// let request = AnalyzeWinnabilityRequest { game, player: Color::White.into() };
/// assert_eq!(analyze_winnability(&request)?.winnability(), Winnability::Unwinnable);
/// # Ok::<(), Error>(())
/// ```
pub fn analyze_winnability(
    request: &AnalyzeWinnabilityRequest,
) -> Result<AnalyzeWinnabilityResponse, Error> {
    typed(request)
}

/// Reads the games of a PGN text, and judges each.
///
/// ```
/// # use chess_arbiter::{proto::*, *};
/// let request = ImportPgnRequest { pgn: "1. f3 e5 2. g4 Qh4# 0-1".into(), ..Default::default() };
/// let imported = import_pgn(&request)?.games.remove(0);
/// assert_eq!(imported.status.unwrap().termination(), Termination::Checkmate);
/// # Ok::<(), Error>(())
/// ```
pub fn import_pgn(request: &ImportPgnRequest) -> Result<ImportPgnResponse, Error> {
    typed(request)
}

/// Writes a game as PGN.
///
/// ```
/// # use chess_arbiter::{proto::*, *};
/// let game = Some(Box::new(Game { moves: vec!["e4".into()], ..Default::default() }));
/// let pgn = export_pgn(&ExportPgnRequest { game, ..Default::default() })?.pgn;
/// assert!(pgn.contains("1. e4 *"));
/// # Ok::<(), Error>(())
/// ```
pub fn export_pgn(request: &ExportPgnRequest) -> Result<ExportPgnResponse, Error> {
    typed(request)
}

/// Answers many calls. With a `game` they are a chain, and are applied to it in order.
///
/// ```
/// # use chess_arbiter::{proto::*, *};
/// let play = |text: &str| {
///     let request = ApplyMoveRequest { r#move: text.into(), ..Default::default() };
///     Call { request: Some(proto::call::Request::ApplyMove(request)) }
/// };
/// let calls = ["f3", "e5", "g4", "Qh4"].map(play).into();
/// let chain = BatchRequest { game: Some(Box::default()), calls, stop_at_rejection: true };
/// assert_eq!(batch(&chain)?.game.unwrap().outcome.unwrap().result(), GameResult::BlackWins);
/// # Ok::<(), Error>(())
/// ```
pub fn batch(request: &BatchRequest) -> Result<BatchResponse, Error> {
    let response = call("Batch", Format::Protobuf, &request.encode_to_vec())?;
    Ok(BatchResponse::decode(&response[..]).map_err(api::Error::from)?)
}

/// Answers the RPC that the proto names `rpc`, from an encoded request to its encoded response.
///
/// ```
/// # use chess_arbiter::*;
/// let response = call("ApplyMove", Format::Json, br#"{"game": {}, "move": "e4"}"#)?;
/// assert!(String::from_utf8(response).unwrap().contains("Black to move."));
///
/// let error = call("ApplyMove", Format::Json, br#"{"move": "e4"}"#).unwrap_err();
/// assert_eq!((error.code(), error.field()), (Code::InvalidArgument, Some("game")));
/// # Ok::<(), Error>(())
/// ```
pub fn call(rpc: &str, format: Format, request: &[u8]) -> Result<Vec<u8>, Error> {
    let unknown = || api::Error::NoSuchCall(format!("RPC named {}", api::quoted(rpc)));
    let rpc = Rpc::named(rpc).ok_or_else(unknown)?;
    require_fit(request)?;
    if rpc != Rpc::Batch {
        return Ok(searching(|prover| rpc.answer(format, request, prover))?.0);
    }
    let mut run = Run::read(format, request.to_vec().into())?;
    while run.next_call().is_some() {
        searching(|prover| run.step(prover))?;
    }
    Ok(run.finish())
}

/// A typed request goes the way of any other, so that it meets the same limits.
fn typed<R: Request<Response: Send>>(request: &R) -> Result<R::Response, Error> {
    let request = request.encode_to_vec();
    require_fit(&request)?;
    let (response, _) = searching(|prover| Format::Protobuf.read::<R>(&request)?.answer(prover))?;
    if response.encoded_len() > MAX_REPLY_BYTES {
        return Err(api::Error::ReplyTooLarge.into());
    }
    Ok(response)
}

fn require_fit(request: &[u8]) -> Result<(), api::Error> {
    if request.len() > MAX_REQUEST_BYTES { Err(api::Error::RequestTooLarge) } else { Ok(()) }
}

/// Does pure work, and does it again on a stack that is deep enough if it needs a full search.
fn searching<T: Send>(
    mut work: impl FnMut(&solver::Searcher<'_>) -> Result<T, api::Error> + Send,
) -> Result<T, api::Error> {
    match work(&solver::Searcher::quick_only()) {
        Err(api::Error::SearchDeclined) => {}
        done => return done,
    }
    let mut search = move || work(&solver::Searcher::new(&|| true));
    // WebAssembly has no threads. Its one stack gets its size from the linker.
    if cfg!(target_family = "wasm") {
        return search();
    }
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(solver::STACK_BYTES);
        let thread = thread.spawn_scoped(scope, search);
        let thread = thread.map_err(|_| api::Error::Overloaded("no thread for a search"))?;
        thread.join().unwrap_or(Err(api::Error::Internal))
    })
}
