//! Reading the body of a request, within limits on its size, its time and everyone's memory.

use std::time::Duration;

use axum::{body::Body, extract::Request};
use bytes::Bytes;
use http::{HeaderMap, HeaderName, HeaderValue, Version, header::*};
use http_body::Body as _;
use http_body_util::{BodyExt, Full};
use tokio::time::{Instant, timeout, timeout_at};

use crate::api::{Error, Format, MAX_REQUEST_BYTES};
use crate::server::admission::{SMALL_BYTES, attach};
use crate::server::work::Call;

pub const TOO_SLOW: Error = Error::TimedOut("the body of the request came too slowly");
pub const GRPC_ENCODING: HeaderName = HeaderName::from_static("grpc-encoding");

/// A request whose body is in memory.
pub type Whole = Request<Full<Bytes>>;

pub fn is_packed(headers: &HeaderMap) -> bool {
    headers.contains_key(CONTENT_ENCODING) || headers.contains_key(GRPC_ENCODING)
}

/// The whole body as it was sent, with only the headers that a door needs: they are in no budget,
/// so a call that waits must not keep the rest.
pub async fn read(call: Call, mut it: Box<Request>, by: Instant) -> Result<Whole, Error> {
    let needed = [CONTENT_ENCODING, ACCEPT_ENCODING, GRPC_ENCODING, EXPECT].into_iter();
    let needed = needed.filter_map(|name| {
        let value = it.headers().get(&name)?.as_bytes().to_ascii_lowercase();
        Some((name, HeaderValue::try_from(value).ok()?))
    });
    *it.headers_mut() = needed.collect();
    match timeout_at(by, whole(call, it.body_mut())).await.map_err(|_| TOO_SLOW)? {
        Ok(bytes) => Ok(it.map(|_| Full::new(bytes))),
        Err(error) => {
            Box::pin(discard(*it, call.server.settings.read_timeout)).await;
            Err(error)
        }
    }
}

async fn whole(call: Call, body: &mut Body) -> Result<Bytes, Error> {
    let framing = if call.format == Format::Protobuf { tonic::codec::HEADER_SIZE } else { 0 };
    let limit = MAX_REQUEST_BYTES + framing;
    if body.size_hint().lower() > limit as u64 {
        return Err(Error::RequestTooLarge);
    }
    let first = next_chunk(body).await?.unwrap_or_default();
    if body.is_end_stream() && first.len() <= SMALL_BYTES {
        return Ok(first);
    }
    let (mut whole, mut chunk, mut charge) = (Vec::new(), Some(first), None);
    while let Some(bytes) = chunk {
        whole.extend_from_slice(&bytes);
        if whole.len() > limit {
            return Err(Error::RequestTooLarge);
        }
        call.server.budget.raise(&mut charge, whole.capacity().min(limit))?;
        chunk = next_chunk(body).await?;
    }
    Ok(attach(whole.into_boxed_slice().into(), charge))
}

async fn next_chunk(body: &mut Body) -> Result<Option<Bytes>, Error> {
    let frame = body.frame().await.transpose();
    let frame = frame.map_err(|_| Error::invalid("", "its body was cut short"))?;
    Ok(frame.map(|frame| frame.into_data().unwrap_or_default()))
}

/// Throws away the rest of a refused body. Many HTTP/1 clients send it all before they read, and
/// would otherwise see a broken pipe in place of the reason.
pub async fn discard(request: Request, patience: Duration) {
    if request.version() < Version::HTTP_2 && !request.headers().contains_key(EXPECT) {
        let mut body = request.into_body();
        let rest = async { while let Ok(Some(_)) = next_chunk(&mut body).await {} };
        timeout(patience, rest).await.ok();
    }
}
