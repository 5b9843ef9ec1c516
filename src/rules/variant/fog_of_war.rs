//! Fog of war: a player sees only where their own men can go. There is no check, and taking the
//! king wins. shakmaty has no such board, so this one lists its own moves.

use std::num::NonZeroU32;

use shakmaty::{
    Bitboard, Board, ByColor, ByRole, Castles, CastlingMode, CastlingSide, Color, KnownOutcome,
    Move, MoveList, Position, Rank, RemainingChecks, Role, Setup, Square, attacks,
};

use super::{CHESS, Law, Profile, Step, law};
use crate::rules::{
    fen::men,
    outcome::{Outcome, Termination},
    rejection::Rejection,
};

pub const PROFILE: Profile = Profile {
    name: "Fog of War",
    check_men: men::armies_until_a_king_is_taken,
    has_openings: false,
    hides_men: true,
    ..CHESS
};

#[derive(Clone, Debug)]
pub struct FogOfWar {
    board: Board,
    turn: Color,
    castles: Castles,
    ep_square: Option<Square>,
    halfmoves: u32,
    fullmoves: NonZeroU32,
}

impl FogOfWar {
    /// Drops rights that the board contradicts.
    pub fn new(setup: Setup, mode: CastlingMode) -> Self {
        let castles = Castles::from_setup(&setup, mode).unwrap_or_else(|valid_part| valid_part);
        let Setup { board, turn, ep_square, halfmoves, fullmoves, .. } = setup;
        let was_passed = |&square: &Square| {
            let passed = Bitboard::from(square) & turn.relative_rank(Rank::Sixth);
            ahead(!turn, passed).intersects(board.by_piece((!turn).pawn()))
                && (passed | ahead(turn, passed)).is_disjoint(board.occupied())
        };
        Self { ep_square: ep_square.filter(was_passed), board, turn, castles, halfmoves, fullmoves }
    }

    /// A position with the same legal moves, made only of what the side to move knows. Where a
    /// hidden man is in the way, a stand-in is.
    pub fn as_seen(&self) -> Self {
        let hidden = !self.sight(self.turn);
        let mut board = self.board.clone();
        (hidden & board.occupied()).for_each(|square| board.discard_piece_at(square));
        let paths = CastlingSide::ALL.map(|side| self.castles.path(self.turn, side));
        let in_the_way = self.pawn_ways(self.turn, self.our(Role::Pawn)) | paths[0] | paths[1];
        let pawn_targets =
            self.our(Role::Pawn).into_iter().flat_map(|it| attacks::pawn_attacks(self.turn, it));
        let stand_ins = in_the_way & hidden & !pawn_targets.collect::<Bitboard>();
        stand_ins.for_each(|square| board.set_piece_at(square, (!self.turn).knight()));
        Self { board, ep_square: self.pseudo_legal_ep_square(), ..self.clone() }
    }

    /// The squares ahead of these pawns, up to and with the first that is taken.
    fn pawn_ways(&self, color: Color, pawns: Bitboard) -> Bitboard {
        let step = ahead(color, pawns);
        step | ahead(color, step & color.relative_rank(Rank::Third) & !self.board.occupied())
    }

    /// Where the man on `from` can go, but for castling and en passant.
    fn reach(&self, color: Color, from: Square) -> Bitboard {
        let attacked = self.board.attacks_from(from);
        if !self.board.pawns().contains(from) {
            return attacked & !self.board.by_color(color);
        }
        attacked & self.board.by_color(!color)
            | self.pawn_ways(color, from.into()) & !self.board.occupied()
    }

    fn castling(&self, color: Color, side: CastlingSide) -> Option<Move> {
        let (king, rook) = (self.board.king_of(color)?, self.castles.rook(color, side)?);
        self.castles
            .path(color, side)
            .is_disjoint(self.board.occupied())
            .then_some(Move::Castle { king, rook })
    }

    /// The moves of the men on `origins` that end on `targets`, but for castling.
    fn moves(&self, origins: Bitboard, targets: Bitboard) -> MoveList {
        let mut moves = MoveList::new();
        for from in origins.into_iter().filter(|_| !self.is_variant_end()) {
            let Some(role) = self.board.role_at(from) else { continue };
            for to in self.reach(self.turn, from) & targets {
                let normal = |promotion| Move::Normal {
                    role,
                    from,
                    capture: self.board.role_at(to),
                    to,
                    promotion,
                };
                if role == Role::Pawn && Bitboard::BACKRANKS.contains(to) {
                    moves.extend(
                        [Role::Queen, Role::Rook, Role::Bishop, Role::Knight].map(Some).map(normal),
                    );
                } else {
                    moves.push(normal(None));
                }
            }
            let passing = attacks::pawn_attacks(self.turn, from) & targets;
            let to = self.ep_square.filter(|&to| role == Role::Pawn && passing.contains(to));
            moves.extend(to.map(|to| Move::EnPassant { from, to }));
        }
        moves
    }
}

