//! The enums of the proto and of the rules, side by side.

use shakmaty::{CastlingSide, Color, Role};

use super::proto;
use crate::{
    pgn::Disagreement,
    rules::{
        clock::DelayMode,
        outcome::{GameResult, Termination},
        referee::{BoardName, Gesture},
        ruleset::{ClockStart, DrawMode, MaterialRule, NoShow, Preset},
        variant::Variant,
    },
};

/// An enum of the rules that the proto has too.
pub trait Mirrored: Sized {
    type Proto: Into<i32>;

    /// `None` for `UNSPECIFIED`. The guard has already refused unknown numbers.
    fn from_proto(value: Self::Proto) -> Option<Self>;

    fn to_proto(self) -> Self::Proto;

    fn number(self) -> i32 {
        self.to_proto().into()
    }
}

/// `UNSPECIFIED` for `None`.
pub fn number_of(value: Option<impl Mirrored>) -> i32 {
    value.map_or(0, Mirrored::number)
}

macro_rules! mirror {
    ($ours:ident = $theirs:ident: $($name:ident),+) => {
        mirror!($ours = $theirs: $($name = ($ours::$name)),+);
    };
    ($ours:ident = $theirs:ident: $($name:ident $(| $alias:ident)? = ($($value:tt)+)),+) => {
        impl Mirrored for $ours {
            type Proto = proto::$theirs;

            fn from_proto(value: Self::Proto) -> Option<Self> {
                match value {
                    $(proto::$theirs::$name $(| proto::$theirs::$alias)? => Some($($value)+),)+
                    _ => None,
                }
            }

            fn to_proto(self) -> Self::Proto {
                match self {
                    $($($value)+ => proto::$theirs::$name,)+
                }
            }
        }
    };
}

mirror!(Color = Color: White, Black);
mirror!(Role = Piece: Pawn, Knight, Bishop, Rook, Queen, King);
mirror!(Variant = Variant:
    Standard, Crazyhouse, Antichess, Atomic, Horde, KingOfTheHill, ThreeCheck, RacingKings, FogOfWar,
    Bughouse);
mirror!(BoardName = Board: A, B);
mirror!(CastlingSide = CastlingSide:
    Kingside = (CastlingSide::KingSide), Queenside = (CastlingSide::QueenSide));
mirror!(DrawMode = DrawMode: Claim, Automatic, Never);
mirror!(MaterialRule = MaterialRule: House, ChessCom, Lichess, UsChess, Exact, None);
mirror!(ClockStart = ClockStart:
    AtOnce = (ClockStart::AtOnce), WithIncrement = (ClockStart::WithIncrement),
    AfterBothHaveMoved | AfterFirstMoves = (ClockStart::AfterBothHaveMoved));
mirror!(NoShow = NoShow: Abort, Loss);
mirror!(Preset = Ruleset: House, Fide, FideOnline, UsChess, Lichess, ChessCom, Lichess2026, Analysis);
mirror!(Gesture = PlayerAction:
    Resign, Abort, OfferDraw, AcceptDraw, DeclineDraw, ClaimDraw, Berserk, OfferTakeBack,
    AcceptTakeBack, DeclineTakeBack);
mirror!(DelayMode = DelayMode: Simple, Bronstein);
mirror!(Disagreement = FindingKind: PlayedAfterEnd, WrongResult, TimeoutWasDraw);
mirror!(GameResult = GameResult:
    WhiteWins = (GameResult::Win(Color::White)), BlackWins = (GameResult::Win(Color::Black)),
    Draw = (GameResult::Draw), Aborted = (GameResult::Aborted));
mirror!(Termination = Termination:
    Checkmate, Resignation, Timeout, Abandonment, Aborted, Stalemate, Agreement,
    InsufficientMaterial, DeadPosition, FiftyMoves, SeventyFiveMoves, ThreefoldRepetition,
    FivefoldRepetition, TimeoutVsInsufficientMaterial, ResignationVsInsufficientMaterial,
    AbandonmentVsInsufficientMaterial, Recorded, NoShow, Declared, KingExploded, KingOnHill,
    ThirdCheck, RaceFinished, NoPiecesLeft, KingCaptured, PartnerBoard);
