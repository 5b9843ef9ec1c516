//! Prometheus metrics. Every label comes from a fixed list, never from a request.

use std::{fmt, time::Duration};

use prometheus_client::{
    encoding::{EncodeMetric, MetricEncoder, prometheus_text},
    metrics::{
        MetricType,
        counter::{ConstCounter, Counter},
        family::Family,
        gauge::Gauge,
        histogram::Histogram,
    },
    registry::{Metric, Registry},
};
use tracing_appender::non_blocking::ErrorCounter;

use crate::api::{Code, Rpc, Tally};

type Labels<const N: usize> = [(&'static str, &'static str); N];

const SECONDS_BUCKETS: [f64; 14] = [
    0.00005, 0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1.0, 5.0, 30.0,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Grpc,
    Rest,
}

impl Protocol {
    pub fn name(self) -> &'static str {
        match self {
            Self::Grpc => "grpc",
            Self::Rest => "rest",
        }
    }
}

pub struct Metrics {
    registry: Registry,
    calls: Family<Labels<3>, Counter>,
    /// Looked up ahead of time, because every call needs them.
    by_rpc: Vec<RpcMetrics>,
    verdicts: Family<Labels<1>, Counter>,
    rejections: Family<Labels<1>, Counter>,
    streams_reset: Family<Labels<1>, Counter>,
    pool_threads: Family<Labels<1>, Gauge>,
    pool_running: Family<Labels<1>, Gauge>,
    pool_queued: Family<Labels<1>, Gauge>,
    pub calls_in_flight: Gauge,
    pub connections: Gauge,
    pub connections_refused: Counter,
}

struct RpcMetrics {
    answered: [Counter; 2],
    duration: Histogram,
}

#[derive(Default)]
pub struct PoolGauges {
    pub threads: Gauge,
    pub running: Gauge,
    pub queued: Gauge,
}

#[derive(Debug)]
struct DroppedLines(ErrorCounter);

impl EncodeMetric for DroppedLines {
    fn encode(&self, encoder: MetricEncoder) -> fmt::Result {
        ConstCounter::new(self.0.dropped_lines() as u64).encode(encoder)
    }

    fn metric_type(&self) -> MetricType {
        MetricType::Counter
    }
}

impl Metrics {
    pub fn new(dropped_lines: ErrorCounter) -> Self {
        let mut registry = Registry::with_prefix("arbiter");
        let all = &mut registry;
        let build: Family<Labels<1>, Gauge> = add(all, "build_info", "The running version");
        build.get_or_create(&[("version", env!("CARGO_PKG_VERSION"))]).set(1);
        let calls: Family<_, Counter> = add(all, "calls", "Calls that have ended, by their status");
        let durations: Family<Labels<1>, Histogram> =
            Family::new_with_constructor(|| Histogram::new(SECONDS_BUCKETS));
        all.register(
            "call_duration_seconds",
            "From a call's arrival to its answer",
            durations.clone(),
        );
        all.register(
            "log_lines_dropped",
            "Lines that the log had no room for",
            DroppedLines(dropped_lines),
        );
        Self {
            by_rpc: Rpc::ALL
                .iter()
                .map(|&rpc| RpcMetrics {
                    answered: [Protocol::Grpc, Protocol::Rest].map(|protocol| {
                        calls.get_or_create_owned(&call_labels(rpc, protocol, Code::Ok))
                    }),
                    duration: durations.get_or_create_owned(&[("rpc", rpc.name())]),
                })
                .collect(),
            calls,
            verdicts: add(all, "verdicts", "Calls that ended a game"),
            rejections: add(all, "rejections", "Moves and actions that were refused"),
            streams_reset: add(
                all,
                "streams_reset",
                "HTTP/2 streams that were malformed or too many",
            ),
            pool_threads: add(all, "pool_threads", "Threads of a pool"),
            pool_running: add(all, "pool_running", "Jobs that a pool is running"),
            pool_queued: add(all, "pool_queued", "Jobs that wait for a pool"),
            calls_in_flight: add(all, "calls_in_flight", "Calls admitted and not yet answered"),
            connections: add(all, "connections", "Open connections"),
            connections_refused: add(
                all,
                "connections_refused",
                "Connections closed for being too many",
            ),
            registry,
        }
    }

    pub fn pool(&self, name: &'static str) -> PoolGauges {
        let [threads, running, queued] =
            [&self.pool_threads, &self.pool_running, &self.pool_queued]
                .map(|family| family.get_or_create_owned(&[("pool", name)]));
        PoolGauges { threads, running, queued }
    }

    pub fn resets(&self, code: &'static str) -> Counter {
        self.streams_reset.get_or_create_owned(&[("code", code)])
    }

    pub fn call_ended(&self, rpc: Rpc, protocol: Protocol, code: Code, duration: Duration) {
        let of_rpc = &self.by_rpc[rpc as usize];
        of_rpc.duration.observe(duration.as_secs_f64());
        match code {
            Code::Ok => of_rpc.answered[protocol as usize].inc(),
            _ => self.calls.get_or_create(&call_labels(rpc, protocol, code)).inc(),
        };
    }

    pub fn tally(&self, tally: Tally) {
        if let Some(termination) = tally.verdict {
            let name = termination.as_str_name().trim_start_matches("TERMINATION_");
            self.verdicts.get_or_create(&[("termination", name)]).inc();
        }
        if let Some(reason) = tally.rejection {
            let name = reason.as_str_name().trim_start_matches("REJECTION_REASON_");
            self.rejections.get_or_create(&[("reason", name)]).inc();
        }
    }

    pub fn render(&self) -> String {
        let mut page = String::new();
        // Writing to a string cannot fail.
        prometheus_text::encode(&mut page, &self.registry).ok();
        page
    }
}

fn add<M: Metric + Clone + Default>(registry: &mut Registry, name: &str, help: &str) -> M {
    let metric = M::default();
    registry.register(name, help, metric.clone());
    metric
}

fn call_labels(rpc: Rpc, protocol: Protocol, code: Code) -> Labels<3> {
    [("rpc", rpc.name()), ("protocol", protocol.name()), ("code", code.name())]
}
