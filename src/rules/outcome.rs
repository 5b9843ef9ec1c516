//! How a game ended.

use shakmaty::Color;

use super::variant::Variant;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    Win(Color),
    Draw,
    Aborted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Termination {
    Checkmate,
    Resignation,
    Timeout,
    Abandonment,
    Aborted,
    Stalemate,
    Agreement,
    InsufficientMaterial,
    DeadPosition,
    FiftyMoves,
    SeventyFiveMoves,
    ThreefoldRepetition,
    FivefoldRepetition,
    TimeoutVsInsufficientMaterial,
    ResignationVsInsufficientMaterial,
    AbandonmentVsInsufficientMaterial,
    /// A result from outside, with no known cause.
    Recorded,
    NoShow,
    Declared,
    KingExploded,
    KingOnHill,
    ThirdCheck,
    RaceFinished,
    NoPiecesLeft,
    KingCaptured,
    PartnerBoard,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub result: GameResult,
    pub termination: Termination,
    /// Who flagged, never moved, resigned, left or claimed.
    pub player: Option<Color>,
    /// The move that a claim announced, in UCI.
    pub intended_move: Option<String>,
}

impl Outcome {
    pub const fn new(result: GameResult, termination: Termination) -> Self {
        Self { result, termination, player: None, intended_move: None }
    }

    pub const fn draw(termination: Termination) -> Self {
        Self::new(GameResult::Draw, termination)
    }

    pub fn by(self, player: Color) -> Self {
        Self { player: Some(player), ..self }
    }

    /// Whether a move brought it about, with no word from a player, a clock or an arbiter.
    pub fn is_on_the_board(&self) -> bool {
        use Termination::*;
        let is_from_outside = matches!(
            self.termination,
            Resignation
                | Timeout
                | Abandonment
                | Aborted
                | Agreement
                | Recorded
                | Declared
                | PartnerBoard
        );
        self.player.is_none() && !is_from_outside
    }

    /// Whether an ending of this kind, by this player, can have this result.
    pub fn is_coherent(&self, variant: Variant) -> bool {
        use Termination::*;
        let is_win = matches!(self.result, GameResult::Win(_));
        let is_lost_by_player = is_win && self.player.map(GameResult::Win) != Some(self.result);
        let (is_draw, is_aborted) =
            (self.result == GameResult::Draw, self.result == GameResult::Aborted);
        match self.termination {
            Recorded | Declared | PartnerBoard => true,
            // Both teams at one instant.
            Timeout | NoShow if is_draw => variant.profile().has_two_boards,
            Aborted => is_aborted,
            NoShow => is_aborted || is_lost_by_player,
            Resignation | Timeout | Abandonment => is_lost_by_player,
            Checkmate | KingExploded | KingOnHill | ThirdCheck | NoPiecesLeft | KingCaptured => {
                is_win
            }
            RaceFinished => !is_aborted,
            Stalemate => is_draw || is_win && variant == Variant::Antichess,
            Agreement
            | InsufficientMaterial
            | DeadPosition
            | FiftyMoves
            | SeventyFiveMoves
            | ThreefoldRepetition
            | FivefoldRepetition
            | TimeoutVsInsufficientMaterial
            | ResignationVsInsufficientMaterial
            | AbandonmentVsInsufficientMaterial => is_draw,
        }
    }
}
