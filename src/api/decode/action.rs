//! A player's action, with the fields that belong to it.

use super::{move_text, required_player, time::duration};
use crate::{
    api::{
        Error,
        proto::{ApplyActionRequest, PlayerAction},
    },
    rules::referee::Action,
};

pub fn action(request: &ApplyActionRequest, timed: bool) -> Result<Action<'_>, Error> {
    let kind = request.action();
    let intended_move = move_text("intended_move", &request.intended_move)?;
    let intended_move = Some(intended_move).filter(|text| !text.is_empty());
    if intended_move.is_some() && kind != PlayerAction::ClaimDraw {
        return Err(Error::invalid("intended_move", "it goes only with PLAYER_ACTION_CLAIM_DRAW"));
    }
    if request.amount.is_some() && kind != PlayerAction::AddTime {
        return Err(Error::invalid("amount", "it goes only with PLAYER_ACTION_ADD_TIME"));
    }

    let player = required_player(request.player());
    Ok(match kind {
        PlayerAction::Unspecified => return Err(Error::invalid("action", "it is required")),
        PlayerAction::Abort => Action::Abort,
        PlayerAction::Resign => Action::Resign(player?),
        PlayerAction::Abandon => Action::Abandon(player?),
        PlayerAction::OfferDraw => Action::OfferDraw(player?),
        PlayerAction::AcceptDraw => Action::AcceptDraw(player?),
        PlayerAction::DeclineDraw => Action::DeclineDraw(player?),
        PlayerAction::ClaimDraw => Action::ClaimDraw { player: player?, intended_move },
        PlayerAction::TakeBack => Action::TakeBack(player?),
        PlayerAction::AddTime => match request.amount {
            None => return Err(Error::invalid("amount", "it is required to add time")),
            Some(_) if !timed => {
                return Err(Error::invalid(
                    "amount",
                    "the game is untimed: it has no clock to add to",
                ));
            }
            Some(amount) => {
                Action::AddTime { player: player?, amount: duration("amount", amount)? }
            }
        },
    })
}
