//! The service on the network: listeners, gRPC and REST, pools and telemetry.

// Deadlines and latencies need the time. No verdict depends on it.
#![allow(clippy::disallowed_methods)]

mod admission;
mod backlog;
mod batch;
mod body;
mod budget;
mod codec;
mod connection;
mod cork;
mod cors;
mod dispatch;
mod frames;
mod grpc;
mod in_flight;
mod lifecycle;
mod listener;
mod logging;
mod metrics;
mod ops;
mod overseer;
mod pages;
mod pool;
mod reflection;
mod resets;
mod rest;
mod router;
mod settings;
mod standard_services;
mod tls;
mod trace;
mod unread;
mod watched;

use std::{io, net::SocketAddr, num::NonZeroU32, path::PathBuf, process::ExitCode};

use bytes::Bytes;
use tokio::sync::watch;
use tower_http::cors::CorsLayer;

pub use self::settings::{DEFAULT_ADDRESS, Settings, parse_address};
use self::{
    backlog::Backlog, budget::Budget, dispatch::Dispatcher, lifecycle::Phase, logging::Log,
    metrics::Metrics, resets::Resets, standard_services::StandardServices, trace::Tracing,
};

type Request = http::Request<hyper::body::Incoming>;
type Response = http::Response<tonic::body::Body>;
/// A response that is not the answer of a call: a page or an error.
type Page = http::Response<Bytes>;

/// A response that is whole in memory.
struct Reply {
    head: http::response::Parts,
    body: Bytes,
    trailers: Option<http::HeaderMap>,
}

/// What every connection shares.
struct Server {
    settings: Settings,
    /// The setting, or as many as there are descriptors for.
    max_connections: NonZeroU32,
    phase: watch::Sender<Phase>,
    backlog: Backlog,
    dispatcher: Dispatcher,
    budget: Budget,
    metrics: Metrics,
    resets: Resets,
    tracing: Option<Tracing>,
    standard_services: StandardServices,
    cors: Option<CorsLayer>,
}

#[derive(Debug, thiserror::Error)]
enum StartError {
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error("cannot use {0} for TLS: {1}")]
    Tls(PathBuf, String),
    #[error("cannot export traces: {0}")]
    Traces(#[from] opentelemetry_otlp::ExporterBuildError),
    #[error("cannot set up gRPC reflection: {0}")]
    Reflection(#[from] prost_reflect::DescriptorError),
    #[error("cannot start: {0}")]
    System(#[from] io::Error),
}

/// Serves until a signal says to stop.
pub fn run(settings: Settings) -> ExitCode {
    let log = Log::start(&settings);
    let result = serve(settings, &log);
    if let Err(error) = &result {
        tracing::error!(target: logging::FATAL, "{error}");
    }
    log.flush();
    result.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn serve(settings: Settings, log: &Log) -> Result<(), StartError> {
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(settings.worker_threads())
        .thread_name("worker")
        .enable_all()
        .build()?;
    let result = runtime.block_on(async {
        let metrics = Metrics::new(log.dropped_lines.clone());
        let server = Server {
            max_connections: listener::room_for(settings.max_connections),
            phase: watch::Sender::new(Phase::Serving),
            backlog: Backlog::new(settings.max_calls),
            resets: Resets::new(&metrics),
            dispatcher: Dispatcher::new(&settings, &metrics)?,
            budget: Budget::new(usize::from(settings.buffer_mib.get()) << 20),
            tracing: Tracing::new(&settings)?,
            standard_services: StandardServices::new(&settings).await?,
            cors: cors::layer(&settings.cors_origin),
            metrics,
            settings,
        };
        // It lives as long as the process, and a plain reference is free to copy into every call.
        lifecycle::serve(Box::leak(Box::new(server))).await
    });
    runtime.shutdown_background();
    result
}
