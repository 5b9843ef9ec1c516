//! Threads behind bounded queues, for work that must stay off the I/O threads.

use std::{io, num::NonZeroU32, sync::Arc};

use prometheus_client::metrics::gauge::Gauge;
use tokio::runtime::{self, Runtime};
use tokio::sync::{Semaphore, SemaphorePermit};

use super::slot::Slot;
use crate::server::{settings::Settings, telemetry::Metrics};
use crate::{api::Error, solver::STACK_BYTES};

/// A job cannot be interrupted, so a kind of work that must not wait behind another has threads of
/// its own. Where they compete for a core, those that a player waits for have the higher priority.
pub struct Pools {
    pub ruling: Pool,
    pub bulk: Pool,
    pub analysis: Pool,
    pub import: Pool,
}

pub struct Pool {
    /// Only its blocking threads are used.
    threads: &'static Runtime,
    /// Work waits here and not in the runtime, so that it leaves when its caller does.
    free_threads: Semaphore,
    capacity: NonZeroU32,
    running: Gauge,
    queued: Gauge,
}

/// A thread that is kept for one job.
pub struct Turn(&'static Runtime, (Option<Slot>, Option<SemaphorePermit<'static>>));

/// Says whether a job's caller still waits for it.
pub type Wanted<'a> = &'a dyn Fn() -> bool;

impl Pools {
    #[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
    pub fn start(settings: &Settings, metrics: &Metrics) -> io::Result<Self> {
        let count = settings.pool_threads();
        let pool = |name, capacity, niceness: i32| {
            let mut threads = runtime::Builder::new_current_thread();
            threads.max_blocking_threads(count).thread_name(name).thread_stack_size(STACK_BYTES);
            // Only on Linux does a thread have a priority of its own.
            #[cfg(target_os = "linux")]
            threads.on_thread_start(move || _ = rustix::process::nice(niceness));
            let threads = Box::leak(Box::new(threads.build()?));
            let [all, running, queued] = metrics.pool(name);
            all.set(count as i64);
            let free_threads = Semaphore::new(count);
            io::Result::Ok(Pool { threads, free_threads, capacity, running, queued })
        };
        Ok(Self {
            ruling: pool("ruling", settings.search_queue, 3)?,
            bulk: pool("bulk", settings.max_calls, 3)?,
            analysis: pool("analysis", settings.search_queue, 10)?,
            import: pool("import", settings.max_calls, 10)?,
        })
    }
}

impl Pool {
    pub async fn turn(&'static self) -> Result<Turn, Error> {
        let _place = Slot::below(&self.queued, self.capacity)
            .ok_or(Error::Overloaded("the queue for this kind of work is full"))?;
        let thread = self.free_threads.acquire().await.ok();
        Ok(Turn(self.threads, (Slot::below(&self.running, NonZeroU32::MAX), thread)))
    }
}

impl Turn {
    /// Dropping the future frees no thread, but tells the job that it is no longer wanted.
    pub async fn run<T: Send + 'static>(
        self,
        job: impl FnOnce(Wanted) -> T + Send + 'static,
    ) -> Result<T, Error> {
        let (Self(threads, running), caller) = (self, Arc::new(()));
        let waits = Arc::downgrade(&caller);
        let job = move || (job(&|| waits.strong_count() > 0), running).0;
        // A call shares no state, so a panic in one can fail that call alone.
        threads.spawn_blocking(job).await.map_err(|_| Error::Internal)
    }
}
