//! Sends prepared requests to a server on loopback and prints what it saw as one line of JSON.
//!
//! The first failed call ends the run with an error. SIGTERM ends it early, with a report.

mod client;
mod pace;
mod workload;

use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use tokio::signal::unix::{SignalKind, signal};

use client::{Client, Protocol};
use pace::Pace;
use workload::Workload;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const USAGE: &str = "usage: load --port PORT --protocol grpc|h2c|http1 --path PATH \
    --bodies FILE --in-flight N [--millis N [--rate CALLS_PER_SECOND]]";

struct Options {
    port: u16,
    protocol: Protocol,
    path: String,
    bodies: PathBuf,
    in_flight: usize,
    pace: Pace,
}

impl Options {
    fn from_args() -> Result<Self> {
        let mut args = pico_args::Arguments::from_env();
        let millis = args.opt_value_from_str("--millis")?;
        let rate = args.opt_value_from_str("--rate")?;
        let options = Self {
            port: args.value_from_str("--port")?,
            protocol: args.value_from_str("--protocol")?,
            path: args.value_from_str("--path")?,
            bodies: args.value_from_str("--bodies")?,
            in_flight: args.value_from_str("--in-flight")?,
            pace: match (millis.map(Duration::from_millis), rate) {
                (None, None) => Pace::OnceEach,
                (Some(duration), None) => Pace::FlatOut(duration),
                (Some(duration), Some(rate)) => Pace::Steady(duration, rate),
                (None, Some(_)) => bail!("--rate needs --millis"),
            },
        };
        let unknown = args.finish();
        ensure!(unknown.is_empty(), "unknown arguments {unknown:?}");
        ensure!(options.in_flight > 0, "--in-flight must be at least 1");
        Ok(options)
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let options = Options::from_args().context(USAGE)?;
    tokio::task::LocalSet::new().run_until(run(options)).await
}

async fn run(options: Options) -> Result<()> {
    let mut terminate = signal(SignalKind::terminate())?;
    let workload = Rc::new(Workload::read(&options.bodies)?);
    let clients =
        Client::connect_many(options.port, options.protocol, &options.path, options.in_flight)
            .await?;

    let started = Instant::now();
    tokio::select! {
        result = options.pace.drive(clients, &workload) => result?,
        _ = terminate.recv() => {}
    }

    let seconds = started.elapsed().as_secs_f64();
    let latencies = workload.take_sorted_latencies();
    let calls = latencies.len();
    let [p50, p99] = [50, 99].map(|percent| {
        let rank = (calls * percent).div_ceil(100).saturating_sub(1);
        latencies.get(rank).map_or(0.0, Duration::as_secs_f64)
    });
    println!(r#"{{"calls":{calls},"seconds":{seconds},"p50":{p50},"p99":{p99}}}"#);
    Ok(())
}
