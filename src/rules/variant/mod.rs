//! The kinds of chess. Each has one file that says how it differs: a [`Profile`] and its [`Law`].

mod antichess;
mod atomic;
mod bughouse;
mod crazyhouse;
mod fog_of_war;
mod horde;
mod king_of_the_hill;
mod law;
mod racing_kings;
mod three_check;

use shakmaty::{CastlingMode, Color, Setup};

pub use self::{
    bughouse::{Bughouse, check_both_boards},
    crazyhouse::is_crowded,
    fog_of_war::FogOfWar,
    law::{Law, Step, check_king},
};
use super::fen::{self, FenError, men};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Variant {
    #[default]
    Standard,
    Crazyhouse,
    Antichess,
    Atomic,
    Horde,
    KingOfTheHill,
    ThreeCheck,
    RacingKings,
    FogOfWar,
    Bughouse,
}

/// A variant, and whether it starts and castles as Chess960 does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameKind {
    pub variant: Variant,
    pub is_chess960: bool,
}

impl From<Variant> for GameKind {
    fn from(variant: Variant) -> Self {
        Self { variant, is_chess960: false }
    }
}

impl GameKind {
    pub const CHESS960: Self = Self { variant: Variant::Standard, is_chess960: true };

    /// `None` for a variant whose men do not start on their back ranks.
    pub fn chess960(variant: Variant) -> Option<Self> {
        variant
            .profile()
            .start
            .starts_with(fen::STANDARD_BOARD)
            .then_some(Self { variant, is_chess960: true })
    }

    /// As PGN's `Variant` tag has it.
    pub fn name(self) -> String {
        match (self.variant, self.is_chess960) {
            (variant, false) => variant.profile().name.into(),
            (Variant::Standard, true) => "Chess960".into(),
            (variant, true) => format!("{} 960", variant.profile().name),
        }
    }

    pub fn castling_mode(self) -> CastlingMode {
        CastlingMode::from_chess960(self.is_chess960)
    }
}

/// What holds for a variant in every position.
pub struct Profile {
    /// As Lichess spells it.
    pub name: &'static str,
    /// As [`fen::write`] writes it.
    pub start: &'static str,
    /// Refuses men that no game could have.
    pub check_men: fn(&Setup) -> Result<(), FenError>,
    pub has_castling: bool,
    pub has_pockets: bool,
    pub counts_checks: bool,
    pub has_move_count: bool,
    pub has_openings: bool,
    pub promotes_to_king: bool,
    /// Whether a player sees only a part of the board; see [`Law::sight`].
    pub hides_men: bool,
    pub has_two_boards: bool,
}

const CHESS: Profile = Profile {
    name: "Standard",
    start: fen::STANDARD_START,
    check_men: |setup| Color::ALL.into_iter().try_for_each(|color| men::army(&setup.board, color)),
    has_castling: true,
    has_pockets: false,
    counts_checks: false,
    has_move_count: true,
    has_openings: true,
    promotes_to_king: false,
    hides_men: false,
    has_two_boards: false,
};

impl Variant {
    pub const ALL: [Self; 10] = [
        Self::Standard,
        Self::Crazyhouse,
        Self::Antichess,
        Self::Atomic,
        Self::Horde,
        Self::KingOfTheHill,
        Self::ThreeCheck,
        Self::RacingKings,
        Self::FogOfWar,
        Self::Bughouse,
    ];

    pub fn profile(self) -> &'static Profile {
        match self {
            Self::Standard => &CHESS,
            Self::Crazyhouse => &crazyhouse::PROFILE,
            Self::Antichess => &antichess::PROFILE,
            Self::Atomic => &atomic::PROFILE,
            Self::Horde => &horde::PROFILE,
            Self::KingOfTheHill => &king_of_the_hill::PROFILE,
            Self::ThreeCheck => &three_check::PROFILE,
            Self::RacingKings => &racing_kings::PROFILE,
            Self::FogOfWar => &fog_of_war::PROFILE,
            Self::Bughouse => &bughouse::PROFILE,
        }
    }
}

#[cfg(test)]
mod tests;
