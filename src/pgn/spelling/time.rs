//! Spans of time as text: `1:30:00` on a clock, `5400` in a time control.

use crate::{
    pgn::read::lost::LOST,
    rules::{
        lookalikes::{is_invisible, plain},
        time::Span,
    },
};

/// Hours, minutes and seconds, of which the first two may be left out. A clock that has run past
/// zero shows zero. The line may be wrapped anywhere.
pub fn read_clock(text: &str) -> Option<Span> {
    if let [hours @ b'0'..=b'9', b':', a, b, b':', c, d] = *text.as_bytes().trim_ascii()
        && [a, b, c, d].iter().all(u8::is_ascii_digit)
    {
        let [hours, a, b, c, d] = [hours, a, b, c, d].map(|digit| i32::from(digit - b'0'));
        return Some(Span::seconds(hours * 3600 + a * 600 + b * 60 + c * 10 + d));
    }
    read_any_clock(text)
}

/// An archive has a time for every move, nearly all as `0:04:58`. This reads the others.
fn read_any_clock(text: &str) -> Option<Span> {
    let is_written = |&c: &char| !matches!(c, '\n' | '\r') && !is_invisible(c);
    let mut chars =
        text.trim_start_matches(LOST).trim().chars().filter(is_written).map(plain).peekable();
    let overrun = chars.next_if_eq(&'-').is_some();
    let (mut seconds, mut fields): (i64, _) = (0, 0);
    let mut nanos = 0;
    loop {
        let mut field = i64::from(chars.next()?.to_digit(10)?);
        while let Some(digit) = chars.next_if(char::is_ascii_digit) {
            field = field.checked_mul(10)?.checked_add(digit.to_digit(10)?.into())?;
        }
        seconds = seconds.checked_mul(60)?.checked_add(field)?;
        fields += 1;
        match chars.next() {
            Some(':') if fields < 3 => while chars.next_if(|c| c.is_whitespace()).is_some() {},
            Some('.' | ',' | '٫') => break,
            Some(_) => return None,
            None => break,
        }
    }
    let mut unit = 1_000_000_000;
    for digit in chars {
        unit /= 10;
        nanos += unit * i64::from(digit.to_digit(10)?);
    }
    Span::from_parts(seconds, nanos).map(|span| if overrun { Span::ZERO } else { span })
}

/// Whether a reading is like `1:30`.
pub fn is_short(text: &str) -> bool {
    matches!(text.as_bytes().trim_ascii(), [_, b':', _, _] | [_, _, b':', _, _])
}

pub fn read_seconds(text: &str) -> Option<Span> {
    if text.contains([':', '-']) { None } else { read_clock(text) }
}

pub fn write_clock(span: Span) -> String {
    let (seconds, fraction) = (span.parts().0, fraction(span));
    format!("{}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

pub fn write_seconds(span: Span) -> String {
    format!("{}{}", span.parts().0, fraction(span))
}

fn fraction(span: Span) -> String {
    format!(".{:09}", span.parts().1).trim_end_matches('0').trim_end_matches('.').into()
}
