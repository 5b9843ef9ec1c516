//! What one call leaves behind: its metrics, its span and its line in the log.

use opentelemetry::{Context, trace::TraceContextExt};
use tokio::time::Instant;

use super::{metrics::Metrics, trace};
use crate::api::{Code, Error, Format, Rpc};

pub struct Report {
    pub metrics: &'static Metrics,
    pub rpc: Rpc,
    pub format: Format,
    pub arrived: Instant,
    pub trace: Option<Box<Context>>,
    /// A call that is dropped before it has an answer was cancelled.
    pub code: Code,
}

impl Report {
    pub fn end(mut self, error: Option<&Error>) {
        self.code = error.map_or(Code::Ok, Error::code);
        let trace_id = self.trace.as_ref().map(|it| it.span().span_context().trace_id());
        let trace_id = trace_id.map(tracing::field::display);
        let (rpc, code) = (self.rpc.name(), self.code.name());
        match error {
            Some(Error::Internal) => tracing::error!(rpc, code, trace_id, "call"),
            _ => tracing::debug!(rpc, code, trace_id, error = error.map(Error::for_log), "call"),
        }
    }
}

impl Drop for Report {
    fn drop(&mut self) {
        self.metrics.call_ended(self.rpc, self.format, self.code, self.arrived.elapsed());
        if let Some(trace) = &self.trace {
            trace::end(trace, self.code);
        }
    }
}
