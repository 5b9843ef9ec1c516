//! The log, the metrics and the traces.

mod logging;
mod metrics;
mod report;
mod trace;

pub use self::{logging::*, metrics::Metrics, report::Report, trace::Tracing};
