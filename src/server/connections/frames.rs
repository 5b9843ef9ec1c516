//! Where HTTP/2 frames begin and end. hyper reports neither a frame that is left half sent nor a
//! stream that it resets by itself.

const HEAD_BYTES: usize = 9;
const HEADERS: u8 = 1;
const RST_STREAM: u8 = 3;
const CONTINUATION: u8 = 9;
const END_HEADERS: u8 = 4;

/// Follows one direction of a connection, from its first frame.
#[derive(Default)]
pub struct Frames {
    /// The head of the current frame, and as much of its payload as an error code takes.
    start: [u8; HEAD_BYTES + 4],
    /// How many of its bytes have passed.
    passed: usize,
    in_headers: bool,
    whole: u64,
}

impl Frames {
    /// `on_reset` gets the error code of each RST_STREAM.
    pub fn follow(&mut self, mut bytes: &[u8], mut on_reset: impl FnMut(u32)) {
        while !bytes.is_empty() {
            let part = bytes.split_off(..bytes.len().min(self.end() - self.passed));
            let part = part.unwrap_or_default();
            self.start.iter_mut().skip(self.passed).zip(part).for_each(|(to, from)| *to = *from);
            self.passed += part.len();
            if self.passed == self.end() {
                let [_, _, _, kind, flags, _, _, _, _, code @ ..] = self.start;
                if kind == RST_STREAM {
                    on_reset(u32::from_be_bytes(code));
                }
                self.in_headers =
                    matches!(kind, HEADERS | CONTINUATION) && flags & END_HEADERS == 0;
                self.whole += u64::from(!self.in_headers);
                self.passed = 0;
            }
        }
    }

    /// The index of the frame that is owed: the first, or one that has begun. The frames of one
    /// block of headers count as one.
    pub fn unfinished(&self) -> Option<u64> {
        (self.passed > 0 || self.in_headers || self.whole == 0).then_some(self.whole)
    }

    /// Of the head until that has passed, and then of the frame.
    fn end(&self) -> usize {
        let [high, middle, low, ..] = self.start;
        let payload = u32::from_be_bytes([0, high, middle, low]) as usize;
        HEAD_BYTES + if self.passed < HEAD_BYTES { 0 } else { payload }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_are_followed_however_their_bytes_are_cut() {
        let frame = |kind, flags, payload: &[u8]| {
            [&[0, 0, payload.len() as u8, kind, flags, 0, 0, 0, 1], payload].concat()
        };
        let reset = frame(RST_STREAM, 0, &[0, 0, 0, 7]);
        let headers = [frame(HEADERS, 0, b"ab"), frame(CONTINUATION, END_HEADERS, b"c")].concat();
        let units = [frame(4, 0, &[]), headers, frame(0, 0, &reset), reset];
        for size in 1..30 {
            let (mut frames, mut codes) = (Frames::default(), Vec::new());
            for (index, unit) in (0..).zip(&units) {
                let mut left = unit.len();
                for part in unit.chunks(size) {
                    frames.follow(part, |code| codes.push(code));
                    left -= part.len();
                    assert_eq!(frames.unfinished(), (left > 0).then_some(index));
                }
            }
            for part in units.concat().chunks(size) {
                frames.follow(part, |code| codes.push(code));
            }
            assert_eq!((codes, frames.unfinished()), (vec![7, 7], None));
        }
    }
}
