//! The part of a game that follows its tags: what is main line, and where it ends.

use super::{
    numbering::Number,
    record::Entry,
    score, title,
    token::{Token, TokenKind, starts_line},
    word,
};
use crate::{
    pgn::{MAX_DEPTH, Problem, Record, spelling::glyph},
    rules::outcome::GameResult,
};

pub struct Movetext<'a> {
    first: Token<'a>,
    /// How many variations are open, and the bracket of the outermost.
    depth: usize,
    outermost: Token<'a>,
    /// The move number that no move has followed yet.
    number: Option<Token<'a>>,
    /// The value of the last one that a move has followed.
    last_number: u32,
    /// The first and the last word of `White resigns` or the like.
    remark: Option<(Token<'a>, Token<'a>)>,
    /// The last word, if it was a glyph such as `N`.
    glyph_word: Option<&'a str>,
    /// Words that look nothing like a move do not count.
    has_moves: bool,
    /// Each board of a match has its own move 1.
    has_moves_on: [bool; 2],
    after_result: bool,
    /// The result that has closed the main line.
    closed_by: Option<Option<GameResult>>,
}

impl<'a> Movetext<'a> {
    pub fn new(first: Token<'a>) -> Self {
        Self {
            first,
            depth: 0,
            outermost: first,
            number: None,
            last_number: 0,
            remark: None,
            glyph_word: None,
            has_moves: false,
            has_moves_on: [false; 2],
            after_result: false,
            closed_by: None,
        }
    }

    /// Whether this token of `text` is no longer part of the game. A game keeps the line of its
    /// result, and without a result it goes on up to a tag or to another move 1.
    pub fn ends_before(&self, token: Token<'a>, text: &str) -> bool {
        let is_closed = self.depth == 0 && self.closed_by.is_some();
        match token.kind {
            TokenKind::Tag { .. } | TokenKind::UnclosedTag => true,
            TokenKind::MoveNumber { one: true, ellipsis: false } => {
                let board = Number::of(token).board;
                let has_moves = board.map_or(self.has_moves, |it| self.has_moves_on[it as usize]);
                let may_end = if self.depth == 0 { has_moves } else { self.after_result };
                is_closed || (may_end && starts_line(text, token.offset))
            }
            _ => is_closed && starts_line(text, token.offset),
        }
    }

    pub fn add(&mut self, token: Token<'a>, record: &mut Record<'a>) {
        self.after_result = matches!(token.kind, TokenKind::Result(_));
        match token.kind {
            TokenKind::OpenVariation if self.depth == 0 => {
                (self.depth, self.outermost) = (1, token)
            }
            TokenKind::OpenVariation => {
                self.depth += 1;
                if self.depth > MAX_DEPTH {
                    record.fail(token, Problem::TooDeep);
                }
            }
            TokenKind::CloseVariation if self.depth == 0 => {
                record.fail(token, Problem::NothingToClose)
            }
            TokenKind::CloseVariation => self.depth -= 1,
            _ if self.depth > 0 => {}
            TokenKind::Annotation => {}
            TokenKind::Comment => record.add_comment(token),
            TokenKind::Result(result) if self.closed_by == Some(result) => {}
            TokenKind::Word(text) if word::tells_of_the_end(text) => {
                self.remark = Some((self.remark.map_or(token, |(first, _)| first), token));
            }
            _ if self.closed_by.take().is_some() => record.fail(token, Problem::AfterResult),
            TokenKind::Word(mark)
                if glyph::of_word(mark).is_some() && self.number.is_none() && self.has_moves =>
            {
                self.glyph_word = Some(mark);
            }
            TokenKind::Word(text) => self.add_move(text, token, record),
            TokenKind::MoveNumber { .. } => {
                if let Some(earlier) = self.number.replace(token)
                    && let [earlier_number, number] = [earlier, token].map(Number::of)
                    && (earlier_number.value, earlier_number.board) != (number.value, number.board)
                {
                    record.fail(earlier, Problem::NumberWithoutMove);
                }
            }
            TokenKind::Result(result) => {
                record.result = result.map(|result| (result, token.into()));
                self.closed_by = Some(result);
            }
            TokenKind::Stray
            | TokenKind::Tag { .. }
            | TokenKind::UnclosedTag
            | TokenKind::UnclosedComment => {
                record.fail(token, Problem::UnknownToken);
            }
        }
    }

    fn add_move(&mut self, text: &'a str, token: Token<'a>, record: &mut Record<'a>) {
        if let Some((first, _)) = self.remark {
            record.fail(first, Problem::UnknownToken);
        }
        let number = self.number.take().map(Number::of);
        if let Some(Number { board: Some(board), .. }) = number {
            self.has_moves_on[board as usize] = true;
        } else if let Some(Number { value, .. }) = number {
            let last = std::mem::replace(&mut self.last_number, value);
            if let Some(comment) = record.runaway.filter(|_| value > last.saturating_add(1))
                && (last > 0 || record.tag("FEN").is_none())
            {
                record.fail(comment, Problem::RunawayComment);
            }
        }
        let follows = self.glyph_word.take().filter(|_| number.is_none());
        self.has_moves = self.has_moves || number.is_some() || title::looks_like_a_move(text);
        record.add_move(Entry { follows, ..Entry::new(text, token, number) });
    }

    pub fn finish(self, record: &mut Record<'a>) {
        if self.depth > 0 {
            record.fail(self.outermost, Problem::UnclosedVariation);
        }
        // `23. 0-1` is how some record a resignation, but a bare number may be a misread move.
        if let Some(number) = self.number.filter(|number| !number.text.contains(['.', '…'])) {
            record.fail(number, Problem::NumberWithoutMove);
        }
        if self.closed_by.is_none()
            && let Some(result) = record.tag("Result").and_then(|it| score::tag_only(&it.value()))
        {
            let repeats_tag = |text| score::tag_only(text) == Some(result);
            record.moves.pop_if(|last| last.number.is_none() && repeats_tag(last.text));
        }
        if record.fault.is_none() {
            // Some programs close a game with a null move, to hang a comment on or to fill a row.
            while record.moves.pop_if(|last| word::is_null_move(last.text)).is_some() {}
        }
        let span =
            |(first, last): (Token<'_>, Token<'_>)| first.offset..last.offset + last.text.len();
        record.remark = self.remark.map(|remark| &record.source[span(remark)]);
        // Words do not stand for a result: without one, the game would be taken to go on.
        if let Some((first, _)) = self.remark
            && matches!(record.recorded_result(), Ok(None))
        {
            record.fail(first, Problem::UnknownToken);
        }
        if record.tags.is_empty() && record.moves.is_empty() && self.closed_by.is_none() {
            record.fail(self.first, Problem::NoGame);
        }
    }
}
