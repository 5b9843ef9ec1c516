//! A position of any variant.

use std::num::NonZeroU32;

use shakmaty::{
    Bitboard, Board, ByColor, ByRole, Castles, CastlingSide, Chess, Color, FromSetup, Move,
    MoveList, Position as _, PositionError, PositionErrorKinds, RemainingChecks, Role, Setup,
    Square,
    variant::{Antichess, Atomic, Crazyhouse, Horde, KingOfTheHill, RacingKings, ThreeCheck},
};

use super::{
    fen,
    outcome::{GameResult, Outcome, Termination},
    variant::{Law, Variant},
};

/// Unlike shakmaty's `VariantPosition`, it reaches chess by a plain call, which can be inlined.
#[derive(Clone, Debug)]
pub enum Position {
    /// Standard chess or Chess960.
    Chess(Chess),
    Crazyhouse(Crazyhouse),
    Antichess(Antichess),
    Atomic(Atomic),
    Horde(Horde),
    KingOfTheHill(KingOfTheHill),
    ThreeCheck(ThreeCheck),
    RacingKings(RacingKings),
}

/// The board inside a position, whichever it is.
macro_rules! board_of {
    ($position:expr) => {
        match $position {
            Position::Chess(board) => board,
            Position::Crazyhouse(board) => board,
            Position::Antichess(board) => board,
            Position::Atomic(board) => board,
            Position::Horde(board) => board,
            Position::KingOfTheHill(board) => board,
            Position::ThreeCheck(board) => board,
            Position::RacingKings(board) => board,
        }
    };
}

impl Position {
    /// Drops rights that the board contradicts, and allows more promoted men than there were pawns.
    pub fn new(variant: Variant, setup: Setup) -> Result<Self, PositionErrorKinds> {
        fn lenient<P: FromSetup>(setup: Setup, variant: Variant) -> Result<P, PositionErrorKinds> {
            P::from_setup(setup, variant.castling_mode())
                .or_else(PositionError::ignore_invalid_castling_rights)
                .or_else(PositionError::ignore_invalid_ep_square)
                .or_else(PositionError::ignore_too_much_material)
                .map_err(|error| error.kinds())
        }
        match variant {
            Variant::Standard | Variant::Chess960 => lenient(setup, variant).map(Self::Chess),
            Variant::Crazyhouse => lenient(setup, variant).map(Self::Crazyhouse),
            Variant::Antichess => lenient(setup, variant).map(Self::Antichess),
            Variant::Atomic => lenient(setup, variant).map(Self::Atomic),
            Variant::Horde => lenient(setup, variant).map(Self::Horde),
            Variant::KingOfTheHill => lenient(setup, variant).map(Self::KingOfTheHill),
            Variant::ThreeCheck => lenient(setup, variant).map(Self::ThreeCheck),
            Variant::RacingKings => lenient(setup, variant).map(Self::RacingKings),
        }
    }

    pub fn variant(&self) -> Variant {
        match self {
            Self::Chess(chess) if chess.castles().mode().is_chess960() => Variant::Chess960,
            Self::Chess(_) => Variant::Standard,
            Self::Crazyhouse(_) => Variant::Crazyhouse,
            Self::Antichess(_) => Variant::Antichess,
            Self::Atomic(_) => Variant::Atomic,
            Self::Horde(_) => Variant::Horde,
            Self::KingOfTheHill(_) => Variant::KingOfTheHill,
            Self::ThreeCheck(_) => Variant::ThreeCheck,
            Self::RacingKings(_) => Variant::RacingKings,
        }
    }

    /// In standard chess and Chess960, which alone have searches and a choice of material rules.
    pub fn as_chess(&self) -> Option<&Chess> {
        if let Self::Chess(chess) = self { Some(chess) } else { None }
    }

