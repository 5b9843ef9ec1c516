//! What every connection shares.

use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::watch;

use super::admission::{Backlog, Budget, Pools};
use super::settings::Settings;
use super::telemetry::{Metrics, Tracing};

/// It lives as long as the process, so a plain reference to it is free to copy into every call.
pub struct Server {
    pub settings: Settings,
    /// The server waits for every receiver of this before it stops.
    pub phase: watch::Sender<Phase>,
    pub backlog: Backlog,
    pub budget: Budget,
    pub pools: Pools,
    /// Open streams of health and reflection.
    pub streams: Gauge,
    pub metrics: Metrics,
    pub tracing: Tracing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub enum Phase {
    Serving,
    /// Not ready, but still answering, while balancers take notice.
    Draining,
    /// Taking no new calls.
    Closing,
}

impl Server {
    pub fn is_ready(&self) -> bool {
        *self.phase.borrow() == Phase::Serving
    }

    pub async fn reaches(&self, phase: Phase) {
        self.phase.subscribe().wait_for(|&now| now >= phase).await.ok();
    }
}
