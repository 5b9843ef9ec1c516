//! gRPC. tonic frames and gzips the messages, which it sees only as bytes.

use axum::{body::Body, response::Response};
use bytes::{Buf, BufMut, Bytes};
use futures_util::stream;
use http::{HeaderValue, header::CONTENT_TYPE};
use http_body_util::Full;
use tonic::{
    Code, Status, Streaming,
    codec::{
        BufferSettings, CompressionEncoding, DecodeBuf, Decoder, EncodeBody, EncodeBuf, Encoder,
    },
    metadata::GRPC_CONTENT_TYPE,
};
use tower::service_fn;

use super::body::{GRPC_ENCODING, Whole};
use super::limits::Layered;
use crate::api::{Error, MAX_REQUEST_BYTES};
use crate::server::work::Call;

pub fn door(call: Call) -> impl Layered<Whole> {
    service_fn(move |request| answer(call, request))
}

/// Most clients always say that they accept gzip, which would double the cost of a move. So a reply
/// is gzipped only if its request was.
async fn answer(call: Call, request: Whole) -> Result<Response, Error> {
    let gzip = match request.headers().get(GRPC_ENCODING).map(HeaderValue::as_bytes) {
        None | Some(b"identity") => None,
        Some(b"gzip") => Some(CompressionEncoding::Gzip),
        Some(_) => return Err(Error::NoSuchCall("compression but gzip".into())),
    };
    let body = request.into_body();
    let message = async move || call.keep(only_message(body, gzip).await?);
    let message = call.read(gzip.is_some(), message).await?;
    let mut response = call.answer(message).await?.map(|reply| {
        let replies = stream::iter([Ok(reply)]);
        Body::new(EncodeBody::new_server(AsBytes, replies, gzip, Default::default(), None))
    });
    response.headers_mut().insert(CONTENT_TYPE, GRPC_CONTENT_TYPE);
    if gzip.is_some() {
        response.headers_mut().insert(GRPC_ENCODING, HeaderValue::from_static("gzip"));
    }
    Ok(response)
}

async fn only_message(
    body: Full<Bytes>,
    gzip: Option<CompressionEncoding>,
) -> Result<Bytes, Error> {
    let not_one =
        |why: &str| Error::invalid("", format!("its body is not one gRPC message: {why}"));
    let refusal = |status: Status| match status.code() {
        Code::OutOfRange | Code::ResourceExhausted => Error::RequestTooLarge,
        _ => not_one(status.message()),
    };
    let mut messages = Streaming::new_request(AsBytes, body, gzip, Some(MAX_REQUEST_BYTES));
    let first = messages.message().await.map_err(refusal)?.ok_or_else(|| not_one("it is empty"))?;
    messages.message().await.map_err(refusal)?.map_or(Ok(first), |_| Err(not_one("it has more")))
}

struct AsBytes;

impl Encoder for AsBytes {
    type Item = Vec<u8>;
    type Error = Status;

    fn encode(&mut self, reply: Vec<u8>, out: &mut EncodeBuf<'_>) -> Result<(), Status> {
        out.put_slice(&reply);
        Ok(())
    }

    /// An unread reply keeps its buffer, and tonic's default is 8 KiB.
    fn buffer_settings(&self) -> BufferSettings {
        BufferSettings::new(1 << 10, 0)
    }
}

impl Decoder for AsBytes {
    type Item = Bytes;
    type Error = Status;

    fn decode(&mut self, input: &mut DecodeBuf<'_>) -> Result<Option<Bytes>, Status> {
        Ok(Some(input.copy_to_bytes(input.remaining())))
    }
}
