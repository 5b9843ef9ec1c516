//! The tokenizer. All that it passes over is white space: whatever else it meets is a token.

use memchr::{memchr_iter, memchr2, memchr2_iter};

use super::{
    lost::{self, LOST},
    score, tag,
    word::{is_null_move, is_unknown_glyph, lost_break},
};
use crate::{
    pgn::spelling::glyph,
    rules::{
        lookalikes::{is_invisible, plain, plain_chars},
        outcome::GameResult,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind<'a> {
    /// Its value is still escaped.
    Tag {
        name: &'a str,
        value: &'a str,
    },
    UnclosedTag,
    /// In braces, after `;`, or a line that begins with `%`.
    Comment,
    UnclosedComment,
    OpenVariation,
    CloseVariation,
    /// With its dots, and BPGN's letter. `one` is the number 1, and `ellipsis` marks a move of Black.
    MoveNumber {
        one: bool,
        ellipsis: bool,
    },
    /// `$14`, `+-`, `e.p.` or loose dots.
    Annotation,
    /// `None` is `*`.
    Result(Option<GameResult>),
    /// What must be a move, without the glyphs at its end.
    Word(&'a str),
    /// A bracket, or a run of text in brackets, that is no part of any of these.
    Stray,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind<'a>,
    pub text: &'a str,
    pub offset: usize,
}

#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a str,
    /// Where the next token is looked for.
    pub offset: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        let mut text = self.text[self.offset..].trim_start_matches(is_separator);
        while text.starts_with(LOST)
            && let Some(rest) = lost::skipped(&self.text[..self.text.len() - text.len()], text)
        {
            text = rest.trim_start_matches(is_separator);
        }
        let offset = self.text.len() - text.len();
        let word = |text| word(&self.text[..offset], text);
        let (kind, rest) = match *text.as_bytes().first()? {
            b'{' => comment(&text[1..]),
            b';' => (TokenKind::Comment, from_line_end(text)),
            b'%' if starts_line(self.text, offset) => (TokenKind::Comment, from_line_end(text)),
            b'[' | b'(' | b'=' | b'o' | 0xe2 if let Some(rest) = glyph::after_unsplit(text) => {
                (TokenKind::Annotation, rest)
            }
            b'[' => tag_pair(text),
            b'(' => (TokenKind::OpenVariation, &text[1..]),
            b')' => (TokenKind::CloseVariation, &text[1..]),
            b'*' => (TokenKind::Result(None), &text[1..]),
            b'$' => match text[1..].trim_start_matches(|c: char| c.is_ascii_digit()) {
                rest if rest.len() + 1 == text.len() => (TokenKind::Stray, rest),
                rest => (TokenKind::Annotation, rest),
            },
            b']' | b'}' => (TokenKind::Stray, &text[1..]),
            b'A'..=b'Z' | b'a'..=b'z' => word(text),
            _ => number(text).or_else(|| score(text)).unwrap_or_else(|| word(text)),
        };
        self.offset = self.text.len() - rest.len();
        Some(Token { kind, text: &self.text[offset..self.offset], offset })
    }
}

/// A token, and the text that follows it.
type Split<'a> = (TokenKind<'a>, &'a str);

/// A comment ends at the first `}`. But if another game begins before a further `{` or the end of
/// the text, that `}` was forgotten.
fn comment(inside: &str) -> Split<'_> {
    let mut rest = inside;
    loop {
        let brace = memchr2(b'{', b'}', rest.as_bytes());
        let (before, from_brace) = rest.split_at(brace.unwrap_or(rest.len()));
        if let Some(after) = from_brace.strip_prefix('}') {
            return (TokenKind::Comment, after);
        }
        match (next_game(before), brace) {
            (Some(start), _) => return (TokenKind::UnclosedComment, &rest[start..]),
            (None, None) => return (TokenKind::UnclosedComment, ""),
            (None, Some(_)) => rest = &from_brace[1..],
        }
    }
}

/// The first line after the first that has a tag, or move 1 below a result.
pub fn next_game(text: &str) -> Option<usize> {
    memchr2_iter(b'\n', b'\r', text.as_bytes()).map(|end| end + 1).find(|&start| {
        let line = text[start..].trim_start_matches(is_blank);
        tag::opening(line).is_some() || (line.starts_with("1.") && ends_with_result(&text[..start]))
    })
}

pub fn ends_with_result(text: &str) -> bool {
    let text = text.trim_end();
    ["1-0", "0-1", "1/2-1/2", "*"].iter().any(|result| text.ends_with(result))
}

fn tag_pair(text: &str) -> Split<'_> {
    let Some((name, inside)) = tag::opening(text) else {
        let end = text[1..].find([']', '[', '\n', '\r']).map_or(text.len(), |at| at + 1);
        return (TokenKind::Stray, text[end..].strip_prefix(']').unwrap_or(&text[end..]));
    };
    match tag::closing(inside, text[..text.len() - inside.len()].ends_with('"')) {
        Ok((value, rest)) => (TokenKind::Tag { name, value }, rest),
        Err(rest) => (TokenKind::UnclosedTag, rest),
    }
}

