//! What a game says, before any board is consulted.

use std::{borrow::Cow, collections::BTreeMap};

use memchr::memchr;

use super::{
    command::{self, Reading},
    numbering::Number,
    tags::{Tag, Tags},
    title,
    token::{self, Token, TokenKind, Tokens, is_blank, line_breaks},
};
use crate::{
    pgn::{
        Fault, Problem,
        spelling::{bpgn, time},
    },
    rules::{history::MAX_MOVES, outcome::GameResult, referee::BoardName, time::Span},
};

/// One game as it is written.
#[derive(Debug, Default)]
pub struct Record<'a> {
    /// The line on which it begins.
    pub line: u64,
    /// Where it begins in `source`.
    pub(in crate::pgn) offset: usize,
    /// It begins a line with a tag, a FEN or move 1, so prose above it is a title.
    pub(in crate::pgn) opens_plainly: bool,
    pub(in crate::pgn) source: &'a str,
    /// Where its first comment may be, and where its moves begin.
    pub(super) notes_from: usize,
    pub(super) moves_from: usize,
    /// Its end, or its fault.
    pub(super) read_to: usize,
    pub(in crate::pgn) tags: Tags<'a>,
    /// The main line, up to the fault if there is one.
    pub(in crate::pgn) moves: Vec<Entry<'a>>,
    /// The result that closes the moves, unless that is `*` or missing.
    pub(in crate::pgn) result: Option<(GameResult, Place<'a>)>,
    /// The words that tell of the end, such as `White resigns`.
    pub(in crate::pgn) remark: Option<&'a str>,
    /// The comments that follow the last move.
    pub(in crate::pgn) closing_comments: Vec<&'a str>,
    pub(in crate::pgn) fault: Option<Fault<'a>>,
    /// The first comment that looks as if its `}` was forgotten. It is blamed only if the game does
    /// not read on from it.
    pub(super) runaway: Option<Place<'a>>,
}

/// A token to point at in a fault.
#[derive(Clone, Copy, Debug)]
pub struct Place<'a> {
    pub text: &'a str,
    pub offset: usize,
}

impl<'a> From<Token<'a>> for Place<'a> {
    fn from(Token { text, offset, .. }: Token<'a>) -> Self {
        Self { text, offset }
    }
}

/// A move of the main line, with its `%clk` and its `%emt`.
#[derive(Clone, Debug)]
pub struct Entry<'a> {
    pub text: &'a str,
    pub place: Place<'a>,
    pub number: Option<Number>,
    /// A glyph such as `N` that stands before it, and may be part of it.
    pub follows: Option<&'a str>,
    pub time_left: Option<Span>,
    /// That was written like `1:30`, which may be hours and minutes.
    pub has_short_time: bool,
    pub time_used: Option<Span>,
}

impl<'a> Entry<'a> {
    pub fn new(text: &'a str, token: Token<'a>, number: Option<Number>) -> Self {
        let (place, time_left, time_used) = (token.into(), None, None);
        Self { text, place, number, follows: None, time_left, has_short_time: false, time_used }
    }

    /// The board that its number names.
    pub fn board(&self) -> Option<BoardName> {
        self.number?.board
    }
}

impl<'a> Record<'a> {
    pub fn tags(&self) -> BTreeMap<String, String> {
        self.tags.by_name()
    }

