//! What an operator can set. Nothing here changes a verdict.

use std::{
    net::{SocketAddr, ToSocketAddrs},
    num::{NonZeroU16, NonZeroU32},
    path::PathBuf,
    time::Duration,
};

use clap::builder::BoolishValueParser;
use http::{HeaderValue, Uri};
use tracing::level_filters::LevelFilter;

pub const DEFAULT_ADDRESS: &str = "127.0.0.1:50051";

#[derive(Clone, Debug, clap::Args)]
#[command(mut_args(with_variable))]
pub struct Settings {
    /// Where to serve gRPC and REST
    #[arg(long, value_name = "ADDR", default_value = DEFAULT_ADDRESS, value_parser = parse_address)]
    pub listen: SocketAddr,
    /// A second address, always plain HTTP, with only /healthz, /readyz and /metrics
    #[arg(long, value_name = "ADDR", value_parser = parse_address)]
    pub ops_listen: Option<SocketAddr>,
    /// Do not serve the playground at /
    #[arg(long, value_parser = BoolishValueParser::new())]
    pub no_playground: bool,
    /// Origins whose pages may call REST, separated by commas, or * for any. Unset is none
    #[arg(long, value_name = "ORIGIN", value_delimiter = ',', value_parser = parse_origin)]
    pub cors_origin: Vec<HeaderValue>,
    /// A folder of Fluent files, such as it.ftl, that add languages or override sentences
    #[arg(long, value_name = "DIR")]
    pub locales: Option<PathBuf>,

    /// Threads that answer calls. Unset is the cores that the CPU limit allows
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub workers: Option<NonZeroU16>,
    /// Threads in each pool (ruling, bulk, analysis, import). Unset is the cores less one, at least one
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub search_threads: Option<NonZeroU16>,
    /// Searches that may wait in each of the ruling and analysis pools; more are UNAVAILABLE
    #[arg(long, value_name = "N", default_value = "64", help_heading = "Limits")]
    pub search_queue: NonZeroU32,
    /// Open connections; more are closed at once
    #[arg(long, value_name = "N", default_value = "1024", help_heading = "Limits")]
    pub max_connections: NonZeroU32,
    /// Calls in flight on one HTTP/2 connection; fewer on one that finds 16 others open
    #[arg(long, value_name = "N", default_value = "256", help_heading = "Limits")]
    pub max_streams: NonZeroU32,
    /// Calls in flight in all; more are UNAVAILABLE
    #[arg(long, value_name = "N", default_value = "1024", help_heading = "Limits")]
    pub max_calls: NonZeroU32,
    /// Memory for requests and replies over 16 KiB; past it they are UNAVAILABLE
    #[arg(long, value_name = "MIB", default_value = "64", help_heading = "Limits")]
    pub buffer_mib: NonZeroU16,

