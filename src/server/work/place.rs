//! Where work runs: on the I/O thread if it is light and needs no search, otherwise on a pool.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::api::{Error, Rpc, Work};
use crate::server::admission::{Pool, Pools, Wanted};

/// Some 400 plies with their clocks: tens of microseconds of work.
pub const LIGHT_BYTES: usize = 8 << 10;

/// `None` is the I/O thread.
pub type Place = Option<&'static Pool>;

impl Pools {
    /// Where a call of this size is first tried, with no full search.
    pub fn for_call(&'static self, rpc: Rpc, bytes: usize) -> Place {
        (bytes > LIGHT_BYTES || rpc.work() == Work::Import).then(|| self.for_heavy(rpc))
    }

    pub fn for_heavy(&self, rpc: Rpc) -> &Pool {
        if rpc.work() == Work::Import { &self.import } else { &self.bulk }
    }

    pub fn for_search(&self, rpc: Rpc) -> &Pool {
        if rpc.work() == Work::Ruling { &self.ruling } else { &self.analysis }
    }
}

pub async fn run_at<T: Send + 'static>(
    place: Place,
    job: impl FnOnce(Wanted) -> Result<T, Error> + Send + 'static,
) -> Result<T, Error> {
    match place {
        None => contained(|| job(&|| true)),
        // Boxed, so that the future of a light call stays small.
        Some(pool) => Box::pin(async move { pool.turn().await?.run(job).await? }).await,
    }
}

pub fn contained<T>(job: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(job)).unwrap_or(Err(Error::Internal))
}
