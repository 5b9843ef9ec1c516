//! gRPC, through tonic's generated service.

use std::{collections::HashMap, error::Error as _, sync::Arc, time::Duration};

use bytes::Bytes;
use http::{HeaderMap, HeaderName, HeaderValue, header::CONTENT_TYPE};
use http_body_util::{BodyExt, Full};
use tonic::{Code, Status, codec::CompressionEncoding::Gzip, server::Grpc};
use tonic_types::{ErrorDetails, StatusExt};

use super::{Reply, Request, Response, Server, batch, codec::AsBytes, dispatch::Effort};
use crate::api::{Error, Format, MAX_REQUEST_BYTES, Rpc};

const ENCODING: HeaderName = HeaderName::from_static("grpc-encoding");
const ACCEPT_ENCODING: HeaderName = HeaderName::from_static("grpc-accept-encoding");

pub fn is_grpc(request: &Request) -> bool {
    let content_type = request.headers().get(CONTENT_TYPE).map_or(&[][..], HeaderValue::as_bytes);
    matches!(content_type, b"application/grpc" | b"application/grpc+proto")
}

pub fn rpc_of(request: &Request) -> Option<Rpc> {
    let method = request.uri().path().strip_prefix('/')?.strip_prefix(Rpc::SERVICE)?;
    Rpc::named(method.strip_prefix('/')?)
}

/// The caller's deadline.
pub fn timeout(headers: &HeaderMap) -> Option<Duration> {
    const NAME: HeaderName = HeaderName::from_static("grpc-timeout");
    const UNITS: [(char, u64); 6] = [
        ('n', 1),
        ('u', 1_000),
        ('m', 1_000_000),
        ('S', SECOND),
        ('M', 60 * SECOND),
        ('H', 3600 * SECOND),
    ];
    const SECOND: u64 = 1_000_000_000;
    let text = headers.get(NAME)?.to_str().ok()?;
    let (count, nanos) =
        UNITS.iter().find_map(|&(unit, nanos)| Some((text.strip_suffix(unit)?, nanos)))?;
    Duration::from_nanos(nanos).checked_mul(count.parse().ok()?)
}

/// The headers that tonic needs. Most clients always say that they accept gzip, which would
/// double the cost of a move, so a reply is gzipped only if its request was.
pub fn encodings(headers: &HeaderMap) -> HeaderMap {
    let packed = headers.get(ENCODING).filter(|&encoding| encoding != "identity");
    let both = packed
        .into_iter()
        .flat_map(|it| [ENCODING, ACCEPT_ENCODING].map(|name| (name, it.clone())));
    both.collect()
}

pub async fn exchange(
    server: &'static Server,
    rpc: Rpc,
    request: http::Request<Bytes>,
    effort: Effort,
) -> Result<Reply, Error> {
    let answer = tower::service_fn(|request: tonic::Request<Bytes>| {
        let (request, effort) = (request.into_inner(), effort.clone());
        async move {
            if rpc == Rpc::Batch {
                let reply = batch::answer(server, Format::Protobuf, request).await?;
                return Ok(Bytes::from(reply).into());
            }
            let (reply, tally) = effort.prove(|it| rpc.answer(Format::Protobuf, &request, it))?;
            server.metrics.tally(tally);
            Ok(tonic::Response::new(Bytes::from(reply)))
        }
    });
    let mut service = Grpc::new(AsBytes)
        .accept_compressed(Gzip)
        .send_compressed(Gzip)
        .max_decoding_message_size(MAX_REQUEST_BYTES);
    let response = service.unary(answer, request.map(Full::new)).await;
    let (head, body) = response.into_parts();
    if let Some(status) = head.extensions.get::<Status>() {
        return Err(error_of(status));
    }
    let body = body.collect().await.map_err(|_| Error::Internal)?;
    Ok(Reply { head, trailers: body.trailers().cloned(), body: body.to_bytes() })
}

/// This only carries the error through tonic. [`failure`] spells it out.
impl From<Error> for Status {
    fn from(error: Error) -> Self {
        let mut status = Self::new((error.code() as i32).into(), "");
        status.set_source(Arc::new(error));
        status
    }
}

fn error_of(status: &Status) -> Error {
    match (status.source().and_then(|source| source.downcast_ref::<Error>()), status.code()) {
        (Some(ours), _) => ours.clone(),
        (_, Code::OutOfRange | Code::ResourceExhausted) => Error::RequestTooLarge,
        (_, Code::Unimplemented) => Error::NoSuchCall("compression but gzip".into()),
        _ => Error::invalid(
            "",
            format_args!("its body is not one gRPC message: {}", status.message()),
        ),
    }
}

pub fn failure(error: &Error) -> Response {
    let mut details = ErrorDetails::with_error_info(error.reason(), Error::DOMAIN, HashMap::new());
    if let Some((field, description)) = error.violation() {
        details.add_bad_request_violation(field, description);
    }
    if let Some((locale, message)) = error.localized() {
        details.set_localized_message(locale, message);
    }
    let mut response =
        Status::with_error_details((error.code() as i32).into(), error.to_string(), details)
            .into_http();
    response.headers_mut().insert(ACCEPT_ENCODING, HeaderValue::from_static("gzip,identity"));
    response
}
