use proptest::prelude::*;
use shakmaty::{CastlingSide, Position as _};

use super::*;
use crate::rules::testing::{START, any_position, position, seeded};

const PAWN_OR_BISHOP: &str = "4k3/1p1b4/2P5/8/8/8/8/4K3 b - -";
const PROMOTING: &str = "1n2k3/P7/8/8/8/8/8/4K3 w - -";
const CASTLING: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -";
const TWO_BISHOPS: &str = "6k1/8/8/8/3B4/8/1P1B3P/7K w - -";
const PASSING: &str = "4k3/8/8/3pP3/8/8/8/4K3 w - d6";

fn reading(fen: &str, text: &str) -> Result<String, Rejection> {
    let position = position(fen);
    read(&position, text).map(|m| m.to_uci(position.castles().mode()).to_string())
}

#[test]
fn reads_moves_as_people_write_them() {
    let cases: &[(&str, &str, &[&str])] = &[
        (START, "e2e4", &["e4", "E4", "e2-e4", "e2 e4", "Pe4", "♙e4", "e4!?", "xe4", "ｅ４", "e۴"]),
        (START, "e2e4", &["\u{2066}e4\u{2069}", "e4\r\n", "\u{a0}e2–e4", "♟\u{fe0f}e4", "e4 + !"]),
        (
            START,
            "g1f3",
            &["nf3", "NF3", "Ngf3", "N1f3", "Ng1f3", "Ng1-f3", "Nxf3#", "g1xf3", "♞f3"],
        ),
        (START, "b2b4", &["b4", "B4", "B2B4", "B2b4", "b2-b4"]),
        (START, "b1c3", &["b1c3", "B1c3", "b1-c3+"]),
        (PAWN_OR_BISHOP, "b7c6", &["bxc6", "bxc6+!", "b7xc6", "♟xc6"]),
        (PAWN_OR_BISHOP, "d7c6", &["Bxc6", "Bxc6#", "♝c6", "bd7c6"]),
        (PROMOTING, "a7a8q", &["a8Q", "a8=q", "a8(Q)", "a8/Q", "a8♕", "A7A8Q", "a7-a8=Q+"]),
        (PROMOTING, "a7b8b", &["axb8=B", "ab8b", "a7:b8B", "a×b8=♗"]),
        (CASTLING, "e1g1", &["O-O", "0-0", "o-o", "OO", "0–0+", "٠-٠", "e1h1", "Ke1-g1"]),
        (CASTLING, "e1c1", &["O-O-O", "0 - 0 - 0", "e1a1", "E1C1"]),
        (TWO_BISHOPS, "d2c3", &["B2c3", "B2c3+", "Bd2c3"]),
        (PASSING, "e5d6", &["exd6", "ed6", "exd6e.p.", "exd6 ep", "exd6+ E.P.", "e5d6 e.p.!"]),
    ];
    for &(fen, expected, texts) in cases {
        for text in texts {
            assert_eq!(reading(fen, text).as_deref(), Ok(expected), "{text:?} in {fen}");
        }
    }
}

#[test]
fn reads_the_piece_letters_of_a_language() {
    const PAWN_OR_QUEEN: &str = "4k3/8/8/4p3/3P4/8/4Q3/R3K3 w - -";
    for (code, fen, text, expected) in [
        ("de", START, "sf3", Some("g1f3")),
        ("de", START, "D4", Some("d2d4")),
        ("de", START, "D2D4", Some("d2d4")),
        ("de", START, "Nf3", None),
        ("de", PAWN_OR_QUEEN, "Dxe5", Some("e2e5")),
        ("de", PAWN_OR_QUEEN, "dxe5", Some("d4e5")),
        ("de", PAWN_OR_QUEEN, "DXE5", None),
        ("de", PAWN_OR_QUEEN, "de3", None),
        ("de", PAWN_OR_QUEEN, "D4E5", Some("d4e5")),
        ("de", PAWN_OR_QUEEN, "Dd5", None),
        ("de", PAWN_OR_BISHOP, "Bxc6", None),
        ("nl", START, "Pf3", Some("g1f3")),
        ("nl", START, "♙f3", Some("f2f3")),
        ("fr-CA", PAWN_OR_QUEEN, "Rd1", Some("e1d1")),
        ("fr", PAWN_OR_QUEEN, "♖d1", Some("a1d1")),
        ("fr", PROMOTING, "a7a8r", Some("a7a8r")),
        ("ES", PROMOTING, "axb8=A", Some("a7b8b")),
    ] {
        let m = read_in(Letters::of(code).unwrap(), &position(fen), text).ok();
        let uci = m.map(|m| UciMove::from_standard(m).to_string());
        assert_eq!(uci.as_deref(), expected, "{text} in {code}");
    }
}

#[test]
fn refuses_text_that_is_no_move() {
    for text in
        ["", " ", "e9", "i4", "e4e", "Zf3", "0000", "O", "2e4", "-e4", "N@f3", "e!4", "e4 e5 f4"]
    {
        assert_eq!(reading(START, text), Err(Rejection::UnreadableMove), "{text:?}");
    }
}

#[test]
fn two_legal_readings_are_ambiguous() {
    for (fen, text, origins) in [
        (PAWN_OR_BISHOP, "bc6", [Square::B7, Square::D7]),
        (PAWN_OR_BISHOP, "BXC6", [Square::B7, Square::D7]),
        (TWO_BISHOPS, "Bc3", [Square::D2, Square::D4]),
    ] {
        let rejection = reading(fen, text).unwrap_err();
        assert!(matches!(rejection, Rejection::AmbiguousMove { .. }), "{text}: {rejection:?}");
        assert_eq!(rejection.squares(), origins.into_iter().collect());
    }
}

