//! The OpenAPI document, made from the proto.

use prost_reflect::*;
use serde_json::{Map, Value, json};

use super::{Rpc, json::DURATION_PATTERN, proto::POOL};

const ERRORS: [(&str, &str); 6] = [
    ("400", "INVALID_ARGUMENT, FAILED_PRECONDITION or OUT_OF_RANGE: the caller's mistake."),
    ("405", "The route takes another HTTP method."),
    ("413", "RESOURCE_EXHAUSTED: the request or its reply is too large."),
    ("500", "INTERNAL: a fault in the server."),
    ("503", "UNAVAILABLE: this replica is overloaded. Try again."),
    ("504", "DEADLINE_EXCEEDED: the call took too long."),
];

pub fn document() -> Value {
    let ours = |package: &str| package == "chessarbiter.v1";
    let messages = POOL.all_messages().filter(|it| ours(it.package_name()) && !it.is_map_entry());
    let enums = POOL.all_enums().filter(|it| ours(it.package_name()));
    let chained = POOL.all_messages().filter(may_be_chained).map(|response| {
        let mut schema = message(&response);
        schema["required"]
            .as_array_mut()
            .into_iter()
            .for_each(|it| it.retain(|name| name != "game"));
        (name_in_batch(&response), schema)
    });
    let schemas: Map<String, Value> = (messages.map(|it| (it.name().into(), message(&it))))
        .chain(enums.map(|it| (it.name().into(), enumeration(&it))))
        .chain(chained)
        .chain([("Error".into(), error_schema())])
        .collect();
    let Some(service) = POOL.services().next() else { return Value::Null };
    let paths = service.methods().filter_map(|method| {
        let rpc = Rpc::named(method.name())?;
        Some((
            rpc.route().into(),
            json!({ rpc.http_method().to_lowercase(): operation(rpc, &method) }),
        ))
    });
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "chess-arbiter",
            "version": env!("CARGO_PKG_VERSION"),
            "description": comment(service.parent_file(), service.path()),
            "license": { "name": "Apache-2.0", "identifier": "Apache-2.0" },
        },
        "paths": Map::from_iter(paths),
        "components": { "schemas": schemas },
    })
}

fn operation(rpc: Rpc, method: &MethodDescriptor) -> Value {
    let response = method.output();
    let content = |name: &str| json!({ "application/json": { "schema": reference(name) } });
    let mut operation = json!({
        "operationId": method.name(),
        "description": comment(method.parent_file(), method.path()),
        "responses": { "200": {
            "description": comment(response.parent_file(), response.path()),
            "content": content(response.name()),
        }},
    });
    for (status, description) in ERRORS {
        operation["responses"][status] =
            json!({ "description": description, "content": content("Error") });
    }
    if rpc.http_method() == "POST" {
        operation["requestBody"] = json!({ "content": content(method.input().name()) });
    }
    operation
}

/// Left open to more properties, so that a generated client reads a later release's replies.
fn message(message: &MessageDescriptor) -> Value {
    let is_reply_only = !is_in_requests(message);
    let properties = message.fields().map(|it| {
        let mut schema = field(&it);
        // A `Game` stays one type, so that a generated client can send back what it was given.
        // What a reply always has of it is therefore said where the reply names it.
        if let Kind::Message(inner) = it.kind()
            && is_reply_only
            && is_in_requests(&inner)
        {
            let named = if it.is_list() { &mut schema["items"] } else { &mut schema };
            if named.get("$ref").is_some() {
                named["required"] = always_written(&inner);
            }
        }
        (it.json_name().into(), schema)
    });
    let mut schema = json!({
        "type": "object",
        "description": comment(message.parent_file(), message.path()),
        "properties": Map::from_iter(properties),
    });
    if is_reply_only {
        schema["required"] = always_written(message);
    }
    schema
}

