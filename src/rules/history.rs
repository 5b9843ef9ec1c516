//! The moves of a game and the position they lead to.

use std::{cell::OnceCell, mem};

use shakmaty::{CastlingMode, Color, Move, Piece, Position as _};

use super::{
    fen,
    position::Position,
    repetition::{self, Index, PositionKey},
    ruleset::{DrawMode, Rules},
    variant::{GameKind, Variant},
};

pub const MAX_MOVES: usize = 20_000;

/// A move that would make a game that cannot be sent back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooLong {
    #[error("the game would pass the limit of {MAX_MOVES} moves")]
    Moves,
    #[error("a FEN counter would pass the limit of {}", fen::MAX_COUNTER)]
    Counter,
}

#[derive(Clone, Debug)]
pub struct History {
    initial: Position,
    moves: Vec<Move>,
    position: Position,
    /// The earlier positions that could still recur: in chess, those since the last capture or pawn move.
    recurrable: Vec<PositionKey>,
    /// Of `recurrable`. See [`Self::index_repetitions`].
    index: Option<Box<Index>>,
    plies_since_capture: u32,
    /// The men that have come from another board, each after so many moves.
    received: Vec<(usize, Piece)>,
    /// One for each move, from the first take-back on. A live move is quicker without.
    undo: Option<Vec<Undo>>,
    /// A call needs each of them several times.
    fen: OnceCell<String>,
    initial_fen: OnceCell<String>,
    occurrences: OnceCell<u32>,
}

/// How things stood before a move.
#[derive(Clone, Debug)]
struct Undo {
    position: Position,
    plies_since_capture: u32,
    /// `recurrable` and its index, if the move emptied it.
    forgotten: Option<(Vec<PositionKey>, Option<Box<Index>>)>,
}

impl History {
    pub fn new(initial: Position) -> Self {
        Self {
            moves: Vec::new(),
            position: initial.clone(),
            recurrable: Vec::new(),
            index: None,
            received: Vec::new(),
            undo: None,
            fen: OnceCell::new(),
            initial_fen: OnceCell::new(),
            occurrences: OnceCell::new(),
            plies_since_capture: initial.halfmoves(),
            initial,
        }
    }

    /// From a FEN that this service wrote, and so need not write again.
    pub fn from_written(text: &str, kind: GameKind) -> Option<Self> {
        let initial = fen::read_plain(text, kind)?;
        Some(Self { initial_fen: OnceCell::from(text.to_owned()), ..Self::new(initial) })
    }

    pub fn reserve(&mut self, moves: usize) {
        self.moves.reserve(moves);
        // With drops, hardly any move puts the earlier positions out of reach.
        let has_drops = self.position.pockets().is_some();
        self.recurrable.reserve(if has_drops { moves } else { moves.min(16) });
    }

    /// Plays a move that is legal in the current position.
    pub fn push(&mut self, m: Move) -> Result<(), TooLong> {
        if self.moves.len() >= MAX_MOVES {
            return Err(TooLong::Moves);
        }
        if !fen::counters_fit_after(&self.position, m) {
            return Err(TooLong::Counter);
        }
        self.play(m);
        Ok(())
    }

    pub fn receive(&mut self, piece: Piece) {
        self.received.push((self.moves.len(), piece));
        self.position.receive(piece);
        self.forget_position();
    }

    fn forget_position(&mut self) {
        self.fen.take();
        self.occurrences.take();
    }

    fn play(&mut self, m: Move) {
        let restarts = self.position.restarts_repetition(m);
        if let Some(undo) = &mut self.undo {
            undo.push(Undo {
                position: self.position.clone(),
                plies_since_capture: self.plies_since_capture,
                forgotten: restarts.then(|| (mem::take(&mut self.recurrable), self.index.take())),
            });
        }
        if restarts {
            self.recurrable.clear();
            self.index = None;
        } else {
            self.recurrable.push(PositionKey::of(&self.position));
        }
        self.plies_since_capture = if m.is_capture() { 0 } else { self.plies_since_capture + 1 };
        self.position.play_unchecked(m);
        self.forget_position();
        self.moves.push(m);
        self.update_index();
    }

    /// What the draws by count see after a legal move that is only announced.
    pub fn after(&self, m: Move) -> Self {
        let mut after = Self {
            moves: self.moves[self.moves.len() - self.recurrable.len()..].to_vec(),
            recurrable: self.recurrable.clone(),
            plies_since_capture: self.plies_since_capture,
            ..Self::new(self.position.clone())
        };
        after.play(m);
        after
    }

    /// Undoes the last `plies`, or as many as there are.
    pub fn rewind(&mut self, plies: usize) {
        if self.undo.is_none() {
            let again = Self { undo: Some(Vec::new()), ..Self::new(self.initial.clone()) };
            let old = mem::replace(self, again);
            for (before, m) in old.steps() {
                self.position = before;
                self.play(m);
            }
            (self.position, self.received) = (old.position, old.received);
        }
        for _ in 0..plies {
            let Some(undo) = self.undo.as_mut().and_then(Vec::pop) else { return };
            self.forget_position();
            self.moves.pop();
            if let Some(forgotten) = undo.forgotten {
                (self.recurrable, self.index) = forgotten;
            } else if let (Some(key), Some(index)) = (self.recurrable.pop(), &mut self.index) {
                index.take_back(&key);
            }
            (self.position, self.plies_since_capture) = (undo.position, undo.plies_since_capture);
        }
    }

