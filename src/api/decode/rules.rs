//! A preset and its overrides.

use shakmaty::Color;

use super::count;
use crate::{
    api::{Error, enums::Mirrored, proto},
    rules::ruleset::{Preset, Rules},
};

pub fn preset(given: &proto::Rules) -> Preset {
    Mirrored::from_proto(given.ruleset()).unwrap_or(Preset::House)
}

pub fn rules(given: Option<&proto::Rules>) -> Result<Rules, Error> {
    given.map_or(Ok(Rules::HOUSE), |given| overridden(given).map_err(|error| error.within("rules")))
}

fn overridden(given: &proto::Rules) -> Result<Rules, Error> {
    let preset = preset(given).rules();
    let plies = |field, given: Option<i32>, preset| given.map_or(Ok(preset), |n| count(field, n));
    let mut rules = Rules {
        fifty_moves: Mirrored::from_proto(given.fifty_moves()).unwrap_or(preset.fifty_moves),
        pawn_move_resets_count: given
            .pawn_move_resets_count
            .unwrap_or(preset.pawn_move_resets_count),
        threefold: Mirrored::from_proto(given.threefold()).unwrap_or(preset.threefold),
        consecutive_repetition: given
            .consecutive_repetition
            .unwrap_or(preset.consecutive_repetition),
        either_player_may_claim: given
            .either_player_may_claim
            .unwrap_or(preset.either_player_may_claim),
        material_draw: Mirrored::from_proto(given.material_draw()).unwrap_or(preset.material_draw),
        timeout_draw: Mirrored::from_proto(given.timeout_draw()).unwrap_or(preset.timeout_draw),
        resignation_can_draw: given.resignation_can_draw.unwrap_or(preset.resignation_can_draw),
        draw_offer_limit: limit(
            "draw_offer_limit",
            given.draw_offer_limit,
            preset.draw_offer_limit,
        )?,
        draw_offer_min_plies: plies(
            "draw_offer_min_plies",
            given.draw_offer_min_plies,
            preset.draw_offer_min_plies,
        )?,
        draw_offer_gap_plies: plies(
            "draw_offer_gap_plies",
            given.draw_offer_gap_plies,
            preset.draw_offer_gap_plies,
        )?,
        clock_start: Mirrored::from_proto(given.clock_start()).unwrap_or(preset.clock_start),
        no_show: Mirrored::from_proto(given.no_show()).unwrap_or(preset.no_show),
        abort_limit_plies: limit(
            "abort_limit_plies",
            given.abort_limit_plies,
            preset.abort_limit_plies,
        )?,
        increment_on_last_move: given
            .increment_on_last_move
            .unwrap_or(preset.increment_on_last_move),
        draw_winner: Color::from_proto(given.draw_winner()).or(preset.draw_winner),
        standing_offer_saves_flag: given
            .standing_offer_saves_flag
            .unwrap_or(preset.standing_offer_saves_flag),
        offer_claims_draw: given.offer_claims_draw.unwrap_or(preset.offer_claims_draw),
        berserk_allowed: given.berserk_allowed.unwrap_or(preset.berserk_allowed),
        take_backs_allowed: given.take_backs_allowed.unwrap_or(preset.take_backs_allowed),
    };
    rules.berserk_allowed &= given.berserk_allowed.is_some() || !rules.has_no_beginning();
    Ok(rules)
}

fn limit(field: &str, given: Option<i32>, preset: Option<u32>) -> Result<Option<u32>, Error> {
    match given {
        None => Ok(preset),
        Some(-1) => Ok(None),
        Some(limit @ 0..) => Ok(Some(limit.unsigned_abs())),
        Some(other) => Err(Error::invalid(
            field,
            format_args!("{other} is neither a count nor -1 for no limit"),
        )),
    }
}
