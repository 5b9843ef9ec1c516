//! REST: JSON in and out, gzipped where the caller asks for that.

use std::io::Read;

use bytes::Bytes;
use flate2::read::MultiGzDecoder;
use http::{HeaderMap, HeaderValue, StatusCode, header::*};
use http_body_util::{BodyExt, Full};
use tower::{ServiceExt, service_fn};
use tower_http::{
    CompressionLevel,
    compression::{Compression, predicate::SizeAbove},
};

use super::{Page, Reply, Server, dispatch::Effort};
use crate::api::{Code, Error, Format, MAX_REQUEST_BYTES, Rpc};

pub const JSON: &str = "application/json";

/// The headers that an exchange needs.
pub fn encodings(headers: &HeaderMap) -> HeaderMap {
    let named = |name| headers.get(&name).cloned().map(|value| (name, value));
    [CONTENT_ENCODING, ACCEPT_ENCODING].into_iter().filter_map(named).collect()
}

pub async fn exchange(
    server: &'static Server,
    rpc: Rpc,
    request: http::Request<Bytes>,
    effort: Effort,
) -> Result<Reply, Error> {
    let answer = service_fn(|request| {
        let reply = answer(server, rpc, request, effort.clone());
        async {
            reply
                .await
                .map(|json| respond(StatusCode::OK, JSON, json.into_boxed_slice()).map(Full::new))
        }
    });
    let packer = Compression::new(answer).quality(CompressionLevel::Fastest);
    let (head, body) =
        packer.compress_when(SizeAbove::new(512)).oneshot(request).await?.into_parts();
    let body = body.collect().await.map_err(|_| Error::Internal)?.to_bytes();
    Ok(Reply { head, body, trailers: None })
}

fn unpack(server: &'static Server, request: http::Request<Bytes>) -> Result<Bytes, Error> {
    match request.headers().get(CONTENT_ENCODING).map(HeaderValue::as_bytes) {
        None | Some(b"identity") => return Ok(request.into_body()),
        Some(name) if name.eq_ignore_ascii_case(b"gzip") => {}
        Some(_) => return Err(Error::invalid("", "its Content-Encoding is not gzip")),
    }
    let mut json = Vec::new();
    match MultiGzDecoder::new(&request.body()[..])
        .take(MAX_REQUEST_BYTES as u64 + 1)
        .read_to_end(&mut json)
    {
        Ok(..=MAX_REQUEST_BYTES) => {
            // A batch keeps all of it, while it gives way to others or waits for a search.
            let mut charge = server.budget.charge();
            json.shrink_to_fit();
            charge.raise_to(json.len())?;
            Ok(charge.attach(json))
        }
        Ok(_) => Err(Error::RequestTooLarge),
        Err(error) => Err(Error::invalid("", format_args!("it cannot be unpacked: {error}"))),
    }
}

async fn answer(
    server: &'static Server,
    rpc: Rpc,
    request: http::Request<Bytes>,
    effort: Effort,
) -> Result<Vec<u8>, Error> {
    let json = unpack(server, request)?;
    if rpc == Rpc::Batch {
        return super::batch::answer(server, Format::Json, json).await;
    }
    let (reply, tally) = effort.prove(|prover| rpc.answer(Format::Json, &json, prover))?;
    server.metrics.tally(tally);
    Ok(reply)
}

pub fn respond(status: StatusCode, content_type: &'static str, body: impl Into<Bytes>) -> Page {
    let mut response = Page::new(body.into());
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

pub fn failure(error: &Error) -> Page {
    let status = StatusCode::from_u16(error.code().http_status()).unwrap_or_default();
    let mut response = respond(status, JSON, error.to_json().to_string());
    if error.code() == Code::Unavailable {
        response.headers_mut().insert(RETRY_AFTER, HeaderValue::from_static("1"));
    }
    response
}

pub fn failure_as(status: StatusCode, code: Code, error: &Error) -> Page {
    let mut body = error.to_json();
    body["error"]["code"] = status.as_u16().into();
    body["error"]["status"] = code.name().into();
    respond(status, JSON, body.to_string())
}
