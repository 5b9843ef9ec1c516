//! The library on the network.

// Deadlines and latencies need the time. No verdict depends on it.
#![allow(clippy::disallowed_methods)]

mod admission;
mod connections;
mod doors;
mod lifecycle;
mod settings;
mod state;
mod telemetry;
mod work;

pub use self::lifecycle::run;
pub use self::settings::{DEFAULT_ADDRESS, Settings, parse_address};