fn ahead(color: Color, squares: Bitboard) -> Bitboard {
    squares.shift(color.fold_wb(8, -8))
}

impl Law for FogOfWar {
    fn ending(&self) -> Option<Outcome> {
        law::won_by(self, Termination::KingCaptured)
    }

    fn check_step(&self, _: Step) -> Result<(), Rejection> {
        Ok(())
    }

    fn sight(&self, color: Color) -> Bitboard {
        let own = self.board.by_color(color);
        let mut sight = own.into_iter().fold(own, |sight, from| sight | self.reach(color, from));
        for side in CastlingSide::ALL.into_iter().filter(|&it| self.castling(color, it).is_some()) {
            sight |= self.castles.path(color, side);
        }
        let passed =
            Bitboard::from_iter(self.pseudo_legal_ep_square().filter(|_| color == self.turn));
        sight | passed | ahead(!color, passed)
    }

    /// With more queens than this, the moves may not fit.
    fn is_crowded(&self) -> bool {
        self.our(Role::Queen).count() > 2
    }
}

impl Position for FogOfWar {
    fn board(&self) -> &Board {
        &self.board
    }

    fn promoted(&self) -> Bitboard {
        Bitboard::EMPTY
    }

    fn pockets(&self) -> Option<&ByColor<ByRole<u8>>> {
        None
    }

    fn turn(&self) -> Color {
        self.turn
    }

    fn castles(&self) -> &Castles {
        &self.castles
    }

    fn maybe_ep_square(&self) -> Option<Square> {
        self.ep_square
    }

    fn remaining_checks(&self) -> Option<&ByColor<RemainingChecks>> {
        None
    }

    fn halfmoves(&self) -> u32 {
        self.halfmoves
    }

    fn fullmoves(&self) -> NonZeroU32 {
        self.fullmoves
    }

    fn legal_moves(&self) -> MoveList {
        let mut moves = self.moves(self.us(), Bitboard::FULL);
        moves.extend(CastlingSide::ALL.into_iter().flat_map(|side| self.castling_moves(side)));
        moves
    }

    fn san_candidates(&self, role: Role, to: Square) -> MoveList {
        self.moves(self.our(role), to.into())
    }

    fn castling_moves(&self, side: CastlingSide) -> MoveList {
        self.castling(self.turn, side).into_iter().collect()
    }

    fn en_passant_moves(&self) -> MoveList {
        let mut moves = self.moves(self.our(Role::Pawn), self.ep_square.into_iter().collect());
        moves.retain(|m| m.is_en_passant());
        moves
    }

    fn king_attackers(&self, _: Square, _: Color, _: Bitboard) -> Bitboard {
        Bitboard::EMPTY
    }

    fn is_variant_end(&self) -> bool {
        self.our(Role::King).is_empty()
    }

    fn has_insufficient_material(&self, _: Color) -> bool {
        false
    }

    fn variant_outcome(&self) -> shakmaty::Outcome {
        match self.is_variant_end() {
            true => shakmaty::Outcome::Known(KnownOutcome::Decisive { winner: !self.turn }),
            false => shakmaty::Outcome::Unknown,
        }
    }

    fn play_unchecked(&mut self, m: Move) {
        let (color, to, Some(from)) = (self.turn, m.to(), m.from()) else { return };
        self.board.discard_piece_at(from);
        self.board.discard_piece_at(if m.is_en_passant() {
            Square::from_coords(to.file(), from.rank())
        } else {
            to
        });
        match m.castling_side() {
            Some(side) => {
                self.board.set_piece_at(side.rook_to(color), color.rook());
                self.board.set_piece_at(side.king_to(color), color.king());
            }
            None => self.board.set_piece_at(to, m.promotion().unwrap_or(m.role()).of(color)),
        }
        [from, to].into_iter().for_each(|square| self.castles.discard_rook(square));
        for (role, owner) in [(Some(m.role()), color), (m.capture(), !color)] {
            if role == Some(Role::King) {
                self.castles.discard_color(owner);
            }
        }
        self.ep_square = attacks::between(from, to).first().filter(|_| m.role() == Role::Pawn);
        self.halfmoves = if m.is_zeroing() { 0 } else { self.halfmoves.saturating_add(1) };
        self.fullmoves = self.fullmoves.saturating_add(color.is_black().into());
        self.turn = !color;
    }
}
