//! Records as sites, programs and books write them.

use serde_json::{Value, json};

use super::{summary, words};
use crate::common::both;

/// With no `rules`.
#[track_caller]
fn read(pgn: &str) -> Value {
    let request = json!({ "pgn": pgn, "includeTree": true });
    let [game] = &both("import-pgn", request)["games"].take().as_array().unwrap().clone()[..]
    else {
        panic!("{pgn} is not one game")
    };
    game.clone()
}

#[test]
fn a_record_is_judged_by_its_ruleset_or_its_site_or_by_fide() {
    for (tags, expected) in [
        ("", "FIDE"),
        (r#"[Site "https://lichess.org/abcdefgh"]"#, "LICHESS"),
        (r#"[site "Lichess"]"#, "LICHESS"),
        (r#"[Site "https://lichess.org/broadcast/open/round-1/abcdefgh"]"#, "FIDE"),
        (r#"[Site "Chess.com"]"#, "CHESS_COM"),
        (r#"[Site "chess.com INT"]"#, "CHESS_COM"),
        (r#"[Site "https://www.chess.com/game/live/1"]"#, "CHESS_COM"),
        (r#"[Site "Playchess.com"]"#, "FIDE"),
        (r#"[Site "Chess.com"][Ruleset "us-chess"]"#, "US_CHESS"),
        (r#"[Ruleset "FIDE Online"]"#, "FIDE_ONLINE"),
        (r#"[Ruleset "USCF"]"#, "US_CHESS"),
        (r#"[Ruleset "U.S. Chess Federation"]"#, "US_CHESS"),
        (r#"[Site "Lichess"][Ruleset "FIDE Laws of Chess"]"#, "FIDE"),
        (r#"[Ruleset "lichess.org"]"#, "LICHESS"),
        (r#"[Ruleset "ChessCom"]"#, "CHESS_COM"),
        (r#"[Ruleset "Standard"]"#, "FIDE"),
        (r#"[Site "Lichess"][Ruleset "Standard"]"#, "LICHESS"),
    ] {
        let rules = read(&format!("{tags} 1. e4 *"))["game"]["rules"].take();
        assert_eq!(rules, json!({ "ruleset": format!("RULESET_{expected}") }), "{tags}");
    }
    for value in ["mine", "threefold=often", "drawOfferLimit=-2"] {
        let tag = format!("[RulesetOverrides \"{value}\"]");
        let error = summary(&read(&format!("[Event \"a\"]\n{tag} 1. e4 *")));
        assert!(error.starts_with(&format!("pgn: line 2: {tag:?} names a ruleset")), "{error}");
    }
    let foreign = read("[Ruleset \"USCF\"][TimeControl \"90+30\"] 1. e4 {[%clk 1:30:10]} *");
    assert_eq!(foreign["game"]["clock"]["timeControl"]["initial"], "5400s");
}

#[test]
fn a_closing_comment_may_state_the_ending() {
    for (close, expected) in [
        ("{Black forfeits on time} 1-0", "TIMEOUT BLACK"),
        ("{ White wins on time. } 1-0", "TIMEOUT BLACK"),
        ("{ [%clk 0:00:01] } { 0-1 Black wins on time. } 0-1", "TIMEOUT WHITE"),
        ("{+0.31/12 0.1s, Black loses on time} 1-0", "TIMEOUT BLACK"),
        ("1-0 {GuestXY_1 forfeits on time}", "TIMEOUT BLACK"),
        ("{Tal, M. won on time} 1-0", "TIMEOUT BLACK"),
        ("{guestxy_1 won on time} 0-1", "TIMEOUT WHITE"),
        ("{Time} 1-0", "TIMEOUT BLACK"),
        ("{Tal resigns} 0-1", "RESIGNATION WHITE"),
        ("{[%eval 3.1] Black resigns.} 1-0", "RESIGNATION BLACK"),
        ("{A fine move, and Black resigned} 1-0", "RESIGNATION BLACK"),
        ("; Black resigns\n1-0", "RESIGNATION BLACK"),
        ("{White forfeits by disconnection} 0-1", "ABANDONMENT WHITE"),
        ("{Black left the game.} 1-0", "ABANDONMENT BLACK"),
        ("{Tal won - game abandoned} 1-0", "ABANDONMENT BLACK"),
        ("{Game drawn by mutual agreement} 1/2-1/2", "AGREEMENT UNSPECIFIED"),
        ("{Game drawn by repetition} 1/2-1/2", "RECORDED UNSPECIFIED"),
        ("{White resigned • Black is victorious} 0-1", "RESIGNATION WHITE"),
        ("{Time out • Black is victorious} 0-1", "TIMEOUT WHITE"),
        ("{White lost on time in a won position} 0-1", "TIMEOUT WHITE"),
        ("{White's flag fell} 0-1", "TIMEOUT WHITE"),
        ("{M. Tal resigns} 0-1", "RESIGNATION WHITE"),
        ("{-M1/2 0.01s, White resigns} 0-1", "RESIGNATION WHITE"),
        ("{Rf8 was best. Black resigns.} 1-0", "RESIGNATION BLACK"),
        ("{Here Black resigned, in view of 2. Qh5} 1-0", "RESIGNATION BLACK"),
        ("{A fair result. Draw agreed.} 1/2-1/2", "AGREEMENT UNSPECIFIED"),
        ("{White has more material, time and space} 1-0", "RECORDED UNSPECIFIED"),
        ("{Time, space and material} 1-0", "RECORDED UNSPECIFIED"),
        ("{If 2. Ke2, White resigns} 1/2-1/2", "RECORDED UNSPECIFIED"),
        ("{If 2. Ke2, White resigns} 0-1", "RECORDED UNSPECIFIED"),
        ("{2. Ke2! Qh4 and White resigns} 0-1", "RECORDED UNSPECIFIED"),
        ("{In Smith-Jones, 1990, White resigned} 1/2-1/2", "RECORDED UNSPECIFIED"),
        ("{White resigned, Smith-Jones 1990} 0-1", "RECORDED UNSPECIFIED"),
        ("{One more slip and White resigns} 1/2-1/2", "RECORDED UNSPECIFIED"),
        ("{Black should have offered a draw by agreement} 1/2-1/2", "RECORDED UNSPECIFIED"),
        ("{White resigns} 1-0", "RECORDED UNSPECIFIED"),
        ("{Black could have resigned} 1-0", "RECORDED UNSPECIFIED"),
        ("{Black nearly lost on time} 1-0", "RECORDED UNSPECIFIED"),
        ("{White won on time last year} 1-0", "RECORDED UNSPECIFIED"),
        ("{Petrosian resigns} 1-0", "RECORDED UNSPECIFIED"),
        ("{Black resigns} e5 1-0", "RECORDED UNSPECIFIED"),
        ("(1. d4 {Black resigns}) 1-0", "RECORDED UNSPECIFIED"),
        ("{Black forfeits on time} *", "null null"),
    ] {
        let game = read(&format!("[White \"Tal, M.\"][Black \"GuestXY_1\"] 1. e4 {close}"));
        let outcome = &game["game"]["outcome"];
        assert_eq!(words(&json!([outcome["termination"], outcome["player"]])), expected, "{close}");
        assert_eq!((&game["findings"], &game["error"]), (&json!([]), &Value::Null), "{close}");
    }
    let game = read("[White \"Lee, Ann\"][Black \"Lee, Bob\"] 1. e4 {Ann Lee resigns} 0-1");
    assert_eq!(game["game"]["outcome"]["termination"], "TERMINATION_RESIGNATION");
    let pgn = "[FEN \"4k3/8/8/8/8/8/8/R3K3 w -\"] \
               {White ran out of time and Black has no material to mate} 1/2-1/2";
    let termination = read(pgn)["status"]["termination"].take();
    assert_eq!(termination, "TERMINATION_TIMEOUT_VS_INSUFFICIENT_MATERIAL");
}

#[test]
fn the_glyphs_of_lichess_and_scid_are_read_and_an_unknown_one_is_kept() {
    const LICHESS: &str = "! 1 ? 2 !! 3 ?? 4 !? 5 ?! 6 □ 7 ⨀ 22 = 10 ∞ 13 ⩲ 14 ⩱ 15 ± 16 ∓ 17 \
        +− 18 -+ 19 N 146 ↑↑ 32 ↑ 36 → 40 ⇆ 132 ⊕ 138 =∞ 44 ∆ 140";
    const SCID: &str = r"forced 7 [] 8 worst 9 ↹ 12 ~ 13 += 14 +/= 14 =+ 15 =/+ 15 +/- 16 -/+ 17
        +-- 20 --+ 21 ZZ 22 zz 23 ◯ 24 ◯◯ 26 ◯◯◯ 28 ↻ 30 ↺ 31 ↻↻ 32 ↺↺↺ 35 ↓ 37 ⇑ 38 ⇓ 39 +> 40 -> 41
        ← 41 &/- 42 &/+ 43 =/& 44 ~= 44 +/& 46 -/& 47 [+] 48 [++] 50 ⊞⊞⊞ 52 > 54 >> 56 >>> 58 ⋙ 58
        < 60 << 62 <<< 64 ⟪ 62 ↗ 92 ⇊ 97 <+> 130 <-> 131 <++> 132 ⇄⇄ 132 <--> 133 <+++> 134
        <---> 135 ⊖⊖ 139 /\ 140 △ 140 (_) 142 R 144 RR 145 x 147 × 147 _|_ 148 <=> 149 / 150 BB 151
        Bb 153 ⊶ 154 || 190 ǁ 190 ⡁ 191 ⚯ 192 D 201 — 210 # 211 o^ 212 ⚨ 212 |_ 214 _| 215 ⌋ 215";
    let table: Vec<_> = LICHESS.split_whitespace().chain(SCID.split_whitespace()).collect();
    for [symbol, number] in table.as_chunks().0 {
        let may_join = !symbol.starts_with(|c: char| c.is_ascii_alphabetic() || c == '#');
        for gap in [" ", ""].into_iter().take(1 + usize::from(may_join)) {
            let game = read(&format!("1. e4{gap}{symbol} e5 2. Nf3 *"));
            assert_eq!(summary(&game), "e2e4 e7e5 g1f3 ONGOING", "{symbol}");
            assert_eq!(words(&game["nodes"][1]["nags"]), *number, "{symbol}");
        }
    }
    let game = read("1. e4!☺ ⨁ $256 =, quiet e5 *");
    let node = &game["nodes"][1];
    assert_eq!((&node["nags"], &node["comment"]), (&json!([1, 11]), &json!("☺ ⨁ $256")));
    let game = read("1. e4 TN e5!TN 2. Nf3!N Nc6 QQ! *");
    let notes = [1, 2, 3, 4].map(|at| words(&game["nodes"][at]["nags"]));
    assert_eq!(notes, ["146", "1 146", "1 146", ""], "{game}");
    assert_eq!(game["nodes"][4]["comment"], "QQ!");
    let error = summary(&read("1. a4 a5 2. Ra3 R a6 *"));
    assert!(error.contains("\"a6\" follows a letter"), "{error}");
}

#[test]
fn a_variant_has_the_names_that_python_chess_and_chessops_know() {
    for (variant, names) in [
        ("STANDARD", "Chess,Classical,Normal,Illegal,From Position,wild/0,wild/5,wild/8a"),
        ("CHESS960", "Chess 960,Fischerandom,Fischer Random"),
        ("ANTICHESS", "Anti chess,Anti"),
        ("ATOMIC", "Atom,Atomic chess"),
        ("KING_OF_THE_HILL", "KOTH,kingOfTheHill"),
        ("RACING_KINGS", "Racing,Race,racingkings"),
        ("HORDE", "Horde chess"),
        ("THREE_CHECK", "Three check,Three check chess,3-check,3 check,3check"),
        ("CRAZYHOUSE", "Crazy House,House,ZH"),
    ] {
        for name in names.split(',') {
            let game = read(&format!("[Variant \"{name}\"] *"));
            assert_eq!(game["game"]["variant"], format!("VARIANT_{variant}"), "{name}");
        }
    }
}

#[test]
fn chess_coms_controls_are_read_and_exported_in_the_standards_spelling() {
    let (main, variants) = ("Chess.com", "www.chess.com/variants/game/1");
    for (site, control, standard, exact) in [
        (main, "180+2", "180+2", "180+2"),
        (main, "5|5", "300+5", "300+5"),
        (main, "1/259200", "1/259200", "1/259200"),
        (main, "1 in 1 day", "1/86400", "86400/move"),
        (main, "1 move in 3 days", "1/259200", "259200/move"),
        (main, "14 days", "1/1209600", "1209600/move"),
        (variants, "3+2", "180+2", "180+2"),
        (variants, "10", "600", "600"),
        (variants, "0.5+0", "30", "30"),
        (variants, "1 | 5", "60+5", "60+5"),
        (variants, "1+15D", "60", "60d15"),
        (variants, "180+2", "180+2", "180+2"),
        ("?", "300+5d", "300", "300d5"),
    ] {
        let game = read(&format!("[Site \"{site}\"][TimeControl \"{control}\"] 1. e4 *"));
        let request = json!({ "game": game["game"], "tags": game["tags"] });
        let again = read(both("export-pgn", request)["pgn"].as_str().unwrap());
        let tags = &again["tags"];
        let own = tags.get("WhiteTimeControl").unwrap_or(&tags["TimeControl"]);
        assert_eq!([&tags["TimeControl"], own], [standard, exact], "{control}");
        assert_eq!(again["game"], game["game"], "{control}");
    }
}

#[test]
fn a_pawns_capture_may_name_its_files_alone() {
    let start = "[FEN \"r3k3/1P6/8/3p4/4P3/3p4/4P3/4K3 w -\"]";
    for (m, expected) in [("ba=Q", "b7a8q"), ("b:aN", "b7a8n"), ("exd", "exd5"), ("ef", "neither")]
    {
        let found = summary(&read(&format!("{start} 1. {m} *")));
        assert!(found.contains(expected), "{m} got {found}");
    }
}

#[test]
fn a_move_that_ends_the_game_earns_what_it_would_in_play() {
    for (ruleset, expected) in [("lichess", "55s"), ("chess-com", "63s")] {
        let moves = "f3 {[%emt 0]} e5 {[%emt 0]} g4 {[%emt 0]} Qh4# {[%emt 5]}";
        let pgn = format!("[Ruleset \"{ruleset}\"][TimeControl \"60+4\"] {moves}");
        assert_eq!(read(&pgn)["game"]["clock"]["blackRemaining"], expected, "{ruleset}");
    }
}

#[test]
fn faults_in_variations_after_a_null_move_in_check_keep_their_lines() {
    let game = read("1. e4 f5 2. Qh5+ --\n(])\n(2... g6) *");
    let findings = game["findings"].as_array().unwrap().iter().map(|it| words(&it["message"]));
    let [stray, null] = &findings.collect::<Vec<_>>()[..] else { panic!("{game}") };
    assert!(stray.contains("line 2") && null.contains("line 1"), "{stray} {null}");
}
