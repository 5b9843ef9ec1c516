//! The limits on a request, as layers from the outside in.

use std::{convert::Infallible, sync::Arc, time::Duration};

use axum::{
    BoxError, Extension,
    body::Body,
    extract::{Request, State},
    middleware::Next,
    response::{IntoResponse, Response},
};
use futures_util::{StreamExt, stream};
use http::{HeaderMap, header::CONTENT_LENGTH};
use http_body::{Body as _, Frame};
use http_body_util::{BodyExt, BodyStream, StreamBody};
use tokio::sync::SemaphorePermit;
use tokio::time::{timeout, timeout_at};
use tower::{Service, ServiceBuilder, layer::layer_fn, service_fn};

use super::body::{self, Whole};
use super::failure;
use crate::api::{Code, Error, Format};
use crate::server::admission::{Arrival, Slot, attach};
use crate::server::{state::Server, telemetry::Report, work::Call};

/// Each layer's future has room for the request, and is copied several times.
type Boxed = Box<Request>;
type Answer<E = Error> = Result<Response, E>;

/// Puts a door behind the limits on a call.
pub fn of_call(call: Call, door: impl Layered<Whole>) -> impl Layered<Request, Infallible> {
    // As axum's `from_fn`, but it keeps the error's type and allocates nothing.
    macro_rules! layer {
        ($limit:path) => {
            layer_fn(move |next| service_fn(move |it| $limit(call, it, Clone::clone(&next))))
        };
    }
    ServiceBuilder::new()
        .map_request(Box::new)
        .layer(layer!(report)) // Metrics, the trace and the log. An error becomes a response.
        .layer(layer!(shed)) // --max-calls
        .layer(layer!(deadline)) // --call-timeout, and the caller's own
        .layer(layer!(hold_reply)) // --buffer-mib, and --read-timeout for the reply
        .layer(layer!(read_body)) // 4 MiB, --buffer-mib and --read-timeout
        .service(door) // The queues of the pools
}

/// A layer and all that lies within it. It is always ready: what it cannot take, it refuses.
pub trait Layered<In = Boxed, E = Error>:
    Service<In, Response = Response, Error = E, Future: Send> + Clone + Send + Sync + 'static
{
}
impl<S: Clone + Send + Sync + 'static, In, E> Layered<In, E> for S where
    S: Service<In, Response = Response, Error = E, Future: Send>
{
}

async fn report(call: Call, request: Boxed, mut next: impl Layered) -> Answer<Infallible> {
    let Call { server, rpc, format } = call;
    let Arrival { time: arrived, unread, .. } = arrival(&request).clone();
    if format == Format::Protobuf && !failure::is_grpc(&request) {
        return Ok(failure::not_grpc().map(|body| attach(body, unread.ticket()).into()));
    }
    let trace = server.tracing.begin(rpc, format, request.headers());
    let (metrics, code) = (&server.metrics, Code::Cancelled);
    let report = Report { metrics, rpc, format, arrived, trace, code };
    let result = next.call(request).await;
    report.end(result.as_ref().err());
    Ok(result.unwrap_or_else(|error| {
        failure::in_format(format, &error).map(|body| attach(body, unread.ticket()).into())
    }))
}

async fn shed(call: Call, request: Boxed, mut next: impl Layered) -> Answer {
    let Server { metrics, settings, .. } = call.server;
    let has_room = arrival(&request).ahead < settings.max_calls.get();
    match Slot::below(&metrics.calls_in_flight, settings.max_calls).filter(|_| has_room) {
        Some(_until_answered) => next.call(request).await,
        None => {
            Box::pin(body::discard(*request, settings.read_timeout)).await;
            Err(Error::Overloaded("too many calls in flight"))
        }
    }
}

async fn deadline(call: Call, request: Boxed, mut next: impl Layered) -> Answer {
    const PASSED: Error = Error::TimedOut("the deadline passed before the answer was ready");
    let (arrived, limit) = (arrival(&request).time, call.server.settings.call_timeout);
    let allowed = grpc_timeout(request.headers()).map_or(limit, |asked| asked.min(limit));
    if arrived.elapsed() >= allowed {
        return Err(PASSED);
    }
    timeout_at(arrived + allowed, next.call(request)).await.unwrap_or(Err(PASSED))
}

