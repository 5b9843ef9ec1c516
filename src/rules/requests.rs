//! The requests that a game has applied, so that none is applied twice.

pub const REMEMBERED: usize = 16;

/// A digest of a caller's id for a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RequestId(pub [u8; 8]);

impl RequestId {
    /// FNV-1a. Stored games hold these digests, so the function is part of their format.
    pub fn of(text: &str) -> Self {
        let step = |digest: u64, byte| (digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self(text.bytes().fold(0xcbf2_9ce4_8422_2325, step).to_be_bytes())
    }
}

/// The oldest first.
#[derive(Clone, Debug, Default)]
pub struct AppliedRequests(pub Vec<RequestId>);

impl AppliedRequests {
    pub fn has(&self, id: Option<RequestId>) -> bool {
        id.is_some_and(|id| self.0.contains(&id))
    }

    pub fn note(&mut self, id: Option<RequestId>) {
        self.0.extend(id);
        self.0.drain(..self.0.len().saturating_sub(REMEMBERED));
    }
}
