//! From the start to the last connection: listening, draining and stopping.

use std::{error::Error, process::ExitCode, time::Duration};

use tokio::{
    runtime,
    sync::watch,
    time::{sleep, timeout},
};

use super::admission::{Backlog, Budget, Pools};
use super::connections::{self, listener, ops, tls};
use super::doors::{self, pages};
use super::settings::Settings;
use super::state::{Phase, Server};
use super::telemetry::{FATAL, Log, Metrics, Tracing};

/// What calls in flight get after Ctrl-C, and what spans get to reach their collector.
const MOMENT: Duration = Duration::from_secs(1);

/// Serves until a signal says to stop.
pub fn run(settings: Settings) -> ExitCode {
    let log = Log::start(&settings);
    let result = start(settings, &log);
    if let Err(error) = &result {
        tracing::error!(target: FATAL, "{error}");
    }
    log.flush();
    result.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn start(settings: Settings, log: &Log) -> Result<(), Box<dyn Error>> {
    settings.locales.as_deref().map(crate::api::messages::add_locales).transpose()?;
    let mut runtime = runtime::Builder::new_multi_thread();
    runtime.worker_threads(settings.worker_threads()).thread_name("worker");
    let runtime = runtime.enable_all().build()?;
    let result = runtime.block_on(async {
        let metrics = Metrics::new(log.dropped_lines.clone());
        let server = Server {
            phase: watch::Sender::new(Phase::Serving),
            backlog: Backlog::new(settings.max_calls),
            budget: Budget::new(usize::from(settings.buffer_mib.get()) << 20),
            pools: Pools::start(&settings, &metrics)?,
            streams: Default::default(),
            tracing: Tracing::new(&settings).map_err(|it| format!("cannot export traces: {it}"))?,
            metrics,
            settings,
        };
        serve(Box::leak(Box::new(server))).await
    });
    runtime.shutdown_background();
    result
}

async fn serve(server: &'static Server) -> Result<(), Box<dyn Error>> {
    let settings = &server.settings;
    #[cfg(unix)]
    let (mut terminate, mut interrupt) = {
        use tokio::signal::unix::{SignalKind, signal};
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?)
    };
    #[cfg(windows)]
    let (mut terminate, mut interrupt) =
        (tokio::signal::windows::ctrl_shutdown()?, tokio::signal::windows::ctrl_c()?);
    let (routes, tls) = (doors::routes(server)?, tls::start(settings)?);
    let listener = listener::bind(settings.listen)?;
    let probes = pages::with_probes(Default::default(), server);
    let start_ops = |address| ops::start(address, probes, settings.read_timeout);
    let ops_address = settings.ops_listen.map(start_ops).transpose()?;
    tracing::info!(
        address = %listener.local_addr()?,
        ops_address = ops_address.map(tracing::field::display),
        tls = tls.is_some(),
        workers = settings.worker_threads(),
        version = env!("CARGO_PKG_VERSION"),
        "listening"
    );
    let accepting = tokio::spawn(connections::accept_all(server, listener, tls, routes));

    let mut patience = MOMENT.min(settings.drain_timeout);
    if tokio::select! { _ = terminate.recv() => true, _ = interrupt.recv() => false } {
        tracing::info!(delay = ?settings.drain_delay, "draining");
        server.phase.send_replace(Phase::Draining);
        if timeout(settings.drain_delay, interrupt.recv()).await.is_err() {
            patience = settings.drain_timeout;
        }
    }

    accepting.abort();
    server.phase.send_replace(Phase::Closing);
    tokio::select! {
        () = server.phase.closed() => {}
        _ = interrupt.recv() => {}
        () = sleep(patience) => {
            let connections = server.metrics.connections.get();
            tracing::warn!(connections, "closing connections that are still open");
        }
    }
    server.tracing.flush(MOMENT).await;
    tracing::info!("stopped");
    Ok(())
}
