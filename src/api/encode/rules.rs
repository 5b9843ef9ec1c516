//! Rules, in full or as they were written.

use super::{count, limit};
use crate::{
    api::{
        decode,
        enums::{Mirrored, number_of},
        proto,
    },
    rules::ruleset::{Preset, Rules},
};

pub fn every_rule(preset: Preset, rules: &Rules) -> proto::Rules {
    proto::Rules {
        ruleset: preset.number(),
        fifty_moves: Some(rules.fifty_moves.number()),
        pawn_move_resets_count: Some(rules.pawn_move_resets_count),
        threefold: Some(rules.threefold.number()),
        consecutive_repetition: Some(rules.consecutive_repetition),
        either_player_may_claim: Some(rules.either_player_may_claim),
        material_draw: Some(rules.material_draw.number()),
        timeout_draw: Some(rules.timeout_draw.number()),
        resignation_can_draw: Some(rules.resignation_can_draw),
        draw_offer_limit: Some(limit(rules.draw_offer_limit)),
        draw_offer_min_plies: Some(count(rules.draw_offer_min_plies)),
        draw_offer_gap_plies: Some(count(rules.draw_offer_gap_plies)),
        clock_start: Some(rules.clock_start.number()),
        no_show: Some(rules.no_show.number()),
        abort_limit_plies: Some(limit(rules.abort_limit_plies)),
        increment_on_last_move: Some(rules.increment_on_last_move),
        draw_winner: Some(number_of(rules.draw_winner)),
        standing_offer_saves_flag: Some(rules.standing_offer_saves_flag),
        offer_claims_draw: Some(rules.offer_claims_draw),
        berserk_allowed: Some(rules.berserk_allowed),
        take_backs_allowed: Some(rules.take_backs_allowed),
    }
}

/// The rules as the caller wrote them, with the overrides by which a game under way remembers it.
pub fn as_written(rules: &Rules, mut written: proto::Rules) -> proto::Rules {
    written.ruleset = decode::preset(&written).number();
    let said = decode::rules(Some(&written)).unwrap_or(*rules);
    if said == *rules {
        return written;
    }
    if said.abort_limit_plies != rules.abort_limit_plies {
        written.abort_limit_plies = Some(limit(rules.abort_limit_plies));
    }
    if said.clock_start != rules.clock_start {
        written.clock_start = Some(rules.clock_start.number());
    }
    if decode::rules(Some(&written)).is_ok_and(|now| now != *rules) {
        written.berserk_allowed = Some(rules.berserk_allowed);
    }
    written
}
