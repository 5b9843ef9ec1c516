//! The service as its callers and operators meet it.

#![allow(clippy::disallowed_methods)]

#[path = "../common/mod.rs"]
mod common;

mod arrivals;
mod audit;
mod batch;
mod cases;
mod chains;
mod connections;
mod errors;
mod gzip;
mod http;
mod http2;
mod json;
mod languages;
mod limits;
mod pgn_export;
mod pgn_import;
mod pgn_trees;
mod presets;
mod program;
mod properties;
mod revisions;
mod running;
mod searches;
mod stored;
mod times;
mod variants;
