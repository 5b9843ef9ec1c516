//! `chess-arbiter audit`.

use std::{
    fs::{self, File},
    io::{Read, Write},
    process::{Output, Stdio},
};

use encoding_rs::{WINDOWS_1252, WINDOWS_1256};
use flate2::{Compression, write::GzEncoder};
use serde_json::{Value, json};

use crate::common::program;

const CLEAN: &str = "[Event \"a\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n";
const WRONG: &str = "[White \"Réti\"]\n[Black \"O’Kelly\"]\n\n1. f3 e5 2. g4 Qh4# ½–½\n\n";
const EACH_FINDING: &str = r#"[White "Ann"]
[Black "Bob"]
1. e4 e5
2. Ke3 1-0
1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 1-0
1. f3 e5 2. g4 Qh4# 3. a3 0-1
1. f3 e5 2. g4 Qh4# 1-0
1. d4 *
[FEN "4k2r/8/8/8/8/8/8/1N2K3 b - - 0 40"]
[Termination "Time forfeit"]
1-0
"#;

#[derive(Debug, PartialEq)]
struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Run {
    fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    fn column(&self, field: &str) -> Value {
        self.lines().iter().map(|line| line[field].clone()).collect()
    }
}

/// Runs in a folder that has these files. The one named `-` is standard input.
fn audit_files(arguments: &[&str], files: &[(&str, &[u8])]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let input = File::open(folder.path().join("-")).map_or(Stdio::null(), Stdio::from);
    let Output { status, stdout, stderr } =
        program().arg("audit").args(arguments).current_dir(&folder).stdin(input).output().unwrap();
    let [out, err] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: status.code().unwrap(), out, err }
}

