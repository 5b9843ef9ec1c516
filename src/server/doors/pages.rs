//! All that is served besides the API: probes, metrics, the OpenAPI document and the playground.

use std::{future::ready, sync::LazyLock};

use axum::routing::{MethodRouter, get};
use axum::{Router, body::Body, extract::Request};
use http::{
    Response, StatusCode,
    header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY},
};
use prometheus_client::encoding::prometheus_text::CONTENT_TYPE as METRICS;

use super::failure::{self, JSON, typed};
use crate::api::{Rpc, openapi};
use crate::server::state::Server;

/// The name, content type and bytes of each file in `src/playground`.
const PLAYGROUND: &[(&str, &str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/playground.rs"));
const POLICY: &str = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; \
                      base-uri 'none'; form-action 'none'";

static OPENAPI: LazyLock<String> = LazyLock::new(|| openapi::document().to_string());

pub fn main_port(server: &'static Server) -> Router {
    let mut routes = Router::new().route("/openapi.json", get(async || page(JSON, &**OPENAPI)));
    let playground = if server.settings.no_playground { &[] } else { PLAYGROUND };
    for &(name, content_type, bytes) in playground {
        let headers = [(CONTENT_SECURITY_POLICY, POLICY), (CACHE_CONTROL, "no-cache")];
        let file = get(move || ready((headers, page(content_type, bytes))));
        if name == "index.html" {
            routes = routes.route("/", file.clone());
        }
        routes = routes.route(&format!("/playground/{name}"), file);
    }
    for &rpc in Rpc::ALL {
        let refusal = move |it: Request| ready(failure::wrong_method(&it, rpc.http_method()));
        routes = routes.route(rpc.route(), MethodRouter::new().fallback(refusal));
    }
    with_probes(routes, server)
}

/// The probes and the metrics are all that the ops port serves.
pub fn with_probes(routes: Router, server: &'static Server) -> Router {
    const READY: (StatusCode, &str) = (StatusCode::OK, "ok\n");
    const DRAINING: (StatusCode, &str) = (StatusCode::SERVICE_UNAVAILABLE, "draining\n");
    routes
        .route("/healthz", get(READY))
        .route("/readyz", get(|| ready(if server.is_ready() { READY } else { DRAINING })))
        .route("/metrics", get(|| ready(page(METRICS, server.metrics.render()))))
        .method_not_allowed_fallback(async |it: Request| failure::wrong_method(&it, "GET"))
        .fallback(async |request: Request| failure::no_route(&request))
}

fn page(content_type: &'static str, body: impl Into<Body>) -> Response<Body> {
    typed(content_type, Response::new(body.into()))
}
