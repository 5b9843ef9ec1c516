//! From the bytes of a file to text, a block at a time.

/// What Windows puts at 0x80 to 0x9F, where Latin-1 has only control codes.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// A byte that is not UTF-8 is Latin-1, because archives are joined from files of both kinds.
    Utf8OrLatin1,
    Utf16 {
        big_endian: bool,
    },
}

impl Encoding {
    /// Goes by the byte order mark, or else by the zero bytes that ASCII has in UTF-16.
    pub fn of(start: &[u8]) -> Self {
        let sample = &start[..start.len().min(512)];
        let has_zeros = |first| {
            let zeros = sample.iter().skip(first).step_by(2).filter(|&&byte| byte == 0);
            zeros.count() * 4 > sample.len()
        };
        match start {
            [0xff, 0xfe, ..] => Self::Utf16 { big_endian: false },
            [0xfe, 0xff, ..] => Self::Utf16 { big_endian: true },
            _ if has_zeros(0) != has_zeros(1) => Self::Utf16 { big_endian: has_zeros(0) },
            _ => Self::Utf8OrLatin1,
        }
    }

    /// Moves `bytes` into `text`. Unless they are the last, a character that may be cut short stays.
    pub fn decode(self, bytes: &mut Vec<u8>, text: &mut String, last: bool) {
        let whole = bytes.len() - if last { 0 } else { self.unfinished(bytes) };
        match self {
            Self::Utf8OrLatin1 => decode_utf8(&bytes[..whole], text),
            Self::Utf16 { big_endian } => {
                let (pairs, odd) = bytes[..whole].as_chunks();
                let chars = char::decode_utf16(pairs.iter().map(|&pair| unit(pair, big_endian)));
                text.extend(chars.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)));
                text.extend(odd.iter().map(|_| char::REPLACEMENT_CHARACTER));
            }
        }
        bytes.drain(..whole);
    }

    fn unfinished(self, bytes: &[u8]) -> usize {
        match self {
            Self::Utf8OrLatin1 => {
                bytes.iter().rev().take(3).position(|&byte| byte >= 0xc0).map_or(0, |at| at + 1)
            }
            Self::Utf16 { big_endian } => {
                let (pairs, odd) = bytes.as_chunks();
                let is_lead = |&pair| (0xd800..0xdc00).contains(&unit(pair, big_endian));
                odd.len() + 2 * usize::from(pairs.last().is_some_and(is_lead))
            }
        }
    }
}

fn unit(pair: [u8; 2], big_endian: bool) -> u16 {
    if big_endian { u16::from_be_bytes(pair) } else { u16::from_le_bytes(pair) }
}

fn decode_utf8(bytes: &[u8], text: &mut String) {
    // This is several times quicker than going by chunks.
    if let Ok(valid) = str::from_utf8(bytes) {
        return text.push_str(valid);
    }
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| {
            WINDOWS_1252.chars().nth(usize::from(byte & 0x7f)).unwrap_or(char::from(byte))
        }));
    }
}
