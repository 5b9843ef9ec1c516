//! Moves that a player chooses in advance: premoves and conditional moves.

use shakmaty::{Bitboard, CastlingSide, Color, Move, Piece, Position as _, Role, Square, attacks};

use super::{
    legality,
    notation::{self, Letters},
    position::Position,
    rejection::Rejection,
};

pub const MAX_LINES: usize = 30;
pub const MAX_PLIES: usize = 30;
/// Stands for any move of the opponent's.
pub const ANY: &str = "*";

/// A move of the opponent's, and the answer to it. They are text, since after a `*` there is no
/// position to read them in.
pub type Exchange = [String; 2];

/// One player's lines. None is empty.
#[derive(Clone, Debug, Default)]
pub struct Lines {
    pub lines: Vec<Vec<Exchange>>,
    pub letters: Letters,
}

impl Lines {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Checks each line from `start` up to its first `*`, and writes that part as UCI.
    pub fn checked(mut self, start: &Position) -> Result<Self, Rejection> {
        for line in &mut self.lines {
            let mut known = Some(start.clone());
            for (ply, text) in line.as_flattened_mut().iter_mut().enumerate() {
                if ply % 2 == 0 && text.trim() == ANY {
                    (*text, known) = (ANY.into(), None);
                } else if ply % 2 == 0 && start.variant().profile().hides_men {
                    return Err(Rejection::MoveIsHidden);
                } else if let Some(position) = &mut known {
                    let m = notation::read_in(self.letters, position, text)?;
                    *text = m.to_uci(position.castles().mode()).to_string();
                    position.play_unchecked(m);
                } else if !notation::may_be_a_move(self.letters, text) {
                    return Err(Rejection::UnreadableMove);
                }
            }
        }
        Ok(self)
    }

    /// The answer to `m`, which led from `before` to `after`, if there is a legal one. Only the
    /// lines that go on from that answer are kept.
    pub fn answer(&mut self, before: &Position, m: Move, after: &Position) -> Option<Move> {
        let letters = self.letters;
        let read =
            |position, text: &str| notation::read_from_player(letters, position, text, None).ok();
        self.lines.retain(|line| line[0][0] == ANY || read(before, &line[0][0]) == Some(m));
        let answer = read(after, &self.lines.first()?[0][1]);
        self.lines.retain_mut(|line| {
            let [_, text] = line.remove(0);
            answer.is_some() && read(after, &text) == answer && !line.is_empty()
        });
        answer
    }
}

/// Where the man on `from` could go on its next move, whatever the opponent plays first.
pub fn reach(position: &Position, from: Square, piece: Piece) -> Bitboard {
    let on_an_empty_board = attacks::attacks(from, piece, Bitboard::EMPTY);
    match piece.role {
        Role::Pawn => on_an_empty_board | legality::pawn_steps(piece.color, from),
        Role::King => on_an_empty_board | castling_targets(position, piece.color),
        _ => on_an_empty_board,
    }
}

/// Where a man from the pocket could be dropped, since any square might be left.
pub fn drop_reach(role: Role) -> Bitboard {
    if role == Role::Pawn { !Bitboard::BACKRANKS } else { Bitboard::FULL }
}

fn castling_targets(position: &Position, color: Color) -> Bitboard {
    let castles = position.castles();
    let targets = |side: CastlingSide| {
        let rook = castles.rook(color, side)?;
        Some([rook, if castles.mode().is_standard() { side.king_to(color) } else { rook }])
    };
    CastlingSide::ALL.into_iter().filter_map(targets).flatten().collect()
}