#[test]
fn no_text_moves_another_piece_than_may_be_meant() {
    let pinned_bishop = "3r2k1/8/8/8/8/2p5/1P1B4/3K4 w - -";
    let blocked_bishop = "6k1/8/8/8/8/2p5/1P1P4/3KB3 w - -";
    let two_bishops = "3r2k1/8/8/B7/8/2p5/1P1B4/3K4 w - -";
    let pinned_pawn = "1r4k1/8/8/8/8/2p5/1P1B4/1K6 w - -";
    let pawn_or_knight = "6k1/8/8/8/3p4/2P2N2/8/3K4 w - -";
    let pinned_knight = "6k1/8/8/7b/3p4/2P2N2/8/3K4 w - -";
    let pawn_or_queen = "6k1/8/8/4p3/3P4/8/4Q3/3K4 w - -";
    for (fen, texts) in [
        (pinned_bishop, &["Bxc3", "Bc3", "BXC3", "B:c3+"][..]),
        (blocked_bishop, &["Bxc3"]),
        (two_bishops, &["B2c3", "B2xc3"]),
        (pinned_pawn, &["bxc3", "bc3", "BXC3"]),
        (pawn_or_knight, &["Cxd4", "Cd4", "CXD4"]),
        (pinned_knight, &["Cxd4"]),
        (pawn_or_queen, &["Dxe5"]),
        (START, &["Cc3", "cc3", "Dd4", "Aa3", "Ff3", "Pf3"]),
    ] {
        for text in texts {
            assert!(reading(fen, text).is_err(), "{text} in {fen}");
        }
    }
    let no_bishop_near = "6k1/8/8/8/8/2p5/1P6/2BK4 w - -";
    for (fen, text, expected) in [
        (no_bishop_near, "Bxc3", "b2c3"),
        (pinned_bishop, "bxc3", "b2c3"),
        (pinned_bishop, "B2c3", "b2c3"),
        (pinned_pawn, "Bxc3", "d2c3"),
        (pawn_or_knight, "cxd4", "c3d4"),
        (pawn_or_knight, "C3d4", "c3d4"),
        ("6k1/8/8/8/3p4/2P5/8/1N1K4 w - -", "Cxd4", "c3d4"),
    ] {
        assert_eq!(reading(fen, text).as_deref(), Ok(expected), "{text} in {fen}");
    }
}

#[test]
fn names_the_first_fault_of_the_piece_that_was_meant() {
    use Rejection::*;
    let bishop_on_f1 = "4k3/8/8/8/8/8/P7/4KB2 w - -";
    for (fen, text, expected) in [
        (START, "Bc4", PathBlocked { role: Role::Bishop, blocker: Square::E2 }),
        (START, "Ra7", PathBlocked { role: Role::Rook, blocker: Square::A2 }),
        (START, "e5", UnreachableSquare { role: Role::Pawn, to: Square::E5 }),
        (START, "exd3", UnreachableSquare { role: Role::Pawn, to: Square::D3 }),
        (START, "Nd2", OwnPieceOnTarget { role: Role::Pawn, square: Square::D2 }),
        (START, "Ng8f6", OpponentPiece { role: Role::Knight, square: Square::G8 }),
        (START, "Qg1f3", NoPiece { role: Some(Role::Queen), square: Some(Square::G1) }),
        (START, "e4=Q", PromotionInvalid { square: Square::E4, may_be_king: false }),
        (bishop_on_f1, "b1d3", NoPiece { role: None, square: Some(Square::B1) }),
        (bishop_on_f1, "B1D3", NoPiece { role: None, square: Some(Square::B1) }),
        (bishop_on_f1, "Nf3", NoPiece { role: Some(Role::Knight), square: None }),
        (bishop_on_f1, "e1g1", CastlingRightLost { side: CastlingSide::KingSide }),
        (CASTLING, "Kg1", UnreachableSquare { role: Role::King, to: Square::G1 }),
        (PROMOTING, "a8", PromotionRequired { square: Square::A8, may_be_king: false }),
        (PROMOTING, "a8=P", PromotionInvalid { square: Square::A8, may_be_king: false }),
        (
            "4k3/8/8/4p3/4P3/8/8/4K3 w - -",
            "e5",
            PathBlocked { role: Role::Pawn, blocker: Square::E5 },
        ),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - -", "exd6", EnPassantUnavailable { pawn: Square::D5 }),
    ] {
        assert_eq!(reading(fen, text), Err(expected), "{text} in {fen}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_legal_move_reads_back_in_each_notation(position in any_position()) {
        for m in position.legal_moves() {
            let mode = position.castles().mode();
            let uci = m.to_uci(mode).to_string();
            let san = Written::new(&position, m).san;
            for text in [&uci, &uci.to_uppercase(), &san, &format!(" {san}!? ")] {
                prop_assert_eq!(read(&position, text), Ok(m), "{}", text);
            }
            for letters in Letters::ALL {
                for text in [&uci, &letters.translate(&san)] {
                    prop_assert_eq!(read_in(letters, &position, text), Ok(m), "{}", text);
                }
            }
        }
    }

    #[test]
    fn whatever_is_read_is_legal(
        position in any_position(),
        text in "[KQRBNPbn♗]?[a-h]?[1-8]?[x-]?[a-h][1-8](=?[QNk])?",
    ) {
        if let Ok(m) = read(&position, &text) {
            prop_assert!(position.legal_moves().contains(&m));
        }
    }
}
