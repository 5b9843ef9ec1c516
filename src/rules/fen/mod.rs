//! Positions as text: FEN read as people write it, and written in the standard form.

mod castling;
mod error;
mod extras;
pub(super) mod men;
mod pasted;
mod placement;

use std::{num::NonZeroU32, sync::LazyLock};

use shakmaty::{
    Bitboard, Board, Color, EnPassantMode, Move, Position as _, PositionErrorKinds, Rank, Setup,
    Square, fen::Fen,
};

pub use self::error::{Counter, FenError};
use self::pasted::Pasted;
use super::{
    position::Position,
    variant::{GameKind, Variant},
};

pub const MAX_BYTES: usize = 256;
/// With its operations, as the EPD standard has it.
pub const MAX_EPD_BYTES: usize = 4096;
pub const MAX_COUNTER: u32 = 100_000;
pub const STANDARD_BOARD: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
pub const STANDARD_START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

pub fn read(text: &str, kind: impl Into<GameKind>) -> Result<Position, FenError> {
    let kind = kind.into();
    if text.len() > MAX_EPD_BYTES {
        return Err(FenError::TooLong);
    }
    let as_written = read_plain(text, kind).filter(|position| write(position) == text);
    as_written.map_or_else(|| read_pasted(text, kind), Ok)
}

/// A whole FEN that needs no leniency, as every move of a trimmed game has.
pub fn read_plain(text: &str, kind: GameKind) -> Option<Position> {
    static STARTS: LazyLock<[Option<Position>; Variant::ALL.len()]> =
        LazyLock::new(|| Variant::ALL.map(|it| read_pasted(it.profile().start, it.into()).ok()));
    let profile = kind.variant.profile();
    if text == profile.start && !kind.is_chess960 {
        return STARTS[kind.variant as usize].clone();
    }
    let fields = text.bytes().filter(|&byte| byte == b' ').count() + 1;
    let is_whole = text.len() <= MAX_BYTES && fields == 6 + usize::from(profile.counts_checks);
    let setup = is_whole.then(|| text.parse::<Fen>().ok())??.into_setup();
    let is_plain = setup.halfmoves.max(setup.fullmoves.get()) <= MAX_COUNTER
        && setup.pockets.is_some() == profile.has_pockets
        && (setup.promoted.is_empty() || profile.has_pockets)
        && setup.remaining_checks.is_some() == profile.counts_checks
        && (profile.check_men)(&setup).is_ok();
    let rights = setup.castling_rights;
    let position = Position::new(kind, is_plain.then_some(setup)?).ok()?;
    (position.castles().castling_rights() == rights).then_some(position)
}

fn read_pasted(text: &str, kind: GameKind) -> Result<Position, FenError> {
    let pasted = Pasted::new(text);
    if text.len() - pasted.operations.len() > MAX_BYTES {
        return Err(FenError::TooLong);
    }
    let setup = read_fields(&pasted, kind)?;
    (kind.variant.profile().check_men)(&setup)?;
    Position::new(kind, setup).map_err(|kinds| {
        if kinds.contains(PositionErrorKinds::OPPOSITE_CHECK) {
            return FenError::WaitingSideInCheck;
        }
        // Checking the men has ruled out every other kind.
        FenError::ImpossibleCheck
    })
}

