//! UCI text for a move, without an allocation.

use shakmaty::{CastlingMode, Move, Square};

/// A move as UCI spells it. It sorts as its text does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Uci(u64);

/// The two letters of each square's name.
const NAMES: [u16; 64] = {
    let (mut names, mut square) = ([0; 64], 0);
    while square < 64 {
        names[square as usize] = u16::from_be_bytes([b'a' + square % 8, b'1' + square / 8]);
        square += 1;
    }
    names
};

#[inline(always)]
pub fn uci(m: Move, mode: CastlingMode) -> Uci {
    match m {
        Move::Normal { from, to, promotion: None, .. } => Uci::between(from, to),
        _ => special_move(m, mode),
    }
}

#[cold]
fn special_move(m: Move, mode: CastlingMode) -> Uci {
    let (from, to) = Uci::squares(m, mode);
    let promotion = m.promotion().map_or(0, |role| u64::from(role.char()));
    Uci(Uci::between(from, to).0 | promotion << 24)
}

impl Uci {
    #[inline(always)]
    fn between(from: Square, to: Square) -> Self {
        Self(u64::from(NAMES[from as usize]) << 48 | u64::from(NAMES[to as usize]) << 32)
    }

    /// The two squares that UCI names, which for castling depend on the variant.
    #[inline]
    pub fn squares(m: Move, mode: CastlingMode) -> (Square, Square) {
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
