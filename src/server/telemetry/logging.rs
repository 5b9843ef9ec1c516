//! The log, on standard error. A thread writes it, so that a reader who stops blocks nothing else.

use std::{
    io::{self, IsTerminal},
    sync::mpsc,
    thread,
    time::Duration,
};

use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

use crate::server::settings::{LogFormat, Settings};

/// The target of the reason why the server cannot run, which no level hides.
pub const FATAL: &str = "chess_arbiter::fatal";
const QUEUED_LINES: usize = 4096;
const FLUSH_PATIENCE: Duration = Duration::from_millis(500);

pub struct Log {
    pub dropped_lines: ErrorCounter,
    writer: WorkerGuard,
}

impl Log {
    pub fn start(settings: &Settings) -> Self {
        let queue = NonBlockingBuilder::default().lossy(true).buffered_lines_limit(QUEUED_LINES);
        let (queue, writer) = queue.thread_name("log").finish(io::stderr());
        let dropped_lines = queue.error_counter();
        let on_terminal = io::stderr().is_terminal();
        let layer = fmt::layer().with_writer(queue).log_internal_errors(false);
        let layer = match settings.log_format {
            Some(LogFormat::Json) => layer.json().flatten_event(true).boxed(),
            None if !on_terminal => layer.json().flatten_event(true).boxed(),
            _ => layer.with_ansi(on_terminal).with_target(false).boxed(),
        };
        // Libraries would log every frame at the debug level.
        let levels = Targets::new()
            .with_default(settings.log_level.min(LevelFilter::WARN))
            .with_target(env!("CARGO_CRATE_NAME"), settings.log_level)
            .with_target(FATAL, LevelFilter::ERROR);
        tracing_subscriber::registry().with(layer).with(levels).init();
        std::panic::set_hook(Box::new(|it| tracing::error!(panic = it.to_string(), "panicked")));
        Self { dropped_lines, writer }
    }

    /// If the queue is full the guard complains on standard output, which may be the same full
    /// pipe. So it is dropped on a thread that can be left behind.
    pub fn flush(self) {
        let (done, wait) = mpsc::channel::<()>();
        if thread::Builder::new().spawn(move || drop((self.writer, done))).is_ok() {
            wait.recv_timeout(FLUSH_PATIENCE).ok();
        }
    }
}
