//! Where a call runs: on the I/O thread if it is small and needs no search, otherwise on a pool.

use std::io;

use bytes::Bytes;

use super::{
    Settings,
    metrics::Metrics,
    pool::{Pool, contain_panic},
};
use crate::{
    api::{self, Answer, Error, Rpc, json},
    rules::prover::Prover,
    solver::{Decliner, Searcher},
};

/// Some 400 plies with their clocks: tens of microseconds of work.
pub const INLINE_BYTES: usize = 8 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Protobuf,
    Json,
}

#[derive(Clone)]
pub struct Job {
    pub rpc: Rpc,
    pub request: Bytes,
    pub reads: Format,
    pub writes: Format,
}

impl Job {
    fn run(&self, prover: &dyn Prover) -> Result<Answer, Error> {
        let method = self.rpc.method();
        let mut answer = match self.reads {
            Format::Protobuf => api::call(self.rpc, &self.request, prover),
            Format::Json => {
                api::call(self.rpc, &json::read(&method.request, &self.request)?, prover)
            }
        }?;
        if self.writes == Format::Json {
            answer.body = json::write(&method.response, &answer.body)?;
        }
        Ok(answer)
    }
}

/// A search cannot be interrupted, so the only way for a ruling never to wait behind an analysis is
/// to have threads of its own. Where they compete for a core, the ruling's priority is the higher.
pub struct Dispatcher {
    ruling: Pool,
    analysis: Pool,
    pub bulk: Pool,
}

impl Dispatcher {
    pub fn new(settings: &Settings, metrics: &Metrics) -> io::Result<Self> {
        let pool = |name, queue: std::num::NonZeroU32, niceness| {
            Pool::start(
                name,
                settings.pool_threads(),
                queue.get() as usize,
                niceness,
                metrics.pool(name),
            )
        };
        Ok(Self {
            ruling: pool("ruling", settings.search_queue, 3)?,
            analysis: pool("analysis", settings.search_queue, 10)?,
            bulk: pool("bulk", settings.max_calls, 3)?,
        })
    }

    pub async fn run(&self, job: Job) -> Result<Answer, Error> {
        // Even a short PGN can hold thousands of games.
        let without_search = if job.request.len() <= INLINE_BYTES && job.rpc != Rpc::ImportPgn {
            contain_panic(|| job.run(&Decliner))
        } else {
            let job = job.clone();
            self.bulk.run(move |_| job.run(&Decliner)).await
        };
        let Err(Error::SearchDeclined) = without_search else { return without_search };

        let pool = match job.rpc {
            Rpc::AnalyzeWinnability | Rpc::ImportPgn => &self.analysis,
            _ => &self.ruling,
        };
        pool.run(move |still_wanted| job.run(&Searcher::new(still_wanted))).await
    }
}
