//! A player's move or action, with the fields that belong to it.

use shakmaty::{Color, Role};

use super::{
    count,
    lines::lines,
    move_text, required_player,
    time::{duration, non_negative},
};
use crate::{
    api::{
        Error,
        enums::Mirrored,
        proto::{ApplyActionRequest, ApplyMoveRequest, PlayerAction},
    },
    rules::{
        referee::{Action, Arrival, Attempt, Gesture},
        requests::RequestId,
        time::Time,
        variant::Variant,
    },
};

const MAX_ID_BYTES: usize = 64;

pub fn arrival(time: Option<Time>, expected_ply: Option<i32>, id: &str) -> Result<Arrival, Error> {
    if id.len() > MAX_ID_BYTES {
        let cause = format_args!("it is longer than the limit of {MAX_ID_BYTES} bytes");
        return Err(Error::invalid("request_id", cause));
    }
    Ok(Arrival {
        time,
        expected_ply: expected_ply.map(|ply| count("expected_ply", ply)).transpose()?,
        id: (!id.is_empty()).then(|| RequestId::of(id)),
    })
}

pub fn attempt(request: &ApplyMoveRequest, variant: Variant) -> Result<Attempt<'_>, Error> {
    let default_promotion = Role::from_proto(request.default_promotion());
    if default_promotion == Some(Role::Pawn)
        || (default_promotion == Some(Role::King) && !variant.profile().promotes_to_king)
    {
        return Err(Error::invalid("default_promotion", "a pawn cannot become that piece"));
    }
    Ok(Attempt {
        text: move_text("move", &request.r#move)?,
        player: Color::from_proto(request.player()),
        lag: non_negative("lag", request.lag)?,
        default_promotion,
        letters: super::letters(&request.notation_language)?,
    })
}

pub fn action(request: &ApplyActionRequest, timed: bool) -> Result<Action<'_>, Error> {
    let kind = request.action();
    let intended_move = move_text("intended_move", &request.intended_move)?;
    for (field, is_given, owners) in [
        ("intended_move", !intended_move.is_empty(), &[PlayerAction::ClaimDraw][..]),
        ("amount", request.amount.is_some(), &[PlayerAction::AddTime, PlayerAction::CreditOutage]),
        ("lines", !request.lines.is_empty(), &[PlayerAction::SetPremoves]),
        ("result", request.result != 0, &[PlayerAction::DeclareResult]),
    ] {
        if is_given && !owners.contains(&kind) {
            let names = Vec::from_iter(owners.iter().map(PlayerAction::as_str_name)).join(" or ");
            return Err(Error::invalid(field, format_args!("it goes only with {names}")));
        }
    }

    let player = || required_player(request.player());
    Ok(match kind {
        PlayerAction::Abort if request.player == 0 => Action::Abort,
        PlayerAction::ClaimDraw if !intended_move.is_empty() => Action::ClaimWithMove(
            player()?,
            intended_move,
            super::letters(&request.notation_language)?,
        ),
        PlayerAction::SetPremoves => {
            Action::SetPremoves(player()?, lines(&request.lines, &request.notation_language)?)
        }
        PlayerAction::Abandon => Action::Abandon(player()?),
        PlayerAction::TakeBack => Action::TakeBack(player()?),
        PlayerAction::Pause => Action::Pause,
        PlayerAction::Resume => Action::Resume,
        PlayerAction::AddTime => match request.amount {
            None => return Err(Error::invalid("amount", "it is required to add time")),
            Some(_) if !timed => {
                return Err(Error::invalid("amount", "the game is untimed: it has no clock"));
            }
            Some(amount) => Action::AddTime(player()?, duration("amount", amount)?),
        },
        PlayerAction::CreditOutage if request.player != 0 => {
            return Err(Error::invalid("player", "an outage is credited to both; leave it out"));
        }
        PlayerAction::CreditOutage => match non_negative("amount", request.amount)? {
            Some(outage) => Action::CreditOutage(outage),
            None => return Err(Error::invalid("amount", "it is required to credit an outage")),
        },
        PlayerAction::DeclareResult => match Mirrored::from_proto(request.result()) {
            Some(result) => Action::Declare(result),
            None => return Err(Error::invalid("result", "a final result is required")),
        },
        _ => match Gesture::from_proto(kind) {
            Some(gesture) => Action::Gesture(player()?, gesture),
            None => return Err(Error::invalid("action", "it is required")),
        },
    })
}
