//! shakmaty decides whether a move is legal. Of one that is not, this names the first fault.

use shakmaty::{
    Bitboard, CastlingMode, CastlingSide, Color, File, Move, Piece, Position as _, Rank, Role,
    Square, attacks, uci::UciMove,
};

use super::{
    position::Position,
    rejection::Rejection,
    variant::{Step, check_king},
};

/// The move from one square to another, if it is legal.
pub fn try_move(
    position: &Position,
    from: Square,
    to: Square,
    promotion: Option<Role>,
) -> Result<Move, Rejection> {
    let uci = UciMove::Normal { from, to, promotion };
    // shakmaty would also read `e1g1` as castling in Chess960, and `e5d6q` as en passant.
    let is_spelled = |m: &Move| {
        matches!(m, Move::Normal { .. })
            || [position.castles().mode(), CastlingMode::Chess960]
                .iter()
                .any(|&mode| m.to_uci(mode) == uci)
    };
    let legal = match position {
        // Every call replays its history through here, so the longest get code of their own.
        Position::Chess(board) => uci.to_move(board),
        Position::Crazyhouse(board) => uci.to_move(board),
        Position::Bughouse(board) => uci.to_move(board),
        _ => uci.to_move(position),
    };
    legal.ok().filter(is_spelled).ok_or_else(|| {
        let fault = check_move(position, from, to, promotion).err();
        fault.unwrap_or(Rejection::UnreadableMove)
    })
}

/// Whether any move is legal. A pawn can nearly always advance, which spares listing them all.
pub fn can_move(position: &Position) -> bool {
    let forward = position.turn().fold_wb(8, -8);
    let free_pawns = position.our(Role::Pawn) & !position.board().occupied().shift(-forward);
    let step = free_pawns.first().and_then(|pawn| pawn.offset(forward));
    let cannot_be_pinned =
        |king| (free_pawns & !attacks::queen_attacks(king, position.board().occupied())).any();
    let king = position
        .as_chess()
        .filter(|it| !it.is_check())
        .and_then(|it| it.board().king_of(it.turn()));
    king.is_some_and(cannot_be_pinned)
        || step.is_some_and(|to| !position.san_candidates(Role::Pawn, to).is_empty())
        || !position.with_legal_moves(<[Move]>::is_empty)
}

/// Castling on one wing, if it is legal.
pub fn try_castle(position: &Position, side: CastlingSide) -> Result<Move, Rejection> {
    position.castling_moves(side).first().copied().ok_or_else(|| {
        if position.is_variant_end() {
            return Rejection::GameOver;
        }
        if !may_castle(position) {
            return Rejection::NoCastling;
        }
        let king = position.board().king_of(position.turn());
        let pair = king.zip(position.castles().rook(position.turn(), side));
        let fault = pair.and_then(|(king, rook)| check_castling(position, king, rook).err());
        fault.unwrap_or(Rejection::CastlingRightLost { side })
    })
}

/// A drop from the pocket, if it is legal.
pub fn try_drop(position: &Position, role: Role, to: Square) -> Result<Move, Rejection> {
    let m = Move::Put { role, to };
    if position.is_legal(m) {
        return Ok(m);
    }
    Err(check_drop(position, role, to).err().unwrap_or(Rejection::UnreadableMove))
}

fn check_drop(position: &Position, role: Role, to: Square) -> Result<(), Rejection> {
    let pockets = position.pockets().ok_or(Rejection::UnreadableMove)?;
    if pockets[position.turn()][role] == 0 {
        return Err(Rejection::NotInPocket { role });
    }
    if position.board().occupied().contains(to) {
        return Err(Rejection::DropOnPiece { square: to });
    }
    if role == Role::Pawn && Bitboard::BACKRANKS.contains(to) {
        return Err(Rejection::PawnDropOnEndRank { square: to });
    }
    let mut after = position.board().clone();
    after.set_piece_at(to, role.of(position.turn()));
    check_king(position, &after)
}

fn may_castle(position: &Position) -> bool {
    position.variant().profile().has_castling && position.our(Role::King).any()
}

fn check_move(
    position: &Position,
    from: Square,
    to: Square,
    promotion: Option<Role>,
) -> Result<(), Rejection> {
    if position.is_variant_end() {
        return Err(Rejection::GameOver);
    }
    let Some(piece @ Piece { role, color }) = position.board().piece_at(from) else {
        return Err(Rejection::NoPiece { role: None, square: Some(from) });
    };
    if color != position.turn() {
        return Err(Rejection::OpponentPiece { role, square: from });
    }
    if role == Role::King
        && may_castle(position)
        && let Some(rook) = castling_rook(position, from, to)
    {
        check_castling(position, from, rook)?;
        return check_promotion(position, role, to, promotion);
    }
    if let Some(own) = position.board().piece_at(to).filter(|it| it.color == color) {
        return Err(Rejection::OwnPieceOnTarget { role: own.role, square: to });
    }
    let passed_pawn = passed_pawn(position, color, from, to);
    if passed_pawn.is_none() {
        check_route(position, piece, from, to)?;
    }
    let captured = passed_pawn.or(position.them().contains(to).then_some(to));
    position.law().check_step(Step { from, to, captured })?;
    if let Some(pawn) = passed_pawn
        && position.maybe_ep_square() != Some(to)
    {
        return Err(Rejection::EnPassantUnavailable { pawn });
    }
    check_promotion(position, role, to, promotion)
}

