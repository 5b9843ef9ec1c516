//! The replies that a connection's client has yet to read.

use std::{
    mem,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use tokio::time::sleep;

/// The replies of one period share a ticket, so an old one is noticed with no timer for each.
#[derive(Default)]
pub struct Unread(Mutex<Ticket>);

/// Stands for one reply, until it is dropped.
pub type Ticket = Arc<()>;

impl Unread {
    pub fn ticket(&self) -> Ticket {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Waits until a reply has gone unread for `patience`, or at most twice that.
    pub async fn overdue(&self, patience: Duration) {
        let mut older = Ticket::default();
        while Arc::strong_count(&older) == 1 {
            older = mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
            sleep(patience).await;
        }
    }
}
