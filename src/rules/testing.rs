//! Positions and games for the unit tests.

use proptest::{prelude::*, test_runner::RngSeed};
use shakmaty::{CastlingMode, Chess, Position};

pub use super::fen::STANDARD_START as START;
use super::{fen, history::History, notation};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1851),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn position(fen: &str) -> Chess {
    fen::read(fen, CastlingMode::Standard).unwrap()
}

pub fn history(fen: &str, moves: &str) -> History {
    let mut history = History::new(position(fen));
    for text in moves.split_whitespace() {
        history.push(notation::read(history.position(), text).unwrap()).unwrap();
    }
    history
}

/// Starts from which random play soon meets castling, en passant, promotion and pins.
fn any_start() -> impl Strategy<Value = Chess> {
    let sharp = prop::sample::select(vec![
        START,
        "r3k2r/1b4bq/8/8/8/8/1B4BQ/R3K2R w KQkq -",
        "r3k2r/pPppppPp/8/1P4P1/1p4p1/8/PpPPPPpP/R3K2R w KQkq -",
        "8/2p1p3/8/KP1P3r/R3p1pk/8/3P1P2/8 w - -",
        "1n2k1n1/1q4q1/8/8/8/8/1Q1Q2Q1/1N1NK1N1 w - -",
    ]);
    let bare_chess960 = (0..960u32).prop_map(|number| {
        let full = fen::write(&fen::chess960_start(number).unwrap());
        let open = full.replace("pppppppp", "8").replace("PPPPPPPP", "8");
        let bare = open.replacen(['n', 'b', 'N', 'B'], "1", 8).replacen('Q', "1", 1);
        fen::read(&bare, CastlingMode::Chess960).unwrap()
    });
    prop_oneof![
        3 => sharp.prop_map(position),
        1 => (0..960u32).prop_map(|number| fen::chess960_start(number).unwrap()),
        2 => bare_chess960,
    ]
}

pub fn any_history() -> impl Strategy<Value = History> {
    let length = prop_oneof![0..8usize, 0..120usize];
    (any_start(), length, any::<u64>()).prop_map(|(start, length, seed)| {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut history = History::new(start);
        for _ in 0..length {
            let Some(m) = random.choice(history.position().legal_moves()) else { break };
            history.push(m).unwrap();
        }
        history
    })
}

pub fn any_position() -> impl Strategy<Value = Chess> {
    any_history().prop_map(|history| history.position().clone())
}
