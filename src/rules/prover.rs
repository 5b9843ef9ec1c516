//! The searches that some rules need. They can take seconds, so the caller decides where they run.

use shakmaty::{Chess, Color, Move, Position};

/// Whether some series of legal moves lets one side mate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Winnability {
    /// These moves do.
    Winnable(Vec<Move>),
    Unwinnable,
    /// The search ran out of nodes, which proves nothing.
    Undetermined,
}

impl Winnability {
    /// Empty unless a line was found.
    pub fn into_helpmate(self) -> Vec<Move> {
        if let Self::Winnable(moves) = self { moves } else { Vec::new() }
    }
}

/// The prover will not search here or now. No verdict may be given without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Declined;

pub trait Prover {
    /// Declines once nobody waits for the answer. Long work asks between its steps.
    fn check_wanted(&self) -> Result<(), Declined> {
        Ok(())
    }

    /// Needs no search. Where it is false, so is [`Self::is_dead`].
    fn may_be_dead(&self, position: &Chess) -> bool;

    /// Whether it is proved that neither side can mate. Every move asks, so it may miss a dead position.
    fn is_dead(&self, position: &Chess) -> Result<bool, Declined>;

    fn winnability(&self, position: &Chess, winner: Color) -> Result<Winnability, Declined>;

    /// The helpmate of [`Self::winnability`] if a quick search finds it, and otherwise no moves.
    fn quick_helpmate(&self, position: &Chess, winner: Color) -> Result<Vec<Move>, Declined>;

    /// Whether `winner` mates within seven moves against any defence.
    fn forces_mate(&self, position: &Chess, winner: Color) -> Result<bool, Declined>;

    fn can_never_mate(&self, position: &Chess, color: Color) -> Result<bool, Declined> {
        Ok(position.has_insufficient_material(color)
            || self.winnability(position, color)? == Winnability::Unwinnable)
    }
}
