//! What must hold of every reply, however odd the request.

use bytes::Bytes;
use chess_arbiter::internals::{Error, Format, Rpc, Searcher, batch, proto};
use prost::Message;

/// The first byte of an input chooses the call, and the rest is its request.
pub fn check_input(input: &[u8], format: Format) {
    let Some((choice, request)) = input.split_first() else { return };
    match Rpc::ALL[usize::from(*choice) % Rpc::ALL.len()] {
        Rpc::Batch => check_batch(format, request),
        rpc => check_call(rpc, format, request),
    }
}

fn check_batch(format: Format, request: &[u8]) {
    let Some(mut run) = refusable(batch::Run::read(format, Bytes::copy_from_slice(request))) else {
        return;
    };
    while run.next_call().is_some() {
        if refusable(run.step(&Searcher::quick_only())).is_none() {
            return;
        }
    }
    if format == Format::Protobuf {
        let response = proto::BatchResponse::decode(&run.finish()[..]).unwrap();
        response.game.into_iter().for_each(check_game);
    }
}

/// Makes the call. Any game in its reply must be valid input.
pub fn check_call(rpc: Rpc, format: Format, request: &[u8]) {
    let Some((reply, _)) = refusable(rpc.answer(format, request, &Searcher::quick_only())) else {
        return;
    };
    let games = match rpc {
        Rpc::ListRulesets | Rpc::AnalyzeWinnability | Rpc::ExportPgn => Vec::new(),
        Rpc::ImportPgn => {
            let imported: proto::ImportPgnResponse = match format {
                Format::Protobuf => Message::decode(&reply[..]).unwrap(),
                Format::Json => serde_json::from_slice(&reply).unwrap(),
            };
            imported.games.into_iter().filter_map(|imported| imported.game).collect()
        }
        _ if format == Format::Json => {
            let reply: serde_json::Value = serde_json::from_slice(&reply).unwrap();
            vec![format.read(reply["game"].to_string().as_bytes()).unwrap()]
        }
        _ => vec![*proto::AdjudicateResponse::decode(&reply[..]).unwrap().game.unwrap()],
    };
    games.into_iter().for_each(check_game);
}

/// Bad input may be refused, but never as a fault of the server.
fn refusable<T>(result: Result<T, Error>) -> Option<T> {
    result.inspect_err(|error| assert_ne!(*error, Error::Internal)).ok()
}

fn check_game(game: proto::Game) {
    let request = proto::ListLegalMovesRequest { game: Some(game.into()), ..Default::default() };
    match Rpc::ListLegalMoves.answer(
        Format::Protobuf,
        &request.encode_to_vec(),
        &Searcher::quick_only(),
    ) {
        Err(Error::SearchDeclined) => {}
        answer => {
            let reply = proto::ListLegalMovesResponse::decode(&answer.unwrap().0[..]).unwrap();
            assert_eq!(reply.game, request.game);
        }
    }
}
