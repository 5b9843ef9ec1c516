//! Crazyhouse: a captured man goes to the capturer's pocket, and may be dropped back.

use shakmaty::{
    ByRole, Color, EnPassantMode, FromSetup, Move, MoveList, Position, PositionError, Rank, Role,
    Setup, variant::Crazyhouse,
};

use super::{CHESS, Law, Profile};
use crate::rules::fen::{FenError, men};

pub const PROFILE: Profile = Profile {
    name: "Crazyhouse",
    start: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[] w KQkq - 0 1",
    check_men: |setup| check_men(&[setup], 1),
    has_pockets: true,
    has_move_count: false,
    ..CHESS
};

/// Men change sides but never leave the game, so the limit is on all of them together.
pub(super) fn check_men(boards: &[&Setup], sets: usize) -> Result<(), FenError> {
    for (Setup { board, .. }, color) in
        boards.iter().flat_map(|&it| Color::ALL.map(|color| (it, color)))
    {
        men::one_king(board, color)?;
        men::pawns_in_play(board, color)?;
    }
    let set =
        [(Role::Pawn, 16), (Role::Knight, 4), (Role::Bishop, 4), (Role::Rook, 4), (Role::Queen, 2)];
    for (role, in_a_set) in set {
        let on = |Setup { board, promoted, pockets, .. }: &Setup| {
            let standing = board.by_role(role);
            let standing =
                if role == Role::Pawn { standing | *promoted } else { standing & !*promoted };
            standing.count()
                + pockets.iter().flatten().map(|it| usize::from(it[role])).sum::<usize>()
        };
        let (count, limit) = (boards.iter().copied().map(on).sum(), in_a_set * sets);
        if count > limit {
            return Err(FenError::MoreThanASet { letter: role.upper_char(), count, limit });
        }
    }
    Ok(())
}

/// A dozen queens and a full pocket have 455 moves.
pub fn is_crowded(position: &impl Position) -> bool {
    let (board, turn) = (position.board(), position.turn());
    let promoting = position.our(Role::Pawn) & turn.relative_rank(Rank::Seventh);
    let most = ByRole { pawn: 4, knight: 8, bishop: 13, rook: 14, queen: 27, king: 10 };
    let held = position.pockets().map(|pockets| pockets[turn]).unwrap_or_default();
    let reach = |role| {
        let drops = if held[role] > 0 { (!board.occupied()).count() } else { 0 };
        position.our(role).count() * most[role] + drops
    };
    let bound = Role::ALL.into_iter().map(reach).sum::<usize>() + 8 * promoting.count();
    bound > MoveList::new().capacity()
}

/// Drops can undo a capture and a pawn's move. Only a right to castle is lost for good.
pub(super) fn ends_a_right_to_castle(position: &impl Position, m: Move) -> bool {
    let rooks = position.castles().castling_rights();
    m.role() == Role::King && position.castles().has_color(position.turn())
        || m.from().is_some_and(|from| rooks.contains(from) || rooks.contains(m.to()))
}

/// shakmaty restarts the halfmove clock at a pawn's drop. The FEN is python-chess's, which does not.
pub(super) fn make<P: Position + FromSetup>(position: &mut P, m: Move) {
    let halfmoves = position.halfmoves() + 1;
    position.play_unchecked(m);
    if m.is_put() && m.is_zeroing() {
        let setup = Setup { halfmoves, ..position.to_setup(EnPassantMode::Always) };
        // A board of bughouse may hold more than one set.
        let counted = P::from_setup(setup, position.castles().mode());
        if let Ok(counted) = counted.or_else(PositionError::ignore_too_much_material) {
            *position = counted;
        }
    }
}

impl Law for Crazyhouse {
    fn restarts_repetition(&self, m: Move) -> bool {
        ends_a_right_to_castle(self, m)
    }

    fn is_crowded(&self) -> bool {
        is_crowded(self)
    }

    fn make(&mut self, m: Move) {
        make(self, m);
    }
}
