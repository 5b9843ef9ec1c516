//! A stateless gRPC and REST service that referees chess games.
//!
//! This crate is a program. Its interface is the proto, not Rust.

#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod api;
#[cfg(feature = "server")]
mod cli;
mod pgn;
mod rules;
#[cfg(feature = "server")]
mod server;
mod solver;

#[cfg(feature = "server")]
pub use cli::main;

/// For this repository's benchmarks and fuzz targets. Anything here may change in any release.
#[cfg(feature = "unstable-internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::{
        api::{Error, Format, Rpc, batch, messages::Language, proto},
        pgn::Chunks,
        rules::{fen, notation, position::Position, variant::Variant},
        solver::Searcher,
    };
}
