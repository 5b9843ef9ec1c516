//! One call of the API, over either protocol: its admission, deadline and telemetry.

use std::{future::ready, sync::Arc, time::Duration};

use http::{HeaderMap, Uri, Version, header};
use http_body_util::{BodyExt, Full};
use hyper::body::Incoming;
use tokio::time::{Instant, timeout_at};
use tonic::body::Body;

use super::{
    Reply, Request, Response, Server,
    admission::Slot,
    body,
    dispatch::INLINE_BYTES,
    grpc,
    metrics::Protocol,
    rest,
    trace::{self, CallTrace},
    unread::Unread,
};
use crate::api::{Code, Error, Rpc};

pub struct InFlight {
    server: &'static Server,
    rpc: Rpc,
    protocol: Protocol,
    arrived: Instant,
    time_allowed: Duration,
    /// `None` if the call is to be shed.
    admission: Option<Slot>,
    trace: Option<Box<CallTrace>>,
    unread: Arc<Unread>,
    /// A call that is dropped before it has an answer was cancelled.
    code: Code,
}

impl InFlight {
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
            admission: Slot::below(&server.metrics.calls_in_flight, server.settings.max_calls),
            trace: trace::begin(server.tracing.as_ref(), rpc, protocol, headers),
            unread,
            code: Code::Cancelled,
        }
    }

    pub async fn answer(mut self, request: Request) -> Response {
        let (head, mut body) = request.into_parts();
        let sends_body_first =
            head.version < Version::HTTP_2 && !head.headers.contains_key(header::EXPECT);
        let encodings = match self.protocol {
            Protocol::Grpc => grpc::encodings(&head.headers),
            Protocol::Rest => rest::encodings(&head.headers),
        };
        // They are in no budget, so a call that waits must not keep them.
        drop(head.headers);
        let work = self.work(&head.uri, &encodings, &mut body);
        let result = timeout_at(self.arrived + self.time_allowed, work).await;
        let result = result.unwrap_or(Err(DEADLINE_PASSED));
        self.code = result.as_ref().map_or_else(Error::code, |_| Code::Ok);
        self.log(result.as_ref().err());
        let (server, protocol, unread) = (self.server, self.protocol, self.unread.clone());
        drop(self);
        match (result, protocol) {
            (Ok(Reply { head, body, trailers }), _) => {
                let body = Full::new(body).with_trailers(ready(trailers.map(Ok)));
                Response::from_parts(head, Body::new(body))
            }
            (Err(error), Protocol::Grpc) => grpc::failure(&error),
            (Err(error), Protocol::Rest) => {
                if sends_body_first
                    && matches!(error, Error::RequestTooLarge | Error::Overloaded(_))
                {
                    Box::pin(body::discard(server, body)).await;
                }
                rest::failure(&error).map(|body| Body::new(Full::new(unread.ticket().attach(body))))
            }
        }
    }

    async fn work(
        &self,
        uri: &Uri,
        encodings: &HeaderMap,
        body: &mut Incoming,
    ) -> Result<Reply, Error> {
        let Self { server, rpc, protocol, .. } = *self;
        if self.admission.is_none() {
            return Err(Error::Overloaded("too many calls in flight"));
        }
        let framing = if protocol == Protocol::Grpc { tonic::codec::HEADER_SIZE } else { 0 };
        let bytes = body::read(server, body, framing, self.arrived).await?;
        if self.arrived.elapsed() >= self.time_allowed {
            return Err(DEADLINE_PASSED);
        }

        let is_packed = encodings.keys().any(|name| name != header::ACCEPT_ENCODING);
        let is_heavy = match rpc {
            // Even a short PGN can hold thousands of games.
            Rpc::ImportPgn => true,
            // A batch places its own calls. What is left is to cut it up, to unpack and to pack.
            Rpc::Batch => bytes.len() > 32 * INLINE_BYTES || !encodings.is_empty(),
            _ => bytes.len() > INLINE_BYTES || is_packed,
        };
        let exchange = |effort| {
            let mut request = http::Request::new(bytes.clone());
            (*request.uri_mut(), *request.headers_mut()) = (uri.clone(), encodings.clone());
            let unread = self.unread.clone();
            async move {
                let reply = match protocol {
                    Protocol::Grpc => grpc::exchange(server, rpc, request, effort).await,
                    Protocol::Rest => Box::pin(rest::exchange(server, rpc, request, effort)).await,
                }?;
                // Charged by the thread that made it, so that none waits uncharged for another.
                Ok(Reply { body: server.budget.hold_reply(reply.body, unread.ticket())?, ..reply })
            }
        };
        server.dispatcher.run(rpc, is_heavy, exchange).await
    }

    fn log(&self, error: Option<&Error>) {
        let trace_id = self.trace.as_ref().map(|trace| tracing::field::display(trace.id));
        let (rpc, code) = (self.rpc.name(), self.code.name());
        match error {
            Some(Error::Internal) => tracing::error!(rpc, code, trace_id, "call"),
            _ => tracing::debug!(rpc, code, trace_id, error = error.map(Error::to_string), "call"),
        }
    }
}

const DEADLINE_PASSED: Error = Error::TimedOut("the deadline passed before the answer was ready");

impl Drop for InFlight {
    fn drop(&mut self) {
        self.server.metrics.call_ended(self.rpc, self.protocol, self.code, self.arrived.elapsed());
        if let Some(trace) = self.trace.take() {
            trace.end(self.code);
        }
    }
}
