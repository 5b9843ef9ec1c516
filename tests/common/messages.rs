//! Requests and replies as JSON values. Protobuf goes through prost-reflect's JSON mapping, which
//! shares no code with ours.

use std::sync::LazyLock;

use prost::Message;
use prost_reflect::{DescriptorPool, DynamicMessage, SerializeOptions};
use serde_json::Value;

pub fn descriptors() -> &'static DescriptorPool {
    const BYTES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.bin"));
    static POOL: LazyLock<DescriptorPool> =
        LazyLock::new(|| DescriptorPool::decode(BYTES).unwrap());
    &POOL
}

pub fn to_protobuf(message: &str, json: &Value) -> Result<Vec<u8>, serde_json::Error> {
    let message = descriptors().get_message_by_name(&format!("chessarbiter.v1.{message}")).unwrap();
    Ok(DynamicMessage::deserialize(message, json)?.encode_to_vec())
}

pub fn from_protobuf(message: &str, bytes: &[u8]) -> Value {
    let message = descriptors().get_message_by_name(&format!("chessarbiter.v1.{message}")).unwrap();
    let options = SerializeOptions::new().skip_default_fields(false);
    let message = DynamicMessage::decode(message, bytes).unwrap();
    message.serialize_with_options(serde_json::value::Serializer, &options).unwrap()
}

pub fn rpc_at(route: &str) -> String {
    match route {
        "legal-moves" => "ListLegalMoves".into(),
        "rulesets" => "ListRulesets".into(),
        "winnability" => "AnalyzeWinnability".into(),
        _ => route.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).collect(),
    }
}

pub fn with(mut request: Value, more: Value) -> Value {
    request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    request
}

#[track_caller]
pub fn assert_refused(reply: &Value, field: &str, cause: &str) {
    let error = &reply["error"];
    assert_eq!(error["status"], "INVALID_ARGUMENT", "{field}: {reply}");
    assert_eq!(error["details"][0]["fieldViolations"][0]["field"], field, "{reply}");
    assert_eq!(error["details"][1]["reason"], "BAD_REQUEST");
    let message = error["message"].as_str().unwrap();
    assert!(message.starts_with(field) && message.contains(cause), "{message}");
}
