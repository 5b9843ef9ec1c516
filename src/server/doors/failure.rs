//! An error as a response, at each door.

use std::collections::HashMap;

use axum::extract::Request;
use bytes::Bytes;
use http::{HeaderValue, StatusCode, header::*};
use serde_json::Value;
use tonic::Status;
use tonic_types::{ErrorDetails, StatusExt};

use crate::api::{Code, Error, Format, quoted};

pub const JSON: &str = "application/json";

type Response = http::Response<Bytes>;

pub fn is_grpc(request: &Request) -> bool {
    let content_type = request.headers().get(CONTENT_TYPE).map_or(&[][..], HeaderValue::as_bytes);
    matches!(content_type, b"application/grpc" | b"application/grpc+proto")
}

pub fn in_format(format: Format, error: &Error) -> Response {
    if format == Format::Json { rest(error) } else { grpc(error) }
}

pub fn grpc(error: &Error) -> Response {
    let mut details = ErrorDetails::with_error_info(error.reason(), Error::DOMAIN, HashMap::new());
    if let Some((field, description)) = error.violation() {
        details.add_bad_request_violation(field, description);
    }
    if let Some((locale, message)) = error.localized() {
        details.set_localized_message(locale, message);
    }
    let code = tonic::Code::from(error.code() as i32);
    let mut response = Status::with_error_details(code, error.to_string(), details).into_http();
    response.headers_mut().insert("grpc-accept-encoding", HeaderValue::from_static("gzip"));
    response
}

pub fn rest(error: &Error) -> Response {
    let status = StatusCode::from_u16(error.code().http_status());
    let mut response = json(status.unwrap_or(StatusCode::INTERNAL_SERVER_ERROR), error.to_json());
    if error.code() == Code::Unavailable {
        response.headers_mut().insert(RETRY_AFTER, HeaderValue::from_static("1"));
    }
    response
}

pub fn no_route(request: &Request) -> axum::response::Response {
    let (format, kind) =
        if is_grpc(request) { (Format::Protobuf, "RPC") } else { (Format::Json, "route") };
    let error = Error::NoSuchCall(format!("{kind} {}", quoted(request.uri().path())));
    in_format(format, &error).map(Into::into)
}

pub fn wrong_method(request: &Request, allowed: &str) -> axum::response::Response {
    let (method, path) = (quoted(request.method().as_str()), request.uri().path());
    let mut body = Error::NoSuchCall(format!("method {method} at {path}; use {allowed}")).to_json();
    body["error"]["status"] = Code::Unimplemented.name().into();
    json(StatusCode::METHOD_NOT_ALLOWED, body).map(Into::into)
}

pub fn not_grpc() -> Response {
    let cause = "its Content-Type is not application/grpc; JSON goes to the routes under /v1";
    json(StatusCode::UNSUPPORTED_MEDIA_TYPE, Error::invalid("", cause).to_json())
}

fn json(status: StatusCode, mut body: Value) -> Response {
    body["error"]["code"] = status.as_u16().into();
    let mut response = typed(JSON, Response::new(body.to_string().into()));
    *response.status_mut() = status;
    response
}

pub fn typed<B>(content_type: &'static str, mut response: http::Response<B>) -> http::Response<B> {
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}