fn audit(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    audit_files(arguments, &[("-", input.as_ref())])
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn zstd(text: &str) -> Vec<u8> {
    zstd::encode_all(text.as_bytes(), 1).unwrap()
}

#[test]
fn each_finding_is_listed_and_counted() {
    let run = audit_files(&["--ruleset", "house", "a.pgn"], &[("a.pgn", EACH_FINDING.as_bytes())]);
    let (listed, summary) = run.out.split_once("\n\n").unwrap();
    let starts = [
        "a.pgn:4: game 1 (Ann - Bob): illegal move at ply 2: \"Ke3\" cannot be played.",
        "a.pgn:5: game 2: played after the end at ply 8: ",
        "a.pgn:6: game 3: played after the end at ply 4: \"a3\" cannot be played.",
        "a.pgn:7: game 4: wrong result at ply 4: ",
        "a.pgn:9: game 6: timeout was a draw at ply 79: ",
    ];
    assert_eq!(listed.lines().count(), starts.len(), "{listed}");
    for (line, start) in listed.lines().zip(starts) {
        assert!(line.starts_with(start), "{line}");
    }
    let counts = "6 games, 5 with findings
       1  illegal move
       2  played after the end
       1  wrong result
       1  timeout was a draw
Rules: house (6)
";
    assert_eq!((run.code, summary, &*run.err), (1, counts, ""));
}

#[test]
fn json_lines_follow_the_chosen_ruleset() {
    let house = audit(&["--json", "--ruleset", "house"], EACH_FINDING);
    let first = json!({
        "file": "-", "game": 1, "line": 4, "ply": 2, "kind": "ILLEGAL_MOVE", "ruleset": "house",
        "message": "\"Ke3\" cannot be played. The king cannot move to e3.",
        "tags": { "White": "Ann", "Black": "Bob" },
    });
    assert_eq!(house.lines()[0], first);
    let kinds = [
        "ILLEGAL_MOVE",
        "PLAYED_AFTER_END",
        "PLAYED_AFTER_END",
        "WRONG_RESULT",
        "TIMEOUT_WAS_DRAW",
    ];
    assert_eq!(house.column("kind"), json!(kinds));
    for (ruleset, games) in [
        ("house", json!([1, 2, 3, 4, 6])),
        ("fide", json!([1, 3, 4])),
        ("fide-online", json!([1, 2, 3, 4])),
        ("US_CHESS", json!([1, 3, 4, 6])),
        ("LICHESS", json!([1, 3, 4])),
        ("chess-com", json!([1, 2, 3, 4, 6])),
    ] {
        let run = audit(&["--json", "--ruleset", ruleset], EACH_FINDING);
        assert_eq!(run.column("game"), games, "{ruleset}");
    }
}

#[test]
fn the_exit_code_tells_clean_from_findings_from_unreadable() {
    let clean = Run {
        code: 0,
        out: "1 game, 0 with findings\nRules: fide (1)\n".into(),
        err: String::new(),
    };
    assert_eq!(audit(&[], CLEAN), clean);
    assert_eq!(audit(&[], "").out, "0 games, 0 with findings\n");
    assert_eq!(audit(&[], WRONG).code, 1);
    assert_eq!(audit(&["--ruleset", "mine"], CLEAN).code, 2);
    assert_eq!(audit(&["--threads", "0"], CLEAN).code, 2);

    let run = audit(&["--json"], format!("1. e4 xyz *\n{WRONG}"));
    assert_eq!((run.code, run.column("kind")), (3, json!(["UNREADABLE", "WRONG_RESULT"])));
    assert_eq!(audit(&[], (0..=255).cycle().take(9999).collect::<Vec<u8>>()).code, 3);
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_the_next_is_read() {
    let files =
        [("a", WRONG.as_bytes()), ("b.zip", b"PK\x03\x04"), ("-", &gzip(&[CLEAN, WRONG].concat()))];
    let run = audit_files(&["--json", "missing", "a", ".", "b.zip", "-"], &files);
    assert_eq!([run.column("file"), run.column("game")], [json!(["a", "-"]), json!([1, 2])]);
    let named: Vec<_> = run.err.lines().filter_map(|line| line.split(": ").nth(1)).collect();
    assert_eq!((run.code, named), (3, vec!["missing", ".", "b.zip"]));
    assert!(run.err.contains("zip archive; unpack it first"), "{}", run.err);
}

#[test]
fn a_file_gives_the_same_findings_however_it_is_saved() {
    let text = [WRONG, CLEAN, WRONG].concat();
    let expected = audit(&["--json"], &text);
    assert_eq!(expected.column("line"), json!([1, 10]));
    assert_eq!(expected.lines()[1]["tags"], json!({ "White": "Réti", "Black": "O’Kelly" }));

    let marked = format!("\u{feff}{text}");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let rest = &text[WRONG.len()..];
    let forms: [(&str, Vec<u8>); 10] = [
        ("BOM", marked.clone().into()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("UTF-16LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&marked, u16::to_be_bytes)),
        ("two gzip members", [gzip(WRONG), gzip(rest)].concat()),
        ("padded gzip", [gzip(WRONG), vec![0; 9], gzip(rest), vec![0; 99_999]].concat()),
        ("padded zstd", [zstd(WRONG), vec![0; 9], zstd(rest), vec![0; 99_999]].concat()),
        ("two zstd frames", [zstd(WRONG), zstd(rest)].concat()),
        ("a skippable zstd frame", [b"P*M\x18\x01\0\0\0x".to_vec(), zstd(&text)].concat()),
    ];
    for (form, bytes) in forms {
        assert_eq!(audit(&["--json"], bytes), expected, "{form}");
    }
    for (encoding, bytes) in [
        ("latin-1", WINDOWS_1252.encode(&text).0.into_owned()),
        ("UTF-16BE", utf16(&text, u16::to_be_bytes)),
        ("windows-1256", marked.into()),
    ] {
        assert_eq!(audit(&["--json", "--encoding", encoding], bytes), expected, "{encoding}");
    }
    assert!(audit(&[], utf16(&text, u16::to_le_bytes)).err.contains("--encoding"));
    assert_eq!(audit(&["--encoding", "mine"], CLEAN).code, 2);
}

#[test]
fn bytes_that_do_not_fit_change_no_verdict_and_get_one_line() {
    const GAMES: [&str; 12] = [
        "[White \"Réti\"][Black \"O’Kelly\"] 1. f3 e5 2. g4 Qh4# ½-½",
        "[Result \"½-½\"] 1. f3 e5 2. g4 Qh4# ½-½",
        "[Result \"½\"] 1. f3 e5 2. g4 Qh4# 1/2",
        "[Result \"1–0\"] 1. f3 e5 2. g4 Qh4# 1–0",
        "[Result\u{a0}“1-0”]\u{a0}\n[White\u{a0}\"é\"] 1. f3 e5 2. g4 Qh4#",
        "1.\u{a0}f3\u{a0}e5\u{a0}2.\u{a0}g4\u{a0}Qh4#\u{a0}½-½",
        "1. f3± e5 ± 2. g4 {¡olé! [%clk\u{a0}0:01:00]} 2… Qh4‡ 1/2–1/2",
        "1. e4 d5 2. e×d5 Q×d5 3. Nf3 Bg4 4. Be2 Nc6 5. O–O 0–0–0 6. Ke3 0–1",
        "1. g3 g6 2. Bg2 Bg7 3. Nf3 Nf6 4. O-O\u{a0}O-O 5. Ke3 0–1",
        "Café Müller\n\n[White \"Réti\"] 1. f3 e5 2. g4 Qh4# 1-0",
        "[White \"Réti\"][FEN \"4k3/8/8/8/8/8/8/R3K3 w -\"] {Réti forfeits on time} 0-1",
        "1. Éf3 *",
    ];
    let verdicts = |run: &Run| (run.code, ["game", "ply", "kind"].map(|field| run.column(field)));
    for game in GAMES {
        let text = format!("{game}\n\n").repeat(2);
        let expected = audit(&["--json"], &text);
        let run = audit_files(&["--json", "old"], &[("old", &WINDOWS_1252.encode(&text).0)]);
        assert_eq!((verdicts(&run), expected.lines().len()), (verdicts(&expected), 2), "{game}");
        let [line] = run.err.lines().collect::<Vec<_>>()[..] else { panic!("{}", run.err) };
        assert!(line.contains("old") && line.contains("--encoding"), "{line}");
    }

    let arabic = WINDOWS_1256.encode("عمر\n[White \"محمد\"] 1. e5 *").0;
    let run = audit(&["--json", "--encoding", "windows-1256"], &arabic);
    assert_eq!((&run.lines()[0]["tags"]["White"], &*run.err), (&json!("محمد"), ""));
    assert_eq!(verdicts(&audit(&["--json"], &arabic)), verdicts(&run));
}

#[test]
fn each_game_is_judged_by_its_own_rules_and_they_are_named() {
    let tags = ["Site \"Chess.com\"", "Site \"lichess.org\"", "Ruleset \"house\"", "Event \"a\""];
    let moves = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 1-0";
    let pgn = tags.map(|tag| format!("[{tag}] {moves}\n")).concat();
    assert_eq!(audit(&["--json"], &pgn).column("ruleset"), json!(["chess-com", "house"]));
    let out = audit(&[], &pgn).out;
    assert!(out.ends_with("\nRules: chess-com (1), fide (1), house (1), lichess (1)\n"), "{out}");
    assert!(out.contains("repetition. [chess-com]\n"), "{out}");
    let run = audit(&["--json", "--rules", r#"{"threefold": "DRAW_MODE_AUTOMATIC"}"#], &pgn);
    assert_eq!(run.column("ruleset"), json!(["chess-com", "lichess", "house", "fide"]));
    assert_eq!(run.lines()[0]["overrides"], "threefold=DRAW_MODE_AUTOMATIC");
}

#[test]
#[cfg(target_os = "linux")]
fn a_report_that_cannot_be_written_has_an_exit_code_of_its_own() {
    let full = File::options().write(true).open("/dev/full").unwrap();
    let output = program().arg("audit").stdin(Stdio::null()).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(4));
    assert!(String::from_utf8_lossy(&output.stderr).contains("the report is incomplete"));
}

/// Many chunks long. Each game has its number as its `Round`, a title, and a wrong result.
fn archive(games: usize) -> String {
    let game = |n: usize| {
        let notes = "x".repeat(n * 7 % 900);
        format!("Ann - Bob 1-0\n[Round \"{n}\"]\n1. f3 {{{notes}}} e5 2. g4 Qh4# 1-0\n\n")
    };
    (1..=games).map(game).collect()
}

/// How many games of `archive` are listed, each in its place.
#[track_caller]
fn listed_in_order(run: &Run) -> usize {
    for (line, n) in run.lines().iter().zip(1..) {
        let place = json!([line["game"], line["line"], line["tags"]["Round"], line["kind"]]);
        assert_eq!(place, json!([n, 4 * n - 2, n.to_string(), "WRONG_RESULT"]));
    }
    run.out.lines().count()
}

#[test]
fn any_number_of_threads_keeps_the_order() {
    for threads in ["1", "7"] {
        let run = audit(&["--json", "--threads", threads], archive(3000));
        assert_eq!((run.code, listed_in_order(&run)), (1, 3000));
    }
}

#[test]
fn a_truncated_archive_gives_its_whole_games_and_an_error() {
    for packed in [gzip, zstd].map(|pack| pack(&archive(1000))) {
        let run = audit_files(&["--json", "cut"], &[("cut", &packed[..packed.len() * 3 / 4])]);
        assert!((100..1000).contains(&listed_in_order(&run)));
        assert!(run.code == 3 && run.err.starts_with("chess-arbiter: cut: "), "{}", run.err);
    }
}

#[test]
fn junk_after_an_archive_is_an_error_that_loses_no_game() {
    for packed in [gzip, zstd].map(|pack| pack(&archive(3))) {
        let run = audit(&["--json"], [&packed[..], b"a signature of some kind"].concat());
        assert_eq!((run.code, listed_in_order(&run)), (3, 3), "{}", run.err);
    }
}

#[test]
fn a_long_zstd_window_gets_a_hint() {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.window_log(28).unwrap();
    encoder.write_all(CLEAN.as_bytes()).unwrap();
    let run = audit(&[], encoder.finish().unwrap());
    assert!(run.code == 3 && run.err.contains("zstd -dc --long=31"), "{}", run.err);
}

#[test]
#[cfg(target_os = "linux")]
fn memory_does_not_grow_with_the_games_on_a_line() {
    let peak_kib = |games: usize| {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all("1. e5 * ".repeat(games).as_bytes()).unwrap();
        let mut command = program();
        command.args(["audit", "--threads", "2"]).arg(file.path()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // There is more to print than this, so it waits to be measured.
        child.stdout.as_mut().unwrap().read_exact(&mut vec![0; 1 << 20]).unwrap();
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        child.kill().and_then(|()| child.wait()).unwrap();
        let peak = status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next());
        peak.unwrap().parse::<u32>().unwrap()
    };
    let (few, many) = (peak_kib(50_000), peak_kib(2_000_000));
    assert!(many < 2 * few, "{few} KiB, then {many} KiB");
}

#[test]
fn any_rule_can_be_overridden() {
    let games =
        |arguments: &[&str]| audit(&[arguments, &["--json"]].concat(), EACH_FINDING).column("game");
    let automatic = r#"{"threefold": "DRAW_MODE_AUTOMATIC"}"#;
    assert_eq!(games(&["--ruleset", "fide", "--rules", automatic]), json!([1, 2, 3, 4]));
    assert_eq!(games(&["--rules", r#"{"ruleset": "RULESET_FIDE"}"#]), json!([1, 3, 4]));
    let run = audit(&["--rules", r#"{"threefold": "often"}"#], CLEAN);
    assert!(run.code == 2 && run.err.contains("--rules.threefold"), "{}", run.err);
}

#[test]
fn variations_are_checked_on_request() {
    let pgn = "1. e4 (1. d4\nKe7) e5 (1... c5) *";
    assert_eq!(audit(&[], pgn).code, 0);
    let run = audit(&["--json", "--variations"], pgn);
    let found = ["kind", "line", "ply"].map(|field| run.column(field));
    assert_eq!((run.code, json!(found)), (1, json!([["BAD_VARIATION"], [2], [1]])));
}

#[test]
fn a_language_or_a_variant_can_be_named() {
    let german = "1. e4 e5 2. Sf3 Sc6 3. Lb5 *";
    assert!(audit(&[], german).out.contains("The game reads with --notation de."));
    assert_eq!(audit(&["--notation", "de"], german).code, 0);
    assert_eq!(audit(&["--notation", "xx"], german).code, 2);

    let shuffled = "[FEN \"1k6/7p/8/8/8/8/8/RK6 w Q - 0 1\"] 1. O-O-O *";
    assert_eq!(audit(&[], shuffled).code, 1);
    assert_eq!(audit(&["--variant", "Chess960"], shuffled).code, 0);
    assert_eq!(audit(&["--variant", "crazyhouse"], "1. e4 d5 2. exd5 Qxd5 3. P@e4 *").code, 0);
    assert_eq!(audit(&["--variant", "suicide"], shuffled).code, 2);
}

#[test]
fn a_file_cannot_command_the_terminal() {
    let pgn = "[White \"\u{1b}[2J\u{9b}\u{202e}\"]\n1. \u{1b}c *";
    let (text, json) = (audit(&[], pgn), audit(&["--json"], pgn));
    for out in [&text.out, &json.out] {
        assert!(out.is_ascii() && !out.contains('\u{1b}') && out.contains(r"\u001b"), "{out:?}");
    }
    assert_eq!(json.lines()[0]["tags"]["White"], "\u{1b}[2J\u{9b}\u{202e}");
}

#[test]
fn a_reader_that_stops_early_is_no_error() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(archive(3000).as_bytes()).unwrap();
    let mut command = program();
    command.arg("audit").arg(file.path()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
}

#[test]
fn a_bughouse_match_is_judged_on_both_boards() {
    let pgn = "[WhiteA \"Ann\"][BlackA \"Bob\"]\n1A. e4 1a. d5 1B. e4\n1b. P@e5 2A. exd5 *\n";
    let run = audit(&[], pgn);
    assert!(run.out.contains(":3: game 1 (Ann - Bob): illegal move at ply 1"), "{run:?}");
    assert_eq!(audit(&[], pgn.replace("1b. P@e5 2A. exd5", "2A. exd5 1b. P@e5")).code, 0);
}

#[test]
#[ignore = "needs the test data"]
fn matches_from_fics_have_no_findings() {
    let run = audit(&[], crate::common::data_file("variants/fics-bughouse.bpgn"));
    assert_eq!(run.code, 0);
    assert!((run.out + &run.err).contains("14 games, 0 with findings"));
}
