//! Times in whole milliseconds, to and from JSON.

use serde_json::Value;

pub fn millis(duration: &Value) -> Option<i64> {
    Some((duration.as_str()?.trim_end_matches('s').parse::<f64>().ok()? * 1000.0).round() as i64)
}

pub fn duration(millis: i64) -> String {
    format!("{}s", millis as f64 / 1000.0)
}

/// So long after a midnight.
pub fn moment(millis: i64) -> String {
    let (minutes, seconds) = (millis / 60_000, (millis % 60_000) as f64 / 1000.0);
    let (day, hour, minute) = (1 + minutes / 1440, minutes / 60 % 24, minutes % 60);
    format!("2026-01-{day:02}T{hour:02}:{minute:02}:{seconds:06.3}Z")
}
