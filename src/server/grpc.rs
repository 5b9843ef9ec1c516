//! The gRPC door.
//!
//! The arbiter's messages pass through as bytes, where a generated service would decode them
//! first: they have to be counted on the wire and may be decoded on another thread.

use std::{
    collections::HashMap,
    convert::Infallible,
    pin::Pin,
    task::{Context, Poll},
    time::Duration,
};

use bytes::{Buf, Bytes};
use http::{HeaderMap, HeaderName, HeaderValue, header::CONTENT_TYPE};
use http_body::Frame;
use hyper::body::Incoming;
use tonic::{Status, body::Body, metadata::GRPC_CONTENT_TYPE};
use tonic_types::{ErrorDetails, StatusExt};

use super::{Request, Response, call::Call};
use crate::api::{Error, MAX_REQUEST_BYTES, Rpc};

/// A flag for compression and the length of the message.
pub const PREFIX_BYTES: usize = 5;

pub fn is_grpc(request: &Request) -> bool {
    let content_type = request.headers().get(CONTENT_TYPE).map_or(&[][..], HeaderValue::as_bytes);
    matches!(content_type, b"application/grpc" | b"application/grpc+proto")
}

pub fn rpc_of(request: &Request) -> Option<Rpc> {
    let method = request.uri().path().strip_prefix('/')?.strip_prefix(Rpc::SERVICE)?;
    Rpc::named(method.strip_prefix('/')?).filter(|_| is_grpc(request))
}

/// The caller's deadline.
pub fn timeout(headers: &HeaderMap) -> Option<Duration> {
    const NAME: HeaderName = HeaderName::from_static("grpc-timeout");
    let text = headers.get(NAME)?.to_str().ok()?;
    let (count, unit) = text.split_at_checked(text.len().checked_sub(1)?)?;
    let unit = match unit {
        "H" => Duration::from_secs(3600),
        "M" => Duration::from_secs(60),
        "S" => Duration::from_secs(1),
        "m" => Duration::from_millis(1),
        "u" => Duration::from_micros(1),
        "n" => Duration::from_nanos(1),
        _ => return None,
    };
    unit.checked_mul(count.parse().ok()?)
}

pub async fn answer(mut call: Call, mut body: Incoming) -> Response {
    match call.answer(&mut body).await {
        Ok(message) => {
            let mut response =
                Response::new(Body::new(Reply { message: Some(message), ended: false }));
            response.headers_mut().insert(CONTENT_TYPE, GRPC_CONTENT_TYPE);
            response
        }
        Err(error) => failure(&error),
    }
}

pub fn unframe(mut body: Bytes) -> Result<Bytes, Error> {
    match (body.try_get_u8(), body.try_get_u32()) {
        (Ok(1), _) => Err(Error::NoSuchCall("support for compressed requests".into())),
        (Ok(0), Ok(length)) if length as usize == body.len() => Ok(body),
        (Ok(0), Ok(length)) if length as usize > MAX_REQUEST_BYTES => Err(Error::RequestTooLarge),
        _ => Err(Error::invalid("", "its body is not exactly one gRPC message")),
    }
}

pub fn frame(message: &mut Vec<u8>) {
    let [a, b, c, d] = (message.len() as u32).to_be_bytes();
    message.splice(..0, [0, a, b, c, d]);
}

pub fn failure(error: &Error) -> Response {
    let mut details = ErrorDetails::with_error_info(error.reason(), Error::DOMAIN, HashMap::new());
    if let Some((field, description)) = error.violation() {
        details.add_bad_request_violation(field, description);
    }
    let mut response =
        Status::with_error_details(error.code(), error.to_string(), details).into_http();
    response.headers_mut().insert("grpc-accept-encoding", HeaderValue::from_static("identity"));
    response
}

/// One message and the trailers that say OK.
struct Reply {
    message: Option<Bytes>,
    ended: bool,
}

impl http_body::Body for Reply {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        _: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        let frame = self.message.take().map(Frame::data).or_else(|| {
            let ok = [(Status::GRPC_STATUS, HeaderValue::from_static("0"))];
            (!std::mem::replace(&mut self.ended, true))
                .then(|| Frame::trailers(HeaderMap::from_iter(ok)))
        });
        Poll::Ready(frame.map(Ok))
    }
}
