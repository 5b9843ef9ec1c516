//! What the readers of requests know of each message. The build writes it from the proto.

use std::collections::BTreeMap;

use bytes::Bytes;

use super::{
    MAX_REQUEST_BYTES,
    batch::MAX_CALLS,
    proto::{self, Duration, Timestamp},
};
use crate::{
    pgn::{MAX_ALL_TAGS, MAX_NODES},
    rules::{clock::MAX_STAGES, history::MAX_MOVES, premoves::MAX_LINES},
};

pub struct Shape {
    /// In the order of their numbers.
    pub fields: &'static [Field],
}

#[derive(Clone, Copy)]
pub struct Field {
    pub number: u32,
    pub name: &'static str,
    pub json_name: &'static str,
    pub kind: Kind,
    /// For a list or a map: how many entries it may have.
    pub limit: Option<usize>,
    pub oneof: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Bool,
    Int,
    Text,
    Bytes,
    Duration,
    Timestamp,
    /// From text to text.
    Map,
    Enum(&'static [(&'static str, i32)]),
    Message(&'static Shape),
    /// A message that is left encoded, to be read later.
    Encoded,
}

/// Where a message keeps one value.
pub enum Slot<'a> {
    Bool(&'a mut bool),
    Int(&'a mut i32),
    Text(&'a mut String),
    Bytes(&'a mut Vec<u8>),
    Duration(&'a mut Duration),
    Timestamp(&'a mut Timestamp),
    Map(&'a mut BTreeMap<String, String>),
    Message(&'a mut dyn Slots),
    Encoded(&'a mut Bytes),
}

pub trait Slots {
    /// Sets the field with this number, or adds an entry to it, and lends its value.
    fn slot(&mut self, number: u32) -> Option<Slot<'_>>;
}

impl<M: Slots> Slots for Box<M> {
    fn slot(&mut self, number: u32) -> Option<Slot<'_>> {
        M::slot(self, number)
    }
}

pub trait Shaped: Slots + prost::Message + Default {
    fn shape() -> &'static Shape;
}

impl Shape {
    pub fn numbered(&self, number: u32) -> Option<&'static Field> {
        // Numbers seldom have gaps, so a field is as a rule in the place that its number gives.
        let up_to = self.fields.get(..number as usize).unwrap_or(self.fields);
        up_to.iter().rev().find(|it| it.number == number)
    }

    /// By either of the names that JSON may give it.
    pub fn named(&self, key: &str) -> Option<&'static Field> {
        let by = |name: fn(&Field) -> &str| self.fields.iter().find(|it| name(it) == key);
        by(|it| it.json_name).or_else(|| by(|it| it.name))
    }
}

/// How many entries a list of this name may have.
const fn limit(name: &str) -> usize {
    match name.as_bytes() {
        b"calls" => MAX_CALLS,
        b"lines" => MAX_LINES,
        b"stages" => MAX_STAGES,
        b"tags" => MAX_ALL_TAGS,
        b"nodes" => MAX_NODES,
        // A number is too small to need a limit of its own.
        b"nags" => MAX_REQUEST_BYTES,
        _ => MAX_MOVES,
    }
}

pub fn too_many(limit: usize) -> String {
    format!("it has more entries than the limit of {limit}")
}

pub fn no_such_value(values: &[(&str, i32)], found: impl std::fmt::Display) -> String {
    let names: Vec<&str> = values.iter().map(|&(name, _)| name).collect();
    format!("{found} is not one of {}", names.join(", "))
}

#[allow(dead_code, unreachable_code, clippy::all)]
mod generated {
    use super::*;

    include!(concat!(env!("OUT_DIR"), "/shapes.rs"));
}
