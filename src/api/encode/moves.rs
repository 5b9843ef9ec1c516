//! Moves, as briefly or as fully as the caller wants them.

use shakmaty::{
    CastlingMode, Chess, Move, MoveList, Position, Square,
    san::{San, SanPlus, Suffix},
};

use crate::{
    api::{
        enums::{Mirrored, number_of},
        proto::{self, MoveDetail},
    },
    rules::notation::{Uci, uci},
};

pub fn legal_moves(position: &Chess, detail: MoveDetail, from: Option<Square>) -> Vec<proto::Move> {
    if detail == MoveDetail::None {
        return Vec::new();
    }
    let legal = position.legal_moves();
    let mode = position.castles().mode();
    let wanted = legal.iter().filter(|m| from.is_none() || m.from() == from);
    let mut sorted: Vec<(Uci, Move)> = wanted.map(|&m| (uci(m, mode), m)).collect();
    sorted.sort_unstable_by_key(|&(uci, _)| uci);
    let described = sorted.into_iter().map(|(uci, m)| match detail {
        MoveDetail::Uci => proto::Move { uci: uci.into(), ..Default::default() },
        _ => describe(position, m, &legal),
    });
    described.collect()
}

/// Every field of a move that is legal in `position`.
pub fn full_move(position: &Chess, m: Move) -> proto::Move {
    describe(position, m, &position.san_candidates(m.role(), m.to()))
}

pub fn line(moves: &[Move], mode: CastlingMode) -> Vec<String> {
    moves.iter().map(|&m| uci(m, mode).into()).collect()
}

/// `rivals` holds at least the legal moves that SAN has to tell `m` from.
fn describe(position: &Chess, m: Move, rivals: &MoveList) -> proto::Move {
    let mode = position.castles().mode();
    let mut after = position.clone();
    after.play_unchecked(m);
    let suffix = Suffix::from_position(&after);
    let mut san = String::with_capacity(8);
    SanPlus { san: San::disambiguate(m, rivals), suffix }.append_to_string(&mut san);

    let (from, to) = Uci::squares(m, mode);
    let passed_pawn = m.is_en_passant().then(|| Square::from_coords(to.file(), from.rank()));
    proto::Move {
        uci: uci(m, mode).into(),
        san,
        from_square: square(from),
        to_square: square(to),
        piece: m.role().number(),
        captured: number_of(m.capture()),
        promotion: number_of(m.promotion()),
        check: suffix.is_some(),
        checkmate: suffix == Some(Suffix::Checkmate),
        en_passant_square: passed_pawn.map(square).unwrap_or_default(),
        castling: m.castling_side().map(|side| {
            Box::new(proto::Castling {
                side: side.number(),
                king_to: square(side.king_to(position.turn())),
                rook_from: square(m.to()),
                rook_to: square(side.rook_to(position.turn())),
            })
        }),
    }
}

pub fn square(square: Square) -> String {
    let mut text = String::with_capacity(2);
    text.push(square.file().char());
    text.push(square.rank().char());
    text
}
