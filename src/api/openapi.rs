//! The OpenAPI document, made from the proto.

use serde_json::{Map, Value, json};

use super::{
    Rpc,
    json::DURATION_PATTERN,
    schema::{Enum, Field, Kind, Message, SCHEMA},
};

const ERRORS: [(&str, &str); 6] = [
    ("400", "INVALID_ARGUMENT, FAILED_PRECONDITION or OUT_OF_RANGE: the caller's mistake."),
    ("405", "The route takes another HTTP method."),
    ("413", "RESOURCE_EXHAUSTED: the request or its reply is too large."),
    ("500", "INTERNAL: a fault in the server."),
    ("503", "UNAVAILABLE: this replica is overloaded. Try again."),
    ("504", "DEADLINE_EXCEEDED: the call took too long."),
];

pub fn document() -> Value {
    let mut schemas = Schemas(Map::from_iter([("Error".into(), error_schema())]));
    let paths: Map<String, Value> = Rpc::ALL
        .into_iter()
        .map(|rpc| {
            let operation = json!({ rpc.http_method().to_lowercase(): schemas.operation(rpc) });
            (rpc.route().into(), operation)
        })
        .collect();
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "chess-arbiter",
            "version": env!("CARGO_PKG_VERSION"),
            "description": SCHEMA.comment,
            "license": { "name": "Apache-2.0", "identifier": "Apache-2.0" },
        },
        "paths": paths,
        "components": { "schemas": schemas.0 },
    })
}

struct Schemas(Map<String, Value>);

impl Schemas {
    fn operation(&mut self, rpc: Rpc) -> Value {
        let method = rpc.method();
        let content = |schema: Value| json!({ "application/json": { "schema": schema } });
        let mut operation = json!({
            "operationId": method.name,
            "description": method.comment,
            "responses": { "200": {
                "description": method.response.comment,
                "content": content(self.message(&method.response)),
            }},
        });
        for (status, description) in ERRORS {
            operation["responses"][status] =
                json!({ "description": description, "content": content(reference("Error")) });
        }
        if rpc.http_method() == "POST" {
            operation["requestBody"] = json!({ "content": content(self.message(&method.request)) });
        }
        operation
    }

    fn message(&mut self, message: &Message) -> Value {
        let properties: Map<String, Value> = message
            .fields
            .iter()
            .map(|field| (field.json_name.clone(), self.field(field)))
            .collect();
        // Left open to more properties, so that a generated client reads a later release's replies.
        let schema =
            json!({ "type": "object", "description": message.comment, "properties": properties });
        self.0.insert(message.name.clone(), schema);
        reference(&message.name)
    }

    fn field(&mut self, field: &Field) -> Value {
        let mut schema = match &field.kind {
            Kind::Bool => json!({ "type": "boolean" }),
            Kind::Int32 => json!({ "type": "integer", "format": "int32" }),
            Kind::String => json!({ "type": "string" }),
            Kind::Duration => json!({ "type": "string", "pattern": DURATION_PATTERN }),
            Kind::Timestamp => json!({ "type": "string", "format": "date-time" }),
            Kind::Map => json!({ "type": "object", "additionalProperties": { "type": "string" } }),
            Kind::Enum(known) => self.enumeration(known),
            Kind::Message(message) => self.message(message),
        };
        if field.list.is_some() && !matches!(field.kind, Kind::Map) {
            schema = json!({ "type": "array", "items": schema });
        }
        schema["description"] = field.comment.as_str().into();
        schema
    }

    fn enumeration(&mut self, known: &Enum) -> Value {
        let names: Vec<&str> = known.values.iter().map(|value| value.name.as_str()).collect();
        let mut description = format!("{}\n", known.comment);
        for value in known.values.iter().filter(|value| !value.comment.is_empty()) {
            description += &format!("\n- `{}`: {}", value.name, value.comment.replace('\n', " "));
        }
        let schema = json!({ "type": "string", "enum": names, "description": description });
        self.0.insert(known.name.clone(), schema);
        reference(&known.name)
    }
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
                    "description": "A google.rpc.BadRequest where a field is at fault, and a google.rpc.ErrorInfo.",
                    "items": { "type": "object", "required": ["@type"] },
                },
            },
        }},
    })
}
