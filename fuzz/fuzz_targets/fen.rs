//! Any text as a FEN of each variant. What is accepted reads back as written, and so does every next position.

#![no_main]

use chess_arbiter_fuzz::{check_game, games_from, play};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for game in games_from(text) {
        for m in check_game(game.clone()) {
            let Some(next) = play(&game, &m.uci).and_then(|reply| reply.game) else { continue };
            let again = games_from(&next.fen).find(|again| again.variant == game.variant);
            assert_eq!(again.map(|again| again.fen), Some(next.fen));
        }
    }
});
