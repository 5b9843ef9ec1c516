//! Where each game begins and ends, and what it says, before any board is consulted.

use std::borrow::Cow;

use memchr::memchr;

use super::{
    Fault, MAX_GAME_BYTES, MAX_TAGS, Problem, header,
    movetext::Movetext,
    tag, time, title,
    token::{Kind, Token, Tokens, is_blank, line_breaks, starts_line},
};
use crate::rules::{history::MAX_MOVES, outcome::GameResult, time_control::Nanos};

/// One game as it is written.
#[derive(Debug, Default)]
pub struct Record<'a> {
    /// The line on which it begins.
    pub line: u64,
    /// Where it begins in `source`.
    pub(super) offset: usize,
    /// It begins a line with a tag or with move 1, so prose above it is a title.
    pub(super) opens_plainly: bool,
    source: &'a str,
    tags: Vec<Tag<'a>>,
    /// The main line, up to the fault if there is one.
    pub(super) moves: Vec<Entry<'a>>,
    /// The result that closes the moves, unless that is `*` or missing.
    pub(super) result: Option<(GameResult, Place<'a>)>,
    pub(super) fault: Option<Fault<'a>>,
}

/// A token to point at in a fault.
#[derive(Clone, Copy, Debug)]
pub struct Place<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> From<Token<'a>> for Place<'a> {
    fn from(Token { text, offset, .. }: Token<'a>) -> Self {
        Self { text, offset }
    }
}

#[derive(Debug)]
pub struct Tag<'a> {
    name: &'a str,
    escaped: &'a str,
    pub place: Place<'a>,
}

impl<'a> Tag<'a> {
    pub fn value(&self) -> Cow<'a, str> {
        tag::unescape(self.escaped)
    }
}

/// A move of the main line, with its `%clk` and its `%emt`.
#[derive(Debug)]
pub struct Entry<'a> {
    pub text: &'a str,
    pub place: Place<'a>,
    pub time_left: Option<Nanos>,
    pub time_used: Option<Nanos>,
}

impl<'a> Record<'a> {
    /// Names and values, in the order of the text.
    pub fn tags(&self) -> impl Iterator<Item = (&'a str, Cow<'a, str>)> {
        self.tags.iter().map(|tag| (tag.name, tag.value()))
    }

