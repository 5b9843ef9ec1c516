//! The routes of the main port: gRPC, REST and the pages, each behind its limits.

mod body;
mod failure;
mod grpc;
mod health;
mod limits;
pub mod pages;
mod reflection;
mod rest;

use std::time::Duration;

use axum::{
    Router,
    extract::Request,
    middleware::{Next, from_fn, from_fn_with_state},
    routing::{get_service, post_service},
};
use http::{HeaderValue, Method, StatusCode, Uri};
use prost_reflect::DescriptorError;
use tonic::codec::CompressionEncoding::Gzip;
use tonic_health::pb::health_server::HealthServer;
use tonic_reflection::pb::v1::server_reflection_server::ServerReflectionServer;
use tower::ServiceExt;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use self::{health::Probe, reflection::Reflection};
use crate::api::{Format, Rpc};
use crate::server::{state::Server, work::Call};

pub fn routes(server: &'static Server) -> Result<Router, DescriptorError> {
    let (mut over_grpc, mut over_rest) = (standard_services(server)?, Router::new());
    for &rpc in Rpc::ALL {
        let call = Call { server, rpc, format: Format::Protobuf };
        let path = format!("/{}/{}", Rpc::SERVICE, rpc.name());
        over_grpc = over_grpc.route_service(&path, limits::of_call(call, grpc::door(call)));

        let call = Call { format: Format::Json, ..call };
        let door = limits::of_call(call, rest::door(call));
        let door = if rpc.http_method() == "GET" { get_service(door) } else { post_service(door) };
        over_rest = over_rest.route(rpc.route(), door);
    }
    let pages = pages::main_port(server).layer(from_fn_with_state(server, limits::of_page));
    let web = with_cors(over_rest.merge(pages), &server.settings.cors_origin);
    Ok(web.merge(over_grpc).with_state(()))
}

/// gRPC's health and reflection.
fn standard_services(server: &'static Server) -> Result<Router, DescriptorError> {
    const REFLECTION: &str = "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo";
    /// It differs in nothing but its name.
    const ALPHA: &str = "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo";
    /// Their requests hold no more than a name.
    const MAX_BYTES: usize = 4 << 10;

    let health = HealthServer::new(Probe(server));
    let health = health.accept_compressed(Gzip).max_decoding_message_size(MAX_BYTES);
    let reflection = ServerReflectionServer::new(Reflection::new(server.settings.read_timeout)?);
    let reflection = reflection.accept_compressed(Gzip).max_decoding_message_size(MAX_BYTES);
    let alpha = reflection.clone().map_request(|mut request: Request| {
        *request.uri_mut() = Uri::from_static(REFLECTION);
        request
    });
    Ok(Router::new()
        .route_service("/grpc.health.v1.Health/{method}", health)
        .route_service(REFLECTION, reflection)
        .route_service(ALPHA, alpha)
        .route_layer(from_fn_with_state(server, limits::of_stream))
        .route_layer(from_fn_with_state(server, limits::of_page)))
}

fn with_cors(routes: Router, origins: &[HeaderValue]) -> Router {
    let allowed = match origins {
        [] => return routes,
        _ if origins.iter().any(|origin| origin == "*") => AllowOrigin::any(),
        _ => AllowOrigin::list(origins.iter().cloned()),
    };
    let cors = CorsLayer::new().allow_origin(allowed).allow_methods([Method::GET, Method::POST]);
    let cors = cors.allow_headers(AllowHeaders::mirror_request()).max_age(Duration::from_hours(2));
    routes.layer(cors).layer(from_fn(async |request: Request, next: Next| {
        let is_preflight = request.method() == Method::OPTIONS;
        let response = next.run(request).await;
        (if is_preflight { StatusCode::NO_CONTENT } else { response.status() }, response)
    }))
}
