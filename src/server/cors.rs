//! Lets pages from chosen origins call REST.

use http::{HeaderValue, StatusCode, header};

use super::{Request, Response, Settings};

/// The value for `Access-Control-Allow-Origin`. It is the operator's text, never the caller's.
pub fn allowed_origin(
    settings: &'static Settings,
    request: &Request,
) -> Option<&'static HeaderValue> {
    let origin = || request.headers().get(header::ORIGIN);
    settings.cors_origin.iter().find(|&allowed| allowed == "*" || Some(allowed) == origin())
}

pub fn preflight() -> Response {
    let mut response = Response::default();
    *response.status_mut() = StatusCode::NO_CONTENT;
    for (name, value) in [
        (header::ACCESS_CONTROL_ALLOW_METHODS, "GET, POST"),
        (
            header::ACCESS_CONTROL_ALLOW_HEADERS,
            "authorization, content-type, traceparent, tracestate",
        ),
        (header::ACCESS_CONTROL_MAX_AGE, "7200"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

pub fn grant(settings: &Settings, origin: Option<&HeaderValue>, response: &mut Response) {
    if !settings.cors_origin.is_empty() {
        response.headers_mut().insert(header::VARY, HeaderValue::from_static("origin"));
    }
    if let Some(origin) = origin {
        response.headers_mut().insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin.clone());
    }
}