fn read_fields(pasted: &Pasted, kind: GameKind) -> Result<Setup, FenError> {
    let (text, profile) = (&pasted.fields, kind.variant.profile());
    if (!profile.has_pockets && text.contains(['[', '~']))
        || (!profile.counts_checks && text.contains('+'))
    {
        return Err(FenError::OtherVariant);
    }

    let checks = text.split_whitespace().skip(2).find(|field| field.contains('+'));
    let mut unread_checks = checks;
    let mut fields =
        text.split_whitespace().filter(|&field| unread_checks.take_if(|it| *it == field).is_none());
    let (mut men, mut pockets) = (fields.next().ok_or(FenError::Blank)?, None);
    if profile.has_pockets {
        (men, pockets) = extras::split_pockets(men).map(|(men, pockets)| (men, Some(pockets)))?;
    }
    // Chess.com gives the pockets after the counters.
    let last = text.split_whitespace().nth(6).filter(|_| pockets == Some(Default::default()));
    let last_pockets = last.and_then(|letters| extras::read_pockets(letters).ok());
    let (board, promoted) = placement::read(men)?;
    let turn = read_turn(fields.next())?;
    // Lichess leaves `KQkq` in the FEN of a variant that has no castling.
    let castlers = if profile.has_castling { &board } else { &Board::empty() };
    let setup = Setup {
        castling_rights: castling::read(fields.next(), castlers, kind.castling_mode())?,
        ep_square: read_en_passant(fields.next())?,
        halfmoves: read_counter(Counter::HalfmoveClock, fields.next().or(pasted.operand("hmvc")))?,
        fullmoves: NonZeroU32::new(read_counter(
            Counter::MoveNumber,
            fields.next().or(pasted.operand("fmvn")),
        )?)
        .unwrap_or(NonZeroU32::MIN),
        remaining_checks: checks.map(extras::read_checks).transpose()?,
        board,
        promoted,
        pockets: last_pockets.or(pockets),
        turn,
    };
    fields
        .nth(last_pockets.is_some().into())
        .map_or(Ok(setup), |extra| Err(FenError::Trailing(extra.to_owned())))
}

/// Standard FEN, X-FEN in Chess960, and a variant's extras as python-chess writes them.
pub fn write(position: &impl shakmaty::Position) -> String {
    let mut text = String::with_capacity(96);
    Fen::from_position(position, EnPassantMode::Legal).append_to_string(&mut text);
    if position.pockets().is_some() { extras::reorder_pockets(text) } else { text }
}

/// Where a variant starts when no FEN is given.
pub fn start(kind: impl Into<GameKind>) -> Position {
    let kind = kind.into();
    read(kind.variant.profile().start, kind).unwrap_or_default()
}

/// The Chess960 start with this number, if there is one.
pub fn chess960_start(number: u32, variant: Variant) -> Option<Position> {
    let board = (number < 960).then(|| Board::chess960(number))?;
    let castling_rights =
        if variant.profile().has_castling { board.rooks() } else { Bitboard::EMPTY };
    let setup = Setup { castling_rights, board, ..Setup::empty() };
    Position::new(GameKind::chess960(variant)?, setup).ok()
}

/// Whether the FEN after `m` could still be read back.
pub fn counters_fit_after(position: &Position, m: Move) -> bool {
    (position.halfmoves() < MAX_COUNTER || (m.is_zeroing() && !m.is_put()))
        && (position.fullmoves().get() < MAX_COUNTER || position.turn().is_white())
}

fn read_turn(field: Option<&str>) -> Result<Color, FenError> {
    match field.ok_or(FenError::NoTurn)? {
        "w" | "W" => Ok(Color::White),
        "b" | "B" => Ok(Color::Black),
        other => Err(FenError::Turn(other.to_owned())),
    }
}

fn read_en_passant(field: Option<&str>) -> Result<Option<Square>, FenError> {
    let Some(field) = field.filter(|&field| field != "-") else { return Ok(None) };
    match field.to_ascii_lowercase().parse::<Square>() {
        Ok(square) if matches!(square.rank(), Rank::Third | Rank::Sixth) => Ok(Some(square)),
        _ => Err(FenError::EnPassant(field.to_owned())),
    }
}

fn read_counter(name: Counter, field: Option<&str>) -> Result<u32, FenError> {
    let Some(field) = field else { return Ok(0) };
    let counter = field.parse().ok().filter(|&counter| counter <= MAX_COUNTER);
    counter.ok_or_else(|| FenError::Counter { name, text: field.to_owned() })
}

#[cfg(test)]
mod tests;
