//! `Duration` and `Timestamp` as JSON strings.

use std::fmt::Write;

use arrayvec::ArrayString;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error, ser};

use crate::api::proto::{Duration, Timestamp};

pub const DURATION_PATTERN: &str = r"^-?[0-9]+(\.[0-9]+)?s$";

/// Digits past the ninth are rounded, since JavaScript prints 0.1 + 0.2 with seventeen.
pub fn read_duration(text: &str) -> Option<Duration> {
    let number = text.strip_suffix('s')?;
    let (sign, number) = number.strip_prefix('-').map_or((1, number), |number| (-1, number));
    let whole_digits = number.bytes().take_while(u8::is_ascii_digit).count();
    let (whole, fraction) = match number.as_bytes().split_at(whole_digits) {
        (whole @ [_, ..], []) => (whole, &[][..]),
        (whole @ [_, ..], [b'.', fraction @ ..]) if is_number(fraction) => (whole, fraction),
        _ => return None,
    };

    let fraction = &fraction[..fraction.len().min(10)];
    let nanos = (value(fraction) * 10_i64.pow(10 - fraction.len() as u32) + 5) / 10;
    let seconds = value(whole).saturating_add(nanos / 1_000_000_000);
    Some(Duration { seconds: sign * seconds, nanos: (sign * (nanos % 1_000_000_000)) as i32 })
}

fn is_number(digits: &[u8]) -> bool {
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}

/// Whatever overflows is far past the limit on durations, which then refuses it by name.
fn value(digits: &[u8]) -> i64 {
    digits
        .iter()
        .fold(0, |value, digit| value.saturating_mul(10).saturating_add((digit - b'0').into()))
}

pub fn read_timestamp(text: &str) -> Option<Timestamp> {
    // The parser would take a time with no zone for UTC, which could cost a player hours.
    let has_zone =
        matches!(text.as_bytes(), [.., b'Z' | b'z'] | [.., b'+' | b'-', _, _, b':', _, _]);
    let has_year = text.as_bytes().first().is_some_and(u8::is_ascii_digit);
    let prost_types::Timestamp { seconds, nanos } = text.to_ascii_uppercase().parse().ok()?;
    (has_zone && has_year && text.len() >= 20).then_some(Timestamp { seconds, nanos })
}

macro_rules! json_string {
    ($time:ident, $read:ident) => {
        impl Serialize for $time {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                // `collect_str` would escape and copy each of its many pieces on its own.
                let mut text = ArrayString::<48>::new();
                let time = prost_types::$time { seconds: self.seconds, nanos: self.nanos };
                write!(text, "{time}").map_err(ser::Error::custom)?;
                out.serialize_str(&text)
            }
        }

        impl<'de> Deserialize<'de> for $time {
            fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
                $read(&String::deserialize(parser)?).ok_or_else(|| D::Error::custom("not a time"))
            }
        }
    };
}
json_string!(Duration, read_duration);
json_string!(Timestamp, read_timestamp);

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten(text: &str) -> Option<String> {
        serde_json::json!(read_duration(text)?).as_str().map(String::from)
    }

    #[test]
    fn durations_are_exact() {
        for (text, expected) in [
            ("5s", "5s"),
            ("1.5s", "1.500s"),
            ("-0.000001s", "-0.000001s"),
            ("-3.000000001s", "-3.000000001s"),
            ("0.30000000000000004s", "0.300s"),
            ("0.99999999999s", "1s"),
        ] {
            assert_eq!(rewritten(text).as_deref(), Some(expected));
        }
    }

    #[test]
    fn malformed_durations_are_refused() {
        for text in ["", "s", "5", "--5.5s", "1.+5s", "+1s", "1.s", ".5s", "1e3s", "5 s", "5ms"] {
            assert_eq!(read_duration(text), None, "{text}");
        }
    }

    #[test]
    fn a_timestamp_needs_a_zone() {
        for text in
            ["2026-01-01T12:00:00Z", "2026-01-01t12:00:00z", "2026-01-01T15:00:00.000+03:00"]
        {
            assert_eq!(serde_json::json!(read_timestamp(text)), "2026-01-01T12:00:00Z");
        }
        for text in ["2026-01-01", "2026-01-01T12:00:00.123", "2026-02-30T12:00:00Z"] {
            assert_eq!(read_timestamp(text), None, "{text}");
        }
    }
}
