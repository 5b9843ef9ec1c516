//! One allowance of memory for all large requests and replies.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bytes::Bytes;

use crate::api::Error;

/// Smaller buffers are not counted, so large calls cannot starve ordinary ones. The limits on calls
/// and streams bound them instead.
pub const FREE_BYTES: usize = 16 << 10;

pub struct Budget {
    left: AtomicUsize,
}

/// A share of the budget, given back when dropped.
pub struct Charge {
    budget: &'static Budget,
    bytes: usize,
}

impl Budget {
    pub fn new(bytes: usize) -> Self {
        Self { left: AtomicUsize::new(bytes) }
    }

    pub fn charge(&'static self) -> Charge {
        Charge { budget: self, bytes: 0 }
    }
}

impl Charge {
    pub fn raise_to(&mut self, bytes: usize) -> Result<(), Error> {
        if bytes > FREE_BYTES.max(self.bytes) {
            let taken = |left: usize| left.checked_sub(bytes - self.bytes);
            let result = self.budget.left.fetch_update(Relaxed, Relaxed, taken);
            result.map_err(|_| Error::Overloaded("no memory is left for large calls"))?;
            self.bytes = bytes;
        }
        Ok(())
    }

    /// Charges for `buffer` until its last byte is dropped, however slowly a client reads it.
    pub fn attach(mut self, buffer: Vec<u8>) -> Result<Bytes, Error> {
        self.raise_to(buffer.capacity())?;
        Ok(if self.bytes == 0 {
            buffer.into()
        } else {
            Bytes::from_owner(Charged { buffer, _charge: self })
        })
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        if self.bytes > 0 {
            self.budget.left.fetch_add(self.bytes, Relaxed);
        }
    }
}

struct Charged {
    buffer: Vec<u8>,
    _charge: Charge,
}

impl AsRef<[u8]> for Charged {
    fn as_ref(&self) -> &[u8] {
        &self.buffer
    }
}
