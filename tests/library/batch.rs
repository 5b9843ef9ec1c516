//! A batch answers as its calls would alone.

use serde_json::json;

use crate::common::{assert_refused, both, call_with_text};

#[test]
fn a_malformed_call_fails_alone() {
    let calls = r#"{"calls": [{}, {"aplyMove": {}}, {"applyMove": {"mvoe": "e4"}}, 7,
        {"newGame": {}, "adjudicate": {}}, {"new_game": {}, "applyMove": null}]}"#;
    let replies = call_with_text("batch", calls)["replies"].take();
    for (index, cause) in
        ["exactly one", "applyMove", "mvoe", "an object", "exactly one"].iter().enumerate()
    {
        assert!(
            replies[index]["error"]["message"].as_str().unwrap().contains(cause),
            "{}",
            replies[index]
        );
    }
    assert_eq!(replies[5]["newGame"]["status"]["ply"], 0);
}

#[test]
fn a_batch_has_from_no_calls_to_a_thousand() {
    let batch = |calls| both("batch", json!({ "calls": vec![json!({ "newGame": {} }); calls] }));
    for calls in [0, 1000] {
        assert_eq!(batch(calls)["replies"].as_array().unwrap().len(), calls);
    }
    assert_refused(&batch(1001), "calls", "1000");
}

#[test]
fn a_json_call_that_names_its_request_twice_is_refused() {
    let twice = r#"{"calls": [
        {"applyMove": {"move": "e4"}, "applyMove": {"move": "d4"}},
        {"applyMove": {"move": "e4"}, "apply_move": {"move": "d4"}}
    ]}"#;
    let replies = call_with_text("batch", twice)["replies"].take();
    for reply in [&replies[0], &replies[1]] {
        assert!(reply["error"]["message"].as_str().unwrap().contains("exactly one"), "{reply}");
    }
}