/// Makes the reply whole, so that all its memory can be charged until the client has read it.
async fn hold_reply(call: Call, request: Boxed, mut next: impl Layered) -> Answer {
    /// What gzip holds while it waits for a thread.
    const PACKER_BYTES: usize = 320 << 10;
    let (budget, unread) = (&call.server.budget, arrival(&request).unread.clone());
    let (mut head, body) = next.call(request).await?.into_parts();
    let large = head.extensions.remove::<Arc<SemaphorePermit>>();
    let size = large.as_ref().map_or(0, |charge| charge.num_permits());
    let is_heavy = size > 128 << 10 && body::is_packed(&head.headers);
    let packer = budget.charge(if is_heavy { PACKER_BYTES } else { 0 })?;
    let whole = call.read(is_heavy, async || body.collect().await.map_err(|_| Error::Internal));
    let whole = whole.await?;
    drop((large, packer));
    let trailers = whole.trailers().cloned();
    let bytes = budget.hold_reply(whole.to_bytes(), &unread)?;
    let Some(trailers) = trailers else { return Ok(Response::from_parts(head, bytes.into())) };
    // As a stream it gets no `Content-Length`, for which gRPC has no use.
    let frames = [Frame::data(bytes), Frame::trailers(trailers)].map(Ok::<_, Infallible>);
    Ok(Response::from_parts(head, Body::new(StreamBody::new(stream::iter(frames)))))
}

async fn read_body(call: Call, request: Boxed, mut next: impl Layered<Whole>) -> Answer {
    let by = arrival(&request).time + call.server.settings.read_timeout;
    next.call(body::read(call, request, by).await?).await
}

/// The limit on pages, health and reflection: what they send is charged until the client reads it.
pub async fn of_page(State(server): State<&'static Server>, it: Request, next: Next) -> Response {
    let unread = arrival(&it).unread.clone();
    let mut response = next.run(it).await;
    match response.body().size_hint().exact() {
        Some(0) => return response,
        size => response.headers_mut().extend(size.map(|size| (CONTENT_LENGTH, size.into()))),
    }
    let slot = response.extensions_mut().remove::<Arc<Slot>>();
    let hold = move |frame: Result<Frame<_>, axum::Error>| {
        let _until_the_stream_ends = &slot;
        Ok::<_, BoxError>(match frame?.into_data() {
            Ok(data) => Frame::data(server.budget.hold_aside(data, &unread)?),
            Err(trailers) => trailers,
        })
    };
    response.map(|body| Body::new(StreamBody::new(BodyStream::new(body).map(hold))))
}

/// The further limits on health and reflection, whose streams may stay open.
pub async fn of_stream(State(server): State<&'static Server>, it: Request, next: Next) -> Response {
    /// Beyond the one `Watch` that a client may keep on each connection.
    const SPARE: u32 = 256;
    let Server { settings, streams, .. } = server;
    let refusal = match Slot::below(streams, settings.max_connections.saturating_add(SPARE)) {
        _ if !failure::is_grpc(&it) => failure::not_grpc(),
        None => failure::grpc(&Error::Overloaded("too many health and reflection streams")),
        Some(slot) => match timeout(settings.read_timeout, next.run(it)).await {
            Ok(response) => return (Extension(Arc::new(slot)), response).into_response(),
            Err(_) => failure::grpc(&body::TOO_SLOW),
        },
    };
    refusal.map(Into::into)
}

#[allow(clippy::expect_used)]
fn arrival(request: &Request) -> &Arrival {
    request.extensions().get().expect("the connection notes it on every request")
}

fn grpc_timeout(headers: &HeaderMap) -> Option<Duration> {
    const NAME: http::HeaderName = http::HeaderName::from_static("grpc-timeout");
    let text = headers.get(NAME)?.to_str().ok()?;
    let (count, unit) = text.split_at(text.len().checked_sub(1)?);
    let unit = match unit {
        "H" => Duration::from_hours(1),
        "M" => Duration::from_mins(1),
        "S" => Duration::from_secs(1),
        "m" => Duration::from_millis(1),
        "u" => Duration::from_micros(1),
        "n" => Duration::from_nanos(1),
        _ => return None,
    };
    unit.checked_mul(count.parse().ok()?)
}
