//! A caller's text as a comment, which it must not be able to leave or to make unreadable.
//!
//! PGN has no escapes, so a character that would do either becomes its full-width form.

use crate::{
    pgn::{
        read::{
            command::{self, Command, Reading},
            token::next_game,
        },
        spelling::time,
    },
    rules::time::Span,
};

/// What the clock commands in a comment are taken to speak of.
#[derive(Clone, Copy)]
pub enum Timed {
    /// A move of the main line, after which the game's clock showed this, if it is known.
    Move(Option<Span>),
    /// The move before, which they are not meant for.
    WrongMove,
    Nothing,
}

/// What goes between the braces. `None` if there is nothing to say.
pub fn write(text: &str, timed: Timed) -> Option<String> {
    let text = with_times(&inert(text), timed);
    (!text.trim().is_empty()).then(|| text.trim().into())
}

fn inert(text: &str) -> String {
    let plain = |c: char| match c {
        '\r' | '\n' => '\n',
        // A space in its place could complete a clock command.
        _ if c.is_control() && c != '\t' => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    let text: String = text.replace("\r\n", "\n").chars().map(plain).collect();
    // A `{` below what looks like a game makes the comment seem unclosed.
    if text.contains('}') || next_game(&text).is_some() {
        return text.replace('{', "｛").replace('}', "｝");
    }
    text
}

fn with_times(text: &str, timed: Timed) -> String {
    let (mut written, mut copied, mut has_clk) = (String::new(), 0, false);
    for command in command::in_comment(text) {
        written += &text[copied..command.offset];
        copied = command.offset + command.text.len();
        let given = time::read_clock(command.value);
        written += &match (timed, given, command.reading) {
            (Timed::WrongMove, ..) | (Timed::Move(_), None, _) => command.text.replace('%', "％"),
            (_, None, _) | (_, _, Reading::TimeUsed) => command.text.into(),
            // `0:58` may be hours and minutes, which only the game's clock could tell.
            (Timed::Nothing | Timed::Move(None), ..) if time::is_short(command.value) => {
                command.text.into()
            }
            (_, Some(given), Reading::TimeLeft) => {
                has_clk = true;
                let time = if let Timed::Move(Some(known)) = timed { known } else { given };
                if time == given && is_plain(&command) { command.text.into() } else { clk(time) }
            }
        };
    }
    written += &text[copied..];
    if let (Timed::Move(Some(known)), false) = (timed, has_clk) {
        written += &format!(" [{}]", clk(known));
    }
    written
}

/// Whether other programs read it: `h:mm:ss`, with at most three decimals.
fn is_plain(command: &Command<'_>) -> bool {
    let value = command.text.strip_prefix("%clk ").unwrap_or_default();
    let (whole, decimals) = value.split_once('.').unwrap_or((value, "0"));
    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    whole.split(':').map(is_number).eq([true; 3]) && is_number(decimals) && decimals.len() <= 3
}

/// Time that is left is never shown as none, which would be a fallen flag.
fn clk(time: Span) -> String {
    let (seconds, nanos) = time.parts();
    let millis = (nanos / 1_000_000).max((seconds == 0 && nanos > 0).into());
    let shown = Span::from_parts(seconds, i64::from(millis) * 1_000_000).unwrap_or(time);
    format!("%clk {}", time::write_clock(shown))
}
