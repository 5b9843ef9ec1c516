//! Wherever the blocks of a stream end, its games are those of the whole text.

use fastrand::Rng;

use super::*;

/// Parts of files, sound and broken, that bear on where a game ends.
const PARTS: [&str; 37] = [
    "[Event \"a\"]\n[White \"Réti 𝄞\"]\n\n1. e4 e5 1-0",
    "[Event \"b\"]\n\n1. d4 { [%clk 0:01:00] } d5 *",
    "[Event \"no result\"]\n1. c4",
    "[Event \"no moves\"]",
    "[Site \"{\"]",
    "[Site \"} 1-0\"]",
    "[Round \"unclosed",
    "[Round 1-0",
    "1. Nf3 Nf6 ½-½",
    "1. g3",
    "2. g3 0-1",
    "e4 e5 *",
    "1-0",
    "*",
    "Club championship",
    "Lasker - Réti 1-0",
    "1. Runde",
    "Sicilian: 1. e4 c5",
    "FEN: 4k3/8/8/8/8/8/8/R3K3 w - - 0 1",
    "1k6/8/8/8/8/8/8/RK6 w - -",
    "1. Lasker - Réti 0-1",
    "{ a comment }",
    "{ 1-0\n[Event \"quoted\"]\n}",
    "{ *\n1. e4 }",
    "{ unclosed",
    "}",
    "(1. d4 1-0",
    "(1. d4)",
    ")",
    "; 1-0",
    "; {",
    "% 0-1",
    "\u{feff}",
    "$1",
    "+-",
    "1.",
    "…",
];

/// All that is known of a game, but for its place in the chunk.
fn describe(record: Record<'_>) -> String {
    let tags = record.tags();
    let moves: Vec<_> = record.moves.iter().map(|entry| (entry.text, entry.time_left)).collect();
    let result = record.result.map(|(result, _)| result);
    format!("{} {tags:?} {moves:?} {result:?} {:?}", record.line, record.fault)
}

fn streamed(bytes: &[u8], block_bytes: usize) -> (Vec<String>, usize) {
    let chunks = Chunks { block_bytes, ..Chunks::new(bytes, None) };
    let chunks: Vec<Chunk> = chunks.map(Result::unwrap).collect();
    (chunks.iter().flat_map(Chunk::records).map(describe).collect(), chunks.len())
}

#[test]
fn chunks_hold_the_games_of_the_whole_text() {
    let mut cuts = 0;
    for seed in 0..3000 {
        let mut random = Rng::with_seed(seed);
        let mut text = String::from("\u{feff}");
        for _ in 0..16 {
            let among = if random.u8(..4) == 0 { 3 } else { PARTS.len() };
            text += PARTS[random.usize(..among)];
            text += ["\n", "\n", "\n\n", " "][random.usize(..4)];
        }
        let text = text.replace('\n', ["\n", "\r\n", "\r"][random.usize(..3)]);
        let bytes: Vec<u8> = match seed % 4 {
            0 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            1 => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.clone().into(),
        };
        let whole: Vec<_> = Records::new(&text).map(describe).collect();
        let (games, chunks) = streamed(&bytes, random.usize(2..100));
        assert_eq!(games, whole, "seed {seed}: {text:?}");
        cuts += chunks - 1;
    }
    assert!(cuts > 3000, "only {cuts} cuts were tried");
}

#[test]
fn games_on_one_line_are_cut_apart() {
    let text = "e4 1-0 1. d4 0-1 [Round \"1\"] * ".repeat(30_000);
    let (games, chunks) = streamed(text.as_bytes(), BLOCK_BYTES);
    assert!(chunks > 2 && games == Records::new(&text).map(describe).collect::<Vec<_>>());
}

#[test]
fn a_game_that_is_too_large_is_reported_and_the_next_is_read() {
    let comment = format!("{{{}}}\r\n", "x".repeat(1020));
    // The first fits in what the stream holds at once, and the second does not.
    for comments in [4100, 9000] {
        let text = format!("1. d4 *\r\n1. e4 {} 1-0\r\n[Event \"b\"] *", comment.repeat(comments));
        let chunks: Vec<Chunk> = Chunks::new(text.as_bytes(), None).map(Result::unwrap).collect();
        let games = chunks.iter().flat_map(Chunk::records);
        let games: Vec<_> = games.map(|game| (game.line, game.fault.map(|f| f.problem))).collect();
        assert_eq!(games, [(1, None), (2, Some(Problem::TooLarge)), (comments as u64 + 3, None)]);
    }
}
