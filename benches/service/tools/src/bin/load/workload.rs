//! The requests to send, and how long each call took.

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bytes::{Buf, Bytes};

use crate::client::Client;

pub struct Workload {
    bodies: Vec<Bytes>,
    sent: Cell<usize>,
    latencies: RefCell<Vec<Duration>>,
}

impl Workload {
    /// Reads request bodies, each preceded by its length as four big-endian bytes.
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display();
        let mut rest = Bytes::from(std::fs::read(path).with_context(|| format!("reading {name}"))?);
        let mut bodies = Vec::new();
        while rest.has_remaining() {
            let length = rest.try_get_u32().map(|length| length as usize).ok();
            let length = length.filter(|&length| length <= rest.len());
            bodies.push(rest.split_to(length.with_context(|| format!("{name} is cut short"))?));
        }
        ensure!(!bodies.is_empty(), "{name} holds no request");
        Ok(Self { bodies, sent: Cell::default(), latencies: RefCell::default() })
    }

    pub fn has_unsent(&self) -> bool {
        self.sent.get() < self.bodies.len()
    }

    /// Sends the next request in turn and records the time from `due` to the end of its reply.
    pub async fn call(&self, client: &mut Client, due: Instant) -> Result<()> {
        let index = self.sent.replace(self.sent.get() + 1) % self.bodies.len();
        client
            .call(self.bodies[index].clone())
            .await
            .with_context(|| format!("request {index} failed"))?;
        self.latencies.borrow_mut().push(due.elapsed());
        Ok(())
    }

    pub fn take_sorted_latencies(&self) -> Vec<Duration> {
        let mut latencies = self.latencies.take();
        latencies.sort_unstable();
        latencies
    }
}
