//! Moves as text: read as people write them, and written in the standard forms.

mod letters;
mod san;
mod spelling;

use shakmaty::{Bitboard, Move, Position as _, Role, Square, attacks, uci::UciMove};

use self::spelling::{Description, Spelling};
pub use self::{letters::Letters, san::Written};
use super::{
    legality::{try_castle, try_drop, try_move},
    position::Position,
    rejection::Rejection,
};

/// The legal move that `text` names, in English.
pub fn read(position: &Position, text: &str) -> Result<Move, Rejection> {
    read_in(Letters::ENGLISH, position, text)
}

pub fn read_in(letters: Letters, position: &Position, text: &str) -> Result<Move, Rejection> {
    // A stored history is lower-case UCI, and no SAN can be taken for that.
    if let Ok(UciMove::Normal { from, to, promotion }) = text.parse() {
        return try_move(position, from, to, promotion);
    }
    read_spelled(letters, position, text, None)
}

/// As [`read_in`], for a player: no rejection tells of what they cannot see. `promotion` is the piece
/// for a promotion whose text names none.
pub fn read_from_player(
    letters: Letters,
    position: &Position,
    text: &str,
    promotion: Option<Role>,
) -> Result<Move, Rejection> {
    let Some(seen) = position.as_seen() else {
        return read_promoting(letters, position, text, promotion);
    };
    read_promoting(letters, &seen, text, promotion).map_err(|rejection| match rejection {
        Rejection::OpponentPiece { square, .. }
        | Rejection::NoPiece { square: Some(square), .. }
            if !seen.law().sight(seen.turn()).contains(square) =>
        {
            Rejection::NoPiece { role: None, square: None }
        }
        // The stand-ins are not all where hidden men are.
        Rejection::CastlingBlocked { blockers } => {
            Rejection::CastlingBlocked { blockers: blockers & seen.law().sight(seen.turn()) }
        }
        rejection => rejection,
    })
}

fn read_promoting(
    letters: Letters,
    position: &Position,
    text: &str,
    piece: Option<Role>,
) -> Result<Move, Rejection> {
    match read_in(letters, position, text) {
        Err(Rejection::PromotionRequired { .. }) if piece.is_some() => {
            read_spelled(letters, position, text, piece)
        }
        read => read,
    }
}

/// Whether `text` names a move in some position.
pub fn may_be_a_move(letters: Letters, text: &str) -> bool {
    let is_shaped = |it: Spelling| {
        it.castling_side().is_some()
            || it.drop().is_some()
            || it.descriptions().iter().any(Option::is_some)
    };
    matches!(text.parse(), Ok(UciMove::Normal { .. }))
        || Spelling::of(text, letters).is_some_and(is_shaped)
}

fn read_spelled(
    letters: Letters,
    position: &Position,
    text: &str,
    promotion: Option<Role>,
) -> Result<Move, Rejection> {
    let spelling = Spelling::of(text, letters).ok_or(Rejection::UnreadableMove)?;
    if let Some(side) = spelling.castling_side() {
        return try_castle(position, side);
    }
    if let Some((role, to)) = spelling.drop() {
        return try_drop(position, role, to);
    }
    let promoting = |it: Description| Description { promotion: it.promotion.or(promotion), ..it };
    let mut read = match spelling.descriptions().map(|description| description.map(promoting)) {
        [Some(first), Some(second)] => choose(position, &spelling, first, second),
        [Some(only), None] | [None, Some(only)] => find(position, only),
        [None, None] => Err(Rejection::UnreadableMove),
    };
    if let Ok(m) = read
        && let Some(doubt) = doubt(position, &spelling, m)
    {
        read = Err(doubt);
    }
    if let Err(Rejection::AmbiguousMove { readings, .. }) = &mut read {
        readings.iter_mut().for_each(|san| *san = letters.translate(san));
    }
    read
}

/// Settles a text whose first letter may be a file or a piece, like `b`. `first` is how its case reads.
fn choose(
    position: &Position,
    spelling: &Spelling,
    first: Description,
    second: Description,
) -> Result<Move, Rejection> {
    let as_written = find(position, first);
    // Standard SAN, or long algebraic such as `b7xc6`, means what it says.
    let is_standard =
        |&m: &Move| first.role.is_none() || spelling.is_exactly(san::bare(position, m));
    // Nor does a pawn's capture become a piece's for want of a promotion piece.
    let is_unfinished = matches!(as_written, Err(Rejection::PromotionRequired { .. }));
    if is_unfinished || as_written.as_ref().is_ok_and(is_standard) {
        return as_written;
    }
    if spelling.is_shaped_like_uci() {
        return find(position, if first.role.is_none() { first } else { second });
    }
    let mut moves: Vec<Move> =
        [first, second].into_iter().flat_map(|one| legal_matches(position, one)).collect();
    moves.dedup();
    match moves[..] {
        [] => as_written,
        [only] => Ok(only),
        _ => Err(ambiguous(position, &moves)),
    }
}

