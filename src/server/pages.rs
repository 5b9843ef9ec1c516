//! All that is served besides the API: probes, metrics, the OpenAPI document and the playground.

use std::sync::LazyLock;

use http::{
    HeaderValue, Method, StatusCode,
    header::{ALLOW, CACHE_CONTROL, CONTENT_SECURITY_POLICY},
};
use prometheus_client::encoding::prometheus_text::CONTENT_TYPE as METRICS;

use super::{
    Page, Request, Server,
    lifecycle::Phase,
    rest::{self, JSON, respond},
};
use crate::api::{Code, Error, Rpc, openapi, quoted};

const TEXT: &str = "text/plain; charset=utf-8";

/// The name, content type and bytes of each file in `src/playground`.
const PLAYGROUND: &[(&str, &str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/playground.rs"));
const PLAYGROUND_POLICY: &str = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; \
                                 base-uri 'none'; form-action 'none'";

static OPENAPI: LazyLock<String> = LazyLock::new(|| openapi::document().to_string());

pub fn answer(server: &Server, request: &Request) -> Page {
    let path = request.uri().path();
    if let Some(rpc) = Rpc::at_route(path) {
        return wrong_method(request, rpc.http_method());
    }
    let page = match path {
        "/openapi.json" => Some(respond(StatusCode::OK, JSON, OPENAPI.as_bytes())),
        _ => operators_page(server, path).or_else(|| playground(server, path)),
    };
    for_reading(request, page)
}

/// The pages of the ops listener.
pub fn answer_operator(server: &Server, request: &Request) -> Page {
    for_reading(request, operators_page(server, request.uri().path()))
}

fn for_reading(request: &Request, page: Option<Page>) -> Page {
    match page {
        Some(page) if matches!(*request.method(), Method::GET | Method::HEAD) => page,
        Some(_) => wrong_method(request, "GET, HEAD"),
        None => {
            rest::failure(&Error::NoSuchCall(format!("route {}", quoted(request.uri().path()))))
        }
    }
}

fn operators_page(server: &Server, path: &str) -> Option<Page> {
    Some(match path {
        "/healthz" => respond(StatusCode::OK, TEXT, "ok\n"),
        "/readyz" if *server.phase.borrow() == Phase::Serving => {
            respond(StatusCode::OK, TEXT, "ok\n")
        }
        "/readyz" => respond(StatusCode::SERVICE_UNAVAILABLE, TEXT, "draining\n"),
        "/metrics" => respond(StatusCode::OK, METRICS, server.metrics.render()),
        _ => return None,
    })
}

fn playground(server: &Server, path: &str) -> Option<Page> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix("/playground/")? };
    let file = PLAYGROUND.iter().find(|file| file.0 == name && !server.settings.no_playground);
    let &(_, content_type, bytes) = file?;
    let mut response = respond(StatusCode::OK, content_type, bytes);
    let headers = response.headers_mut();
    headers.insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static(PLAYGROUND_POLICY));
    headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    Some(response)
}

fn wrong_method(request: &Request, allowed: &'static str) -> Page {
    let (method, path) = (quoted(request.method().as_str()), request.uri().path());
    let error = Error::NoSuchCall(format!("method {method} at {path}; use {allowed}"));
    let mut response =
        rest::failure_as(StatusCode::METHOD_NOT_ALLOWED, Code::Unimplemented, &error);
    response.headers_mut().insert(ALLOW, HeaderValue::from_static(allowed));
    response
}