/// Where the rook would stand, if this king move is an attempt to castle.
fn castling_rook(position: &Position, king: Square, to: Square) -> Option<Square> {
    let home = position.turn().backrank();
    if king.rank() != home || to.rank() != home {
        return None;
    }
    let onto_rook = position.our(Role::Rook).contains(to);
    match (position.castles().mode(), king.file(), to.file()) {
        (CastlingMode::Chess960, ..) | (_, File::E, File::A | File::H) => onto_rook.then_some(to),
        (_, File::E, File::G) => Some(Square::from_coords(File::H, home)),
        (_, File::E, File::C) => Some(Square::from_coords(File::A, home)),
        _ => None,
    }
}

fn check_castling(position: &Position, king: Square, rook: Square) -> Result<(), Rejection> {
    let (color, occupied) = (position.turn(), position.board().occupied());
    let side = CastlingSide::from_king_side(king < rook);
    if position.castles().rook(color, side) != Some(rook) {
        return Err(Rejection::CastlingRightLost { side });
    }
    let blockers = position.castles().path(color, side) & occupied;
    if blockers.any() {
        return Err(Rejection::CastlingBlocked { blockers });
    }

    // In Chess960 the rook may have been shielding the square on which the king lands.
    let landing = side.king_to(color);
    let afterwards = occupied.without(king).without(rook).with(side.rook_to(color));
    let mut attackers = position.king_attackers(landing, !color, afterwards);
    for crossed in attacks::between(king, landing).with(king) {
        attackers |= position.king_attackers(crossed, !color, occupied.without(king));
    }
    if attackers.any() {
        return Err(Rejection::CastlingThroughCheck { attackers });
    }
    Ok(())
}

/// The enemy pawn that this move goes behind, if it has the shape of a capture en passant.
fn passed_pawn(position: &Position, color: Color, from: Square, to: Square) -> Option<Square> {
    let beside = Square::from_coords(to.file(), from.rank());
    let on_fifth_rank = position.our(Role::Pawn) & color.relative_rank(Rank::Fifth);
    (on_fifth_rank.contains(from)
        && attacks::pawn_attacks(color, from).contains(to)
        && !position.board().occupied().contains(to)
        && position.their(Role::Pawn).contains(beside))
    .then_some(beside)
}

/// Where a pawn could advance to on an empty board. The horde's may step two from its first rank.
pub fn pawn_steps(color: Color, from: Square) -> Bitboard {
    let forward = color.fold_wb(8, -8);
    let step = Bitboard::from(from).shift(forward);
    let midway =
        Bitboard::from(color.relative_rank(Rank::Second)) | color.relative_rank(Rank::Third);
    step | (step & midway).shift(forward)
}

fn check_route(
    position: &Position,
    piece: Piece,
    from: Square,
    to: Square,
) -> Result<(), Rejection> {
    let role = piece.role;
    let capturing = attacks::attacks(from, piece, Bitboard::EMPTY);
    let quiet = if role == Role::Pawn { pawn_steps(piece.color, from) } else { capturing };
    if !(quiet | (capturing & position.them())).contains(to) {
        return Err(Rejection::UnreachableSquare { role, to });
    }

    // Only a pawn going forward cannot take what stands on its last square.
    let way = attacks::between(from, to) | (Bitboard::from(to) & !capturing);
    let blockers = way & position.board().occupied();
    let nearest = if from < to { blockers.first() } else { blockers.last() };
    nearest.map_or(Ok(()), |blocker| Err(Rejection::PathBlocked { role, blocker }))
}

fn check_promotion(
    position: &Position,
    role: Role,
    to: Square,
    promotion: Option<Role>,
) -> Result<(), Rejection> {
    let promotes = role == Role::Pawn && to.rank() == (!position.turn()).backrank();
    let may_be_king = position.variant().profile().promotes_to_king;
    match (promotes, promotion) {
        (true, None) => Err(Rejection::PromotionRequired { square: to, may_be_king }),
        (true, Some(Role::King)) if may_be_king => Ok(()),
        (true, Some(Role::King | Role::Pawn)) | (false, Some(_)) => {
            Err(Rejection::PromotionInvalid { square: to, may_be_king })
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::*;
    use crate::rules::testing::{any_position, seeded};

    proptest! {
        #![proptest_config(seeded(600))]

        #[test]
        fn a_move_has_no_rejection_exactly_when_it_is_legal(position in any_position()) {
            let mut accepted = HashSet::new();
            for from in Square::ALL {
                for to in Square::ALL {
                    for promotion in Role::ALL.map(Some).into_iter().chain([None]) {
                        let tried = try_move(&position, from, to, promotion);
                        let fault = check_move(&position, from, to, promotion).err();
                        prop_assert_eq!(tried.as_ref().err(), fault.as_ref());
                        accepted.extend(tried);
                    }
                }
            }
            for to in Square::ALL {
                for role in Role::ALL {
                    let tried = try_drop(&position, role, to);
                    let fault = check_drop(&position, role, to).err();
                    prop_assert_eq!(tried.as_ref().err(), fault.as_ref());
                    accepted.extend(tried);
                }
            }
            prop_assert_eq!(can_move(&position), !accepted.is_empty());
            prop_assert_eq!(accepted, position.legal_moves().into_iter().collect());
        }
    }
}
