//! A second pass over a record's text, made only on request, that keeps all of it as a tree.

use std::{iter::Peekable, mem, slice};

use shakmaty::Position;

use super::{Settings, replay::Replay, setup};
use crate::{
    pgn::{
        Fault, MAX_NODES, Problem, Record,
        read::{
            command,
            numbering::Number,
            record::Entry,
            token::{Token, TokenKind, line_breaks},
            word,
        },
        spelling::{bpgn, glyph},
        tree::{Notes, Tree},
    },
    rules::{history::ply_of, notation::Letters, referee::BoardName},
};

pub struct Annotated<'a> {
    /// As far as the main line can be played.
    pub tree: Tree,
    pub cuts: Vec<Cut<'a>>,
    /// The tree is too large, and stops here.
    pub overflow: Option<Fault<'a>>,
}

/// Where a variation stops short, because its next word cannot be played.
pub struct Cut<'a> {
    pub ply: u32,
    pub fault: Fault<'a>,
}

/// `None` if the game has no start.
pub fn annotated<'a>(record: &Record<'a>, settings: &Settings) -> Option<Annotated<'a>> {
    let mut reader = Reader {
        record,
        letters: settings.letters,
        tree: Tree::new(setup::start(record, settings).ok()?),
        cuts: Vec::new(),
        line: Line::new(0, settings.letters, &Notes::default()),
        outer: Vec::new(),
        opening_notes: Notes::default(),
        skipped_brackets: 0,
        main_moves: record.moves.iter().peekable(),
        awaits_seconds: false,
        unneeded_nulls: 0,
        unplayable_null: None,
        counted: (record.offset, record.line),
    };
    let stop = record.tokens().try_for_each(|token| reader.take(token)).err();
    reader.drop_unneeded_nulls();
    let overflow = stop.filter(|fault| fault.problem == Problem::TooManyNodes);
    Some(Annotated { tree: reader.tree, cuts: reader.cuts, overflow })
}

/// The main line or a variation, while it is being read.
struct Line {
    /// The node from which its next move is played.
    node: usize,
    /// `node` is a move of this line, which a variation may replace.
    has_move: bool,
    replay: Replay,
    number: Option<Number>,
    /// Where its own comment and glyphs begin in the reader's `opening_notes`.
    notes_from: (usize, usize),
}

impl Line {
    fn new(node: usize, letters: Letters, opening_notes: &Notes) -> Self {
        let notes_from = (opening_notes.comment.len(), opening_notes.nags.len());
        Self { node, has_move: false, replay: Replay::new(letters), number: None, notes_from }
    }
}

struct Reader<'r, 'a> {
    record: &'r Record<'a>,
    letters: Letters,
    tree: Tree,
    cuts: Vec<Cut<'a>>,
    line: Line,
    /// The lines that `line` is nested in.
    outer: Vec<Line>,
    /// What stands in the open variations that have no move yet. They share it, so that notes are
    /// not copied for each bracket around them.
    opening_notes: Notes,
    /// How many brackets must close before anything is read again.
    skipped_brackets: usize,
    main_moves: Peekable<slice::Iter<'r, Entry<'a>>>,
    /// The last word was a move of a match's main line, whose time is the game's and no comment.
    awaits_seconds: bool,
    /// How many of the last nodes are null moves that close the main line, with no variation yet.
    unneeded_nulls: usize,
    /// Such a move that got no node. It is a fault only if a variation's move follows.
    unplayable_null: Option<Fault<'a>>,
    /// An offset and its line, from which the next fault's line is counted.
    counted: (usize, u64),
}

