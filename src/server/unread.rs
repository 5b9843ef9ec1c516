//! The replies that a connection's client has yet to read.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use tokio::time::sleep;

/// Time passes in periods. Counting the replies of this period and of the one before is enough to
/// notice an old one, and needs no timer for each.
#[derive(Default)]
pub struct Unread {
    period: AtomicUsize,
    replies: [AtomicUsize; 2],
}

/// Stands for one reply, until it is dropped.
pub struct Ticket {
    unread: Arc<Unread>,
    period: usize,
}

impl Unread {
    pub fn ticket(self: Arc<Self>) -> Ticket {
        let period = self.period.load(Relaxed);
        self.replies[period].fetch_add(1, Relaxed);
        Ticket { unread: self, period }
    }

    /// Waits until a reply has gone unread for `patience`, or at most twice that.
    pub async fn overdue(&self, patience: Duration) {
        loop {
            sleep(patience).await;
            let previous = 1 - self.period.load(Relaxed);
            if self.replies[previous].load(Relaxed) > 0 {
                return;
            }
            self.period.store(previous, Relaxed);
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.unread.replies[self.period].fetch_sub(1, Relaxed);
    }
}
