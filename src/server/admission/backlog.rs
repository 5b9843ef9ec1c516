//! Puts the calls that have arrived before the reading of more.
//!
//! To shed a call costs nearly as much as to answer it, so a server that read all that a flood
//! offers would do little else. When too many calls await a thread, no HTTP/2 connection goes on
//! until all of those have begun. They need nothing but CPU to begin, so the wait always ends.

use std::{
    future::poll_fn,
    num::NonZeroU32,
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32, Ordering::SeqCst},
    },
    task::ready,
};

use tokio::{sync::Notify, time::Instant};

use super::unread::Unread;

pub struct Backlog {
    calls: AtomicU32,
    limit: u32,
    is_full: AtomicBool,
    cleared: Notify,
}

/// Stands for a call that no thread has begun, until it is dropped.
pub struct Waiting {
    backlog: &'static Backlog,
    pub ahead: u32,
}

/// What a connection notes on each request as it reads it, which may be long before it is begun.
#[derive(Clone)]
pub struct Arrival {
    pub time: Instant,
    /// How many calls then awaited a thread.
    pub ahead: u32,
    pub unread: Arc<Unread>,
}

impl Backlog {
    /// The quarter above `max_calls` is shed, which tells callers and alerts of the overload.
    pub fn new(max_calls: NonZeroU32) -> Self {
        let limit = max_calls.get().saturating_add(max_calls.get() / 4);
        Self { calls: 0.into(), limit, is_full: false.into(), cleared: Notify::new() }
    }

    pub fn add(&'static self) -> Waiting {
        let ahead = self.calls.fetch_add(1, SeqCst);
        if ahead >= self.limit {
            self.is_full.store(true, SeqCst);
        }
        Waiting { backlog: self, ahead }
    }

    /// Runs a connection, which pauses while the backlog is full if it `must_wait`.
    pub async fn pace<F: Future>(&self, connection: F, must_wait: impl Fn() -> bool) -> F::Output {
        let (mut connection, mut cleared) = (pin!(connection), pin!(self.cleared.notified()));
        poll_fn(|cx| {
            while self.is_full.load(SeqCst) && must_wait() {
                ready!(cleared.as_mut().poll(cx));
                cleared.set(self.cleared.notified());
            }
            connection.as_mut().poll(cx)
        })
        .await
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        let Backlog { calls, is_full, cleared, .. } = self.backlog;
        if calls.fetch_sub(1, SeqCst) == 1 && is_full.swap(false, SeqCst) {
            cleared.notify_waiters();
        }
    }
}
