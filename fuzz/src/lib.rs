//! What must hold of every reply, however odd the request.

use bytes::Bytes;
use chess_arbiter::internals::{Decliner, Error, Rpc, batch, call, json, proto};
use prost::Message;

type Split = fn(&Bytes) -> Result<Vec<batch::Call>, Error>;

/// The first byte of an input chooses the call, and the rest is its request. Each call of a batch
/// is checked as it would be alone.
pub fn check_input(input: &[u8], split: Split, check: fn(Rpc, &[u8])) {
    let Some((choice, request)) = input.split_first() else { return };
    match Rpc::ALL[usize::from(*choice) % Rpc::ALL.len()] {
        Rpc::Batch => {
            let calls = refusable(split(&Bytes::copy_from_slice(request)));
            for (rpc, request) in calls.into_iter().flatten().filter_map(refusable) {
                check(rpc, &request);
            }
        }
        rpc => check(rpc, request),
    }
}

/// Makes the call. A reply must have a JSON form, and any game in it must be valid input.
pub fn check_call(rpc: Rpc, request: &[u8]) {
    let Some(reply) = refusable(call(rpc, request, &Decliner)).map(|answer| answer.body) else {
        return;
    };
    let text = json::write(&rpc.method().response, &reply).unwrap();
    serde_json::from_slice::<serde_json::Value>(&text).unwrap();

    let games = match rpc {
        Rpc::ListRulesets | Rpc::AnalyzeWinnability | Rpc::ExportPgn => Vec::new(),
        Rpc::ImportPgn => {
            let games = proto::ImportPgnResponse::decode(&reply[..]).unwrap().games;
            games.into_iter().filter_map(|imported| imported.game).collect()
        }
        _ => vec![proto::AdjudicateResponse::decode(&reply[..]).unwrap().game.unwrap()],
    };
    games.into_iter().for_each(check_game);
}

/// Bad input may be refused, but never as a fault of the server.
pub fn refusable<T>(result: Result<T, Error>) -> Option<T> {
    result.inspect_err(|error| assert_ne!(*error, Error::Internal)).ok()
}

fn check_game(game: proto::Game) {
    let request = proto::ListLegalMovesRequest { game: Some(game), ..Default::default() };
    match call(Rpc::ListLegalMoves, &request.encode_to_vec(), &Decliner) {
        Err(Error::SearchDeclined) => {}
        answer => {
            let reply = proto::ListLegalMovesResponse::decode(&answer.unwrap().body[..]).unwrap();
            assert_eq!(reply.game, request.game);
        }
    }
}
