//! The syntax of a tag pair.

use std::borrow::Cow;

use super::{lost::LOST, token::is_blank};
use crate::rules::lookalikes::plain_chars;

/// The name of the tag that `text` begins with, and what follows its opening quote.
pub fn opening(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('[')?.trim_start_matches(is_blank);
    let (name, rest) = text.split_at(text.bytes().take_while(is_in_name).count());
    let rest = rest.trim_start_matches(is_blank);
    let plain_after_lost = rest.strip_prefix(LOST).filter(|rest| rest.starts_with('"'));
    let value = plain_after_lost.unwrap_or(rest).strip_prefix(is_quote)?;
    (!name.is_empty()).then_some((name, value))
}

pub fn is_name(name: &str) -> bool {
    !name.is_empty() && name.as_bytes().iter().all(is_in_name)
}

fn is_in_name(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_+#=:-".contains(byte)
}

/// Splits what follows an opening quote into the value, still escaped, and what follows the tag.
/// If the tag is never closed, the error is where reading should go on.
pub fn closing(text: &str, opened_with_plain_quote: bool) -> Result<(&str, &str), &str> {
    if opened_with_plain_quote && let Some(found) = standard_closing(text) {
        return Ok(found);
    }
    // People leave quotes and backslashes unescaped, and word processors curl the quotes.
    for (at, c) in text.char_indices() {
        let (value, rest) = text.split_at(at);
        if matches!(c, '\n' | '\r') || (c == '[' && opening(rest).is_some()) {
            return Err(rest);
        }
        if let Some(rest) = rest.strip_prefix(is_quote).and_then(after_bracket) {
            return Ok((value, rest));
        }
    }
    Err("")
}

fn standard_closing(text: &str) -> Option<(&str, &str)> {
    let mut escaped = false;
    let end = text.bytes().position(|byte| {
        let ends = matches!(byte, b'\n' | b'\r') || (byte == b'"' && !escaped);
        escaped = byte == b'\\' && !escaped;
        ends
    })?;
    Some((&text[..end], after_bracket(text[end..].strip_prefix('"')?)?))
}

fn after_bracket(text: &str) -> Option<&str> {
    text.trim_start_matches(is_blank).strip_prefix(']')
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '‘'..='‟' | '«' | '»' | '″' | '＂' | LOST)
}

/// A backslash that escapes neither a quote nor a backslash stands for itself.
pub fn unescape(value: &str) -> Cow<'_, str> {
    if !value.contains('\\') {
        return value.into();
    }
    let mut chars = value.chars().peekable();
    let unescaped = std::iter::from_fn(|| match chars.next()? {
        '\\' => chars.next_if(|next| matches!(next, '"' | '\\')).or(Some('\\')),
        c => Some(c),
    });
    unescaped.collect()
}

pub fn escape(value: &str) -> String {
    value.replace('\\', "\\\\").replace('"', "\\\"")
}

/// Whether a value is one of the ways to say nothing.
pub fn is_unknown(value: &str) -> bool {
    let mut chars = plain_chars(value.trim_matches(is_blank));
    matches!([chars.next(), chars.next()], [None | Some('?' | '-'), None])
}
