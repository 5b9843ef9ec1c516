//! A player's lines. No error quotes one, since they are secret.

use shakmaty::ByColor;

use super::{letters, move_text};
use crate::{
    api::{Error, proto, shape::too_many},
    rules::premoves::{Exchange, Lines, MAX_PLIES},
};

pub fn stored_lines(stored: Option<&proto::Premoves>) -> Result<ByColor<Lines>, Error> {
    let Some(proto::Premoves { white, black }) = stored else { return Ok(ByColor::default()) };
    let read = |field, given: &Option<proto::Lines>| {
        let read = given.as_ref().map(|it| lines(&it.lines, &it.notation_language));
        read.unwrap_or(Ok(Lines::default())).map_err(|error| error.within(field))
    };
    Ok(ByColor { white: read("premoves.white", white)?, black: read("premoves.black", black)? })
}

pub fn lines(given: &[proto::Line], notation_language: &str) -> Result<Lines, Error> {
    let read = |(index, given): (_, &proto::Line)| {
        line(&given.moves).map_err(|error| error.within(format_args!("lines[{index}].moves")))
    };
    let lines = given.iter().enumerate().map(read).collect::<Result<_, _>>()?;
    Ok(Lines { lines, letters: letters(notation_language)? })
}

fn line(moves: &[String]) -> Result<Vec<Exchange>, Error> {
    if moves.len() > MAX_PLIES {
        return Err(Error::invalid("", too_many(MAX_PLIES)));
    }
    for (index, text) in moves.iter().enumerate() {
        move_text("", text).map_err(|error| error.within(format_args!("[{index}]")))?;
    }
    match moves.as_chunks() {
        (exchanges @ [_, ..], []) => Ok(exchanges.to_vec()),
        _ => {
            Err(Error::invalid("", "it needs pairs of moves: the opponent's or *, and the answer"))
        }
    }
}
