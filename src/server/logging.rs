//! The log, on standard error.

use std::io::{self, IsTerminal};

use tracing::level_filters::LevelFilter;
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

use super::settings::{LogFormat, Settings};

pub fn start(settings: &Settings) {
    let on_terminal = io::stderr().is_terminal();
    let layer = fmt::layer().with_writer(io::stderr).log_internal_errors(false);
    let layer = match settings.log_format {
        Some(LogFormat::Json) => layer.json().flatten_event(true).boxed(),
        None if !on_terminal => layer.json().flatten_event(true).boxed(),
        _ => layer.with_ansi(on_terminal).with_target(false).boxed(),
    };
    // Libraries would log every frame at the debug level.
    let levels = Targets::new()
        .with_default(settings.log_level.min(LevelFilter::WARN))
        .with_target(env!("CARGO_CRATE_NAME"), settings.log_level);
    tracing_subscriber::registry().with(layer).with(levels).init();
    std::panic::set_hook(Box::new(|panic| tracing::error!(panic = panic.to_string(), "panicked")));
}
