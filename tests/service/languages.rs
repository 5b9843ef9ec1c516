//! The languages of the sentences, and `--locales`.

use std::{fs, process::Output};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{Server, program};

fn folder(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn serve(files: &[(&str, impl AsRef<[u8]>)]) -> Server {
    Server::start(&["--locales", folder(files).path().to_str().unwrap()])
}

/// The sentences of the status and of the rejection, for a first move.
fn said(server: &Server, code: &str, text: &str) -> Value {
    let reply =
        server.both("apply-move", json!({ "game": {}, "move": text, "languageCode": code }));
    json!([reply["status"]["message"], reply["rejection"]["message"]])
}

#[test]
fn six_languages_are_built_in() {
    let server = Server::start(&[]);
    for (code, turn, rejection) in [
        ("en", "White to move.", "The queen on d8 is your opponent's."),
        ("ja", "White to move.", "The queen on d8 is your opponent's."),
        ("ar", "الدور على الأبيض.", "الوزير الذي في الخانة \u{2066}d8\u{2069} من قطع خصمك."),
        ("de", "Weiß ist am Zug.", "Die Dame auf d8 gehört deinem Gegner."),
        ("es-MX", "Juegan las blancas.", "La dama de d8 es de tu rival."),
        ("fr", "Trait aux Blancs.", "La dame en d8 appartient à votre adversaire."),
        ("pt_BR", "As brancas jogam.", "A dama em d8 é do seu adversário."),
    ] {
        assert_eq!(said(&server, code, "d8d5"), json!([turn, rejection]));
    }
    let refusal = server.both("new-game", json!({ "fen": "8 w", "languageCode": "es-MX" }));
    let localized = &refusal["error"]["details"][2];
    assert_eq!(localized["locale"], "es");
    assert_eq!(
        localized["message"],
        "La posición no es válida: el tablero tiene 1 fila en vez de 8."
    );
}

#[test]
fn a_players_text_is_never_read_as_fluent_and_cannot_turn_the_sentence_round() {
    let pgn = "[Variant \"{ $token } { side }\u{202e}\"]\n1. e4 *";
    let reply = Server::start(&[]).both("import-pgn", json!({ "pgn": pgn, "languageCode": "de" }));
    let message = reply["games"][0]["error"]["message"].as_str().unwrap();
    assert!(message.starts_with("pgn: Zeile 1: "), "{message}");
    assert!(message.contains("{ $token } { side }\\u{202e}"), "{message}");
}

#[test]
fn files_add_and_override_message_by_message() {
    let italian = "side = { $side ->\n *[white] Bianco\n [black] Nero\n}\npiece = pezzo\n\
                   turn-to-move = Tocca al { side }.";
    let server = serve(&[
        ("it.ftl", italian),
        ("en.ftl", "rejection-empty-square = Nothing on { $square }!"),
        ("es.ftl", "rejection-empty-square = Nada en { $square }."),
        ("es_mx.ftl", "turn-to-move = Tiran { side }."),
        ("he.ftl", "rejection-empty-square = אין כלי במשבצת { $square }."),
        ("README.md", "Not Fluent."),
        ("._it.ftl", "Not Fluent."),
    ]);
    for (code, text, turn, rejection) in [
        ("it-CH", "d8d5", "Tocca al Bianco.", "The queen on d8 is your opponent's."),
        ("it", "e4e5", "Tocca al Bianco.", "Nothing on e4!"),
        ("", "e4e5", "White to move.", "Nothing on e4!"),
        ("es-AR", "e4e5", "Juegan las blancas.", "Nada en e4."),
        ("es-MX", "e4e5", "Tiran las blancas.", "Nada en e4."),
        ("es-MX", "d8d5", "Tiran las blancas.", "La dama de d8 es de tu rival."),
        ("he", "e4e5", "White to move.", "אין כלי במשבצת \u{2066}e4\u{2069}."),
    ] {
        assert_eq!(said(&server, code, text), json!([turn, rejection]), "{code}");
    }
}

#[test]
fn a_copy_of_a_built_in_file_works_however_it_was_saved() {
    let text = include_str!("../../locales/de.ftl");
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let server = serve(&[("gsw.ftl", windows.into_bytes()), ("LB.FTL", utf16)]);
    for code in ["gsw", "lb", "tlh"] {
        let like = if code == "tlh" { "en" } else { "de" };
        assert_eq!(said(&server, code, "d8d5"), said(&server, like, "d8d5"));
    }
}

#[test]
fn the_manuals_translation_works() {
    let manual = include_str!("../../docs/languages.md");
    let example = manual.split("```").find_map(|block| block.strip_prefix("ftl")).unwrap();
    let server = serve(&[("it.ftl", example)]);
    let expected = json!(["Tocca al Bianco.", "La donna in d8 è dell'avversario."]);
    assert_eq!(said(&server, "it", "d8d5"), expected);
}

#[test]
fn a_broken_file_stops_the_start_with_its_name_and_line() {
    let refusal = |folder: &std::path::Path| {
        let mut command = program();
        command.args(["--listen", "127.0.0.1:0"]).env("ARBITER_LOCALES", folder);
        let Output { status, stderr, .. } = command.output().unwrap();
        assert_eq!(status.code(), Some(1));
        String::from_utf8(stderr).unwrap()
    };
    for (third_line, cause) in [
        (&b"turn-to-move = { side"[..], "Expected"),
        (b"turn-to-move Tocca", "Expected"),
        (b"turn-to-move =", "Expected"),
        (b"turn-to-move = \xe8", "it is not UTF-8"),
        (b"turn-to-mvoe = Tocca", "turn-to-mvoe is not in en.ftl"),
        (b"turn-to-move = { $colour }", "turn-to-move has no variable $colour"),
        (b"turn-to-move = { colour }", "colour is not defined"),
        (b"turn-to-move = { -colour }", "-colour is not defined"),
        (b"turn-to-move = { UPPER($side) }", "there is no function UPPER"),
        (b"turn-to-move = { turn-to-move }", "turn-to-move refers to itself"),
        (b"rejection-paused = Pausa.", "rejection-paused is defined twice"),
    ] {
        let text =
            [b"rejection-paused = In pausa.\n\n", third_line, b"\nrejection-stale = Tardi.\n"];
        let files = [("de.ftl", b"rejection-paused = Pause.".into()), ("it.ftl", text.concat())];
        let log = refusal(folder(&files).path());
        assert!(log.contains(&format!("it.ftl:3: {cause}")), "{log}");
    }
    for (names, cause) in [
        (&["italian.ftl"][..], "italian.ftl: name it by its language code"),
        (&["pt-BR.ftl", "pt_BR.ftl"], "another file is for pt-BR too"),
        (&["it.txt"], "it holds no file such as it.ftl"),
    ] {
        let log = refusal(folder(&Vec::from_iter(names.iter().map(|&name| (name, "")))).path());
        assert!(log.contains(cause), "{log}");
    }
    assert!(refusal(&TempDir::new().unwrap().path().join("gone")).contains("gone: "));
}

#[test]
fn audit_speaks_the_same_languages() {
    let folder = folder(&[("it.ftl", "rejection-unreachable-square = No."), ("a.pgn", "1. e5 *")]);
    let audit = |code| {
        let arguments = ["audit", "a.pgn", "--locales", ".", "--language", code];
        let output = program().current_dir(folder.path()).args(arguments).output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    for (code, status, expected) in [
        ("es", 1, "No se puede jugar \"e5\"."),
        ("it", 1, "\"e5\" cannot be played. No."),
        ("ja", 2, "--language: there are no sentences in \"ja\""),
    ] {
        let (found, printed) = audit(code);
        assert!(found == Some(status) && printed.contains(expected), "{found:?} {printed}");
    }
}