    /// When to ask a client to reconnect, give or take a tenth, so that new replicas get their share
    #[arg(long, value_name = "TIME", default_value = "5m", value_parser = parse_timeout, help_heading = "Times")]
    pub max_connection_age: Duration,
    /// When to close a connection that brings no new request
    #[arg(long, value_name = "TIME", default_value = "75s", value_parser = parse_timeout, help_heading = "Times")]
    pub idle_timeout: Duration,
    /// How long a client may take to open a connection, to send a head or a body and to read a reply
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_timeout, help_heading = "Times")]
    pub read_timeout: Duration,
    /// How long any call may take; a caller's own deadline can only shorten it
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = parse_timeout, help_heading = "Times")]
    pub call_timeout: Duration,
    /// How long to go on serving after SIGTERM, while readiness is negative
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = parse_time, help_heading = "Times")]
    pub drain_delay: Duration,
    /// How long calls in flight then get to finish
    #[arg(long, value_name = "TIME", default_value = "8s", value_parser = parse_time, help_heading = "Times")]
    pub drain_timeout: Duration,

    /// The certificate chain, as PEM. It turns TLS on. All three files are read again when they change
    #[arg(long, value_name = "FILE", requires = "tls_key", help_heading = "TLS")]
    pub tls_cert: Option<PathBuf>,
    /// The certificate's private key, as PEM
    #[arg(long, value_name = "FILE", requires = "tls_cert", help_heading = "TLS")]
    pub tls_key: Option<PathBuf>,
    /// The authorities, as PEM, that a client's certificate must come from. It turns mutual TLS on
    #[arg(long, value_name = "FILE", requires = "tls_cert", help_heading = "TLS")]
    pub tls_client_ca: Option<PathBuf>,

    /// The form of the log on standard error. Unset is text on a terminal and JSON elsewhere
    #[arg(long, value_name = "FORMAT", help_heading = "Telemetry")]
    pub log_format: Option<LogFormat>,
    /// off, error, warn, info, or debug, which logs every call
    #[arg(long, value_name = "LEVEL", default_value = "info", help_heading = "Telemetry")]
    pub log_level: LevelFilter,
    /// An OTLP/gRPC collector to send spans to, such as http://collector:4317. Unset is none
    #[arg(long, value_name = "URL", value_parser = parse_endpoint, help_heading = "Telemetry")]
    pub otlp_endpoint: Option<String>,
    /// The share of calls to trace among those with no traceparent; the rest follow their caller
    #[arg(long, value_name = "RATIO", default_value = "0.01", value_parser = parse_ratio, help_heading = "Telemetry")]
    pub trace_sample_ratio: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum LogFormat {
    Json,
    Text,
}

impl Settings {
    pub fn worker_threads(&self) -> usize {
        self.workers.map_or_else(cores, |workers| workers.get().into())
    }

    pub fn pool_threads(&self) -> usize {
        self.search_threads.map_or_else(|| (cores() - 1).max(1), |threads| threads.get().into())
    }
}

/// `--max-calls` is also `ARBITER_MAX_CALLS`.
fn with_variable(flag: clap::Arg) -> clap::Arg {
    let variable = format!("ARBITER_{}", flag.get_id().as_str().to_uppercase());
    flag.env(variable)
}

/// The standard library takes a container's CPU limit into account.
fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub fn parse_address(text: &str) -> Result<SocketAddr, String> {
    let found = text.trim().to_socket_addrs().ok().and_then(|found| found.min());
    found.ok_or_else(|| "expected a host and a port, such as 0.0.0.0:50051".into())
}

fn parse_time(text: &str) -> Result<Duration, String> {
    const YEAR: Duration = Duration::from_secs(365 * 24 * 60 * 60);
    match humantime::parse_duration(text).map_err(|error| error.to_string())? {
        time if time > YEAR => Err("it must be at most 365 days".into()),
        time => Ok(time),
    }
}

fn parse_timeout(text: &str) -> Result<Duration, String> {
    Some(parse_time(text)?).filter(|time| !time.is_zero()).ok_or("it must be above zero".into())
}

fn parse_ratio(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|ratio| (0.0..=1.0).contains(ratio))
        .ok_or("expected a number from 0 to 1")
}

fn parse_origin(text: &str) -> Result<HeaderValue, &'static str> {
    let text = text.trim().trim_end_matches('/').to_ascii_lowercase();
    let is_origin =
        text.parse::<Uri>().is_ok_and(|uri| uri.scheme().is_some() && uri.path() == "/");
    let origin = HeaderValue::try_from(text).ok().filter(|origin| is_origin || origin == "*");
    origin.ok_or("expected an origin such as https://example.com, or *")
}

fn parse_endpoint(text: &str) -> Result<String, &'static str> {
    match text.parse::<Uri>() {
        Ok(uri) if uri.scheme_str() == Some("http") => Ok(text.into()),
        _ => Err("expected a plain HTTP address such as http://collector:4317"),
    }
}
