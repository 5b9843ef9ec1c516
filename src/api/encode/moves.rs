//! Moves, as briefly or as fully as the caller wants them.

use shakmaty::{CastlingMode, Move, Position as _, Role, Square};

use crate::{
    api::{
        enums::{Mirrored, number_of},
        proto::{self, Castling, MoveDetail},
    },
    rules::{
        notation::{Letters, Written},
        position::Position,
    },
};

/// Where a move starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Square(Square),
    Pocket(Role),
}

impl Origin {
    pub(super) fn of(m: Move) -> Self {
        m.from().map_or(Self::Pocket(m.role()), Self::Square)
    }

    pub(super) fn name(self) -> String {
        match self {
            Self::Square(square) => name(square),
            Self::Pocket(role) => String::from_iter([role.upper_char(), '@']),
        }
    }
}

pub fn legal_moves(
    position: &Position,
    detail: MoveDetail,
    from: Option<Origin>,
    letters: Letters,
) -> Vec<proto::Move> {
    if !matches!(detail, MoveDetail::Uci | MoveDetail::Full) {
        return Vec::new();
    }
    position.with_legal_moves(|legal| list(position, legal, detail, from, letters))
}

fn list(
    position: &Position,
    legal: &[Move],
    detail: MoveDetail,
    from: Option<Origin>,
    letters: Letters,
) -> Vec<proto::Move> {
    let mode = position.castles().mode();
    let wanted = legal.iter().filter(|&&m| from.is_none_or(|from| from == Origin::of(m)));
    let mut sorted = Vec::with_capacity(legal.len());
    sorted.extend(wanted.map(|&m| (uci_order(m, mode), m)));
    sorted.sort_unstable_by_key(|&(order, _)| order);
    let spell = |(_, m)| match detail {
        MoveDetail::Full => full_move(position, m, letters),
        _ => proto::Move { uci: uci(m, mode), ..Default::default() },
    };
    sorted.into_iter().map(spell).collect()
}

/// A list of moves as UCI. It is written over `texts`, which spares an allocation for each.
pub fn line(moves: &[Move], mode: CastlingMode, mut texts: Vec<String>) -> Vec<String> {
    texts.resize(moves.len(), String::new());
    for (m, text) in moves.iter().zip(&mut texts) {
        text.clear();
        m.to_uci(mode).append_to_string(text);
    }
    texts
}

/// Every field of a move that is legal in `position`.
pub fn full_move(position: &Position, m: Move, letters: Letters) -> proto::Move {
    let mode = position.castles().mode();
    let Written { san, is_check, is_mate } = Written::new(position, m);
    let exploded = position.law().exploded(m).flip_diagonal();
    let (from, to) = (m.from().unwrap_or(m.to()), m.to_uci(mode).to().unwrap_or(m.to()));
    let passed_pawn = m.is_en_passant().then(|| Square::from_coords(to.file(), from.rank()));
    proto::Move {
        uci: uci(m, mode),
        local_san: if letters == Letters::ENGLISH { san.clone() } else { letters.translate(&san) },
        san,
        from_square: Origin::of(m).name(),
        to_square: name(to),
        piece: m.role().number(),
        captured: number_of(m.capture()),
        promotion: number_of(m.promotion()),
        check: is_check,
        checkmate: is_mate,
        en_passant_square: passed_pawn.map(name).unwrap_or_default(),
        castling: m.castling_side().map(|side| {
            Box::new(Castling {
                side: side.number(),
                king_to: name(side.king_to(position.turn())),
                rook_from: name(m.to()),
                rook_to: name(side.rook_to(position.turn())),
            })
        }),
        drop: m.is_put(),
        exploded_squares: exploded.into_iter().map(|at| name(at.flip_diagonal())).collect(),
    }
}

pub(super) fn uci(m: Move, mode: CastlingMode) -> String {
    let mut text = String::with_capacity(5);
    m.to_uci(mode).append_to_string(&mut text);
    text
}

/// A number that sorts as the move's UCI does: drops first, and squares by their files.
fn uci_order(m: Move, mode: CastlingMode) -> u32 {
    let uci = m.to_uci(mode);
    let [from, to] = [uci.from(), uci.to()].map(|at| at.map_or(0, |at| at.flip_diagonal().into()));
    let dropped = if m.is_put() { m.role().upper_char() as u8 } else { u8::MAX };
    u32::from_be_bytes([dropped, from, to, m.promotion().map_or('\0', Role::char) as u8])
}

pub(super) fn name(square: Square) -> String {
    let mut name = String::with_capacity(2);
    name.push(square.file().char());
    name.push(square.rank().char());
    name
}
