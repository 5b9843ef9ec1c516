//! A game with its variations, comments and glyphs, as a flat list of nodes.

use shakmaty::{EnPassantMode, Move, Position as _, Role};

use super::{
    MAX_NODES, Problem,
    boards::Boards,
    read::{
        lost::{self, LOST},
        word,
    },
    spelling::{bpgn, pawn_capture},
};
use crate::rules::{
    history::ply_of,
    lookalikes::plain_chars,
    notation::{self, Letters, Written},
    position::Position,
    referee::{BoardName, Table},
    rejection::Rejection,
};

#[derive(Debug)]
pub struct Node {
    /// An earlier index. A first child goes on with its parent's line.
    pub parent: usize,
    /// `None` at the start, and for a null move.
    pub played: Option<Move>,
    /// Where it was played.
    pub board: BoardName,
    /// After the move.
    pub boards: Boards,
    pub notes: Notes,
}

impl Node {
    /// Of its own board.
    pub fn position(&self) -> &Position {
        self.boards.get(self.board)
    }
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
    pub fn new(start: Boards) -> Self {
        let mut tree = Self(Vec::new());
        tree.push(0, BoardName::A, None, start);
        tree
    }

    pub fn at_start_of(table: &Table<'_>) -> Self {
        let start = |name| table.board(name).game().history.initial().clone();
        let second = table.partner().map(|_| start(BoardName::B).into());
        Self::new(Boards { first: start(BoardName::A), second })
    }

    /// The moves that were played, with no notes.
    pub fn of_moves(table: &Table<'_>) -> Self {
        let mut tree = Self::at_start_of(table);
        for (parent, (board, m)) in moves_in_order(table).enumerate() {
            tree.push(parent, board, Some(m), tree.after(parent, board, m));
        }
        tree
    }

    pub fn nodes(&self) -> &[Node] {
        &self.0
    }

    pub fn notes(&mut self, node: usize) -> &mut Notes {
        &mut self.0[node].notes
    }

    /// The position from which a node's move was played.
    pub fn before(&self, index: usize) -> &Position {
        self.0[self.0[index].parent].boards.get(self.0[index].board)
    }

    /// Of the move that leads to a node.
    pub fn san(&self, index: usize) -> String {
        self.0[index]
            .played
            .map_or_else(|| "--".into(), |m| Written::new(self.before(index), m).san)
    }

    /// Adds a move in any English notation, or a null move, and returns its node.
    pub fn add_text(
        &mut self,
        parent: usize,
        board: BoardName,
        text: &str,
    ) -> Result<usize, Problem> {
        let m = read_move(Letters::ENGLISH, self.0[parent].boards.get(board), text);
        self.add(parent, board, m)
    }

    /// Adds what was read as a move from `parent`, and returns its node.
    pub(super) fn add(
        &mut self,
        parent: usize,
        board: BoardName,
        m: Result<Move, Problem>,
    ) -> Result<usize, Problem> {
        let (played, boards) = match m {
            _ if self.0.len() == MAX_NODES => return Err(Problem::TooManyNodes),
            Ok(m) => (Some(m), self.after(parent, board, m)),
            Err(Problem::NullMove) => {
                let mut boards = self.0[parent].boards.clone();
                *boards.get_mut(board) = pass(boards.get(board))?;
                (None, boards)
            }
            Err(problem) => return Err(problem),
        };
        Ok(self.push(parent, board, played, boards))
    }

    /// Takes back the last node that was added.
    pub(super) fn pop(&mut self) -> Option<Node> {
        self.0.pop()
    }

    fn after(&self, parent: usize, board: BoardName, m: Move) -> Boards {
        let mut boards = self.0[parent].boards.clone();
        boards.play(board, m);
        boards
    }

    fn push(
        &mut self,
        parent: usize,
        board: BoardName,
        played: Option<Move>,
        boards: Boards,
    ) -> usize {
        self.0.push(Node { parent, played, board, boards, notes: Notes::default() });
        self.0.len() - 1
    }
}

pub(super) fn moves_in_order(table: &Table<'_>) -> impl Iterator<Item = (BoardName, Move)> {
    let mut moves = bpgn::BOARDS.map(|name| table.board(name).game().history.moves().iter());
    let order = table.partner().into_iter().flat_map(|partner| partner.order.iter().copied());
    let order = order.chain(std::iter::repeat(BoardName::A));
    order.map_while(move |name| Some((name, *moves[name as usize].next()?)))
}

#[inline]
pub(super) fn read_move(
    letters: Letters,
    position: &Position,
    text: &str,
) -> Result<Move, Problem> {
    let read = match notation::read_in(letters, position, text) {
        Err(Rejection::UnreadableMove) if text.contains(LOST) => {
            let mut reads =
                lost::readings(text).map(|it| notation::read_in(letters, position, &it));
            reads
                .find(|it| *it != Err(Rejection::UnreadableMove))
                .unwrap_or(Err(Rejection::UnreadableMove))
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
