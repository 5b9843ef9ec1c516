//! Where work runs: on the I/O thread if it is light and needs no search, otherwise on a pool.

use std::{
    io,
    panic::AssertUnwindSafe,
    sync::{Arc, Weak},
};

use futures_util::FutureExt;

use super::{Settings, metrics::Metrics, pool::Pool};
use crate::{
    api::{Error, Rpc, Work},
    rules::prover::Prover,
    solver::Searcher,
};

/// Some 400 plies with their clocks: tens of microseconds of work.
pub const INLINE_BYTES: usize = 8 << 10;

/// Whether work may search, which it may for as long as its caller waits.
#[derive(Clone, Default)]
pub struct Effort(Option<Weak<()>>);

impl Effort {
    pub fn prove<T>(&self, work: impl FnOnce(&dyn Prover) -> T) -> T {
        match &self.0 {
            None => work(&Searcher::quick_only()),
            Some(caller) => work(&Searcher::new(&|| caller.strong_count() > 0)),
        }
    }
}

/// A search cannot be interrupted, so the only way for a ruling never to wait behind an analysis is
/// to have threads of its own. Where they compete for a core, the ruling's priority is the higher.
pub struct Dispatcher {
    ruling: &'static Pool,
    analysis: &'static Pool,
    bulk: &'static Pool,
}

impl Dispatcher {
    pub fn new(settings: &Settings, metrics: &Metrics) -> io::Result<Self> {
        let pool = |name, queue, niceness| {
            Pool::start(name, settings.pool_threads(), queue, niceness, metrics.pool(name))
        };
        Ok(Self {
            ruling: pool("ruling", settings.search_queue, 3)?,
            analysis: pool("analysis", settings.search_queue, 10)?,
            bulk: pool("bulk", settings.max_calls, 3)?,
        })
    }

    /// The work is pure, so if it turns out to need a search it is simply begun again.
    pub async fn run<T, F>(
        &self,
        rpc: Rpc,
        is_heavy: bool,
        work: impl Fn(Effort) -> F,
    ) -> Result<T, Error>
    where
        T: Send + 'static,
        F: Future<Output = Result<T, Error>> + Send + 'static,
    {
        let without_search = if is_heavy {
            self.bulk.drive(work(Effort::default())).boxed().await
        } else {
            let contained = AssertUnwindSafe(work(Effort::default())).catch_unwind();
            contained.await.unwrap_or(Err(Error::Internal))
        };
        let Err(Error::SearchDeclined) = without_search else { return without_search };
        let pool = match rpc.work() {
            Work::Analysis | Work::Import => self.analysis,
            Work::Ruling => self.ruling,
        };
        let caller = Arc::new(());
        pool.drive(work(Effort(Some(Arc::downgrade(&caller))))).boxed().await
    }
}
