//! One call of the API, whichever door it came through: its admission, deadline and telemetry.

use std::{sync::Arc, time::Duration};

use bytes::Bytes;
use http::HeaderMap;
use hyper::body::Incoming;
use tokio::time::{Instant, timeout_at};
use tonic::Code;

use super::{
    Server, batch, body,
    dispatch::{Format, Job},
    grpc,
    metrics::{Held, Protocol, code_name},
    trace::{self, CallTrace},
    unread::Unread,
};
use crate::api::{Error, Rpc};

pub struct Call {
    pub server: &'static Server,
    rpc: Rpc,
    protocol: Protocol,
    arrived: Instant,
    time_allowed: Duration,
    /// `None` if the call is to be shed.
    admission: Option<Held>,
    trace: Option<Box<CallTrace>>,
    unread: Arc<Unread>,
    /// A call that is dropped before it has an answer was cancelled.
    code: Code,
}

impl Call {
    pub fn admit(
        server: &'static Server,
        rpc: Rpc,
        protocol: Protocol,
        headers: &HeaderMap,
        unread: Arc<Unread>,
    ) -> Self {
        let limit = server.settings.call_timeout;
        Self {
            server,
            rpc,
            protocol,
            arrived: Instant::now(),
            time_allowed: grpc::timeout(headers).map_or(limit, |asked| asked.min(limit)),
            admission: Held::below(&server.metrics.calls_in_flight, server.settings.max_calls),
            trace: trace::begin(server.tracing.as_ref(), rpc, protocol, headers),
            unread,
            code: Code::Cancelled,
        }
    }

    /// The reply, ready to send.
    pub async fn answer(&mut self, body: &mut Incoming) -> Result<Bytes, Error> {
        let result = timeout_at(self.arrived + self.time_allowed, self.work(body)).await;
        let result = result.unwrap_or(Err(DEADLINE_PASSED));
        self.code = result.as_ref().map_or_else(Error::code, |_| Code::Ok);
        let trace_id = self.trace.as_ref().map(|trace| tracing::field::display(trace.id));
        let (rpc, code) = (self.rpc.name(), code_name(self.code));
        match &result {
            Ok(_) => tracing::debug!(rpc, code, trace_id, "call"),
            Err(Error::Internal) => tracing::error!(rpc, code, trace_id, "call"),
            Err(error) => tracing::debug!(rpc, code, trace_id, error = error.to_string(), "call"),
        }
        result
    }

    async fn work(&self, body: &mut Incoming) -> Result<Bytes, Error> {
        let server = self.server;
        if self.admission.is_none() {
            return Err(Error::Overloaded("too many calls in flight"));
        }
        let (format, framing) = match self.protocol {
            Protocol::Grpc => (Format::Protobuf, grpc::PREFIX_BYTES),
            Protocol::Rest => (Format::Json, 0),
        };
        let mut request = body::read(server, body, framing, self.arrived).await?;
        if self.protocol == Protocol::Grpc {
            request = grpc::unframe(request)?;
        }
        if self.arrived.elapsed() >= self.time_allowed {
            return Err(DEADLINE_PASSED);
        }

        let mut reply = if self.rpc == Rpc::Batch {
            Box::pin(batch::answer(server, format, request)).await?
        } else {
            let job = Job { rpc: self.rpc, request, reads: format, writes: format };
            let answer = server.dispatcher.run(job).await?;
            server.metrics.tally(answer.tally);
            answer.body
        };
        if self.protocol == Protocol::Grpc {
            grpc::frame(&mut reply);
        }
        server.budget.hold_reply(reply, self.unread.clone().ticket())
    }
}

const DEADLINE_PASSED: Error = Error::TimedOut("the deadline passed before the answer was ready");

impl Drop for Call {
    fn drop(&mut self) {
        self.server.metrics.call_ended(self.rpc, self.protocol, self.code, self.arrived.elapsed());
        if let Some(trace) = self.trace.take() {
            trace.end(self.code);
        }
    }
}
