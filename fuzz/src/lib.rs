//! What must hold of every reply, however odd the request.

use chess_arbiter::{Code, Error, Format, proto::*};
use prost::Message;

/// In the order of the proto.
const RPCS: [&str; 10] = [
    "NewGame",
    "ListLegalMoves",
    "ApplyMove",
    "ApplyAction",
    "Adjudicate",
    "ListRulesets",
    "AnalyzeWinnability",
    "ImportPgn",
    "ExportPgn",
    "Batch",
];

/// The first byte of an input chooses the call, and the rest is its request. Any game in the reply
/// must be valid input.
pub fn check_input(input: &[u8], format: Format) {
    let Some((choice, request)) = input.split_first() else { return };
    let rpc = RPCS[usize::from(*choice) % RPCS.len()];
    let Some(reply) = refusable(chess_arbiter::call(rpc, format, request)) else { return };
    let games = match (rpc, format) {
        ("ListRulesets" | "AnalyzeWinnability" | "ExportPgn", _) => Vec::new(),
        (_, Format::Json) => {
            let mut reply: serde_json::Value = serde_json::from_slice(&reply).unwrap();
            let game = reply.pointer("/games/0/game").cloned().unwrap_or(reply["game"].take());
            vec![serde_json::from_value(game).unwrap()]
        }
        ("ImportPgn", _) => {
            let games = ImportPgnResponse::decode(&reply[..]).unwrap().games;
            games.into_iter().map(|imported| imported.game).collect()
        }
        ("Batch", _) => vec![BatchResponse::decode(&reply[..]).unwrap().game],
        _ => vec![FirstField::decode(&reply[..]).unwrap().game],
    };
    games.into_iter().flatten().for_each(|game| drop(check_game(game)));
}

#[derive(Message)]
struct FirstField {
    #[prost(message, optional, boxed, tag = "1")]
    game: Option<Box<Game>>,
}

/// Bad input may be refused, but never as a fault of ours.
pub fn refusable<T>(result: Result<T, Error>) -> Option<T> {
    result.inspect_err(|error| assert_ne!(error.code(), Code::Internal)).ok()
}

/// A returned game comes back as it is. Gives its legal moves.
pub fn check_game(game: Box<Game>) -> Vec<Move> {
    let request = ListLegalMovesRequest { game: Some(game), ..Default::default() };
    let reply = chess_arbiter::list_legal_moves(&request).unwrap();
    assert_eq!(reply.game, request.game);
    reply.status.unwrap().legal_moves
}

/// A game from `fen` in each variant that takes it.
pub fn games_from(fen: &str) -> impl Iterator<Item = Box<Game>> {
    (1..).map_while(|number| Variant::try_from(number).ok()).filter_map(|variant| {
        let (variant, fen) = (variant.into(), fen.into());
        let request = NewGameRequest { variant, fen, untimed: true, ..Default::default() };
        refusable(chess_arbiter::new_game(&request))?.game
    })
}

pub fn play(game: &Game, text: &str) -> Option<ApplyMoveResponse> {
    let game = Some(Box::new(game.clone()));
    refusable(chess_arbiter::apply_move(&ApplyMoveRequest {
        game,
        r#move: text.into(),
        ..Default::default()
    }))
}
