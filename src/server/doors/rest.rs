//! REST: JSON in and out, gzipped where the caller asks for that.

use std::io::Read;

use axum::response::IntoResponse;
use bytes::Bytes;
use flate2::read::MultiGzDecoder;
use http::{HeaderValue, Response, header::CONTENT_ENCODING};
use http_body_util::{BodyExt, Full};
use tower::ServiceBuilder;
use tower_http::CompressionLevel;
use tower_http::compression::{CompressionLayer, predicate::SizeAbove};

use super::failure::{JSON, typed};
use super::{body::Whole, limits::Layered};
use crate::api::{Error, MAX_REQUEST_BYTES};
use crate::server::work::Call;

pub fn door(call: Call) -> impl Layered<Whole> {
    let packer = CompressionLayer::new().quality(CompressionLevel::Fastest);
    ServiceBuilder::new()
        .map_response(IntoResponse::into_response)
        .layer(packer.compress_when(SizeAbove::new(512)))
        .service_fn(move |request| answer(call, request))
}

async fn answer(call: Call, request: Whole) -> Result<Response<Full<Bytes>>, Error> {
    let is_packed = match request.headers().get(CONTENT_ENCODING).map(HeaderValue::as_bytes) {
        None | Some(b"identity") => false,
        Some(b"gzip") => true,
        Some(_) => return Err(Error::invalid("", "its Content-Encoding is not gzip")),
    };
    let Ok(body) = request.into_body().collect().await.map(|whole| whole.to_bytes());
    let json = async move || if is_packed { call.keep(unpack(&body)?) } else { Ok(body) };
    let reply = call.answer(call.read(is_packed, json).await?).await?;
    Ok(typed(JSON, reply.map(|json| Full::new(json.into_boxed_slice().into()))))
}

/// tower-http would stop after the first member of a gzip, and pass over what follows.
fn unpack(gzip: &[u8]) -> Result<Bytes, Error> {
    let mut json = Vec::new();
    match MultiGzDecoder::new(gzip).take(MAX_REQUEST_BYTES as u64 + 1).read_to_end(&mut json) {
        Ok(..=MAX_REQUEST_BYTES) => Ok(json.into_boxed_slice().into()),
        Ok(_) => Err(Error::RequestTooLarge),
        Err(error) => Err(Error::invalid("", format_args!("it cannot be unpacked: {error}"))),
    }
}
