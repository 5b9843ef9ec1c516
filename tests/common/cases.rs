//! Runs every file in `tests/cases`.
//!
//! A case is a list of steps. A step posts `body` with the previous reply's `game` (after an import,
//! its first), unless the body has its own. `expect` maps dotted paths in the reply to values:
//! `path#` is a length, `path~` a part of a text in any letter case, `path!` a text that must not
//! occur, null means absent, and `http` is the status.

use std::fs;

use prost_reflect::{Kind, MessageDescriptor};
use serde_json::{Value, json};

use super::{descriptors, rpc_at, to_protobuf};

/// `call` takes a route, a request, and whether protobuf can say that request too.
pub fn run_all(call: impl Fn(&str, Value, bool) -> Value) {
    let (mut count, mut faults) = (0, Vec::new());
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap() {
        let file = file.unwrap();
        let cases: Vec<Value> = serde_json::from_slice(&fs::read(file.path()).unwrap()).unwrap();
        count += cases.len();
        let failed = cases.iter().filter_map(|case| Some((&case["name"], fault(&call, case)?)));
        faults
            .extend(failed.map(|(name, fault)| format!("{:?}, {name}, {fault}", file.file_name())));
    }
    assert!(count > 0 && faults.is_empty(), "{}", faults.join("\n"));
}

fn fault(call: impl Fn(&str, Value, bool) -> Value, case: &Value) -> Option<String> {
    let mut game = Value::Null;
    for (number, step) in (1..).zip(case["steps"].as_array().unwrap()) {
        let (route, mut body) = (step["post"].as_str().unwrap(), step["body"].clone());
        if !matches!(route, "new-game" | "import-pgn")
            && !game.is_null()
            && body.get("game").is_none()
        {
            body["game"] = game.take();
        }
        // A misspelt field cannot be said in protobuf.
        let is_sayable = body.get("game").is_none_or(|game| to_protobuf("Game", game).is_ok());
        let reply = call(route, body, is_sayable);
        let mut expected = step["expect"].as_object().unwrap().clone();
        let status = reply.pointer("/error/code").cloned().unwrap_or(json!(200));
        if status != expected.remove("http").unwrap_or(json!(200)) {
            return Some(format!("step {number}: {reply}"));
        }
        let response = (status == 200).then(|| response_of(route));
        let mismatch =
            |(path, wanted): (&String, _)| mismatch(response.as_ref(), &reply, path, wanted);
        if let Some(mismatch) = expected.iter().find_map(mismatch) {
            return Some(format!("step {number}: {mismatch}"));
        }
        game = reply.get("game").or(reply.pointer("/games/0/game")).cloned().unwrap_or_default();
    }
    None
}

fn response_of(route: &str) -> MessageDescriptor {
    descriptors()
        .get_message_by_name(&format!("chessarbiter.v1.{}Response", rpc_at(route)))
        .unwrap()
}

/// Whether a reply could hold something at this path. A misspelt one would always be absent.
fn can_exist(response: &MessageDescriptor, path: &str) -> bool {
    let (mut steps, mut kind) = (path.split('.'), Kind::Message(response.clone()));
    while let Some(step) = steps.next() {
        let Some(field) = kind.as_message().and_then(|it| it.get_field_by_json_name(step)) else {
            return false;
        };
        if field.is_list() || field.is_map() {
            steps.next();
        }
        kind = field.kind();
    }
    true
}

fn mismatch(
    response: Option<&MessageDescriptor>,
    reply: &Value,
    path: &str,
    wanted: &Value,
) -> Option<String> {
    let bare = path.trim_end_matches(['#', '~', '!']);
    let found = reply.pointer(&format!("/{}", bare.replace('.', "/"))).unwrap_or(&Value::Null);
    if found.is_null() && !response.is_some_and(|response| can_exist(response, bare)) {
        return Some(format!("{bare} is no field of the reply"));
    }
    let lower =
        |it: &Value| it.as_str().map_or_else(|| it.to_string(), String::from).to_lowercase();
    let holds = match path.chars().last() {
        Some('#') => *wanted == found.as_array().map_or(0, Vec::len),
        Some(mark @ ('~' | '!')) => {
            !found.is_null() && lower(found).contains(&lower(wanted)) == (mark == '~')
        }
        _ => found == wanted,
    };
    (!holds).then(|| format!("{path} is {found}, not {wanted}"))
}
