//! Referees chess games: legal moves, clocks, offers, claims and verdicts.
//!
//! This is the library behind the `chess-arbiter` service. Each function is one of its RPCs, takes
//! and returns the [messages of its proto](proto), and gives the same answer. None keeps a game or
//! reads a clock: the caller stores the `game` of each response, and sends it with the next request.
//!
//! ```
//! use chess_arbiter::proto::{ApplyMoveRequest, NewGameRequest};
//!
//! let request = NewGameRequest { untimed: true, ..Default::default() };
//! let game = chess_arbiter::new_game(&request)?.game;
//! let request = ApplyMoveRequest { game, r#move: "Bb5".into(), ..Default::default() };
//! let rejection = chess_arbiter::apply_move(&request)?.rejection.unwrap();
//! assert_eq!(rejection.message, "The bishop's way is blocked on e2.");
//! # Ok::<(), chess_arbiter::Error>(())
//! ```
//!
//! With `default-features = false` the crate is pure Rust, does no I/O and builds for WebAssembly.
//! Most calls take microseconds. Under FIDE's rules a rare position needs a search of some seconds.

// Parts of `api` and `pgn` serve only the program.
#![cfg_attr(not(feature = "server"), allow(dead_code, unused_imports))]
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod api;
#[cfg(feature = "server")]
mod cli;
mod pgn;
mod rules;
#[cfg(feature = "server")]
mod server;
mod solver;

pub use api::{Code, Format, library::*, proto};
#[cfg(feature = "server")]
pub use cli::main;
