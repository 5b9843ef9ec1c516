//! A position of any variant.

use std::num::NonZeroU32;

use shakmaty::{
    Bitboard, Board, ByColor, ByRole, Castles, CastlingSide, Chess, Color, FromSetup, Move,
    MoveList, Piece, Position as _, PositionError, PositionErrorKinds, RemainingChecks, Role,
    Setup, Square,
    variant::{Antichess, Atomic, Crazyhouse, Horde, KingOfTheHill, RacingKings, ThreeCheck},
};

use super::{
    fen,
    outcome::{GameResult, Outcome, Termination},
    variant::{Bughouse, FogOfWar, GameKind, Law, Variant},
};

/// Unlike shakmaty's `VariantPosition`, it reaches chess and bughouse by a plain call, which can be
/// inlined. Every request in bughouse replays two games.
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
    FogOfWar(FogOfWar),
    Bughouse(Bughouse),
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
            Position::FogOfWar(board) => board,
            Position::Bughouse(board) => board,
        }
    };
}

impl Position {
    /// Drops rights that the board contradicts, and allows more promoted men than there were pawns.
    pub fn new(kind: GameKind, setup: Setup) -> Result<Self, PositionErrorKinds> {
        fn lenient<P: FromSetup>(setup: Setup, kind: GameKind) -> Result<P, PositionErrorKinds> {
            P::from_setup(setup, kind.castling_mode())
                .or_else(PositionError::ignore_invalid_castling_rights)
                .or_else(PositionError::ignore_invalid_ep_square)
                .or_else(PositionError::ignore_too_much_material)
                .map_err(|error| error.kinds())
        }
        match kind.variant {
            Variant::Standard => lenient(setup, kind).map(Self::Chess),
            Variant::Crazyhouse => lenient(setup, kind).map(Self::Crazyhouse),
            Variant::Antichess => lenient(setup, kind).map(Self::Antichess),
            Variant::Atomic => lenient(setup, kind).map(Self::Atomic),
            Variant::Horde => lenient(setup, kind).map(Self::Horde),
            Variant::KingOfTheHill => lenient(setup, kind).map(Self::KingOfTheHill),
            Variant::ThreeCheck => lenient(setup, kind).map(Self::ThreeCheck),
            Variant::RacingKings => lenient(setup, kind).map(Self::RacingKings),
            Variant::FogOfWar => Ok(Self::FogOfWar(FogOfWar::new(setup, kind.castling_mode()))),
            Variant::Bughouse => {
                let crazyhouse = lenient(setup.clone(), kind)?;
                Ok(Self::Bughouse(Bughouse::new(lenient(setup, kind)?, &crazyhouse)))
            }
        }
    }

    pub fn variant(&self) -> Variant {
        match self {
            Self::Chess(_) => Variant::Standard,
            Self::Crazyhouse(_) => Variant::Crazyhouse,
            Self::Antichess(_) => Variant::Antichess,
            Self::Atomic(_) => Variant::Atomic,
            Self::Horde(_) => Variant::Horde,
            Self::KingOfTheHill(_) => Variant::KingOfTheHill,
            Self::ThreeCheck(_) => Variant::ThreeCheck,
            Self::RacingKings(_) => Variant::RacingKings,
            Self::FogOfWar(_) => Variant::FogOfWar,
            Self::Bughouse(_) => Variant::Bughouse,
        }
    }

    pub fn kind(&self) -> GameKind {
        GameKind { variant: self.variant(), is_chess960: self.castles().mode().is_chess960() }
    }

    /// Where men are hidden: a position with the same legal moves, made of what the side to move knows.
    pub fn as_seen(&self) -> Option<Self> {
        if let Self::FogOfWar(fog) = self { Some(Self::FogOfWar(fog.as_seen())) } else { None }
    }

    /// Puts a man from the other board into a pocket.
    pub fn receive(&mut self, piece: Piece) {
        if let Self::Bughouse(board) = self {
            board.receive(piece);
        }
    }

    /// In standard chess and Chess960, which alone have searches and a choice of material rules.
    pub fn as_chess(&self) -> Option<&Chess> {
        if let Self::Chess(chess) = self { Some(chess) } else { None }
    }

    /// The board of any variant that is played on one of chess.
    #[inline]
    fn chess_board(&self) -> Option<&Chess> {
        if let Self::Bughouse(board) = self {
            Some(board.without_pockets())
        } else {
            self.as_chess()
        }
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
            Self::Bughouse(board) => board.restarts_repetition(m),
            _ => self.law().restarts_repetition(m),
        }
    }

    /// Empty in a variant with no drops.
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

/// The questions of shakmaty's `Position`, each passed on to another board: those that `pockets` bear
/// on, or those that only the `board` does. `$chess` is asked in its place where there is one.
macro_rules! delegate {
    (board: $this:ident => $board:expr $(, $chess:expr)?) => {
        delegate! { @each $this, $board, [$($chess)?],
            fn board() -> &Board;
            fn turn() -> Color;
            fn castles() -> &Castles;
            fn maybe_ep_square() -> Option<Square>;
            fn remaining_checks() -> Option<&ByColor<RemainingChecks>>;
            fn halfmoves() -> u32;
            fn fullmoves() -> NonZeroU32;
            fn castling_moves(side: CastlingSide) -> MoveList;
            fn en_passant_moves() -> MoveList;
            fn checkers() -> Bitboard;
            fn king_attackers(square: Square, attacker: Color, occupied: Bitboard) -> Bitboard;
            fn is_variant_end() -> bool;
            fn variant_outcome() -> shakmaty::Outcome;
        }
    };
    (pockets: $this:ident => $board:expr, $chess:expr) => {
        delegate! { @each $this, $board, [$chess],
            fn promoted() -> Bitboard;
            fn pockets() -> Option<&ByColor<ByRole<u8>>>;
            fn legal_moves() -> MoveList;
            fn san_candidates(role: Role, to: Square) -> MoveList;
            fn is_legal(m: Move) -> bool;
            fn has_insufficient_material(color: Color) -> bool;
        }
    };
    (@each $this:ident, $board:expr, $chess:tt, $(fn $name:ident $arguments:tt -> $result:ty;)+) => {
        $(delegate! { @one $this, $board, $chess, $name $arguments, $result })+
    };
    (@one $this:ident, $board:expr, [$($chess:expr)?], $name:ident($($argument:ident: $kind:ty),*), $result:ty) => {
        #[inline]
        fn $name(&$this $(, $argument: $kind)*) -> $result {
            let chess: Option<&shakmaty::Chess> = None $(.or($chess))?;
            chess.map_or_else(|| $board.$name($($argument),*), |chess| chess.$name($($argument),*))
        }
    };
}
pub(super) use delegate;

impl shakmaty::Position for Position {
    delegate!(board: self => self.law(), self.chess_board());
    delegate!(pockets: self => self.law(), self.as_chess());

    #[inline]
    fn play_unchecked(&mut self, m: Move) {
        match self {
            Self::Chess(chess) => chess.play_unchecked(m),
            Self::Bughouse(board) => board.play_unchecked(m),
            _ => {
                let law: &mut dyn Law = board_of!(self);
                law.make(m);
            }
        }
    }
}