    /// Whether a game of this variant may begin so. Chess960 has many starts.
    pub fn is_start(&self) -> bool {
        if self.fullmoves().get() > 1 || self.turn().is_black() {
            return false;
        }
        if !self.castles().mode().is_chess960() {
            return fen::write(self) == self.variant().profile().start;
        }
        let (board, usual) = (self.board(), Board::new());
        *board == board.clone().into_mirrored()
            && (board.white(), board.pawns()) == (usual.white(), usual.pawns())
            && board.material() == usual.material()
    }

    pub fn law(&self) -> &dyn Law {
        board_of!(self)
    }

    /// Mate, or else the variant's own ending. Every win on the board is one of these.
    #[inline]
    pub fn ending(&self) -> Option<Outcome> {
        let mate = || Outcome::new(GameResult::Win(!self.turn()), Termination::Checkmate);
        match self {
            Self::Chess(chess) => chess.is_checkmate().then(mate),
            _ if self.is_check() && self.law().is_mate() => Some(mate()),
            _ => self.law().ending(),
        }
    }

    /// Lends the legal moves. Use it in place of `legal_moves`, which panics if they are too many.
    #[inline]
    pub fn with_legal_moves<R>(&self, borrower: impl FnOnce(&[Move]) -> R) -> R {
        if self.as_chess().is_some() || !self.law().is_crowded() {
            return borrower(&self.legal_moves());
        }
        let to_each_square =
            |role| Square::ALL.into_iter().flat_map(move |to| self.san_candidates(role, to));
        let castlings = CastlingSide::ALL.into_iter().flat_map(|side| self.castling_moves(side));
        borrower(&Vec::from_iter(Role::ALL.into_iter().flat_map(to_each_square).chain(castlings)))
    }

    /// Whether no position from before `m` can come back.
    #[inline]
    pub fn restarts_repetition(&self, m: Move) -> bool {
        match self {
            Self::Chess(chess) => chess.restarts_repetition(m),
            _ => self.law().restarts_repetition(m),
        }
    }

    /// Empty outside crazyhouse.
    pub fn pocket(&self, color: Color) -> ByRole<u8> {
        self.pockets().map(|pockets| pockets[color]).unwrap_or_default()
    }

    /// Zero outside three-check.
    pub fn checks_given(&self, color: Color) -> u8 {
        self.remaining_checks().map_or(0, |left| 3 - u8::from(left[color]))
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::Chess(Chess::new())
    }
}

macro_rules! delegate {
    ($(fn $name:ident(&self $(, $argument:ident: $kind:ty)*) -> $result:ty;)+) => {$(
        #[inline]
        fn $name(&self $(, $argument: $kind)*) -> $result {
            match self {
                Self::Chess(chess) => chess.$name($($argument),*),
                _ => self.law().$name($($argument),*),
            }
        }
    )+};
}

impl shakmaty::Position for Position {
    delegate! {
        fn board(&self) -> &Board;
        fn promoted(&self) -> Bitboard;
        fn pockets(&self) -> Option<&ByColor<ByRole<u8>>>;
        fn turn(&self) -> Color;
        fn castles(&self) -> &Castles;
        fn maybe_ep_square(&self) -> Option<Square>;
        fn remaining_checks(&self) -> Option<&ByColor<RemainingChecks>>;
        fn halfmoves(&self) -> u32;
        fn fullmoves(&self) -> NonZeroU32;
        fn legal_moves(&self) -> MoveList;
        fn san_candidates(&self, role: Role, to: Square) -> MoveList;
        fn castling_moves(&self, side: CastlingSide) -> MoveList;
        fn en_passant_moves(&self) -> MoveList;
        fn is_legal(&self, m: Move) -> bool;
        fn checkers(&self) -> Bitboard;
        fn king_attackers(&self, square: Square, attacker: Color, occupied: Bitboard) -> Bitboard;
        fn is_variant_end(&self) -> bool;
        fn has_insufficient_material(&self, color: Color) -> bool;
        fn variant_outcome(&self) -> shakmaty::Outcome;
    }

    #[inline]
    fn play_unchecked(&mut self, m: Move) {
        if let Self::Chess(chess) = self {
            return chess.play_unchecked(m);
        }
        let law: &mut dyn Law = board_of!(self);
        law.make(m);
    }
}
