//! The proto as a table. The wire guard, JSON and the OpenAPI document all follow it, so none of
//! them can drift from the proto or from each other.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock},
};

use prost::Message as _;
use prost_types::{
    DescriptorProto, FieldDescriptorProto, FileDescriptorProto, FileDescriptorSet,
    field_descriptor_proto::{Label, Type},
};

pub const DESCRIPTORS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.bin"));

pub static SCHEMA: LazyLock<Schema> = LazyLock::new(Schema::load);

pub struct Schema {
    pub comment: String,
    pub methods: Vec<Method>,
}

pub struct Method {
    pub name: String,
    pub comment: String,
    pub request: Arc<Message>,
    pub response: Arc<Message>,
}

pub struct Message {
    pub name: String,
    pub comment: String,
    /// In rising order of their numbers.
    pub fields: Vec<Field>,
}

pub struct Field {
    pub name: String,
    pub json_name: String,
    pub comment: String,
    pub number: u32,
    pub kind: Kind,
    pub list: Option<List>,
    pub oneof: Option<i32>,
    /// `"name":`, ready for the JSON writer.
    pub json_key: Vec<u8>,
    /// `"name":default,` for a field without presence, else nothing.
    pub json_when_unset: Vec<u8>,
    /// The same for this field and all that follow it.
    pub json_when_rest_unset: Vec<u8>,
}

/// What a repeated field holds, as far as the wire guard cares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum List {
    Moves,
    Times,
    Stages,
    Other,
}

#[derive(Clone)]
pub enum Kind {
    Bool,
    Int32,
    String,
    Duration,
    Timestamp,
    /// `map<string, string>`.
    Map,
    Enum(Arc<Enum>),
    Message(Arc<Message>),
}

pub struct Enum {
    pub name: String,
    pub comment: String,
    pub values: Vec<EnumValue>,
}

pub struct EnumValue {
    pub name: String,
    pub comment: String,
    pub number: i32,
}

impl Message {
    pub fn field(&self, number: u32) -> Option<&Field> {
        let in_place = self.fields.get((number as usize).wrapping_sub(1));
        in_place
            .filter(|field| field.number == number)
            .or_else(|| self.fields.iter().find(|field| field.number == number))
    }
}

impl Enum {
    pub fn value(&self, number: i64) -> Option<&EnumValue> {
        self.values.iter().find(|value| i64::from(value.number) == number)
    }

    /// What to tell a caller who sent `found`.
    pub fn refusal(&self, found: &str) -> String {
        let names: Vec<&str> = self.values.iter().map(|value| value.name.as_str()).collect();
        format!("{found} is no {}; the values are {}", self.name, names.join(", "))
    }
}

// The numbers of the descriptor fields that lead to a comment.
const MESSAGES: i32 = 4;
const ENUMS: i32 = 5;
const SERVICES: i32 = 6;
const MEMBERS: i32 = 2;

// This reads our own proto, so whatever could fail here fails every test.
#[allow(clippy::expect_used, clippy::panic)]
impl Schema {
    fn load() -> Self {
        let set = FileDescriptorSet::decode(DESCRIPTORS).expect("the build wrote descriptors");
        let mut loader = Loader { files: &set.file, kinds: HashMap::new() };
        let file = set.file.iter().find(|file| !file.service.is_empty()).expect("a service");
        let mut message = |name: &str| match loader.named(name) {
            Kind::Message(message) => message,
            _ => panic!("{name} is no message"),
        };
        let methods = (0..).zip(&file.service[0].method).map(|(index, method)| Method {
            name: method.name().into(),
            comment: comment(file, &[SERVICES, 0, MEMBERS, index]),
            request: message(method.input_type()),
            response: message(method.output_type()),
        });
        Self { comment: comment(file, &[SERVICES, 0]), methods: methods.collect() }
    }
}

struct Loader<'a> {
    files: &'a [FileDescriptorProto],
    kinds: HashMap<String, Kind>,
}

