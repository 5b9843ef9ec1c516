use proptest::prelude::*;

use super::*;
use crate::rules::testing::{any_position, seeded};

fn rewritten(text: &str, variant: impl Into<GameKind> + Copy) -> Result<String, FenError> {
    read(text, variant).map(|position| write(&position))
}

#[test]
fn reads_fen_as_people_write_it() {
    for (text, expected) in [
        ("\u{feff} 4k3/8/8/8/8/8/4P3/4K3\tw  –\u{a0}- 3 7\r\n", "4k3/8/8/8/8/8/4P3/4K3 w - - 3 7"),
        ("4k3/8/8/8/8/8/4P3/4K3_b_-_-_0_0", "4k3/8/8/8/8/8/4P3/4K3 b - - 0 1"),
        ("4k3/8/8/8/8/8/4P3/4K3 w", "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"),
        ("r3k2r/8/8/8/8/8/8/R3K2R w HAha", "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"),
        ("r3k3/8/8/8/8/8/8/R4RK1 w KQkq -", "r3k3/8/8/8/8/8/8/R4RK1 w q - 0 1"),
        ("r4rk1/8/8/8/8/8/8/R4RK1 w KQkq -", "r4rk1/8/8/8/8/8/8/R4RK1 w - - 0 1"),
        ("r3k2r/8/8/8/8/8/8/R3K1R1 w KQkq -", "r3k2r/8/8/8/8/8/8/R3K1R1 w Qkq - 0 1"),
        ("4k3/8/8/8/4P3/8/8/4K3 b - e3 0 1", "4k3/8/8/8/4P3/8/8/4K3 b - - 0 1"),
        ("4k3/8/8/8/3p4/8/8/4K3 b - e3 0 1", "4k3/8/8/8/3p4/8/8/4K3 b - - 0 1"),
        ("4k3/8/8/8/3pP3/8/8/4K3 b - E3", "4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 1"),
        ("7k/8/8/8/8/8/PPPPPPPP/QQQ1K3 w - -", "7k/8/8/8/8/8/PPPPPPPP/QQQ1K3 w - - 0 1"),
    ] {
        assert_eq!(rewritten(text, Variant::Standard).as_deref(), Ok(expected), "{text:?}");
    }
}

#[test]
fn reads_fen_as_people_paste_it() {
    let long = format!("@ w Q - c0 \"{}\"; hmvc 5; fmvn 9;", "x".repeat(300));
    for (text, counters) in [
        ("\"@ w Q - 5 9\"", "5 9"),
        ("“@ w Q - 5 9”.", "5 9"),
        ("[FEN \"@ w Q - 5 9\"]", "5 9"),
        ("FEN: `@ w Q - 5 9`;", "5 9"),
        ("(@, w, Q, -, 5, 9)", "5 9"),
        ("@/ w Q - 5 9", "5 9"),
        ("@ w Q -;", "0 1"),
        ("@ w Q - bm Ra8+", "0 1"),
        ("@ w Q - bm Ra8+; id \"a; hmvc 7; [b/c]\";", "0 1"),
        ("@ w Q - fmvn 9; noop; hmvc 5", "5 9"),
        ("@ w Q - 5 9 bm Ra8+;", "5 9"),
        ("@ w Q - 5 9 ;D1 16 ;D2 71", "5 9"),
        (&long, "5 9"),
    ] {
        let (board, mode) = ("4k3/8/8/8/8/8/8/R3K3", Variant::Standard);
        for separator in ["/", " / ", "\\", "|", "/\n"] {
            let text = text.replace('@', &board.replace('/', separator));
            assert_eq!(rewritten(&text, mode), Ok(format!("{board} w Q - {counters}")), "{text}");
        }
    }
}

