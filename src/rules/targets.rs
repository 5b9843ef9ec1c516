//! The legal moves as the squares that each man can go to.

use shakmaty::{Bitboard, ByRole, CastlingMode, Move, Position as _};

use super::{position::Position, variant::is_crowded};

pub struct Targets {
    /// By the square that a man stands on. A king castles onto its rook as well.
    pub of_squares: [Bitboard; 64],
    pub of_drops: ByRole<Bitboard>,
}

impl Targets {
    pub fn of(position: &Position) -> Self {
        let mut targets = Self { of_squares: [Bitboard::EMPTY; 64], of_drops: ByRole::default() };
        let mode = position.castles().mode();
        match position {
            // Each of two boards may have a hundred drops, which need not be listed as moves.
            Position::Bughouse(board) if !is_crowded(board.without_pockets()) => {
                targets.of_drops = ByRole::new_with(|role| board.drop_squares(role));
                targets.add(&board.without_pockets().legal_moves(), mode);
            }
            _ => position.with_legal_moves(|legal| targets.add(legal, mode)),
        }
        targets
    }

    fn add(&mut self, moves: &[Move], mode: CastlingMode) {
        for m in moves {
            match m.from() {
                None => self.of_drops[m.role()].add(m.to()),
                Some(from) => self.of_squares[from as usize].add(m.to()),
            }
            if let (true, Some(king)) = (m.is_castle(), m.from()) {
                self.of_squares[king as usize].extend(m.to_uci(mode).to());
            }
        }
    }
}
