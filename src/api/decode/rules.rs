//! A preset and its overrides.

use super::count;
use crate::{
    api::{Error, enums::Mirrored, proto, proto::Ruleset},
    rules::ruleset::Rules,
};

pub const PRESETS: [(Ruleset, Rules); 6] = [
    (Ruleset::House, Rules::HOUSE),
    (Ruleset::Fide, Rules::FIDE),
    (Ruleset::FideOnline, Rules::FIDE_ONLINE),
    (Ruleset::UsChess, Rules::US_CHESS),
    (Ruleset::Lichess, Rules::LICHESS),
    (Ruleset::ChessCom, Rules::CHESS_COM),
];

pub fn rules(given: Option<&proto::Rules>) -> Result<Rules, Error> {
    given.map_or(Ok(Rules::HOUSE), |given| overridden(given).map_err(|error| error.within("rules")))
}

fn overridden(given: &proto::Rules) -> Result<Rules, Error> {
    let named = PRESETS.iter().find(|(ruleset, _)| *ruleset == given.ruleset());
    let preset = named.map_or(Rules::HOUSE, |&(_, rules)| rules);
    let plies = |field, given: Option<i32>, preset| given.map_or(Ok(preset), |n| count(field, n));
    Ok(Rules {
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
        draw_offer_limit: match given.draw_offer_limit {
            None => preset.draw_offer_limit,
            Some(-1) => None,
            Some(limit @ 0..) => Some(limit.unsigned_abs()),
            Some(limit) => {
                let cause = format_args!("{limit} is neither a count nor -1 for no limit");
                return Err(Error::invalid("draw_offer_limit", cause));
            }
        },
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
    })
}
