//! The arbiter's answers, from the library in this process.

mod arrivals;
mod batch;
mod bughouse;
mod cases;
mod chains;
mod common;
mod errors;
mod fog;
mod json;
mod pgn_export;
mod pgn_import;
mod pgn_matches;
mod pgn_trees;
mod premoves;
mod presets;
mod properties;
mod revisions;
mod running;
mod stored;
mod times;
mod typed;
mod variants;
