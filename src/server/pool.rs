//! A few threads behind a bounded queue, for work that must stay off the I/O threads.

use std::{
    collections::VecDeque,
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    thread,
};

use tokio::sync::oneshot;

use super::metrics::PoolGauges;
use crate::{api::Error, solver::STACK_BYTES};

pub struct Pool(Arc<Shared>);

struct Shared {
    queue: Mutex<VecDeque<Box<dyn Task>>>,
    capacity: usize,
    task_queued: Condvar,
    gauges: PoolGauges,
}

trait Task: Send {
    fn is_wanted(&self) -> bool;
    fn run(self: Box<Self>);
}

struct Request<T, F> {
    work: F,
    caller: oneshot::Sender<Result<T, Error>>,
}

impl<T, F> Task for Request<T, F>
where
    T: Send,
    F: FnOnce(&dyn Fn() -> bool) -> Result<T, Error> + Send,
{
    fn is_wanted(&self) -> bool {
        !self.caller.is_closed()
    }

    fn run(self: Box<Self>) {
        let Self { work, caller } = *self;
        let result = contain_panic(|| work(&|| !caller.is_closed()));
        // It fails only if the caller has gone.
        caller.send(result).ok();
    }
}

impl Pool {
    pub fn start(
        name: &str,
        threads: usize,
        capacity: usize,
        niceness: i32,
        gauges: PoolGauges,
    ) -> io::Result<Self> {
        let shared = Arc::new(Shared {
            queue: Mutex::default(),
            capacity,
            task_queued: Condvar::new(),
            gauges,
        });
        for _ in 0..threads {
            let shared = shared.clone();
            shared.gauges.threads.inc();
            thread::Builder::new().name(name.into()).stack_size(STACK_BYTES).spawn(move || {
                yield_to_io_threads(niceness);
                shared.work();
            })?;
        }
        Ok(Self(shared))
    }

    /// Queues `work`, which is told how to ask whether its result is still wanted. Dropping the
    /// future keeps work from starting, but frees no thread that has begun it.
    pub fn run<T, F>(&self, work: F) -> impl Future<Output = Result<T, Error>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&dyn Fn() -> bool) -> Result<T, Error> + Send + 'static,
    {
        let (caller, result) = oneshot::channel();
        let queued = self.0.push(Box::new(Request { work, caller }));
        async move {
            queued?;
            result.await.unwrap_or(Err(Error::Internal))
        }
    }
}

impl Shared {
    fn queue(&self) -> MutexGuard<'_, VecDeque<Box<dyn Task>>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn push(&self, task: Box<dyn Task>) -> Result<(), Error> {
        let mut queue = self.queue();
        // An abandoned task holds its request's memory and a place that another could use.
        queue.retain(|task| task.is_wanted());
        if queue.len() >= self.capacity {
            return Err(Error::Overloaded("the queue for this kind of work is full"));
        }
        queue.push_back(task);
        self.gauges.queued.set(queue.len() as i64);
        drop(queue);
        self.task_queued.notify_one();
        Ok(())
    }

    fn work(&self) {
        loop {
            let queue = self.task_queued.wait_while(self.queue(), |queue| queue.is_empty());
            let mut queue = queue.unwrap_or_else(PoisonError::into_inner);
            let task = queue.pop_front();
            self.gauges.queued.set(queue.len() as i64);
            drop(queue);
            if let Some(task) = task.filter(|task| task.is_wanted()) {
                self.gauges.running.inc();
                task.run();
                self.gauges.running.dec();
            }
        }
    }
}

/// A call shares no state, so a panic in one can fail that call alone.
pub fn contain_panic<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(Error::Internal))
}

/// Only on Linux does a thread have a priority of its own.
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
fn yield_to_io_threads(niceness: i32) {
    #[cfg(target_os = "linux")]
    if let Err(error) = rustix::process::nice(niceness) {
        tracing::debug!(%error, "cannot lower a pool's priority");
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    /// A pool whose one thread is busy until the sender is dropped.
    fn busy_pool(capacity: usize) -> (Pool, mpsc::Sender<()>) {
        let pool = Pool::start("test", 1, capacity, 0, PoolGauges::default()).unwrap();
        let ((release, released), (start, started)) = (mpsc::channel(), mpsc::channel());
        let blocker = pool.run(move |_| {
            start.send(()).unwrap();
            Ok(released.recv())
        });
        started.recv().unwrap();
        // Its caller hangs up, which must not free the thread.
        drop(blocker);
        (pool, release)
    }

    #[tokio::test]
    async fn a_full_queue_refuses() {
        let (pool, release) = busy_pool(1);
        let queued = pool.run(|_| Ok(1));
        assert!(matches!(pool.run(|_| Ok(2)).await, Err(Error::Overloaded(_))));
        drop(release);
        assert_eq!(queued.await, Ok(1));
    }

    #[tokio::test]
    async fn work_whose_caller_has_gone_does_not_start_or_keep_its_place() {
        let (pool, release) = busy_pool(2);
        let (ran, runs) = mpsc::channel();
        let work = |name| {
            let ran = ran.clone();
            pool.run(move |_| Ok(ran.send(name)))
        };
        drop(work("gone before the queue filled"));
        let (gone_later, wanted) = (work("gone later"), work("wanted"));
        drop((gone_later, release));
        wanted.await.unwrap().unwrap();
        assert_eq!(runs.try_iter().collect::<Vec<_>>(), ["wanted"]);
    }

    #[tokio::test]
    async fn a_panic_fails_its_own_call_alone() {
        let (pool, release) = busy_pool(2);
        let (panicking, next) =
            (pool.run::<(), _>(|_| panic!("a solver bug")), pool.run(|_| Ok(7)));
        drop(release);
        assert_eq!((panicking.await, next.await), (Err(Error::Internal), Ok(7)));
    }
}
