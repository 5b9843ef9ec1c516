//! Any text as PGN: imported with its trees, and exported.

#![no_main]

use chess_arbiter::proto;
use chess_arbiter_fuzz::{check_game, refusable};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let pgn = String::from_utf8_lossy(file).into_owned();
    for first in import(&pgn) {
        let Some(game) = first.game.clone() else { continue };
        check_game(game);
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

/// The house rules need no search, which would take the fuzzer's time.
fn import(pgn: &str) -> Vec<proto::ImportedGame> {
    let (pgn, rules) = (pgn.into(), Some(Default::default()));
    let request = proto::ImportPgnRequest { pgn, rules, include_tree: true, ..Default::default() };
    refusable(chess_arbiter::import_pgn(&request)).unwrap_or_default().games
}

fn export(imported: &proto::ImportedGame) -> String {
    let proto::ImportedGame { game, tags, nodes, .. } = imported.clone();
    let request = proto::ExportPgnRequest { game, tags, nodes, ..Default::default() };
    chess_arbiter::export_pgn(&request).unwrap().pgn
}
