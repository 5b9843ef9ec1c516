//! Prometheus metrics. Every label comes from a fixed list, never from a request.

use std::net::SocketAddr;
use std::sync::{Mutex, atomic::Ordering::Relaxed};
use std::time::{Duration, Instant};

use prometheus_client::encoding::prometheus_text;
use prometheus_client::metrics::{
    counter::Counter, family::Family, gauge::Gauge, histogram::Histogram,
};
use prometheus_client::registry::{Metric, Registry};
use tracing_appender::non_blocking::ErrorCounter;

use crate::api::{Code, Format, Rpc, Tally};

type Labels<const N: usize> = [(&'static str, &'static str); N];

const SECONDS_BUCKETS: [f64; 14] = [
    0.00005, 0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1.0, 5.0, 30.0,
];

pub struct Metrics {
    registry: Registry,
    calls: Family<Labels<3>, Counter>,
    /// Each RPC's durations, and its answers in each format: every call needs them.
    by_rpc: Vec<(Histogram, [Counter; 2])>,
    verdicts: Family<Labels<1>, Counter>,
    rejections: Family<Labels<1>, Counter>,
    /// Streams that were malformed, and those that were refused.
    resets: [Counter; 2],
    warned_of_reset: Mutex<Option<Instant>>,
    pools: [Family<Labels<1>, Gauge>; 3],
    log: ErrorCounter,
    lines_dropped: Counter,
    pub calls_in_flight: Gauge,
    pub connections: Gauge,
    pub connections_refused: Counter,
}

impl Metrics {
    pub fn new(log: ErrorCounter) -> Self {
        let mut registry = Registry::with_prefix("arbiter");
        let all = &mut registry;
        let build: Family<Labels<1>, Gauge> = add(all, "build_info", "The running version");
        build.get_or_create(&[("version", env!("CARGO_PKG_VERSION"))]).set(1);
        let calls: Family<_, Counter> = add(all, "calls", "Calls that have ended, by their status");
        let resets: Family<_, _> = add(all, "streams_reset", "Malformed or excess HTTP/2 streams");
        let times: Family<_, _> = Family::new_with_constructor(|| Histogram::new(SECONDS_BUCKETS));
        all.register("call_duration_seconds", "From a call's arrival to its answer", times.clone());
        let of_rpc = |&rpc: &Rpc| {
            let answers = |format| calls.get_or_create_owned(&call_labels(rpc, format, Code::Ok));
            let times = times.get_or_create_owned(&[("rpc", rpc.name())]);
            (times, [Format::Protobuf, Format::Json].map(answers))
        };
        Self {
            by_rpc: Rpc::ALL.iter().map(of_rpc).collect(),
            calls,
            verdicts: add(all, "verdicts", "Calls that ended a game"),
            rejections: add(all, "rejections", "Moves and actions that were refused"),
            resets: ["PROTOCOL_ERROR", "REFUSED_STREAM"]
                .map(|code| resets.get_or_create_owned(&[("code", code)])),
            warned_of_reset: Mutex::default(),
            pools: [
                add(all, "pool_threads", "Threads of a pool"),
                add(all, "pool_running", "Jobs that a pool is running"),
                add(all, "pool_queued", "Jobs that wait for a pool"),
            ],
            log,
            lines_dropped: add(all, "log_lines_dropped", "Lines that the log had no room for"),
            calls_in_flight: add(all, "calls_in_flight", "Calls admitted and not yet answered"),
            connections: add(all, "connections", "Open connections"),
            connections_refused: add(all, "connections_refused", "Connections past the limit"),
            registry,
        }
    }

    /// The gauges of its threads, its running jobs and its queued jobs.
    pub fn pool(&self, name: &'static str) -> [Gauge; 3] {
        self.pools.each_ref().map(|gauges| gauges.get_or_create_owned(&[("pool", name)]))
    }

    /// Codes other than these two end a stream whose call has been counted.
    pub fn stream_reset(&self, code: u32, peer: SocketAddr) {
        const PROTOCOL_ERROR: u32 = 1;
        const REFUSED_STREAM: u32 = 7;
        let [malformed, refused] = &self.resets;
        malformed.inc_by((code == PROTOCOL_ERROR).into());
        refused.inc_by((code == REFUSED_STREAM).into());
        if code == PROTOCOL_ERROR
            && let Ok(mut warned) = self.warned_of_reset.try_lock()
            && warned.is_none_or(|then| then.elapsed() >= Duration::from_secs(10))
        {
            *warned = Some(Instant::now());
            let hint = "its :authority must be one host and port, and its headers under 16 KiB";
            tracing::warn!(%peer, hint, "reset a malformed HTTP/2 request");
        }
    }

    pub fn call_ended(&self, rpc: Rpc, format: Format, code: Code, duration: Duration) {
        let (durations, answers) = &self.by_rpc[rpc as usize];
        durations.observe(duration.as_secs_f64());
        match code {
            Code::Ok => answers[usize::from(format == Format::Json)].inc(),
            _ => self.calls.get_or_create(&call_labels(rpc, format, code)).inc(),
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
        self.lines_dropped.inner().store(self.log.dropped_lines() as u64, Relaxed);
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

pub fn protocol(format: Format) -> &'static str {
    if format == Format::Json { "rest" } else { "grpc" }
}

fn call_labels(rpc: Rpc, format: Format, code: Code) -> Labels<3> {
    [("rpc", rpc.name()), ("protocol", protocol(format)), ("code", code.name())]
}