    /// The position from which the last move was played, and that move.
    pub fn last_move(&mut self) -> Option<(Position, Move)> {
        self.rewind(0);
        Some((self.undo.as_ref()?.last()?.position.clone(), *self.moves.last()?))
    }

    /// How many of the first moves no verdict can depend on, now or after one take-back: those up to
    /// the last that restarts both repetition and the fifty-move count.
    pub fn unneeded_plies(&self, rules: &Rules) -> usize {
        let settled = &self.moves[..self.moves.len().saturating_sub(2)];
        let profile = self.variant().profile();
        // One board's pockets are the other's history.
        let last = if profile.has_two_boards {
            None
        } else if profile.has_move_count {
            let restarts_count = |m: Move| m.is_capture() || rules.pawn_move_resets_count;
            settled.iter().rposition(|&m| self.position.restarts_repetition(m) && restarts_count(m))
        } else if rules.threefold == DrawMode::Never {
            return settled.len();
        } else if self.recurrable.len() < self.moves.len() {
            let steps = self.steps().take(settled.len()).enumerate();
            steps.filter(|(_, (before, m))| before.restarts_repetition(*m)).last().map(|(at, _)| at)
        } else {
            None
        };
        last.map_or(0, |index| index + 1)
    }

    pub fn drop_first(&mut self, plies: usize) {
        self.undo = None;
        self.initial_fen.take();
        self.moves.drain(..plies).for_each(|m| self.initial.play_unchecked(m));
        if self.recurrable.len() > self.moves.len() {
            self.recurrable.drain(..self.recurrable.len() - self.moves.len());
            self.index = None;
            self.occurrences.take();
        }
    }

    /// Each move, with the position that it was played from.
    pub fn steps(&self) -> impl Iterator<Item = (Position, Move)> {
        let mut position = self.initial.clone();
        let mut received = self.received.iter().peekable();
        self.moves.iter().enumerate().map(move |(index, &m)| {
            while let Some(&(_, piece)) = received.next_if(|&&(after, _)| after == index) {
                position.receive(piece);
            }
            let before = position.clone();
            position.play_unchecked(m);
            (before, m)
        })
    }

    pub fn fen(&self) -> &str {
        self.fen.get_or_init(|| fen::write(&self.position))
    }

    pub fn initial_fen(&self) -> &str {
        self.initial_fen.get_or_init(|| fen::write(&self.initial))
    }

    pub fn initial(&self) -> &Position {
        &self.initial
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn variant(&self) -> Variant {
        self.initial.variant()
    }

    pub fn kind(&self) -> GameKind {
        self.initial.kind()
    }

    pub fn mode(&self) -> CastlingMode {
        self.initial.castles().mode()
    }

    pub fn turn(&self) -> Color {
        self.position.turn()
    }

    pub fn ply(&self) -> u32 {
        ply_of(&self.position)
    }

    pub fn first_ply(&self) -> u32 {
        ply_of(&self.initial)
    }

    /// Whether `other` is the current position, whatever its counters.
    pub fn is_at(&self, other: &Position) -> bool {
        PositionKey::of(other) == PositionKey::of(&self.position)
    }

    /// The plies that count toward the fifty-move rule.
    pub fn quiet_plies(&self, pawn_move_resets_count: bool) -> u32 {
        if !self.variant().profile().has_move_count {
            return 0;
        }
        if pawn_move_resets_count { self.position.halfmoves() } else { self.plies_since_capture }
    }

    /// For a caller who asks about repetition after every move: it spares each later question a look
    /// through all the earlier positions. A live move asks once, and is quicker without.
    pub fn index_repetitions(&mut self) {
        if self.recurrable.len() > Index::WORTH_IT_ABOVE && self.index.is_none() {
            self.index = Some(Box::default());
            self.update_index();
        }
    }

    fn update_index(&mut self) {
        if let Some(index) = &mut self.index {
            let moves = &self.moves[self.moves.len() - self.recurrable.len()..];
            index.catch_up(&self.recurrable, moves);
        }
    }

    /// How often the current position has stood on the board, this time included.
    pub fn occurrences(&self) -> u32 {
        *self.occurrences.get_or_init(|| {
            let current = PositionKey::of(&self.position);
            match &self.index {
                Some(index) => index.occurrences(&current),
                None => repetition::occurrences(&self.recurrable, &current),
            }
        })
    }

    /// Whether the same moves have just led back to this position twice in a row.
    pub fn repeats_in_a_row(&self) -> bool {
        if self.index.as_ref().is_some_and(|index| !index.may_have_circled()) {
            return false;
        }
        let moves = &self.moves[self.moves.len() - self.recurrable.len()..];
        repetition::in_a_row(&self.recurrable, moves, &PositionKey::of(&self.position))
    }
}

/// 0 at the standard start.
pub fn ply_of(position: &impl shakmaty::Position) -> u32 {
    (position.fullmoves().get() - 1) * 2 + u32::from(position.turn().is_black())
}
