//! U+FFFD, which a decoder leaves for a byte that does not fit its encoding.
//!
//! It says nothing, so it is passed over like a space. It is part of a token only where the readable
//! text leaves a gap for it: within one move or one score, or where the numbers lack a move.

use super::{
    score,
    title::looks_like_a_move,
    token::{ends_word, is_blank},
};

pub const LOST: char = char::REPLACEMENT_CHARACTER;
pub const NULL_MOVE: &str = "\u{fffd}\u{fffd}";

/// Enough to hold a move and its number.
const CONTEXT_BYTES: usize = 24;

/// What follows the lost characters that `text` begins with, unless they are part of a token.
pub fn skipped<'a>(before: &str, text: &'a str) -> Option<&'a str> {
    let second = text.strip_prefix(LOST)?;
    let rest = second.trim_start_matches(LOST);
    // Without its piece's letter, a move would be a pawn's.
    let may_be_piece = before.ends_with(' ') && rest.starts_with(|c| matches!(c, 'a'..='h' | 'x'));
    if may_be_piece || score::split(text).is_some() || is_null_move(before, text) {
        return None;
    }
    Some(if score::split(second).is_some() { second } else { rest })
}

/// Where the word that `text` begins with ends. It goes on over the gaps of `N×e5` and `O–O–O`.
pub fn word_end(before: &str, text: &str) -> usize {
    let is_move = |word| readings(word).any(|it| looks_like_a_move(&it));
    let part_end = |from: usize| {
        text[from..].find(|c| c == LOST || ends_word(c)).map_or(text.len(), |at| from + at)
    };
    let mut end = part_end(text.len() - text.trim_start_matches(LOST).len());
    while text[end..].starts_with(LOST) {
        let start = end + LOST.len_utf8();
        let next = part_end(start);
        let (head, part) = (&text[..end], &text[start..next]);
        // After a whole move, only a square or more castling can go on with it.
        let may_go_on = if is_move(head) {
            (matches!(part, "O" | "o" | "0") && head.ends_with(part) && head.chars().count() == 3)
                || (is_move(part)
                    && !head.contains(LOST)
                    && !is_a_pair(before, head, &text[next..]))
        } else {
            part.starts_with(|c: char| c.is_ascii_alphanumeric())
        };
        if !may_go_on || !is_move(&text[..next]) {
            break;
        }
        end = next;
    }
    end
}

/// A move with its gaps closed. A dash will do for the `×` of a capture too.
pub fn readings(word: &str) -> impl Iterator<Item = String> {
    let gaps = if word.starts_with(LOST) { &["-"][..] } else { &["-", ""] };
    gaps.iter().map(move |gap| word.replace(LOST, gap))
}

/// Whether `e4?e5` is White's move and Black's, and not one move from `e4` to `e5`.
fn is_a_pair(before: &str, first: &str, after: &str) -> bool {
    let is_at_home = first.ends_with(['1', '2']);
    after.starts_with(LOST)
        || whites_number(before)
            .is_some_and(|it| number_follows(after) || (it == "1" && !is_at_home))
}

/// Whether `text` begins with two lost characters where the numbers call for a move.
fn is_null_move(before: &str, text: &str) -> bool {
    let Some(after) = text.strip_prefix(NULL_MOVE).filter(|it| it.starts_with(ends_word)) else {
        return false;
    };
    let Some(before) = context(before).strip_suffix(char::is_whitespace) else { return false };
    let before_move = before.trim_end_matches(|c: char| c != '.' && !c.is_whitespace());
    before.ends_with('.') || (whites_number(before_move).is_some() && number_follows(after))
}

fn context(before: &str) -> &str {
    &before[before.floor_char_boundary(before.len().saturating_sub(CONTEXT_BYTES))..]
}

/// The digits of the `12.` that `before` ends with.
fn whites_number(before: &str) -> Option<&str> {
    let text = context(before).trim_end_matches(|c| is_blank(c) || c == LOST).strip_suffix('.')?;
    text.rsplit(|c: char| !c.is_ascii_digit()).next().filter(|digits| !digits.is_empty())
}

fn number_follows(after: &str) -> bool {
    let text = after.trim_start();
    let dots = text.trim_start_matches(|c: char| c.is_ascii_digit());
    dots.len() < text.len() && dots.starts_with('.') && !dots.starts_with("..")
}

/// A FEN in which a lost field is empty, and any other lost character is a space.
pub fn in_fen(fen: &str) -> String {
    let fields = fen.split(' ').map(|field| if field.chars().eq([LOST]) { "-" } else { field });
    fields.collect::<Vec<_>>().join(" ").replace(LOST, " ")
}
