//! The request for a new game.

use shakmaty::Color;

use super::{clock::controls, kind, rules, time::timestamp};
use crate::{
    api::{Error, messages::Language, proto::NewGameRequest},
    rules::{
        clock::Clock,
        fen,
        game::Game,
        history::History,
        position::Position,
        referee::{Match, Partner},
        variant::{GameKind, check_both_boards},
    },
};

pub fn new_game(request: &NewGameRequest) -> Result<Match, Error> {
    let kind = kind(request.variant(), request.chess960)?;
    let board = |fen: &str| one_board(request, start(request, fen, kind)?);
    if !kind.variant.profile().has_two_boards {
        return board(&request.fen).map(Match::from);
    }
    if !request.untimed && request.now.is_none() {
        return Err(Error::invalid("now", "it is required in a timed bughouse match"));
    }
    let (fen_a, fen_b) = request.fen.split_once('|').unwrap_or((&request.fen, &request.fen));
    let (a, b) = (board(fen_a)?, board(fen_b)?);
    check_both_boards([a.history.position(), b.history.position()])
        .map_err(|cause| Error::bad_fen(&cause, Language::from_code(&request.language_code)))?;
    Ok(Match { game: a.into(), partner: Some(Partner { board: b, order: Vec::new() }.into()) })
}

fn one_board(request: &NewGameRequest, start: Position) -> Result<Game, Error> {
    let mut game = Game::new(History::new(start), rules(request.rules.as_ref())?);
    game.dropped_plies = request.trim_history.then_some(0);
    let (white, black) = (request.time_control.as_ref(), request.black_time_control.as_ref());
    let now = request.now.map(|now| timestamp("now", now)).transpose()?;
    if request.untimed {
        if white.or(black).is_some() {
            return Err(Error::invalid("untimed", "it cannot go with a time_control"));
        }
        return Ok(game);
    }

    let clock = Clock::new(controls(white, black)?, game.history.ply(), game.rules.clock_start);
    if let Some(color) = clock.players.as_ref().find(|player| player.is_out()) {
        let at_odds = color == Color::Black && black.is_some();
        let field = if at_odds { "black_time_control.initial" } else { "time_control.initial" };
        let cause =
            format_args!("{color} would start with no time; give it time, an increment or a delay");
        return Err(Error::invalid(field, cause));
    }
    game.clock = Some(Clock { turn_start: now, ..clock });
    Ok(game)
}

fn start(request: &NewGameRequest, fen: &str, kind: GameKind) -> Result<Position, Error> {
    let refuse = |cause: &str| Error::invalid("chess960_number", cause);
    match (request.chess960_number, fen.is_empty()) {
        (None, true) if kind.is_chess960 => Err(refuse("Chess960 needs either this or a fen")),
        (None, true) => Ok(fen::start(kind)),
        (None, false) => fen::read(fen, kind)
            .map_err(|cause| Error::bad_fen(&cause, Language::from_code(&request.language_code))),
        (Some(_), false) => Err(refuse("it cannot go with a fen")),
        (Some(_), _) if GameKind::chess960(kind.variant).is_none() => {
            Err(refuse(&format!("{} has no Chess960 start", kind.name())))
        }
        (Some(number), _) => u32::try_from(number)
            .ok()
            .and_then(|number| fen::chess960_start(number, kind.variant))
            .ok_or_else(|| refuse(&format!("{number} is not from 0 to 959"))),
    }
}
