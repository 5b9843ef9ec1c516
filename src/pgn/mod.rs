//! PGN: read as people save it, judged against the rules, and written in the export format.

mod boards;
mod fault;
mod judge;
mod read;
mod spelling;
mod tree;
mod write;

pub use self::{
    fault::{Fault, NoVerdict, Problem},
    judge::{
        Cut, Disagreement, Finding, Settings, annotated, judge, origin::Site, other_languages,
        setup::variant,
    },
    read::{
        record::Record,
        records::Records,
        stream::{Chunk, Chunks},
    },
    spelling::tag_names::{OVERRIDES_TAG, RULESET_TAG},
    tree::{Notes, Tree},
    write::{Unwritable, write},
};

/// How deep variations may nest.
pub const MAX_DEPTH: usize = 64;
/// A tree this large still fits in a reply.
pub const MAX_NODES: usize = 40_000;
/// Of the tags that mean nothing here. Export adds only the others, so what it writes can be read.
pub const MAX_TAGS: usize = 300;
pub const MAX_ALL_TAGS: usize = MAX_TAGS + spelling::tag_names::KNOWN;
pub const MAX_GAME_BYTES: usize = 4 << 20;
