//! The allowances of memory for requests being read and for replies not yet sent.

use bytes::Bytes;
use tokio::sync::{Semaphore, SemaphorePermit};

use super::unread::Unread;
use crate::api::Error;

/// Smaller buffers have other bounds, so that large calls cannot starve ordinary ones: requests the
/// limit on calls, and replies an allowance of their own.
pub const SMALL_BYTES: usize = 16 << 10;
const SMALL_REPLIES_BYTES: usize = 64 << 20;
/// What the stream of an unsent reply holds besides the reply.
const STREAM_BYTES: usize = 4 << 10;
/// A probe's answer or an error, of which a stream holds no more than one.
const TINY_BYTES: usize = 1 << 10;

pub struct Budget {
    large: Semaphore,
    small_replies: Semaphore,
}

/// A share of an allowance, given back when dropped.
pub type Charge = Option<SemaphorePermit<'static>>;

impl Budget {
    pub fn new(bytes: usize) -> Self {
        Self { large: Semaphore::new(bytes), small_replies: Semaphore::new(SMALL_REPLIES_BYTES) }
    }

    /// Nothing for a small buffer.
    pub fn charge(&'static self, bytes: usize) -> Result<Charge, Error> {
        let shortage = "no memory is left for large calls";
        if bytes > SMALL_BYTES { take(&self.large, bytes, shortage) } else { Ok(None) }
    }

    /// For a buffer that has grown.
    pub fn raise(&'static self, charge: &mut Charge, bytes: usize) -> Result<(), Error> {
        drop(charge.take());
        self.charge(bytes).map(|raised| *charge = raised)
    }

    /// Charges for a reply until its last byte is sent, however slowly the client reads.
    pub fn hold_reply(&'static self, buffer: Bytes, unread: &Unread) -> Result<Bytes, Error> {
        let shortage = "too many replies are unread";
        let charge = match self.charge(buffer.len())? {
            None => take(&self.small_replies, 2 * buffer.len() + STREAM_BYTES, shortage)?,
            large => large,
        };
        Ok(attach(buffer, (charge, unread.ticket())))
    }

    /// Likewise for what is not the answer of a call, but a probe is never refused.
    pub fn hold_aside(&'static self, buffer: Bytes, unread: &Unread) -> Result<Bytes, Error> {
        if buffer.len() > TINY_BYTES {
            return self.hold_reply(buffer, unread);
        }
        Ok(attach(buffer, unread.ticket()))
    }
}

fn take(from: &'static Semaphore, bytes: usize, shortage: &'static str) -> Result<Charge, Error> {
    let charge = from.try_acquire_many(bytes.try_into().unwrap_or(u32::MAX));
    charge.map(Some).map_err(|_| Error::Overloaded(shortage))
}

/// Makes a charge or a ticket last for as long as any part of `buffer`.
pub fn attach(buffer: Bytes, share: impl Send + 'static) -> Bytes {
    struct Held<T>(Bytes, T);
    impl<T> AsRef<[u8]> for Held<T> {
        fn as_ref(&self) -> &[u8] {
            &self.0
        }
    }
    Bytes::from_owner(Held(buffer, share))
}
