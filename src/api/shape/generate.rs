//! Part of the build script: writes a `Shape` and a `Slots` for every message of the proto.

use std::fmt::Write;

use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};
use protox::prost_reflect::{DescriptorPool, FieldDescriptor, Kind, MessageDescriptor};

use crate::Outcome;

pub fn source(pool: &DescriptorPool) -> Outcome<String> {
    let mut out = String::new();
    let is_ours = |package: &str| package == "chessarbiter.v1";
    for known in pool.all_enums().filter(|it| is_ours(it.package_name())) {
        let values = Vec::from_iter(known.values().map(|it| (it.name().to_owned(), it.number())));
        let name = known.name().to_shouty_snake_case();
        writeln!(out, "const {name}: &[(&str, i32)] = &{values:?};")?;
    }
    for message in pool.all_messages().filter(|it| is_ours(it.package_name())) {
        if !message.is_map_entry() {
            write_message(&message, &mut out)?;
        }
    }
    Ok(out)
}

fn write_message(message: &MessageDescriptor, out: &mut String) -> Outcome<()> {
    let (mut fields, mut slots) = (String::new(), String::new());
    for field in message.fields() {
        let (number, name, json_name) = (field.number(), field.name(), field.json_name());
        let (kind, slot) = kind_and_slot(&field)?;
        let oneof = field.containing_oneof().filter(|it| !it.is_synthetic());
        let oneof = oneof.as_ref().map(|it| it.name());
        let limit = match field.is_list() || field.is_map() {
            true => format!("Some(limit({name:?}))"),
            false => "None".into(),
        };
        writeln!(
            fields,
            "Field {{ number: {number}, name: {name:?}, json_name: {json_name:?}, \
             kind: Kind::{kind}, limit: {limit}, oneof: {oneof:?} }},"
        )?;
        writeln!(slots, "{number} => Slot::{slot}({}),", place(&field, oneof))?;
    }
    let (name, shape) = (message.name(), message.name().to_shouty_snake_case());
    Ok(writeln!(
        out,
        "static {shape}: Shape = Shape {{ fields: &[{fields}] }};
        impl Shaped for proto::{name} {{ fn shape() -> &'static Shape {{ &{shape} }} }}
        impl Slots for proto::{name} {{
            fn slot(&mut self, number: u32) -> Option<Slot<'_>> {{
                Some(match number {{ {slots} _ => return None }})
            }}
        }}"
    )?)
}

fn kind_and_slot(field: &FieldDescriptor) -> Outcome<(String, &'static str)> {
    let namesake = |name: &'static str| (name.to_owned(), name);
    Ok(match field.kind() {
        _ if field.is_map() => namesake("Map"),
        Kind::Bool => namesake("Bool"),
        Kind::Int32 => namesake("Int"),
        Kind::String => namesake("Text"),
        Kind::Bytes => namesake("Bytes"),
        Kind::Enum(known) => (format!("Enum({})", known.name().to_shouty_snake_case()), "Int"),
        Kind::Message(inner) => match inner.name() {
            "Duration" => namesake("Duration"),
            "Timestamp" => namesake("Timestamp"),
            name => (format!("Message(&{})", name.to_shouty_snake_case()), "Message"),
        },
        other => Err(format!("{}: `Slot` has no {other:?}", field.full_name()))?,
    })
}

/// The expression that makes room for a value of the field, as prost has laid it out.
fn place(field: &FieldDescriptor, oneof: Option<&str>) -> String {
    let name = field.name();
    match oneof {
        Some(oneof) => {
            let module = field.parent_message().name().to_snake_case();
            let [kind, variant] = [oneof, name].map(ToUpperCamelCase::to_upper_camel_case);
            let variant = format!("proto::{module}::{kind}::{variant}");
            format!(
                "match self.{oneof}.insert({variant}(Default::default())) \
                 {{ {variant}(value) => value, _ => return None }}"
            )
        }
        None if field.is_list() => format!("self.r#{name}.push_mut(Default::default())"),
        None if field.supports_presence() => format!("self.r#{name}.get_or_insert_default()"),
        None => format!("&mut self.r#{name}"),
    }
}
