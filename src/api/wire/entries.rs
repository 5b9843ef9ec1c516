//! A list that is kept as it came.

use prost::encoding::WireType;

use super::{Value, next_field};

/// The entries of one repeated field, with their keys.
#[derive(Default)]
pub struct Entries {
    encoded: Vec<u8>,
    count: usize,
}

impl Entries {
    /// Takes the entry that ends `first_size` bytes into `message`, and the entries that follow it
    /// directly. Returns the rest of the message.
    pub(super) fn take<'a>(
        &mut self,
        field: u32,
        message: &'a [u8],
        first_size: usize,
    ) -> &'a [u8] {
        let (mut rest, mut count) = (&message[first_size..], 1);
        let key = field << 3 | WireType::LengthDelimited as u32;
        while let [first @ ..0x80, length @ ..0x80, tail @ ..] = rest
            && u32::from(*first) == key
            && let Some(after) = tail.get(usize::from(*length)..)
        {
            (rest, count) = (after, count + 1);
        }
        self.encoded.extend_from_slice(&message[..message.len() - rest.len()]);
        self.count += count;
        rest
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn encoded(&self) -> &[u8] {
        &self.encoded
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        let mut rest = &self.encoded[..];
        std::iter::from_fn(move || {
            // Every key is the list's own, so a short one needs no second look.
            if let [..0x80, length @ ..0x80, tail @ ..] = rest {
                let entry;
                (entry, rest) = tail.split_at_checked(usize::from(*length))?;
                return Some(entry);
            }
            let (entry, tail) = long_entry(rest)?;
            rest = tail;
            Some(entry)
        })
    }
}

fn long_entry(mut rest: &[u8]) -> Option<(&[u8], &[u8])> {
    match next_field(&mut rest) {
        Ok(Some((_, Value::Bytes(entry)))) => Some((entry, rest)),
        _ => None,
    }
}
