//! Variations, comments and glyphs, and piece letters, through `ImportPgn` and `ExportPgn`.

use serde_json::{Value, json};

use crate::common::{Format, both, call};

fn import(pgn: &str) -> Value {
    both("import-pgn", json!({ "pgn": pgn, "includeTree": true }))["games"][0].take()
}

#[track_caller]
fn movetext(request: Value) -> String {
    let reply = both("export-pgn", request);
    let pgn = reply["pgn"].as_str().unwrap_or_else(|| panic!("{reply}"));
    pgn.split_once("\n\n").unwrap().1.trim_end().into()
}

/// Each node as `parent {starting comment} san $nag {comment}`.
fn outline(game: &Value) -> String {
    let node = |node: &Value| {
        let braced = |field: &str| match node[field].as_str().unwrap() {
            "" => String::new(),
            text => format!("{{{text}}}"),
        };
        let nags: String =
            node["nags"].as_array().unwrap().iter().map(|n| format!("${n}")).collect();
        let (start, san) = (braced("startingComment"), node["san"].as_str().unwrap());
        format!("{}{start}{san}{nags}{}", node["parent"], braced("comment"))
    };
    game["nodes"].as_array().unwrap().iter().map(node).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_tree_is_read_in_the_order_of_the_text_and_written_back() {
    for (pgn, expected) in [
        ("1. e4 (1. d4 d5 (1... f5)) (1. c4 (1. g3)) e5 *", "0 0e4 0d4 2d5 2f5 0c4 0g3 1e5"),
        ("[Event \"a\"] {x} [Site \"b\"] {y} 1. {z} e4 *", "0{x y z} 0e4"),
        (
            "Title\n{x}\n1. e4 {a} ({b} {c} 1. d4 {d}) {e} e5 * {f}",
            "0{x} 0e4{a e} 0{b c}d4{d} 1e5{f}",
        ),
        ("1. e4 ; a\n% no\n{b\r\n\r\nc} e5 ({d}) *", "0 0e4{a b\n\nc} 1e5{d}"),
        ("1. e4!? $14 f5?? ± 2. Qh5+= N g6 +/- *", "0 0e4$5$14 1f5$4$16 2Qh5+$10$146 3g6$16"),
        ("1. e4 -- (e5) 2. -- {a} ({b}) -- $1 () *", "0 0e4 1--$1{a b} 1e5"),
        ("1. e4 --! (1... e5 Z0?? 2... d5 --?!) *", "0 0e4 1--$1 1e5 3--$4 4d5 5--$6"),
        ("1. e4 e5 2. -- {[%clk 0:00:00] 5%} *", "0 0e4 1e5{[％clk 0:00:00] 5%}"),
        ("1. e4 ({[%emt 0:00:05]}) *", "0 0e4{[％emt 0:00:05]}"),
        ("1. e4 f5 2. Qh5+ -- {[%clk 0:00:00]} ({x}) *", "0 0e4 1f5 2Qh5+{[％clk 0:00:00] x}"),
        ("1. e4+- (⌓ 1. d4 -- 2. c4 Z0 1-0) *", "0 0e4$18 0d4$142 2-- 3c4 4--"),
        (
            "1. e4 {[%cal Ge2e4] :-{ } -- {x} Black resigns 1-0",
            "0 0e4{[%cal Ge2e4] :-{ x Black resigns}",
        ),
    ] {
        let game = import(pgn);
        assert_eq!((&*outline(&game), &game["findings"]), (expected, &json!([])), "{pgn}");
        let written = movetext(json!({ "game": game["game"], "nodes": game["nodes"] }));
        assert_eq!(import(&written)["nodes"], game["nodes"], "{written}");
    }
    let null = json!({
        "parent": 2, "move": "0000", "san": "--", "comment": "", "startingComment": "", "nags": [],
        "fen": "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR w KQkq - 1 2",
    });
    assert_eq!(import("1. e4 (1. d4 --) *")["nodes"][3], null);
}

#[test]
fn variations_follow_the_rules_of_their_variant() {
    for (variant, pgn, expected, cuts) in [
        (
            "CRAZYHOUSE",
            "e4 d5 exd5 Qxd5 d4 (@e4 --) (N@e4)",
            "0 0e4 1d5 2exd5 3Qxd5 4d4 4P@e4 6--",
            1,
        ),
        ("ANTICHESS", "e3 b5 Bxb5 (a3) (-- b4)", "0 0e3 1b5 2Bxb5 2-- 4b4", 1),
        ("ATOMIC", "Nf3 a6 Ne5 a5 d3 (Nxf7 a4)", "0 0Nf3 1a6 2Ne5 3a5 4d3 4Nxf7#", 1),
        ("HORDE", "a5 (-- a6) e6", "0 0a5 0-- 2a6 1e6", 0),
        (
            "KING_OF_THE_HILL",
            "d3 a6 Kd2 a5 Ke3 a4 a3 (Ke4 a3)",
            "0 0d3 1a6 2Kd2 3a5 4Ke3 5a4 6a3 6Ke4#",
            1,
        ),
        ("THREE_CHECK", "e4 f5 d3 (Qh5+ g6 --)", "0 0e4 1f5 2d3 2Qh5+ 4g6 5--", 0),
        ("RACING_KINGS", "Kh3 (Nc3) (-- Ka3)", "0 0Kh3 0-- 2Ka3", 1),
    ] {
        let variant = format!("VARIANT_{variant}");
        let request = json!({ "pgn": pgn, "includeTree": true, "variant": variant });
        let game = both("import-pgn", request)["games"][0].take();
        assert_eq!(
            (&*outline(&game), game["findings"].as_array().unwrap().len()),
            (expected, cuts)
        );
        let request = json!({ "game": game["game"], "nodes": game["nodes"] });
        let written = both("export-pgn", request)["pgn"].take();
        assert_eq!(import(written.as_str().unwrap())["nodes"], game["nodes"], "{written}");
    }
}

#[test]
fn a_variation_is_cut_where_it_cannot_be_played() {
    for (pgn, expected, ply, cause) in [
        ("1. e4 (1. d4\nKe7 (1... d5) 2. c4) e5 *", "0 0e4 0d4 1e5", 1, "line 2: \"Ke7\" cannot"),
        ("1. e4 (1. d4 (1. xx) d5) e5 *", "0 0e4 0d4 2d5 1e5", 0, "\"xx\" is neither"),
        ("1. e4 e5 2. -- (2. e4) *", "0 0e4 1e5", 2, "\"e4\" cannot"),
        ("1. e4 (1... d4) *", "0 0e4", 0, "White is to move"),
        ("[Event \"a\"] (1. d4) 1. e4 *", "0 0e4", 0, "no move before it"),
        ("1. e4 f5 2. Qh5+ -- (2... g6) *", "0 0e4 1f5 2Qh5+", 3, "in check"),
        ("1. e4 f5 2. Qh5+ g6 (2... --) *", "0 0e4 1f5 2Qh5+ 3g6", 3, "in check"),
    ] {
        let game = import(pgn);
        let [finding] = &game["findings"].as_array().unwrap()[..] else { panic!("{pgn}: {game}") };
        assert_eq!((&*outline(&game), &finding["ply"]), (expected, &json!(ply)), "{pgn}");
        assert!(finding["message"].as_str().unwrap().contains(cause), "{finding}");
        assert!(game["game"].is_object());
    }
}

#[test]
fn a_bad_game_has_its_tree_as_far_as_it_was_read() {
    for pgn in ["1. e4 {a} (1. d4) Ke7 2. d4 *", "1. e4 {a} (1. d4) } e5 *"] {
        let game = import(pgn);
        assert_eq!((&*outline(&game), game["error"].is_object()), ("0 0e4{a} 0d4", true));
    }
}

#[test]
fn whatever_a_comment_holds_stays_a_comment() {
    for (comment, read) in [
        ("} 1-0 [Event \"x\"] {", "｝ 1-0 [Event \"x\"] ｛"),
        ("a\r\n\n% b\n; c *\n1. d4", "a\n\n% b\n; c *\n1. d4"),
        ("a\n[Event \"x\"] { b", "a\n[Event \"x\"] ｛ b"),
        ("1. d4 {b\u{1b}c", "1. d4 {b\u{fffd}c"),
        ("[%c\0lk 0:02:59]", "[%c\u{fffd}lk 0:02:59]"),
        ("[%clk soon] [%emt[%emt", "[％clk soon] [％emt[％emt"),
    ] {
        let nodes =
            json!([{}, { "move": "e4", "comment": comment }, { "parent": 1, "move": "e5" }]);
        let pgn = movetext(json!({ "game": { "moves": ["e4", "e5"] }, "nodes": nodes }));
        assert_eq!(outline(&import(&pgn)), format!("0 0e4{{{read}}} 1e5"), "{pgn}");
    }
}

#[test]
fn a_move_has_one_clk_and_it_is_the_games() {
    let clock = json!({
        "whiteRemaining": "0.0004s", "blackRemaining": "50s", "remainingBeforeMove": ["60s", "60s"],
    });
    let nodes = json!([
        {},
        { "move": "e4", "comment": "a" },
        { "parent": 1, "move": "e5", "comment": "b [%clk 0:09:00] c" },
        { "parent": 1, "move": "c5", "comment": "[%clk 1.23456]" },
    ]);
    let request = json!({ "game": { "moves": ["e4", "e5"], "clock": clock }, "nodes": nodes });
    let expected = "1. e4 { a [%clk 0:00:00.001] } 1... e5 { b [%clk 0:00:50] c } ( 1... c5\n\
                    { [%clk 0:00:01.234] } ) *";
    assert_eq!(movetext(request), expected);
}

#[test]
fn a_node_that_cannot_be_written_is_named() {
    let e4 = json!({ "move": "e4" });
    for (nodes, start) in [
        (json!([e4]), "nodes[0].move: the first node"),
        (json!([{}]), "nodes[0]: the main line"),
        (json!([{}, { "move": "d4" }, e4]), "nodes[1]: the main line"),
        (json!([{}, { "move": "--" }]), "nodes[1]: the main line"),
        (json!([{}, e4, { "parent": 1, "move": "e5" }]), "nodes[2]: the main line"),
        (json!([{}, e4, { "parent": 2, "move": "e5" }]), "nodes[2].parent: 2 is not"),
        (json!([{}, e4, { "parent": -1, "move": "e5" }]), "nodes[2].parent: -1 is negative"),
        (json!([{}, e4, { "move": "e5" }]), "nodes[2].move: \"e5\" cannot be played"),
        (json!([{}, e4, {}]), "nodes[2].move: it is required"),
        (json!([{}, { "move": "e4", "nags": [1, -1] }]), "nodes[1].nags: -1 is negative"),
    ] {
        let reply = both("export-pgn", json!({ "game": { "moves": ["e4"] }, "nodes": nodes }));
        assert!(
            reply["error"]["message"].as_str().is_some_and(|it| it.starts_with(start)),
            "{reply}"
        );
    }
}

#[test]
fn a_tree_is_64_deep_both_ways() {
    // Each variation has a move, a reply, and a variation on that reply.
    let ply = |n: usize| ["Nf3", "Nf6", "Ng1", "Ng8"][n % 4];
    let opened: String = (0..64).map(|n| format!("({} {} ", ply(n), ply(n + 1))).collect();
    let mut game = import(&format!("e4 {opened}{} *", ")".repeat(64)));
    let mut request = json!({ "game": game["game"], "nodes": game["nodes"].take() });
    assert_eq!(movetext(request.clone()).matches('(').count(), 64);
    request["nodes"].as_array_mut().unwrap().push(json!({ "parent": 128, "move": "e4" }));
    let error = both("export-pgn", request)["error"]["message"].take();
    assert_eq!(error, "nodes[130]: it nests variations deeper than the limit of 64");
}

#[test]
fn a_tree_has_40000_nodes_both_ways() {
    let import = |variations| {
        let pgn = format!("1. e4 {} *", "(d4)".repeat(variations));
        let request = json!({ "pgn": pgn, "includeTree": true });
        call(Format::Json, "import-pgn", &request)["games"][0].take()
    };
    let game = import(39_999);
    assert!(game["error"]["message"].as_str().unwrap().contains("limit of 40000 nodes"));
    assert_eq!(game["nodes"].as_array().unwrap().len(), 40_000);

    let mut nodes = vec![json!({ "move": "d2d4" }); 40_000];
    nodes[0] = json!({});
    let request = json!({ "game": { "moves": ["d4"] }, "nodes": nodes });
    let pgn = call(Format::Json, "export-pgn", &request)["pgn"].take();
    assert_eq!(pgn.as_str().unwrap().matches('(').count(), 39_998);
}

#[test]
fn piece_letters_are_read_and_written_and_suggested() {
    let moves = ["e4", "d5", "exd5", "c6", "dxc6", "Qd7", "cxb7", "Kd8", "bxa8=R", "Nf6", "Ba6"];
    for (code, [k, q, r, b, n], suggested) in [
        ("de", ['K', 'D', 'T', 'L', 'S'], "de"),
        ("nl", ['K', 'D', 'T', 'L', 'P'], "nl"),
        ("fr", ['R', 'D', 'T', 'F', 'C'], "fr"),
        ("es", ['R', 'D', 'T', 'A', 'C'], "es or it"),
        ("it", ['R', 'D', 'T', 'A', 'C'], "es or it"),
        ("pt-BR", ['R', 'D', 'T', 'B', 'C'], "pt"),
    ] {
        let pgn = movetext(json!({ "game": { "moves": moves }, "notationLanguage": code }));
        assert!(
            pgn.ends_with(&format!("{q}d7 4. cxb7 {k}d8 5. bxa8={r} {n}f6 6. {b}a6 *")),
            "{pgn}"
        );
        let request = json!({ "pgn": pgn, "notationLanguage": code, "includeTree": true });
        let game = both("import-pgn", request)["games"][0].take();
        let sans = game["nodes"].as_array().unwrap()[1..].iter().map(|node| node["san"].clone());
        assert_eq!(sans.collect::<Value>(), json!(moves));
        let error = import(&pgn)["error"]["message"].take();
        assert!(error.as_str().unwrap().ends_with(&format!("notation_language {suggested}.")));
    }
    for route in ["import-pgn", "export-pgn", "apply-move"] {
        let mut request = json!({ "notationLanguage": "sv" });
        if route != "import-pgn" {
            request["game"] = json!({});
        }
        let error = both(route, request)["error"]["message"].take();
        assert_eq!(error, "notation_language: \"sv\" is not one of en, de, nl, fr, es, it, pt");
    }
    let game = json!({ "moves": ["Nf3", "a6", "d3", "a5"] });
    let reply =
        both("apply-move", json!({ "game": game, "move": "Sd2", "notationLanguage": "de" }));
    assert!(reply["rejection"]["message"].as_str().unwrap().contains("Sbd2"), "{reply}");
}