#[allow(clippy::panic)]
impl Loader<'_> {
    fn named(&mut self, full_name: &str) -> Kind {
        if let Some(kind) = self.kinds.get(full_name) {
            return kind.clone();
        }
        let kind = match full_name.rsplit_once('.') {
            Some((".google.protobuf", "Duration")) => Kind::Duration,
            Some((".google.protobuf", "Timestamp")) => Kind::Timestamp,
            Some((".chessarbiter.v1", name)) => self.ours(name),
            Some((_, "TagsEntry")) => Kind::Map,
            _ => panic!("the schema has no kind for {full_name}"),
        };
        self.kinds.insert(full_name.into(), kind.clone());
        kind
    }

    fn ours(&mut self, name: &str) -> Kind {
        for file in self.files {
            if let Some((index, found)) = (0..).zip(&file.message_type).find(|m| m.1.name() == name)
            {
                return Kind::Message(Arc::new(self.message(file, index, found)));
            }
            if let Some((index, found)) = (0..).zip(&file.enum_type).find(|e| e.1.name() == name) {
                let values = (0..).zip(&found.value).map(|(member, value)| EnumValue {
                    name: value.name().into(),
                    comment: comment(file, &[ENUMS, index, MEMBERS, member]),
                    number: value.number(),
                });
                let comment = comment(file, &[ENUMS, index]);
                return Kind::Enum(Arc::new(Enum {
                    name: name.into(),
                    comment,
                    values: values.collect(),
                }));
            }
        }
        panic!("the proto does not define {name}")
    }

    fn message(&mut self, file: &FileDescriptorProto, index: i32, of: &DescriptorProto) -> Message {
        let mut fields: Vec<Field> = (0..)
            .zip(&of.field)
            .map(|(member, field)| {
                self.field(field, comment(file, &[MESSAGES, index, MEMBERS, member]))
            })
            .collect();
        fields.sort_by_key(|field| field.number);
        let mut rest = Vec::new();
        for field in fields.iter_mut().rev() {
            rest = [&field.json_when_unset[..], &rest].concat();
            field.json_when_rest_unset.clone_from(&rest);
        }
        Message { name: of.name().into(), comment: comment(file, &[MESSAGES, index]), fields }
    }

    fn field(&mut self, field: &FieldDescriptorProto, comment: String) -> Field {
        let kind = match field.r#type() {
            Type::Bool => Kind::Bool,
            Type::Int32 => Kind::Int32,
            Type::String => Kind::String,
            _ => self.named(field.type_name()),
        };
        let repeated = field.label() == Label::Repeated;
        let default = match &kind {
            Kind::Map => Some("{}".into()),
            _ if repeated => Some("[]".into()),
            _ if field.oneof_index.is_some() => None,
            Kind::Bool => Some("false".into()),
            Kind::Int32 => Some("0".into()),
            Kind::String => Some(r#""""#.into()),
            Kind::Enum(known) => known.value(0).map(|zero| format!("{:?}", zero.name)),
            Kind::Duration | Kind::Timestamp | Kind::Message(_) => None,
        };
        let key = format!("{:?}:", field.json_name());
        Field {
            name: field.name().into(),
            json_name: field.json_name().into(),
            comment,
            number: field.number().unsigned_abs(),
            kind,
            list: repeated.then(|| match field.name() {
                "moves" => List::Moves,
                "remaining_before_move" => List::Times,
                "stages" => List::Stages,
                _ => List::Other,
            }),
            oneof: field.oneof_index.filter(|_| !field.proto3_optional()),
            json_when_unset: default
                .map(|value| format!("{key}{value},").into())
                .unwrap_or_default(),
            json_when_rest_unset: Vec::new(),
            json_key: key.into(),
        }
    }
}

fn comment(file: &FileDescriptorProto, path: &[i32]) -> String {
    let mut locations = file.source_code_info.iter().flat_map(|info| &info.location);
    let text = locations.find(|at| at.path == path).map_or("", |at| at.leading_comments());
    text.lines().map(str::trim).collect::<Vec<_>>().join("\n")
}
