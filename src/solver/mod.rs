//! Helpmate searches.

mod searcher;

use shakmaty::{Chess, Color};

pub use self::searcher::{Decliner, Searcher};

use crate::rules::prover::Winnability;

/// The stack that a thread needs for a search.
pub const STACK_BYTES: usize = 16 << 20;

pub fn winnability(_position: &Chess, _winner: Color) -> Winnability {
    Winnability::Undetermined
}