/// In a chain such a response has no game, so a batch's reply has a schema of its own for it.
fn may_be_chained(response: &MessageDescriptor) -> bool {
    let rpc = response.name().strip_suffix("Response");
    matches!(rpc, Some("ListLegalMoves" | "ApplyMove" | "ApplyAction" | "Adjudicate"))
}

fn name_in_batch(response: &MessageDescriptor) -> String {
    response.name().replace("Response", "Reply")
}

fn is_in_requests(message: &MessageDescriptor) -> bool {
    let holds_it = |outer: &MessageDescriptor| {
        outer != message && outer.fields().any(|it| it.kind().as_message() == Some(message))
    };
    message.name().ends_with("Request")
        || POOL.all_messages().filter(holds_it).any(|outer| is_in_requests(&outer))
}

/// A reply spells out every default, and has these messages whatever was asked.
fn always_written(message: &MessageDescriptor) -> Value {
    let is_always_set = |field: &FieldDescriptor| match (message.name(), field.name()) {
        (name, "game" | "status") => name.ends_with("Response") && name != "BatchResponse",
        ("Game", "rules") | ("Ply", "move") => true,
        _ => false,
    };
    let fields = message.fields().filter(|it| !it.supports_presence() || is_always_set(it));
    fields.map(|it| it.json_name().to_owned()).collect()
}

fn field(field: &FieldDescriptor) -> Value {
    let mut schema = match field.kind() {
        _ if field.is_map() => {
            json!({ "type": "object", "additionalProperties": { "type": "string" } })
        }
        Kind::Bool => json!({ "type": "boolean" }),
        Kind::Int32 => json!({ "type": "integer", "format": "int32" }),
        Kind::Uint32 | Kind::Float | Kind::Double => json!({ "type": "number" }),
        // Any string, so that a generated client reads a later release's values.
        Kind::Enum(known) => json!({ "anyOf": [reference(known.name()), { "type": "string" }] }),
        Kind::Message(message) => match message.name() {
            "Duration" => json!({ "type": "string", "pattern": DURATION_PATTERN }),
            "Timestamp" => json!({ "type": "string", "format": "date-time" }),
            _ if may_be_chained(&message) => reference(&name_in_batch(&message)),
            name => reference(name),
        },
        _ => json!({ "type": "string" }),
    };
    if field.is_list() {
        schema = json!({ "type": "array", "items": schema });
    }
    schema["description"] = comment(field.parent_file(), field.path()).into();
    schema
}

fn enumeration(known: &EnumDescriptor) -> Value {
    let names: Vec<String> = known.values().map(|value| value.name().into()).collect();
    let mut description = comment(known.parent_file(), known.path()) + "\n";
    for value in known.values() {
        let meaning = comment(value.parent_file(), value.path()).replace('\n', " ");
        description += format!("\n- `{}` {meaning}", value.name()).trim_end();
    }
    json!({ "type": "string", "enum": names, "description": description })
}

fn comment(file: FileDescriptor, path: &[i32]) -> String {
    let info = file.file_descriptor_proto().source_code_info.iter();
    let at = info.flat_map(|info| &info.location).find(|at| at.path == path);
    at.map_or("", |at| at.leading_comments()).lines().map(str::trim).collect::<Vec<_>>().join("\n")
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/components/schemas/{name}") })
}

fn error_schema() -> Value {
    json!({
        "type": "object",
        "required": ["error"],
        "properties": { "error": {
            "type": "object",
            "required": ["code", "status", "message", "details"],
            "properties": {
                "code": { "type": "integer", "description": "The HTTP status." },
                "status": { "type": "string", "description": "The name of the gRPC status." },
                "message": { "type": "string", "description": "The field and the cause." },
                "details": {
                    "type": "array",
                    "description": "A google.rpc.BadRequest where a field is at fault, a google.rpc.ErrorInfo, and for a bad FEN in another language a google.rpc.LocalizedMessage.",
                    "items": { "type": "object", "required": ["@type"] },
                },
            },
        }},
    })
}
