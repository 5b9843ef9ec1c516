//! REST: JSON in and out, gzipped where the caller asks for that.

use axum::{body::Body, response::IntoResponse};
use bytes::Bytes;
use http::{Request, Response, header::CONTENT_ENCODING};
use http_body::Body as _;
use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use tower::ServiceBuilder;
use tower_http::{
    CompressionLevel,
    compression::{CompressionLayer, predicate::SizeAbove},
    decompression::RequestDecompressionLayer,
};

use super::failure::{JSON, typed};
use super::{body::Whole, limits::Layered};
use crate::api::{Error, MAX_REQUEST_BYTES};
use crate::server::work::Call;

pub fn door(call: Call) -> impl Layered<Whole> {
    let packer = CompressionLayer::new().quality(CompressionLevel::Fastest);
    ServiceBuilder::new()
        .map_response(IntoResponse::into_response)
        .layer(RequestDecompressionLayer::new().pass_through_unaccepted(true))
        .layer(packer.compress_when(SizeAbove::new(512)))
        .service_fn(move |request: Request<_>| answer(call, request.map(Body::new)))
}

async fn answer(call: Call, request: Request<Body>) -> Result<Response<Full<Bytes>>, Error> {
    if request.headers().get(CONTENT_ENCODING).is_some_and(|name| name != "identity") {
        return Err(Error::invalid("", "its Content-Encoding is not gzip"));
    }
    let body = request.into_body();
    let is_packed = body.size_hint().exact().is_none();
    let json = async move {
        match Limited::new(body, MAX_REQUEST_BYTES).collect().await {
            Ok(whole) if is_packed => call.keep(whole.to_bytes()),
            Ok(whole) => Ok(whole.to_bytes()),
            Err(error) if error.is::<LengthLimitError>() => Err(Error::RequestTooLarge),
            Err(error) => Err(Error::invalid("", format_args!("it cannot be unpacked: {error}"))),
        }
    };
    let reply = call.answer(call.read(is_packed, json).await?).await?;
    Ok(typed(JSON, reply.map(|json| Full::new(json.into_boxed_slice().into()))))
}