    /// Its comments and its moves, up to its fault if it has one.
    pub(in crate::pgn) fn tokens(&self) -> impl Iterator<Item = Token<'a>> {
        let mut tokens = Tokens::new(self.source);
        tokens.offset = self.notes_from;
        let read = tokens.take_while(|token| token.offset < self.read_to);
        read.filter(|token| token.offset >= self.moves_from || token.kind == TokenKind::Comment)
    }

    /// The result after the moves or in the tag. `*` in one place yields to a result in the other.
    pub(in crate::pgn) fn recorded_result(&self) -> Result<Option<GameResult>, Fault<'a>> {
        let tagged = self.tag("Result").map(|tag| {
            token::tagged_result(&tag.value())
                .ok_or_else(|| self.fault_at(tag.place, Problem::Result))
        });
        match (tagged.transpose()?.flatten(), self.result) {
            (Some(tagged), Some((closing, place))) if tagged != closing => {
                Err(self.fault_at(place, Problem::TwoResults))
            }
            (tagged, closing) => Ok(tagged.or(closing.map(|(result, _)| result))),
        }
    }

    /// One board of a match, as the record of a game.
    pub(in crate::pgn) fn of_board(&self, board: BoardName) -> Result<Self, Fault<'a>> {
        let on_board = |result| if board == BoardName::A { result } else { bpgn::across(result) };
        let place = Place { text: "", offset: self.offset };
        Ok(Self {
            tags: self.tags.of_board(board),
            moves: self.moves.iter().filter(|it| it.board() == Some(board)).cloned().collect(),
            result: self.recorded_result()?.map(|result| (on_board(result), place)),
            closing_comments: self.closing_comments.clone(),
            fault: None,
            ..*self
        })
    }

    /// The tag of this name in any letter case, unless it says nothing.
    pub(in crate::pgn) fn tag(&self, name: &str) -> Option<&Tag<'a>> {
        self.tags.get(name)
    }

    pub fn tag_value(&self, name: &str) -> Option<Cow<'a, str>> {
        self.tag(name).map(Tag::value)
    }

    pub fn fault_in_tag(&self, name: &str, problem: Problem) -> Fault<'a> {
        let start = Place { text: "", offset: self.offset };
        self.fault_at(self.tag(name).map_or(start, |tag| tag.place), problem)
    }

    pub(in crate::pgn) fn fault_at(&self, place: Place<'a>, problem: Problem) -> Fault<'a> {
        let line = self.line + line_breaks(&self.source[self.offset..place.offset]);
        let token = place.text.trim_end_matches(|c: char| c.is_whitespace() || is_blank(c));
        Fault { line, token, problem }
    }

    /// Why this move of the main line is not played.
    pub(in crate::pgn) fn fault_of(&self, entry: &Entry<'a>, problem: Problem) -> Fault<'a> {
        match self.runaway.filter(|comment| comment.offset < entry.place.offset) {
            Some(comment) => self.fault_at(comment, Problem::RunawayComment),
            None => self.fault_at(entry.place, problem),
        }
    }

    pub(in crate::pgn) fn fail(&mut self, place: impl Into<Place<'a>>, problem: Problem) {
        if self.fault.is_none() {
            let place = place.into();
            (self.fault, self.read_to) = (Some(self.fault_at(place, problem)), place.offset);
        }
    }

    pub(super) fn add_tag(&mut self, name: &'a str, escaped: &'a str, place: Place<'a>) {
        if let Err(problem) = self.tags.add(Tag { name, escaped, place }) {
            self.fail(place, problem);
        }
    }

    pub(in crate::pgn) fn add_move(&mut self, entry: Entry<'a>) {
        // One move past the limit is enough for the replay to name it.
        let boards = if entry.board().is_some() { 2 } else { 1 };
        if self.fault.is_none() && self.moves.len() <= boards * MAX_MOVES {
            self.moves.push(entry);
            self.closing_comments.clear();
        }
    }

    /// Gives the last move the times that a comment holds.
    pub(in crate::pgn) fn add_comment(&mut self, comment: Token<'a>) {
        if self.runaway.is_none() && runs_over_a_move(comment.text) {
            self.runaway = Some(comment.into());
        }
        self.closing_comments.push(comment.text);
        let Some(entry) = self.moves.last_mut() else { return };
        if entry.board().is_some()
            && entry.time_left.is_none()
            && let Some(seconds) = bpgn::seconds_in(comment.text)
        {
            entry.time_left = time::read_clock(seconds);
            if entry.time_left.is_none() {
                self.fail(comment, Problem::Time);
            }
            return;
        }
        for command in command::in_comment(comment.text) {
            let slot = match command.reading {
                Reading::TimeLeft => {
                    entry.has_short_time = time::is_short(command.value);
                    &mut entry.time_left
                }
                Reading::TimeUsed => &mut entry.time_used,
            };
            *slot = time::read_clock(command.value);
            if slot.is_none() {
                let place = Place { text: command.text, offset: comment.offset + command.offset };
                return self.fail(place, Problem::Time);
            }
        }
    }
}

/// A comment may hold a `{`, but one that follows a move may be meant for that move's comment.
fn runs_over_a_move(comment: &str) -> bool {
    let inside = comment.strip_prefix('{').filter(|it| memchr(b'{', it.as_bytes()).is_some());
    inside.is_some_and(|inside| {
        inside.rsplit('{').skip(1).any(|before| {
            let kinds = Tokens::new(before).map(|token| token.kind);
            let last = kinds.filter(|&kind| kind != TokenKind::Annotation).last();
            matches!(last, Some(TokenKind::Word(word)) if title::looks_like_a_move(word))
        })
    })
}
