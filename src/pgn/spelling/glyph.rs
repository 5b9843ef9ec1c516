//! The marks that judge a move or a position, and their numbers.

use crate::rules::lookalikes::{is_invisible, plain, plain_chars};

/// Lichess's symbols, those that SCID writes and reads, and the Informant's. Where Lichess and SCID
/// differ, Lichess decides, and a symbol that SCID has for both sides is White's.
#[rustfmt::skip]
const SYMBOLS: &[(&str, u8)] = &[
    ("!", 1), ("?", 2), ("؟", 2), ("!!", 3), ("‼", 3), ("??", 4), ("؟؟", 4), ("⁇", 4),
    ("!?", 5), ("!؟", 5), ("⁉", 5), ("?!", 6), ("؟!", 6), ("⁈", 6), ("□", 7), ("[]", 8),
    ("=", 10), ("=, quiet", 11), ("↹", 12), ("∞", 13), ("~", 13),
    ("+=", 14), ("+/=", 14), ("⩲", 14), ("=+", 15), ("=/+", 15), ("⩱", 15),
    ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17), ("+-", 18), ("-+", 19), ("+--", 20), ("--+", 21),
    ("⊙", 22), ("⨀", 22), ("◯", 24), ("◯◯", 26), ("○", 26), ("◯◯◯", 28),
    ("↻", 30), ("↺", 31), ("↑↑", 32), ("↻↻", 32), ("⟳", 32), ("↺↺", 33), ("↻↻↻", 34), ("↺↺↺", 35),
    ("↑", 36), ("↓", 37), ("⇑", 38), ("⇓", 39), ("→", 40), ("+>", 40), ("←", 41), ("->", 41),
    ("&/-", 42), ("&/+", 43), ("=∞", 44), ("=/∞", 44), ("∞/=", 44), ("=/&", 44), ("~=", 44),
    ("~/=", 44), ("+/&", 46), ("-/&", 47),
    ("⊞", 48), ("[+]", 48), ("⊞⊞", 50), ("[++]", 50), ("⊞⊞⊞", 52),
    ("⟩", 54), (">", 54), ("⟫", 56), (">>", 56), ("⋙", 58), (">>>", 58),
    ("⟨", 60), ("<", 60), ("⟪", 62), ("<<", 62), ("⋘", 64), ("<<<", 64),
    ("↗", 92), ("↖", 93), ("⇈", 96), ("⇊", 97),
    ("⇄", 130), ("<+>", 130), ("<->", 131), ("⇆", 132), ("⇄⇄", 132), ("<++>", 132),
    ("⇆⇆", 133), ("<-->", 133), ("⇄⇄⇄", 134), ("<+++>", 134), ("⇆⇆⇆", 135), ("<--->", 135),
    ("⊖", 137), ("⊕", 138), ("⊕⊕", 138), ("⊖⊖", 139),
    ("∆", 140), ("Δ", 140), ("△", 140), ("/\\", 140), ("⌓", 142), ("(_)", 142),
    ("×", 147), ("⊥", 148), ("_|_", 148), ("⟺", 149), ("<=>", 149), ("⇗", 150), ("/", 150),
    ("◫", 151), ("◨", 153), ("⊶", 154), ("ǁ", 190), ("||", 190), ("⡁", 191), ("⚯", 192), ("⚮", 193),
    ("-", 210), ("#", 211), ("⚨", 212), ("o^", 212), ("⌊", 214), ("|_", 214), ("⌋", 215), ("_|", 215),
];

/// The symbols that the tokenizer would otherwise take apart, or for a move.
const UNSPLIT: [&str; 7] = ["[]", "[+]", "[++]", "(_)", "=, quiet", "o^", "—"];

/// Whether `c` may be part of a glyph, known or not, or marks a check.
pub fn is_mark(c: char) -> bool {
    match plain(c) {
        c if c.is_ascii() => !c.is_ascii_alphanumeric() && "+#!?-=/~<>&|_\\^".contains(c),
        '♔'..='♟' | '½' => false,
        c => !c.is_alphabetic() || is_invisible(c) || "Δǁµƒ".contains(c),
    }
}

/// What follows such a symbol, if `text` begins with one.
pub fn after_unsplit(text: &str) -> Option<&str> {
    let rest = UNSPLIT.iter().find_map(|symbol| text.strip_prefix(symbol))?;
    (!rest.starts_with(|c| plain(c) == '-')).then_some(rest)
}

/// The glyphs that are words. SCID's `oo` and `o-o` are not among them, as they are castling.
#[inline]
pub fn of_word(word: &str) -> Option<u8> {
    Some(match word {
        "forced" => 7,
        "worst" => 9,
        "ZZ" => 22,
        "zz" => 23,
        "R" => 144,
        "RR" => 145,
        "N" | "TN" => 146,
        "x" => 147,
        "BB" => 151,
        "Bb" => 153,
        "D" => 201,
        _ => return None,
    })
}

/// Two or three capitals that are neither castling nor the files of a pawn's capture.
#[inline]
pub fn is_initials(word: &str) -> bool {
    matches!(word.len(), 2 | 3)
        && word.bytes().all(|byte| byte.is_ascii_uppercase())
        && !word.bytes().all(|byte| matches!(byte, b'A'..=b'H' | b'O' | b'X'))
}

/// The marks at the end of a move, without those of a check or a mate. The `+` of `Qh5+=` is a
/// check if there is one, and that of `+-` never is.
pub fn after_move(marks: &str, is_check: bool) -> &str {
    let is_glyph = |rest: &str| {
        let rest: String = plain_chars(rest).take(8).collect();
        longest(&rest).is_some_and(|(symbol, _)| !["-", "/", ">"].contains(&symbol))
    };
    let rest = marks.strip_prefix('+').filter(|rest| is_check && is_glyph(rest)).unwrap_or(marks);
    rest.trim_start_matches('#')
}

/// The numbers of `$14`, or of a run of marks such as `!?±`, and the text that stands for none.
pub fn read(text: &str) -> (Vec<u8>, String) {
    let (mut numbers, mut unknown) = (Vec::new(), String::new());
    if let Some(digits) = text.strip_prefix('$') {
        return digits.parse().map_or_else(|_| (numbers, text.into()), |it| (vec![it], unknown));
    }
    if is_initials(text.trim_end_matches(is_mark)) {
        return (numbers, text.into());
    }
    let text: String = plain_chars(text).collect();
    let mut rest = text.as_str();
    while let Some(first) = rest.chars().next() {
        let found = longest(rest);
        match found {
            Some((_, number)) => numbers.push(number),
            None if is_mark(first) && !"+†‡…".contains(first) => unknown.push(first),
            None => {}
        }
        rest = &rest[found.map_or(first.len_utf8(), |(symbol, _)| symbol.len())..];
    }
    (numbers, unknown)
}

fn longest(text: &str) -> Option<(&'static str, u8)> {
    let found = SYMBOLS.iter().filter(|(symbol, _)| text.starts_with(symbol));
    found.copied().max_by_key(|(symbol, _)| symbol.len())
}