/// Why `m` is not played, if the text may as well mean another piece, even one that cannot move.
fn doubt(position: &Position, spelling: &Spelling, m: Move) -> Option<Rejection> {
    if spelling.is_exactly(san::bare(position, m)) {
        return None;
    }
    spelling.other_descriptions().into_iter().find_map(|(other, is_own_language)| {
        if m.from().is_some_and(|from| origins(position, other).contains(from))
            || spelling.is_shaped_like_uci() && !needs_rank(position, other)
        {
            return None;
        }
        let rivals = legal_matches(position, other);
        if !rivals.is_empty() {
            return Some(ambiguous(position, &[&[m], &rivals[..]].concat()));
        }
        let miss = Some(nearest_miss(position, other)).filter(is_near)?;
        Some(if is_own_language { miss } else { Rejection::UnreadableMove })
    })
}

/// Whether two such pieces bear on the target, so that SAN might name a rank, as in `B2c3`.
fn needs_rank(position: &Position, Description { role, to, .. }: Description) -> bool {
    role.is_some_and(|role| {
        let reach = attacks::attacks(to, role.of(!position.turn()), position.board().occupied());
        (reach & position.our(role)).more_than_one()
    })
}

/// Whether there is such a piece and it moves that way, so that only the position stops it.
fn is_near(miss: &Rejection) -> bool {
    use Rejection::{NoPiece, OpponentPiece, UnreachableSquare};
    !matches!(miss, NoPiece { .. } | OpponentPiece { .. } | UnreachableSquare { .. })
}

fn find(position: &Position, description: Description) -> Result<Move, Rejection> {
    match legal_matches(position, description)[..] {
        [only] => Ok(only),
        [] => Err(nearest_miss(position, description)),
        ref several => Err(ambiguous(position, several)),
    }
}

fn nearest_miss(position: &Position, description: Description) -> Rejection {
    let Description { to, promotion, .. } = description;
    let attempts = origins(position, description)
        .into_iter()
        .map(|from| try_move(position, from, to, promotion));
    // `Kg1` names a square that the king cannot step to; only `Ke1g1` spells out castling.
    let meant = attempts.filter(|attempt| description.origin().is_some() || !is_castling(attempt));
    let nearest = meant.filter_map(Result::err).rev().max_by_key(nearness);
    nearest.unwrap_or_else(|| no_candidate(position, description))
}

fn is_castling(attempt: &Result<Move, Rejection>) -> bool {
    use Rejection::{CastlingBlocked, CastlingRightLost, CastlingThroughCheck};
    matches!(
        attempt,
        Ok(Move::Castle { .. })
            | Err(CastlingRightLost { .. } | CastlingBlocked { .. } | CastlingThroughCheck { .. })
    )
}

fn legal_matches(position: &Position, description: Description) -> Vec<Move> {
    let (Description { role, to, promotion, .. }, origins) =
        (description, origins(position, description));
    let Some(role) = role.filter(|_| description.origin().is_none()) else {
        return origins
            .into_iter()
            .flat_map(|from| try_move(position, from, to, promotion))
            .collect();
    };
    let fits = |m: &Move| {
        m.promotion() == promotion && m.from().is_some_and(|from| origins.contains(from))
    };
    position.san_candidates(role, to).iter().copied().filter(fits).collect()
}

/// The squares from which the described move might start.
fn origins(position: &Position, description: Description) -> Bitboard {
    description.role.map_or(Bitboard::FULL, |role| position.our(role))
        & description.file.map_or(Bitboard::FULL, Bitboard::from_file)
        & description.rank.map_or(Bitboard::FULL, Bitboard::from_rank)
}

/// Of several pieces that cannot make a move, the player meant the one that comes nearest.
fn nearness(miss: &Rejection) -> u8 {
    match miss {
        Rejection::UnreachableSquare { .. } => 1,
        Rejection::PathBlocked { .. } => 2,
        _ => 3,
    }
}

fn no_candidate(position: &Position, description: Description) -> Rejection {
    let square: Option<Square> = description.origin();
    match square.and_then(|square| Some((square, position.board().piece_at(square)?))) {
        Some((square, piece)) if piece.color != position.turn() => {
            Rejection::OpponentPiece { role: piece.role, square }
        }
        _ if origins(position, description).any() => {
            Rejection::UnreachableSquare { role: Role::King, to: description.to }
        }
        _ => Rejection::NoPiece { role: description.role, square },
    }
}

fn ambiguous(position: &Position, moves: &[Move]) -> Rejection {
    Rejection::AmbiguousMove {
        origins: moves.iter().filter_map(|m| m.from()).collect(),
        readings: moves.iter().map(|&m| san::bare(position, m).to_string()).collect(),
    }
}

#[cfg(test)]
mod tests;
