//! Draw offers: who may make one, and how long it stands.

use shakmaty::{ByColor, Color};

use super::{rejection::Rejection, ruleset::Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DrawOffers {
    pub pending: Option<Color>,
    pub made: ByColor<u32>,
    /// Means something only for a player who has made an offer.
    pub last_ply: ByColor<u32>,
}

impl DrawOffers {
    /// `None` is no limit.
    pub fn left(&self, player: Color, rules: &Rules) -> Option<u32> {
        rules.draw_offer_limit.map(|limit| limit.saturating_sub(self.made[player]))
    }

    pub fn stands_for(&self, player: Color) -> bool {
        self.pending == Some(!player)
    }

    pub fn allow(&self, player: Color, ply: u32, rules: &Rules) -> Result<(), Rejection> {
        if self.pending == Some(player) {
            return Err(Rejection::DrawAlreadyOffered);
        }
        if let Some(limit) = rules.draw_offer_limit.filter(|&limit| self.made[player] >= limit) {
            return Err(Rejection::DrawOfferLimit { limit });
        }
        let mut earliest = rules.draw_offer_min_plies;
        if self.made[player] > 0 && rules.draw_offer_gap_plies > 0 {
            earliest = earliest.max(self.last_ply[player] + rules.draw_offer_gap_plies);
        }
        if ply < earliest {
            return Err(Rejection::DrawOfferTooSoon { plies_to_wait: earliest - ply });
        }
        Ok(())
    }

    /// Whether the player's offer stands, or is so recent that they may not make another.
    pub fn wants_draw(&self, player: Color, ply: u32, rules: &Rules) -> bool {
        self.pending == Some(player)
            || self.made[player] > 0 && ply < self.last_ply[player] + rules.draw_offer_gap_plies
    }

    pub fn offer(&mut self, player: Color, ply: u32) {
        self.pending = Some(player);
        self.made[player] += 1;
        self.last_ply[player] = ply;
    }

    /// A move declines the opponent's offer and keeps the mover's own.
    pub fn note_move(&mut self, mover: Color) {
        self.pending = self.pending.filter(|&offerer| offerer == mover);
    }

    pub fn note_take_back(&mut self, new_ply: u32) {
        self.pending = None;
        self.last_ply = self.last_ply.map(|ply| ply.min(new_ply));
    }
}
