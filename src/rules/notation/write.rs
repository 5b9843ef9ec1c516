//! UCI text for a move, without an allocation.

use shakmaty::{CastlingMode, Move, Role, Square};

/// A move as UCI spells it. It sorts as its text does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Uci(u64);

#[inline]
pub fn uci(m: Move, mode: CastlingMode) -> Uci {
    let (from, to) = Uci::squares(m, mode);
    let [a, b, c, d] = [from.file().char(), from.rank().char(), to.file().char(), to.rank().char()];
    let promotion = m.promotion().map_or('\0', Role::char);
    Uci(u64::from_be_bytes([a as u8, b as u8, c as u8, d as u8, promotion as u8, 0, 0, 0]))
}

impl Uci {
    /// The two squares that UCI names, which for castling depend on the variant.
    #[inline]
    pub fn squares(m: Move, mode: CastlingMode) -> (Square, Square) {
        if let Move::Normal { from, to, .. } = m {
            return (from, to);
        }
        let uci = m.to_uci(mode);
        (uci.from().unwrap_or(m.to()), uci.to().unwrap_or(m.to()))
    }

    /// Its letters, padded with zeros, and how many there are.
    #[inline]
    pub fn ascii(self) -> ([u8; 8], usize) {
        let letters = self.0.to_be_bytes();
        (letters, 4 + usize::from(letters[4] != 0))
    }
}

impl From<Uci> for String {
    fn from(uci: Uci) -> Self {
        let (letters, length) = uci.ascii();
        letters[..length].iter().copied().map(char::from).collect()
    }
}