    /// The tag of this name in any letter case, unless it says nothing.
    pub(super) fn tag(&self, name: &str) -> Option<&Tag<'a>> {
        let tag = self.tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name))?;
        (!tag::is_unknown(tag.escaped)).then_some(tag)
    }

    pub(super) fn fault_at(&self, place: Place<'a>, problem: Problem) -> Fault<'a> {
        let line = self.line + line_breaks(&self.source[self.offset..place.offset]);
        let token = place.text.trim_end_matches(|c: char| c.is_whitespace() || is_blank(c));
        Fault { line, token, problem }
    }

    pub(super) fn fail(&mut self, place: impl Into<Place<'a>>, problem: Problem) {
        if self.fault.is_none() {
            self.fault = Some(self.fault_at(place.into(), problem));
        }
    }

    fn add_tag(&mut self, name: &'a str, escaped: &'a str, place: Place<'a>) {
        let is_same = |tag: &&Tag<'_>| {
            tag.name.eq_ignore_ascii_case(name)
                && (tag.name == name || header::known_name(name).is_some())
        };
        match self.tags.iter().find(is_same) {
            Some(earlier) if earlier.escaped == escaped => {}
            Some(_) => self.fail(place, Problem::RepeatedTag),
            None if self.tags.len() == MAX_TAGS => self.fail(place, Problem::TooManyTags),
            None => self.tags.push(Tag { name, escaped, place }),
        }
    }

    pub(super) fn add_move(&mut self, text: &'a str, place: Place<'a>) {
        // One move past the limit is enough for the replay to name it.
        if self.fault.is_none() && self.moves.len() <= MAX_MOVES {
            self.moves.push(Entry { text, place, time_left: None, time_used: None });
        }
    }

    /// Gives the last move the times that a comment holds.
    pub(super) fn add_times(&mut self, comment: Token<'a>) {
        let mut rest = comment.text;
        while let Some(start) = memchr(b'%', rest.as_bytes()) {
            let (offset, command) = (comment.text.len() - rest.len() + start, &rest[start..]);
            rest = &command[1..];
            let Some(entry) = self.moves.last_mut() else { return };
            let slot = match command.as_bytes() {
                _ if !comment.text[..offset].trim_end_matches(is_blank).ends_with('[') => continue,
                [_, _, _, _, b'A'..=b'Z' | b'a'..=b'z', ..] => continue,
                [_, b'c', b'l', b'k', ..] => &mut entry.time_left,
                [_, b'e', b'm', b't', ..] => &mut entry.time_used,
                _ => continue,
            };
            let text = &command[..command.bytes().take_while(|b| !b"]}".contains(b)).count()];
            *slot = time::read_clock(&text[4..]);
            if slot.is_none() {
                return self.fail(Place { text, offset: comment.offset + offset }, Problem::Time);
            }
        }
    }
}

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

    pub(super) fn of_part(text: &'a str, line: u64, game_follows: bool) -> Self {
        Self { text, tokens: Tokens::new(text), line, counted_to: 0, untitled_to: 0, game_follows }
    }

    /// The first token of the next game. Comments and a title above it belong to no game.
    fn first_token(&mut self) -> Option<Token<'a>> {
        loop {
            let token = self.tokens.next()?;
            match token.kind {
                Kind::Comment => continue,
                Kind::Tag { .. } => return Some(token),
                _ if token.offset < self.untitled_to => return Some(token),
                _ if !starts_line(self.text, token.offset) => {}
                _ => match title::length(&self.text[token.offset..], self.game_follows) {
                    Ok(0) => {}
                    Ok(length) => {
                        self.tokens.offset = token.offset + length;
                        continue;
                    }
                    Err(length) => self.untitled_to = token.offset + length,
                },
            }
            if token.kind != Kind::Annotation {
                return Some(token);
            }
        }
    }

    /// Reads the tags, and returns the first token of the moves, if there are any.
    fn read_tags(&mut self, record: &mut Record<'a>, first: Token<'a>) -> Option<Token<'a>> {
        let (mut token, mut previous_end) = (first, first.offset);
        loop {
            match token.kind {
                Kind::Tag { name, value } => {
                    // Tags that start over belong to the next game, and this one has no moves.
                    let gap = &self.text[previous_end..token.offset];
                    let may_start = name == "Event" || (gap.len() > 1 && line_breaks(gap) > 1);
                    if may_start && record.tags.iter().any(|tag| tag.name == name) {
                        self.tokens.offset = token.offset;
                        return None;
                    }
                    record.add_tag(name, value, token.into());
                }
                Kind::UnclosedTag => record.fail(token, Problem::MalformedTag),
                Kind::Stray if token.text.starts_with('[') => {
                    record.fail(token, Problem::MalformedTag);
                }
                Kind::Stray => record.fail(token, Problem::UnknownToken),
                Kind::Comment => {}
                _ => return Some(token),
            }
            previous_end = self.tokens.offset;
            token = self.tokens.next()?;
        }
    }

    /// Reads up to the result, or up to the next game if the result is missing.
    fn read_moves(&mut self, record: &mut Record<'a>, first: Token<'a>) {
        if record.tags.is_empty() && matches!(first.kind, Kind::MoveNumber { one: false, .. }) {
            record.fail(first, Problem::LateStart);
        }
        let mut movetext = Movetext::new(first);
        let mut next = Some(first);
        while let Some(token) = next {
            if movetext.ends_before(token, self.text) {
                self.tokens.offset = token.offset;
                break;
            }
            if token.kind == Kind::UnclosedComment {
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
        let first = self.first_token()?;
        self.line += line_breaks(&self.text[self.counted_to..first.offset]);
        self.counted_to = first.offset;
        let opens = matches!(first.kind, Kind::Tag { .. } | Kind::MoveNumber { one: true, .. });
        let mut record = Record {
            line: self.line,
            offset: first.offset,
            opens_plainly: opens
                && first.offset >= self.untitled_to
                && starts_line(self.text, first.offset),
            source: self.text,
            ..Record::default()
        };
        if let Some(token) = self.read_tags(&mut record, first) {
            self.read_moves(&mut record, token);
        }
        if self.tokens.offset - first.offset > MAX_GAME_BYTES {
            record.moves.clear();
            record.fault = Some(record.fault_at(first.into(), Problem::TooLarge));
        }
        Some(record)
    }
}