impl<'a> Reader<'_, 'a> {
    /// An error ends the tree.
    fn take(&mut self, token: Token<'a>) -> Result<(), Fault<'a>> {
        match token.kind {
            TokenKind::OpenVariation if self.skipped_brackets > 0 => self.skipped_brackets += 1,
            TokenKind::CloseVariation if self.skipped_brackets > 0 => self.skipped_brackets -= 1,
            _ if self.skipped_brackets > 0 => {}
            TokenKind::OpenVariation => return self.open(token),
            TokenKind::CloseVariation => self.close(),
            TokenKind::Comment if self.unplayable_null.is_some() => {
                self.comment(&command::disarmed(comment_text(token.text)));
            }
            TokenKind::Comment if self.awaits_seconds && bpgn::seconds_in(token.text).is_some() => {
                self.awaits_seconds = false;
            }
            TokenKind::Comment => {
                let (text, is_match) =
                    (comment_text(token.text), self.tree.nodes()[0].boards.second.is_some());
                let marked = text.strip_prefix(bpgn::COMMENT_MARK).filter(|_| is_match);
                self.comment(marked.map_or(text, str::trim_start));
            }
            TokenKind::Annotation => self.glyphs(token.text),
            TokenKind::MoveNumber { .. } => self.line.number = Some(Number::of(token)),
            TokenKind::Result(_) => {}
            TokenKind::Word(text) => return self.word(text, token),
            TokenKind::Stray
            | TokenKind::Tag { .. }
            | TokenKind::UnclosedTag
            | TokenKind::UnclosedComment => return self.cut(token, Problem::UnknownToken),
        }
        Ok(())
    }

    fn open(&mut self, bracket: Token<'a>) -> Result<(), Fault<'a>> {
        let Line { node, has_move, .. } = self.line;
        let from = if has_move { self.tree.nodes()[node].parent } else { node };
        let line = Line::new(from, self.letters, &self.opening_notes);
        self.outer.push(mem::replace(&mut self.line, line));
        // Its first move would be taken for the main line's.
        if !has_move && self.outer.len() == 1 && self.unplayable_null.is_none() {
            return self.cut(bracket, Problem::NothingToReplace);
        }
        Ok(())
    }

    fn add_closing_null(&mut self, null: Token<'a>, board: BoardName, marks: &str) {
        match self.tree.add(self.line.node, board, Err(Problem::NullMove)) {
            Ok(node) => {
                self.advance(node, marks);
                self.unneeded_nulls += 1;
            }
            Err(problem) => self.unplayable_null = Some(self.fault(null, problem)),
        }
    }

    /// Their notes go to the move before them, as if they had never had nodes.
    fn drop_unneeded_nulls(&mut self) {
        let nulls: Vec<_> = (0..self.unneeded_nulls).map_while(|_| self.tree.pop()).collect();
        if let Some(first) = nulls.last() {
            (self.line.node, self.line.has_move) = (first.parent, true);
        }
        nulls.into_iter().rev().for_each(|null| self.add_remark(null.notes));
    }

    /// A variation with no move is a remark on the line around it.
    fn close(&mut self) {
        let Some(outer) = self.outer.pop() else { return };
        let left = mem::replace(&mut self.line, outer);
        if !left.has_move && (self.line.has_move || self.outer.is_empty()) {
            let remark = self.take_opening_notes(left.notes_from);
            self.add_remark(remark);
        }
    }

    fn take_opening_notes(&mut self, (comment, nags): (usize, usize)) -> Notes {
        Notes {
            comment: self.opening_notes.comment.split_off(comment).trim_start().into(),
            nags: self.opening_notes.nags.split_off(nags),
            ..Notes::default()
        }
    }

    fn add_remark(&mut self, remark: Notes) {
        self.comment(&command::disarmed(&remark.comment));
        self.notes().nags.extend(remark.nags);
    }

    fn word(&mut self, text: &'a str, token: Token<'a>) -> Result<(), Fault<'a>> {
        let (number, marks) = (self.line.number.take(), &token.text[text.len()..]);
        let named = number.and_then(|number| number.board);
        let board = named.unwrap_or_default();
        let position = self.tree.nodes()[self.line.node].boards.get(board);
        self.awaits_seconds = named.is_some() && self.outer.is_empty();
        let m = match self.main_moves.next_if(|entry| entry.place.offset == token.offset) {
            Some(entry) => match self.line.replay.read(position, entry) {
                Err(problem) => return Err(self.fault(token, problem)),
                m => m,
            },
            None if word::tells_of_the_end(text) => {
                self.comment(token.text);
                return Ok(());
            }
            None => match glyph::of_word(text) {
                Some(nag) => {
                    self.notes().nags.push(nag);
                    return Ok(());
                }
                // The record has dropped a null move that closes the main line.
                None if self.outer.is_empty() => {
                    self.line.has_move = false;
                    if word::is_null_move(text) && self.unplayable_null.is_none() {
                        self.add_closing_null(token, board, marks);
                    }
                    return Ok(());
                }
                None => match self.unplayable_null.clone() {
                    Some(fault) => return self.cut_at(fault),
                    None => self.line.replay.read(position, &Entry::new(text, token, number)),
                },
            },
        };
        match self.tree.add(self.line.node, board, m) {
            Ok(node) => self.advance(node, marks),
            Err(problem) => return self.cut(token, problem),
        }
        self.unneeded_nulls = 0;
        Ok(())
    }

    fn advance(&mut self, node: usize, marks: &str) {
        if !self.line.has_move {
            let Notes { comment, nags, .. } = self.take_opening_notes(self.line.notes_from);
            *self.tree.notes(node) = Notes { starting_comment: comment, nags, ..Notes::default() };
        }
        (self.line.node, self.line.has_move) = (node, true);
        if !matches!(marks, "" | "+" | "#") {
            self.glyphs(glyph::after_move(marks, self.tree.nodes()[node].position().is_check()));
        }
    }

    /// One that is not known is kept in the comment.
    fn glyphs(&mut self, text: &str) {
        let (numbers, unknown) = glyph::read(text);
        self.notes().nags.extend(numbers);
        self.comment(&unknown);
    }

    fn cut(&mut self, token: Token<'a>, problem: Problem) -> Result<(), Fault<'a>> {
        let fault = self.fault(token, problem);
        self.cut_at(fault)
    }

    /// Passes over the rest of the variation.
    fn cut_at(&mut self, fault: Fault<'a>) -> Result<(), Fault<'a>> {
        if self.tree.nodes().len() + self.cuts.len() >= MAX_NODES {
            return Err(Fault { problem: Problem::TooManyNodes, ..fault });
        }
        if self.outer.is_empty() {
            return Err(fault);
        }
        self.cuts.push(Cut { ply: ply_of(self.tree.nodes()[self.line.node].position()), fault });
        self.close();
        self.skipped_brackets = 1;
        Ok(())
    }

    fn fault(&mut self, token: Token<'a>, problem: Problem) -> Fault<'a> {
        let (offset, line) = self.counted;
        self.counted =
            (token.offset, line + line_breaks(&self.record.source[offset..token.offset]));
        Fault { line: self.counted.1, token: token.text, problem }
    }

    fn notes(&mut self) -> &mut Notes {
        if self.line.has_move || self.outer.is_empty() {
            self.tree.notes(self.line.node)
        } else {
            &mut self.opening_notes
        }
    }

    fn comment(&mut self, text: &str) {
        let comment = &mut self.notes().comment;
        if !comment.is_empty() && !text.is_empty() {
            comment.push(' ');
        }
        if text.contains('\r') {
            *comment += &text.replace("\r\n", "\n").replace('\r', "\n");
        } else {
            *comment += text;
        }
    }
}

/// A line that begins with `%` is for programs, and no comment on the game.
fn comment_text(token: &str) -> &str {
    let in_braces = token.strip_prefix('{').and_then(|text| text.strip_suffix('}'));
    in_braces.or(token.strip_prefix(';')).unwrap_or_default().trim()
}
