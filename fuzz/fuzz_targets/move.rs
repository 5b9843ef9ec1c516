//! A FEN, a line break and any text as a move, in each variant. Only a legal move is accepted, and
//! each legal move is read back from its SAN and its UCI.

#![no_main]

use chess_arbiter_fuzz::{check_game, games_from, play};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let Some((start, text)) = input.split_once('\n') else { return };
    for game in games_from(start).filter(|game| game.outcome.is_none()) {
        let legal = check_game(game.clone());
        // Fog of war lists no moves, and tells of none.
        if legal.is_empty() {
            continue;
        }
        let Some(reply) = play(&game, text) else { continue };
        match reply.r#move {
            Some(m) => assert!(legal.contains(&m)),
            None => assert!(!reply.rejection.unwrap().message.is_empty()),
        }
        for m in &legal {
            for reply in [&m.san, &m.uci].into_iter().filter_map(|text| play(&game, text)) {
                assert_eq!(reply.r#move.as_deref(), Some(m));
            }
        }
    }
});