#[test]
fn chess960_rights_are_written_as_x_fen() {
    for (text, expected) in [
        ("1r2k1r1/8/8/8/8/8/8/1R2K1R1 w GBgb -", "1r2k1r1/8/8/8/8/8/8/1R2K1R1 w KQkq - 0 1"),
        ("rr2k1rr/8/8/8/8/8/8/RR2K1RR w GQkb -", "rr2k1rr/8/8/8/8/8/8/RR2K1RR w GQkb - 0 1"),
        ("7k/8/8/8/8/8/8/4RRK1 w F -", "7k/8/8/8/8/8/8/4RRK1 w F - 0 1"),
        ("7k/8/8/8/8/8/8/4RRK1 w KQk -", "7k/8/8/8/8/8/8/4RRK1 w Q - 0 1"),
    ] {
        assert_eq!(rewritten(text, GameKind::CHESS960).as_deref(), Ok(expected), "{text:?}");
    }
}

#[test]
fn refusals_name_the_cause() {
    for (text, cause) in [
        (" ", "blank"),
        ("4k3/8/8/8/8/8/4K3 w - -", "7 ranks"),
        ("4k3/8/8/8/8/8/8/4K4 w - -", "rank 1 of the board has 9"),
        ("4k3/8/8/8/8/8/8/4K2X w - -", "'X'"),
        ("4k3/8/8/8/8/8/8/4K3", "no side to move"),
        ("4k3/8/8/8/8/8/8/4K3 white - -", "\"white\""),
        ("4k3/8/8/8/8/8/8/4K2R w", "no castling field"),
        ("4k3/8/8/8/8/8/8/4K2R w K1 -", "\"K1\""),
        ("7k/8/8/8/8/8/8/5RK1 w F -", "Chess960"),
        ("bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq -", "Chess960"),
        ("rbqnknrb/pppppppp/8/8/8/8/PPPPPPPP/RBQNKNRB w KQkq -", "Chess960"),
        ("4k3/8/8/8/8/8/8/4K3[Qq] w - -", "variant"),
        ("4k3/8/8/8/8/8/8/4K3/Qq w - -", "variant"),
        ("4k3/8/8/8/8/8/8/Q~3K3 w - -", "variant"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 3+3 0 1", "variant"),
        ("4k3/8/8/8/8/8/8/4K3 w - e4", "en passant"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 100001 1", "halfmove clock"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 -1", "move number"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 bm", "\"bm\""),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 moves e1e2;", "\"moves\""),
        ("4k3/8/8/8/8/8/8/4K3 w - - hmvc many;", "halfmove clock"),
        ("8/8/8/8/8/8/8/4K3 w - -", "black has 0 kings"),
        ("4k3/8/8/8/8/8/8/K3K3 w - -", "white has 2 kings"),
        ("4k3/8/8/8/8/8/8/P3K3 w - -", "first or last rank"),
        ("7k/8/8/8/8/N7/PPPPPPPP/NNNNKNNN w - -", "17 men"),
        ("7k/8/8/8/8/8/8/K6R w - -", "not to move is in check"),
        ("4k3/8/3N1N2/8/8/8/8/4K3 b - -", "impossible"),
        ("R3k3/8/8/8/3pP3/8/8/4K3 b - e3", "impossible"),
    ] {
        let message = read(text, Variant::Standard).unwrap_err().to_string();
        assert!(message.contains(cause), "{text:?}: {message}");
    }
}

#[test]
fn there_are_960_starts_and_518_is_the_standard_one() {
    let starts: std::collections::HashSet<_> = (0..1000)
        .filter_map(|it| chess960_start(it, Variant::Standard))
        .map(|start| write(&start))
        .collect();
    assert_eq!(starts.len(), 960);
    assert_eq!(write(&chess960_start(518, Variant::Standard).unwrap()), STANDARD_START);
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_written_position_reads_back(position in any_position()) {
        let text = write(&position);
        let again = read(&text, position.kind()).unwrap();
        prop_assert_eq!(again.legal_moves(), position.legal_moves());
        prop_assert_eq!(write(&again), text);
    }
}
