//! Perft through this layer: every move is written as UCI, read back and pushed onto a history.

use shakmaty::{Chess, Position as _, PositionError, fen::Fen};

use super::{
    fen::{self, FenError},
    history::History,
    notation,
    position::Position,
    testing::data,
    variant::{GameKind, Variant},
};

fn perft(history: &History, depth: u32) -> u64 {
    let count = |generated: shakmaty::Move| {
        let text = generated.to_uci(history.mode()).to_string();
        let m = notation::read(history.position(), &text).unwrap();
        if depth == 1 { 1 } else { perft(&history.after(m), depth - 1) }
    };
    history.position().legal_moves().into_iter().map(count).sum()
}

/// A few composed positions have a check that no move could give. Our reader refuses those, but
/// their moves can still be counted.
fn start(text: &str, variant: impl Into<GameKind> + Copy) -> Position {
    fen::read(text, variant).unwrap_or_else(|cause| {
        let mode = variant.into().castling_mode();
        assert_eq!(cause, FenError::ImpossibleCheck, "{text}");
        let refused = text.parse::<Fen>().unwrap().into_position::<Chess>(mode).unwrap_err();
        Position::Chess(PositionError::ignore_impossible_check(refused).unwrap())
    })
}

fn atomic960(text: &str) -> Position {
    start(text, GameKind::chess960(Variant::Atomic).unwrap())
}

#[test]
fn fog_of_war_has_the_counts_of_other_generators() {
    for (text, counts) in [
        (fen::STANDARD_START, "20 400 8902 197742"),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", "48 2049 98903"),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", "16 278 4840 88813"),
    ] {
        let history = History::new(start(text, Variant::FogOfWar));
        for (depth, count) in (1..).zip(counts.split(' ')) {
            assert_eq!(perft(&history, depth).to_string(), count, "{text}");
        }
    }
}

/// Checks each depth whose count is at most `max_nodes`, and returns how many there were.
fn check<'a>(start: Position, counts: impl Iterator<Item = &'a str>, max_nodes: u64) -> usize {
    let (fen, history) = (fen::write(&start), History::new(start));
    let counts = counts.map(|pair| pair.trim().split_once(' ').unwrap());
    let counts =
        counts.map(|(depth, nodes)| (depth.parse().unwrap(), nodes.parse::<u64>().unwrap()));
    let quick = counts.filter(|&(_, nodes)| nodes <= max_nodes);
    quick
        .map(|(depth, nodes)| assert_eq!(perft(&history, depth), nodes, "{fen} at {depth}"))
        .count()
}

#[test]
fn from_the_start() {
    let counts = ["1 20", "2 400", "3 8902"].into_iter();
    assert_eq!(check(Position::default(), counts, u64::MAX), 3);
}

#[test]
#[ignore = "needs perft.epd"]
fn standard_suite() {
    let mut checked = 0;
    for line in data("perft.epd").lines().filter(|line| !line.trim().is_empty()) {
        // The file ends with a NUL.
        let mut parts = line.split([';', '\0']).map(str::trim).filter(|part| !part.is_empty());
        let fen = parts.next().unwrap();
        checked += check(start(fen, Variant::Standard), parts.map(|part| &part[1..]), 100_000);
    }
    println!("{checked} counts match");
    assert!(checked > 400);
}

#[test]
#[ignore = "needs chess960.perft"]
fn chess960_suite() {
    let mut checked = 0;
    for entry in data("chess960.perft").split("\nepd ").skip(1) {
        let counts = entry.lines().filter_map(|line| line.strip_prefix("perft "));
        checked += check(start(entry.lines().next().unwrap(), GameKind::CHESS960), counts, 20_000);
    }
    println!("{checked} counts match");
    assert!(checked > 2 * 960);
}

const VARIANT_FILES: [(&str, Variant); 7] = [
    ("3check", Variant::ThreeCheck),
    ("antichess", Variant::Antichess),
    ("atomic", Variant::Atomic),
    ("crazyhouse", Variant::Crazyhouse),
    ("horde", Variant::Horde),
    ("racingkings", Variant::RacingKings),
    ("kingofthehill", Variant::KingOfTheHill),
];

/// The deepest counts take minutes unoptimised, so they are left to `--release`.
const MAX_VARIANT_NODES: u64 = if cfg!(debug_assertions) { 100_000 } else { u64::MAX };

#[test]
#[ignore = "needs variants/*.perft"]
fn variant_suites() {
    let mut checked = 0;
    for (name, variant) in &VARIANT_FILES[..6] {
        for entry in data(&format!("variants/{name}.perft")).split("id ").skip(1) {
            let Some(text) = entry.lines().find_map(|line| line.strip_prefix("epd ")) else {
                continue;
            };
            let is_960 = entry.starts_with("atomic960");
            let start = if is_960 { atomic960(text) } else { start(text, *variant) };
            let counts = entry.lines().filter_map(|line| line.strip_prefix("perft "));
            checked += check(start, counts, MAX_VARIANT_NODES);
        }
    }
    println!("{checked} counts match");
    assert!(checked > 80);
}

#[test]
#[ignore = "needs variants/fairy-stockfish-perft.tsv"]
fn variant_counts_of_another_generator() {
    let mut checked = 0;
    for line in data("variants/fairy-stockfish-perft.tsv").lines().skip(1) {
        let [name, text, depth, nodes, castling] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let (_, variant) = VARIANT_FILES.into_iter().find(|&(known, _)| known == name).unwrap();
        let start = if castling == "960" { atomic960(text) } else { start(text, variant) };
        checked += check(start, [&*format!("{depth} {nodes}")].into_iter(), MAX_VARIANT_NODES);
    }
    println!("{checked} counts match");
    assert!(checked > 15);
}
