//! The rules that differ from one federation or site to the next, and their presets.

use shakmaty::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawMode {
    Claim,
    Automatic,
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MaterialRule {
    House,
    ChessCom,
    Lichess,
    UsChess,
    Exact,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClockStart {
    AtOnce,
    WithIncrement,
    AfterBothHaveMoved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoShow {
    Abort,
    Loss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub fifty_moves: DrawMode,
    pub pawn_move_resets_count: bool,
    pub threefold: DrawMode,
    pub consecutive_repetition: bool,
    pub either_player_may_claim: bool,
    pub material_draw: MaterialRule,
    pub timeout_draw: MaterialRule,
    pub resignation_can_draw: bool,
    /// `None` is no limit.
    pub draw_offer_limit: Option<u32>,
    pub draw_offer_min_plies: u32,
    pub draw_offer_gap_plies: u32,
    pub clock_start: ClockStart,
    pub no_show: NoShow,
    /// `None` is no limit.
    pub abort_limit_plies: Option<u32>,
    pub increment_on_last_move: bool,
    pub draw_winner: Option<Color>,
    pub standing_offer_saves_flag: bool,
    pub offer_claims_draw: bool,
    pub berserk_allowed: bool,
    pub take_backs_allowed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    House,
    Fide,
    FideOnline,
    UsChess,
    Lichess,
    ChessCom,
    Lichess2026,
    Analysis,
}

impl Preset {
    pub const ALL: [(Self, &str, Rules); 8] = [
        (Self::House, "house", Rules::HOUSE),
        (Self::Fide, "fide", Rules::FIDE),
        (Self::FideOnline, "fide-online", Rules::FIDE_ONLINE),
        (Self::UsChess, "us-chess", Rules::US_CHESS),
        (Self::Lichess, "lichess", Rules::LICHESS),
        (Self::ChessCom, "chess-com", Rules::CHESS_COM),
        (Self::Lichess2026, "lichess-2026", Rules::LICHESS),
        (Self::Analysis, "analysis", Rules::ANALYSIS),
    ];

    pub fn rules(self) -> Rules {
        Self::ALL[self as usize].2
    }
}

impl Rules {
    /// Whether they leave nothing special to the first moves, as in a game that was given under way.
    pub fn has_no_beginning(&self) -> bool {
        self.abort_limit_plies == Some(0) && self.clock_start != ClockStart::AfterBothHaveMoved
    }

    pub const HOUSE: Self = Self {
        fifty_moves: DrawMode::Automatic,
        pawn_move_resets_count: false,
        threefold: DrawMode::Automatic,
        consecutive_repetition: true,
        either_player_may_claim: false,
        material_draw: MaterialRule::House,
        timeout_draw: MaterialRule::House,
        resignation_can_draw: false,
        draw_offer_limit: Some(3),
        draw_offer_min_plies: 0,
        draw_offer_gap_plies: 0,
        clock_start: ClockStart::AtOnce,
        no_show: NoShow::Abort,
        abort_limit_plies: Some(2),
        increment_on_last_move: true,
        draw_winner: None,
        standing_offer_saves_flag: false,
        offer_claims_draw: false,
        berserk_allowed: false,
        take_backs_allowed: true,
    };

    pub const FIDE: Self = Self {
        fifty_moves: DrawMode::Claim,
        pawn_move_resets_count: true,
        threefold: DrawMode::Claim,
        consecutive_repetition: false,
        either_player_may_claim: false,
        material_draw: MaterialRule::Exact,
        timeout_draw: MaterialRule::Exact,
        resignation_can_draw: true,
        draw_offer_limit: None,
        draw_offer_min_plies: 2,
        draw_offer_gap_plies: 0,
        clock_start: ClockStart::WithIncrement,
        ..Self::HOUSE
    };

    pub const FIDE_ONLINE: Self = Self {
        fifty_moves: DrawMode::Automatic,
        threefold: DrawMode::Automatic,
        resignation_can_draw: false,
        draw_offer_min_plies: 0,
        ..Self::FIDE
    };

    pub const US_CHESS: Self = Self {
        timeout_draw: MaterialRule::UsChess,
        resignation_can_draw: false,
        draw_offer_min_plies: 0,
        ..Self::FIDE
    };

    pub const LICHESS: Self = Self {
        fifty_moves: DrawMode::Automatic,
        either_player_may_claim: true,
        material_draw: MaterialRule::Lichess,
        timeout_draw: MaterialRule::Lichess,
        draw_offer_gap_plies: 21,
        clock_start: ClockStart::AfterBothHaveMoved,
        increment_on_last_move: false,
        standing_offer_saves_flag: true,
        offer_claims_draw: true,
        berserk_allowed: true,
        ..Self::FIDE
    };

    pub const CHESS_COM: Self = Self {
        material_draw: MaterialRule::ChessCom,
        timeout_draw: MaterialRule::ChessCom,
        clock_start: ClockStart::AtOnce,
        ..Self::FIDE_ONLINE
    };

    pub const ANALYSIS: Self = Self {
        fifty_moves: DrawMode::Never,
        threefold: DrawMode::Never,
        material_draw: MaterialRule::None,
        abort_limit_plies: None,
        ..Self::FIDE
    };
}
