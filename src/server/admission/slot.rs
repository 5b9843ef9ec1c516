//! A place within a limit on connections, calls, streams or jobs.

use std::num::NonZeroU32;

use prometheus_client::metrics::gauge::Gauge;

/// One unit of a gauge, which thereby also serves as the count behind a limit.
pub struct Slot(&'static Gauge);

impl Slot {
    pub fn below(gauge: &'static Gauge, limit: NonZeroU32) -> Option<Self> {
        let (before, slot) = (gauge.inc(), Self(gauge));
        (before < limit.get().into()).then_some(slot)
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.0.dec();
    }
}
