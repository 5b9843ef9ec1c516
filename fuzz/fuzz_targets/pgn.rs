//! Any bytes as a PGN file: cut into games as by `audit`, imported with their trees, and exported.

#![no_main]

use chess_arbiter::internals::{Chunks, Error, Format, Rpc, Searcher, proto};
use chess_arbiter_fuzz::check_call;
use prost::Message;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    for chunk in Chunks::new(file, None) {
        let lines: Vec<u64> = chunk.unwrap().records().map(|record| record.line).collect();
        assert!(lines.is_sorted());
    }
    let pgn = String::from_utf8_lossy(file).into_owned();
    check_call(Rpc::ImportPgn, Format::Protobuf, &import_request(&pgn).encode_to_vec());
    for first in import(&pgn).into_iter().filter(|imported| imported.game.is_some()) {
        let text = export(&first);
        let [second] = &import(&text)[..] else { panic!("not one game: {text}") };
        assert_eq!((&second.error, shape(second)), (&None, shape(&first)), "{text}");
        // Export may respell a comment, but only once.
        assert_eq!(import(&export(second))[0].nodes, second.nodes, "{text}");
    }
    check_comment(pgn);
});

fn check_comment(comment: String) {
    let mut game = import("1. e4 (1. d4) e5 *").remove(0);
    for node in &mut game.nodes {
        (node.comment, node.starting_comment) = (comment.clone(), comment.clone());
    }
    let text = export(&game);
    let [read] = &import(&text)[..] else { panic!("not one game: {text}") };
    assert_eq!((&read.error, shape(read)), (&None, shape(&game)), "{text}");
}

/// Each node's move, position and glyphs, and the path to it. Export may change their order.
fn shape(imported: &proto::ImportedGame) -> Vec<(Vec<&str>, &str, &[i32])> {
    let path = |mut index: usize| {
        let mut moves = Vec::new();
        while index > 0 {
            moves.push(imported.nodes[index].r#move.as_str());
            index = imported.nodes[index].parent as usize;
        }
        moves
    };
    let nodes = imported.nodes.iter().enumerate();
    let mut shape: Vec<_> = nodes.map(|(at, node)| (path(at), &*node.fen, &*node.nags)).collect();
    shape.sort();
    shape
}

fn import_request(pgn: &str) -> proto::ImportPgnRequest {
    proto::ImportPgnRequest { pgn: pgn.into(), include_tree: true, ..Default::default() }
}

fn import(pgn: &str) -> Vec<proto::ImportedGame> {
    match call::<proto::ImportPgnResponse>(Rpc::ImportPgn, import_request(pgn)) {
        Err(Error::ReplyTooLarge) => Vec::new(),
        reply => reply.unwrap().games,
    }
}

fn export(imported: &proto::ImportedGame) -> String {
    let proto::ImportedGame { game, tags, nodes, .. } = imported.clone();
    let request = proto::ExportPgnRequest { game, tags, nodes, ..Default::default() };
    call::<proto::ExportPgnResponse>(Rpc::ExportPgn, request).unwrap().pgn
}

fn call<Reply: Message + Default>(rpc: Rpc, request: impl Message) -> Result<Reply, Error> {
    let reply = rpc.answer(Format::Protobuf, &request.encode_to_vec(), &Searcher::quick_only())?.0;
    Ok(Reply::decode(&reply[..]).unwrap())
}
