//! A FEN, a line break and any text as a move, in each variant. Only a legal move is accepted, and standard SAN
//! means what shakmaty says it means.

#![no_main]

use chess_arbiter::internals::{Language, Variant, fen, notation};
use shakmaty::san::San;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let Some((start, text)) = input.split_once('\n') else { return };
    for variant in Variant::ALL {
        let Ok(position) = fen::read(start, variant) else { continue };
        let legal = position.with_legal_moves(<[_]>::to_vec);
        match notation::read(&position, text) {
            Ok(m) => assert!(legal.contains(&m)),
            Err(rejection) => {
                for language in ["en", "ar"].map(Language::from_code) {
                    assert!(!language.rejection(&rejection).is_empty());
                }
            }
        }
        for &m in &legal {
            let san = San::from_move(&position, m).to_string();
            let uci = m.to_uci(variant.castling_mode()).to_string();
            assert_eq!(notation::read(&position, &san), Ok(m), "{san}");
            assert_eq!(notation::read(&position, &uci), Ok(m), "{uci}");
        }
    }
});
