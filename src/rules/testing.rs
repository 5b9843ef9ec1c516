//! Positions and games for the unit tests.

use std::{env, fs, path::PathBuf};

use proptest::{prelude::*, test_runner::RngSeed};
use shakmaty::{Chess, Position as _};

pub use super::fen::STANDARD_START as START;
use super::{
    fen,
    history::History,
    notation,
    position::Position,
    variant::{GameKind, Variant},
};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1851),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn data(name: &str) -> String {
    let folder = PathBuf::from(env::var_os("ARBITER_TEST_DATA").unwrap_or("../shared/data".into()));
    fs::read_to_string(folder.join(name)).expect("ARBITER_TEST_DATA names the folder of test data")
}

pub fn position(fen: &str) -> Position {
    fen::read(fen, Variant::Standard).unwrap()
}

/// For the solver.
pub fn chess(fen: &str) -> Chess {
    position(fen).as_chess().unwrap().clone()
}

pub fn history(fen: &str, moves: &str) -> History {
    history_from(position(fen), moves)
}

pub fn history_from(start: Position, moves: &str) -> History {
    let mut history = History::new(start);
    for text in moves.split_whitespace() {
        history.push(notation::read(history.position(), text).unwrap()).unwrap();
    }
    history
}

/// Starts from which random play soon meets castling, en passant, promotion and pins.
fn any_start() -> impl Strategy<Value = Position> {
    let sharp = prop::sample::select(vec![
        START,
        "r3k2r/1b4bq/8/8/8/8/1B4BQ/R3K2R w KQkq -",
        "r3k2r/pPppppPp/8/1P4P1/1p4p1/8/PpPPPPpP/R3K2R w KQkq -",
        "8/2p1p3/8/KP1P3r/R3p1pk/8/3P1P2/8 w - -",
        "1n2k1n1/1q4q1/8/8/8/8/1Q1Q2Q1/1N1NK1N1 w - -",
    ]);
    let bare_chess960 = (0..960u32).prop_map(|number| {
        let full = fen::write(&fen::chess960_start(number, Variant::Standard).unwrap());
        let open = full.replace("pppppppp", "8").replace("PPPPPPPP", "8");
        let bare = open.replacen(['n', 'b', 'N', 'B'], "1", 8).replacen('Q', "1", 1);
        fen::read(&bare, GameKind::CHESS960).unwrap()
    });
    let sharp_variant = prop::sample::select(vec![
        (Variant::Crazyhouse, "r3k2r/1P4q1/8/2pP4/8/8/1Q4p1/R3K2R[BNPbnp] w KQkq c6"),
        (Variant::Antichess, "1n2k3/P1p2P2/8/3P4/3p4/8/2P3pp/R3K2R w - -"),
        (Variant::Atomic, "r3k2r/1bp2pb1/8/1P4P1/1p4p1/8/1BP2PB1/R3K2R w KQkq -"),
        (Variant::Atomic, "8/2p5/8/1P6/8/8/4k1n1/R3K2r w Q -"),
        (Variant::Horde, "r3k2r/2p3P1/8/3P4/6p1/1p6/5P2/P1P3PN w kq -"),
        (Variant::Horde, "p1p4p/5p2/1P6/6P1/8/8/1p6/R3K2R w KQ -"),
        (Variant::KingOfTheHill, "r6r/8/2k5/8/8/5K2/1B6/R6R w - -"),
        (Variant::ThreeCheck, "r3k2r/1b4bq/8/8/8/8/1B4BQ/R3K2R w KQkq - 3+2"),
        (Variant::FogOfWar, "r3k2r/1bp2pb1/8/1P4P1/1p4p1/8/1BP2PB1/R3K2R w KQkq -"),
        (Variant::Bughouse, "r3k2r/1P4q1/8/2pP4/8/8/1Q4p1/R3K2R[QQBNPbnp] w KQkq c6"),
        (Variant::RacingKings, "8/8/2k2K2/8/8/8/1rbnNBR1/8 w - -"),
    ]);
    prop_oneof![
        4 => sharp_variant.prop_map(|(variant, text)| fen::read(text, variant).unwrap()),
        2 => prop::sample::select(&Variant::ALL[1..]).prop_map(fen::start),
        3 => sharp.prop_map(position),
        1 => (0..960u32).prop_map(|number| fen::chess960_start(number, Variant::Standard).unwrap()),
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

pub fn any_position() -> impl Strategy<Value = Position> {
    any_history().prop_map(|history| history.position().clone())
}