/// A move number, or dots without one.
fn number(text: &str) -> Option<Split<'_>> {
    let is_dot = |c| matches!(plain(c), '.' | '…');
    let after_digits = text.trim_start_matches(|c| plain(c).is_ascii_digit());
    let digits = &text[..text.len() - after_digits.len()];
    let (letter, after_letter) = match after_digits.as_bytes() {
        [letter @ (b'A' | b'a' | b'B' | b'b'), b'.', ..] => (Some(letter), &after_digits[1..]),
        _ => (None, after_digits),
    };
    let rest = after_letter.trim_start_matches(|c| is_dot(c) || is_blank(c));
    let dots = after_letter[..after_letter.len() - rest.len()].trim_matches(is_blank);
    if digits.is_empty() {
        return (!dots.is_empty()).then_some((TokenKind::Annotation, rest));
    }
    // `0-0`, `0000`, `0.5`, `1-0` and `1F-0F` only begin like a number.
    let goes_on = dots.is_empty()
        && rest.starts_with(|c| matches!(plain(c), '-' | '/' | '⁄' | ':'))
        || after_digits.starts_with("F-")
        || (after_digits.starts_with(LOST) && score::split(text).is_some());
    if goes_on || plain_chars(digits).all(|digit| digit == '0') {
        return None;
    }
    let ellipsis =
        dots.chars().nth(1).is_some() || dots == "…" || letter.is_some_and(u8::is_ascii_lowercase);
    Some((TokenKind::MoveNumber { one: plain_chars(digits).eq(['1']), ellipsis }, rest))
}

fn score(text: &str) -> Option<Split<'_>> {
    score::split(text).map(|(result, rest)| (TokenKind::Result(Some(result)), rest))
}

/// The value of a `Result` tag.
pub fn tagged_result(value: &str) -> Option<Option<GameResult>> {
    let is_lost = value.contains(LOST) && !value.contains(char::is_alphabetic);
    result(value).or(score::tag_only(value).map(Some)).or(is_lost.then_some(None))
}

/// The result that the whole of `text` is.
pub fn result(text: &str) -> Option<Option<GameResult>> {
    let mut tokens = Tokens::new(text);
    match (tokens.next()?.kind, tokens.next()) {
        (TokenKind::Result(result), None) => Some(result),
        _ => None,
    }
}

fn word<'a>(before: &str, text: &'a str) -> Split<'a> {
    let mut end = text.find(|c| ends_word(c) || c == LOST).unwrap_or(text.len());
    if text[end..].starts_with(LOST) {
        end = lost::word_end(before, text);
    }
    // The brackets of `e8(Q)` are no variation.
    if let [b'(', b'A'..=b'Z' | b'a'..=b'z', b')', ..] = text.as_bytes()[end..] {
        end += 3;
    }
    let (word, rest) = text.split_at(lost_break(&text[..end]).unwrap_or(end));
    let unjudged = || word.trim_end_matches(['!', '?']);
    let kind = match word.trim_end_matches(glyph::is_mark) {
        _ if word == lost::NULL_MOVE => TokenKind::Word(word),
        _ if (before.ends_with(LOST) || rest.starts_with(LOST)) && is_a_remnant(word) => {
            TokenKind::Annotation
        }
        "" if plain_chars(word).all(|c| c == '-') => TokenKind::Word(word),
        "" if is_null_move(unjudged()) => TokenKind::Word(unjudged()),
        "" | "e.p." | "e.p" | "ep" | "E.P." => TokenKind::Annotation,
        stem if is_unknown_glyph(stem) && !before.trim_end_matches(is_blank).ends_with('.') => {
            TokenKind::Annotation
        }
        stem => TokenKind::Word(stem),
    };
    (kind, rest)
}

/// What is left of a glyph or a score whose other characters were lost.
fn is_a_remnant(word: &str) -> bool {
    matches!(word, "-" | ":" | "0")
}

#[inline]
pub fn ends_word(c: char) -> bool {
    matches!(c, '{' | '}' | '(' | ')' | '[' | ']' | ';' | '$' | '*' | ',' | END_OF_FILE)
        || c.is_whitespace()
}

/// DOS editors close a file with it.
const END_OF_FILE: char = '\u{1a}';

fn is_separator(c: char) -> bool {
    matches!(c, '\n' | '\r' | ',' | END_OF_FILE) || is_blank(c)
}

/// White space within a line.
#[inline]
pub fn is_blank(c: char) -> bool {
    match c {
        ' ' => true,
        '!'..='~' | '\n' | '\r' => false,
        _ => c.is_whitespace() || is_invisible(c),
    }
}

/// A tag's value in plain lower case, to be compared.
pub fn simplified(value: &str) -> String {
    plain_chars(value.trim_matches(is_blank)).map(|c| c.to_ascii_lowercase()).collect()
}

pub fn from_line_end(text: &str) -> &str {
    memchr2(b'\n', b'\r', text.as_bytes()).map_or("", |end| &text[end..])
}

pub fn starts_line(text: &str, offset: usize) -> bool {
    let before = text[..offset].trim_end_matches(is_blank);
    before.is_empty() || before.ends_with(['\n', '\r'])
}

/// LF, CRLF and CR each count as one.
pub fn line_breaks(text: &str) -> u64 {
    let bytes = text.as_bytes();
    let lone_returns = memchr_iter(b'\r', bytes).filter(|at| bytes.get(at + 1) != Some(&b'\n'));
    (memchr_iter(b'\n', bytes).count() + lone_returns.count()) as u64
}
