//! UCI text for a move, without an allocation.

use shakmaty::{CastlingMode, Move, Square};

/// A move as UCI spells it. It sorts as its text does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Uci(u64);

#[inline(always)]
pub fn uci(m: Move, mode: CastlingMode) -> Uci {
    let name = |square: Square| {
        let (file, rank) = (square as u64 % 8, square as u64 / 8);
        (file << 8 | rank) + u64::from(u16::from_be_bytes(*b"a1"))
    };
    let (from, to) = Uci::squares(m, mode);
    let promotion = m.promotion().map_or(0, |role| u64::from(role.char()));
    Uci(name(from) << 48 | name(to) << 32 | promotion << 24)
}

impl Uci {
    /// The two squares that UCI names, which for castling depend on the variant.
    #[inline(always)]
    pub fn squares(m: Move, mode: CastlingMode) -> (Square, Square) {
        if let Move::Normal { from, to, .. } = m {
            return (from, to);
        }
        let uci = m.to_uci(mode);
        (uci.from().unwrap_or(m.to()), uci.to().unwrap_or(m.to()))
    }

    /// Its letters, the last of which is zero unless the move promotes.
    #[inline(always)]
    pub fn letters(self) -> [u8; 5] {
        let [a, b, c, d, promotion, ..] = self.0.to_be_bytes();
        [a, b, c, d, promotion]
    }
}

impl From<Uci> for String {
    fn from(uci: Uci) -> Self {
        uci.letters().into_iter().filter(|&letter| letter != 0).map(char::from).collect()
    }
}
