//! Where each game of a text begins and ends.

use super::{
    movetext::Movetext,
    record::{Place, Record},
    title,
    token::{Token, TokenKind, Tokens, line_breaks, starts_line},
};
use crate::pgn::{MAX_GAME_BYTES, Problem};

/// The games of a text, the bad ones too.
pub struct Records<'a> {
    text: &'a str,
    tokens: Tokens<'a>,
    /// The line and the offset at which the last game began.
    line: u64,
    counted_to: usize,
    /// The prose up to here has proved to be no title, and is not looked through again.
    untitled_to: usize,
    /// The text is cut from a longer one, just before a game that opens plainly.
    game_follows: bool,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str) -> Self {
        Self::of_part(text, 1, false)
    }

    pub(in crate::pgn) fn of_part(text: &'a str, line: u64, game_follows: bool) -> Self {
        Self { text, tokens: Tokens::new(text), line, counted_to: 0, untitled_to: 0, game_follows }
    }

    /// The first token of the next game, and where its comments may begin. A title belongs to no game,
    /// and nor do comments above a title.
    fn first_token(&mut self) -> Option<(Token<'a>, usize)> {
        let mut notes_from = self.tokens.offset;
        loop {
            let token = self.tokens.next()?;
            match token.kind {
                TokenKind::Comment => continue,
                TokenKind::Tag { .. } => return Some((token, notes_from)),
                _ if token.offset < self.untitled_to => return Some((token, notes_from)),
                _ if !starts_line(self.text, token.offset) => {}
                _ => match title::length(&self.text[token.offset..], self.game_follows) {
                    Ok(0) => {}
                    Ok(length) => {
                        self.tokens.offset = token.offset + length;
                        notes_from = self.tokens.offset;
                        continue;
                    }
                    Err(length) => self.untitled_to = token.offset + length,
                },
            }
            if token.kind != TokenKind::Annotation {
                return Some((token, notes_from));
            }
        }
    }

    /// The FEN and the whole of the line that `token` begins, if that line gives a position.
    fn fen_line(&self, token: Token<'a>) -> Option<(&'a str, &'a str)> {
        starts_line(self.text, token.offset).then(|| title::fen_line(&self.text[token.offset..]))?
    }

    /// Reads the tags, and returns the first token of the moves, if there are any.
    fn read_tags(&mut self, record: &mut Record<'a>, first: Token<'a>) -> Option<Token<'a>> {
        let (mut token, mut previous_end) = (first, first.offset);
        let mut narrowest_gap = None;
        loop {
            match token.kind {
                TokenKind::Tag { name, value } => {
                    // Tags that start over below an empty line belong to the next game, and this
                    // one has no moves. Some files have an empty line below every line.
                    let gap = &self.text[previous_end..token.offset];
                    let breaks = if gap.len() > 1 { line_breaks(gap) } else { 1 };
                    if breaks > narrowest_gap.unwrap_or(1).max(1) && record.tags.contains(name) {
                        self.tokens.offset = token.offset;
                        return None;
                    }
                    if !record.tags.is_empty() {
                        narrowest_gap = Some(breaks.min(narrowest_gap.unwrap_or(breaks)));
                    }
                    record.add_tag(name, value, token.into());
                }
                TokenKind::UnclosedTag => record.fail(token, Problem::MalformedTag),
                TokenKind::Stray if token.text.starts_with('[') => {
                    record.fail(token, Problem::MalformedTag);
                }
                TokenKind::Stray => record.fail(token, Problem::UnknownToken),
                TokenKind::Comment => record.add_comment(token),
                _ => {
                    let Some((fen, line)) = self.fen_line(token) else { return Some(token) };
                    record.add_tag("FEN", fen, Place { text: line, offset: token.offset });
                    self.tokens.offset = token.offset + line.len();
                }
            }
            previous_end = self.tokens.offset;
            token = self.tokens.next()?;
        }
    }

    /// Reads up to the result, or up to the next game if the result is missing.
    fn read_moves(&mut self, record: &mut Record<'a>, first: Token<'a>) {
        if record.tags.is_empty() && matches!(first.kind, TokenKind::MoveNumber { one: false, .. })
        {
            record.fail(first, Problem::LateStart);
        }
        let mut movetext = Movetext::new(first);
        let mut next = Some(first);
        while let Some(token) = next {
            if movetext.ends_before(token, self.text) {
                self.tokens.offset = token.offset;
                break;
            }
            if token.kind == TokenKind::UnclosedComment {
                return record.fail(token, Problem::UnclosedComment);
            }
            movetext.add(token, record);
            next = self.tokens.next();
        }
        movetext.finish(record);
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Record<'a>;

    fn next(&mut self) -> Option<Record<'a>> {
        let (first, notes_from) = self.first_token()?;
        self.line += line_breaks(&self.text[self.counted_to..first.offset]);
        self.counted_to = first.offset;
        let opens =
            matches!(first.kind, TokenKind::Tag { .. } | TokenKind::MoveNumber { one: true, .. })
                || self.fen_line(first).is_some();
        let mut record = Record {
            line: self.line,
            offset: first.offset,
            opens_plainly: opens
                && first.offset >= self.untitled_to
                && starts_line(self.text, first.offset),
            source: self.text,
            notes_from,
            moves_from: usize::MAX,
            ..Record::default()
        };
        if let Some(token) = self.read_tags(&mut record, first) {
            record.moves_from = token.offset;
            self.read_moves(&mut record, token);
        }
        if record.fault.is_none() {
            record.read_to = self.tokens.offset;
        }
        if self.tokens.offset - first.offset > MAX_GAME_BYTES {
            record.moves.clear();
            record.fault = None;
            record.fail(first, Problem::TooLarge);
        }
        Some(record)
    }
}
