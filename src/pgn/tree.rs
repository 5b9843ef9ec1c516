//! A game with its variations, comments and glyphs, as a flat list of nodes.

use shakmaty::{EnPassantMode, Move, Position as _, Role};

use super::{
    MAX_NODES, Problem,
    read::{lost::LOST, word},
    spelling::pawn_capture,
};
use crate::rules::{
    history::ply_of,
    lookalikes::plain_chars,
    notation::{self, Letters, Written},
    position::Position,
    rejection::Rejection,
};

#[derive(Debug)]
pub struct Node {
    /// An earlier index. A first child goes on with its parent's line.
    pub parent: usize,
    /// `None` at the start, and for a null move.
    pub played: Option<Move>,
    /// After the move.
    pub position: Position,
    pub notes: Notes,
}

#[derive(Debug, Default)]
pub struct Notes {
    pub comment: String,
    /// Before the first move of a variation.
    pub starting_comment: String,
    pub nags: Vec<u8>,
}

/// Its first node is the start.
#[derive(Debug)]
pub struct Tree(Vec<Node>);

impl Tree {
    pub fn new(start: Position) -> Self {
        Self(vec![Node { parent: 0, played: None, position: start, notes: Notes::default() }])
    }

    /// One line of legal moves, with no notes.
    pub fn of_line(start: Position, moves: &[Move]) -> Self {
        let mut tree = Self::new(start);
        for (parent, &m) in moves.iter().enumerate() {
            tree.push(parent, Some(m), tree.after(parent, m));
        }
        tree
    }

    pub fn nodes(&self) -> &[Node] {
        &self.0
    }

    pub fn notes(&mut self, node: usize) -> &mut Notes {
        &mut self.0[node].notes
    }

    /// Of the move that leads to a node.
    pub fn san(&self, index: usize) -> String {
        let node = &self.nodes()[index];
        let before = &self.nodes()[node.parent].position;
        node.played.map_or_else(|| "--".into(), |m| Written::new(before, m).san)
    }

    /// Adds a move in any English notation, or a null move, and returns its node.
    pub fn add_text(&mut self, parent: usize, text: &str) -> Result<usize, Problem> {
        let m = read_move(Letters::ENGLISH, &self.0[parent].position, text);
        self.add(parent, m)
    }

    /// Adds what was read as a move from `parent`, and returns its node.
    pub(super) fn add(
        &mut self,
        parent: usize,
        m: Result<Move, Problem>,
    ) -> Result<usize, Problem> {
        let (played, position) = match m {
            _ if self.0.len() == MAX_NODES => return Err(Problem::TooManyNodes),
            Ok(m) => (Some(m), self.after(parent, m)),
            Err(Problem::NullMove) => (None, pass(&self.0[parent].position)?),
            Err(problem) => return Err(problem),
        };
        Ok(self.push(parent, played, position))
    }

    /// Takes back the last node that was added.
    pub(super) fn pop(&mut self) -> Option<Node> {
        self.0.pop()
    }

    fn after(&self, parent: usize, m: Move) -> Position {
        let mut position = self.0[parent].position.clone();
        position.play_unchecked(m);
        position
    }

    fn push(&mut self, parent: usize, played: Option<Move>, position: Position) -> usize {
        self.0.push(Node { parent, played, position, notes: Notes::default() });
        self.0.len() - 1
    }
}

#[inline]
pub(super) fn read_move(
    letters: Letters,
    position: &Position,
    text: &str,
) -> Result<Move, Problem> {
    let read = match notation::read_in(letters, position, text) {
        // A dash will do for the `×` of a capture too.
        Err(Rejection::UnreadableMove) if text.contains(LOST) => {
            notation::read_in(letters, position, &text.replace(LOST, "-"))
        }
        Err(Rejection::UnreadableMove) => pawn_capture::read(letters, position, text),
        read => read,
    };
    match read {
        Ok(m) if is_foreign_piece(text, m) => Err(Problem::UnknownToken),
        // Nor is `Bxc5` the b-pawn's capture, though no bishop can make it.
        Ok(m)
            if m.role() == Role::Pawn
                && let Some(rest) = text.strip_prefix("Bx") =>
        {
            read_move(letters, position, &format!("♗x{rest}"))
        }
        Ok(m) => Ok(m),
        Err(_) if word::is_null_move(text) => Err(Problem::NullMove),
        Err(Rejection::UnreadableMove) => Err(Problem::UnknownToken),
        Err(rejection) => {
            check_goes_on(position)?;
            Err(Problem::IllegalMove { ply: ply_of(position), rejection })
        }
    }
}

/// A player may type `Cc3` for the c-pawn's step, but in a record it is a French knight's move.
#[inline]
fn is_foreign_piece(text: &str, m: Move) -> bool {
    matches!(text.as_bytes(), [b'A'..=b'H', ..])
        && m.role() == Role::Pawn
        && !m.is_capture()
        && plain_chars(text).nth(1).is_some_and(|second| !second.is_ascii_digit())
}

fn check_goes_on(position: &Position) -> Result<(), Problem> {
    if position.with_legal_moves(<[Move]>::is_empty) {
        return Err(Problem::IllegalMove { ply: ply_of(position), rejection: Rejection::GameOver });
    }
    Ok(())
}

/// The position after a null move, which counts as a quiet one. A side in check cannot pass.
fn pass(position: &Position) -> Result<Position, Problem> {
    check_goes_on(position)?;
    let mut setup = position.to_setup(EnPassantMode::Legal);
    setup.halfmoves += 1;
    setup.fullmoves = setup.fullmoves.saturating_add(setup.turn.is_black().into());
    setup.swap_turn();
    Position::new(position.kind(), setup).map_err(|_| Problem::NullMoveInCheck)
}
