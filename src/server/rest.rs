//! The REST door.

use bytes::Bytes;
use http::{
    HeaderValue, StatusCode, Version,
    header::{CONTENT_TYPE, EXPECT, RETRY_AFTER, X_CONTENT_TYPE_OPTIONS},
};
use http_body_util::Full;
use serde_json::json;
use tonic::{Code, body::Body};

use super::{Request, Response, body, call::Call, metrics::code_name};
use crate::api::Error;

pub const JSON: &str = "application/json";

pub async fn answer(mut call: Call, request: Request) -> Response {
    let sends_before_reading =
        request.version() < Version::HTTP_2 && !request.headers().contains_key(EXPECT);
    let mut body = request.into_body();
    let (server, result) = (call.server, call.answer(&mut body).await);
    drop(call);
    match result {
        Ok(reply) => respond(StatusCode::OK, JSON, reply),
        Err(error) => {
            if sends_before_reading
                && matches!(error, Error::RequestTooLarge | Error::Overloaded(_))
            {
                Box::pin(body::discard(server, body)).await;
            }
            failure(&error)
        }
    }
}

pub fn respond(status: StatusCode, content_type: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Body::new(Full::new(body.into())));
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

pub fn failure(error: &Error) -> Response {
    let (status, code) = match error.code() {
        code @ (Code::InvalidArgument | Code::FailedPrecondition | Code::OutOfRange) => {
            (StatusCode::BAD_REQUEST, code)
        }
        code @ Code::ResourceExhausted => (StatusCode::PAYLOAD_TOO_LARGE, code),
        code @ Code::Unavailable => (StatusCode::SERVICE_UNAVAILABLE, code),
        code @ Code::DeadlineExceeded => (StatusCode::GATEWAY_TIMEOUT, code),
        Code::Unimplemented => (StatusCode::NOT_FOUND, Code::NotFound),
        code => (StatusCode::INTERNAL_SERVER_ERROR, code),
    };
    let mut response = failure_as(status, code, error);
    if code == Code::Unavailable {
        response.headers_mut().insert(RETRY_AFTER, HeaderValue::from_static("1"));
    }
    response
}

pub fn failure_as(status: StatusCode, code: Code, error: &Error) -> Response {
    let bad_request = error.violation().map(|(field, description)| {
        json!({
            "@type": "type.googleapis.com/google.rpc.BadRequest",
            "fieldViolations": [{ "field": field, "description": description }],
        })
    });
    let info = json!({
        "@type": "type.googleapis.com/google.rpc.ErrorInfo",
        "reason": error.reason(),
        "domain": Error::DOMAIN,
    });
    let body = json!({ "error": {
        "code": status.as_u16(),
        "status": code_name(code),
        "message": error.to_string(),
        "details": bad_request.into_iter().chain([info]).collect::<Vec<_>>(),
    }});
    respond(status, JSON, body.to_string())
}
