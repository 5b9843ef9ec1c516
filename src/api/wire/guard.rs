//! The first pass over a request.
//!
//! prost builds every entry of a list before anyone can count them, and reads an unknown enum
//! number as the default. So [`check`] walks each request first.

use arrayvec::ArrayVec;
use prost::Message as Decode;

use super::{Entries, Value, Writer, next_field, values_of};
use crate::{
    api::{
        Error, proto,
        schema::{Field, Kind, List, Message},
    },
    rules::{history::MAX_MOVES, time_control::MAX_STAGES},
};

const MAX_TAGS: usize = 256;

/// A request that is safe to decode.
pub struct Checked {
    /// All its known fields but those in `per_move`.
    rest: Vec<u8>,
    pub per_move: PerMove,
}

/// The two lists of the request's game that have an entry for each move, still encoded.
#[derive(Default)]
pub struct PerMove {
    pub moves: Entries,
    pub remaining_before_move: Entries,
}

impl Checked {
    pub fn decode<Request: Decode + Default>(&self) -> Result<Request, Error> {
        Ok(Request::decode(&self.rest[..])?)
    }
}

/// Refuses a request with too long a list or with an enum number that this release does not know.
pub fn check(message: &Message, bytes: &[u8]) -> Result<Checked, Error> {
    let (mut guard, mut rest) = (Guard::default(), Writer::with_capacity(512));
    let walked = guard.walk(message, bytes, 0, &mut rest);
    walked.map_err(|error| later_revision(message, bytes).unwrap_or(error))?;
    Ok(Checked { rest: rest.into_bytes(), per_move: guard.per_move })
}

/// A game from a later release may hold what is refused here, but that is not the news.
fn later_revision(message: &Message, request: &[u8]) -> Option<Error> {
    let game = message.fields.iter().find(|field| field.name == "game")?;
    let revisions = values_of(game.number, request).filter_map(|game| match game {
        Value::Bytes(game) => values_of(proto::Game::REVISION, game).last(),
        _ => None,
    });
    match revisions.last()? {
        Value::Number(revision) if revision as i32 > 0 => {
            Some(Error::UnknownRevision(revision as i32))
        }
        _ => None,
    }
}

/// Protobuf merges a message that is sent twice, so the counts span the whole request.
#[derive(Default)]
struct Guard {
    per_move: PerMove,
    counts: ArrayVec<Count, 4>,
}

struct Count {
    /// Tells White's stages from Black's.
    parent: u32,
    entries: usize,
}

impl Guard {
    fn walk(
        &mut self,
        message: &Message,
        mut rest: &[u8],
        parent: u32,
        out: &mut Writer,
    ) -> Result<(), Error> {
        loop {
            let before = rest;
            let Some((number, value)) = next_field(&mut rest)? else { return Ok(()) };
            // A field from a later release is passed over, so that both can serve one game.
            let Some(field) = message.field(number) else { continue };
            match (field.list, value) {
                (Some(list @ (List::Moves | List::Times)), Value::Bytes(_)) => {
                    let PerMove { moves, remaining_before_move } = &mut self.per_move;
                    let entries = if list == List::Moves { moves } else { remaining_before_move };
                    rest = entries.take(number, before, before.len() - rest.len());
                    if entries.count() > MAX_MOVES {
                        return Err(too_many(&field.name, MAX_MOVES));
                    }
                    continue;
                }
                (Some(List::Stages), _) => self.count(field, parent, MAX_STAGES)?,
                (Some(List::Other), _) => self.count(field, parent, MAX_TAGS)?,
                _ => {}
            }
            match (&field.kind, value) {
                (Kind::Message(inner), Value::Bytes(bytes)) => out
                    .nested(number, |out| self.walk(inner, bytes, number, out))
                    .map_err(|error| error.within(&field.name))?,
                (Kind::Enum(known), Value::Number(number))
                    if known.value(number as i64).is_none() =>
                {
                    let found = (number as i64).to_string();
                    return Err(Error::invalid(&field.name, known.refusal(&found)));
                }
                _ => out.encoded(&before[..before.len() - rest.len()]),
            }
        }
    }

    fn count(&mut self, field: &Field, parent: u32, limit: usize) -> Result<(), Error> {
        let Some(count) = self.counts.iter_mut().find(|count| count.parent == parent) else {
            return self.counts.try_push(Count { parent, entries: 1 }).map_err(|_| Error::Internal);
        };
        count.entries += 1;
        if count.entries > limit { Err(too_many(&field.name, limit)) } else { Ok(()) }
    }
}

pub fn too_many(field: &str, limit: usize) -> Error {
    Error::invalid(field, format_args!("it has more entries than the limit of {limit}"))
}
