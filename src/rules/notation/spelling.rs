//! What the text of a move says, before any board is consulted.

use arrayvec::ArrayVec;
use shakmaty::{CastlingSide, File, Rank, Role, Square, san::San};

use super::Letters;
use crate::rules::lookalikes::{is_invisible, plain};

/// A move as far as a text pins it down.
#[derive(Clone, Copy, Debug)]
pub struct Description {
    /// `None` is whatever stands on the origin, which is then given in full.
    pub role: Option<Role>,
    pub file: Option<File>,
    pub rank: Option<Rank>,
    pub to: Square,
    pub promotion: Option<Role>,
}

impl Description {
    pub fn origin(self) -> Option<Square> {
        Some(Square::from_coords(self.file?, self.rank?))
    }
}

/// The text of a move in ASCII, without spaces, check marks and annotations.
pub struct Spelling {
    /// A figurine is the number of its role, which no language takes for a file.
    letters: ArrayVec<u8, 16>,
    language: Letters,
}

impl Spelling {
    pub fn of(text: &str, language: Letters) -> Option<Self> {
        let mut letters = ArrayVec::new();
        let mut annotated = false;
        for c in text.chars().map(plain) {
            let letter = match c {
                _ if c.is_ascii_alphanumeric() && !annotated => c as u8,
                _ if c == ' ' || is_invisible(c) => continue,
                '+' | '#' | '!' | '?' | '؟' | '†' | '‡' | '‼' | '⁇' | '⁈' | '⁉' => {
                    annotated = true;
                    continue;
                }
                // Only "e.p." may follow a mark.
                _ if annotated && !"eEpP.".contains(c) => return None,
                '♔'..='♟' => Role::King as u8 - ((c as u32 - '♔' as u32) % 6) as u8,
                '×' | ':' => b'x',
                _ => u8::try_from(c).ok().filter(u8::is_ascii_graphic)?,
            };
            letters.try_push(letter).ok()?;
        }
        for suffix in [&b"e.p."[..], b"e.p", b"ep"] {
            let stem = letters.len().saturating_sub(suffix.len());
            if letters[stem..].eq_ignore_ascii_case(suffix) {
                letters.truncate(stem);
                break;
            }
        }
        Some(Self { letters, language })
    }

    pub fn castling_side(&self) -> Option<CastlingSide> {
        let mut circles = 0;
        for letter in &self.letters {
            match letter {
                b'O' | b'o' | b'0' => circles += 1,
                b'-' if circles > 0 => {}
                _ => return None,
            }
        }
        match circles {
            2 => Some(CastlingSide::KingSide),
            3 => Some(CastlingSide::QueenSide),
            _ => None,
        }
    }

    /// `N@f3`, or `@e4` for a pawn.
    pub fn drop(&self) -> Option<(Role, Square)> {
        let (role, [to_file, to_rank]) = match self.letters[..] {
            [b'@', f, r] => (Role::Pawn, [f, r]),
            [letter, b'@', f, r] => {
                // UCI is the same in every language: `R@` is a rook in French, `P@` a pawn in Dutch.
                (role(letter, Letters::ENGLISH).or(role(letter, self.language))?, [f, r])
            }
            _ => return None,
        };
        Some((role, Square::from_coords(file(to_file)?, rank(to_rank)?)))
    }

    pub fn is_exactly(&self, san: San) -> bool {
        let mut standard = Vec::with_capacity(8);
        san.append_ascii_to(&mut standard);
        let own = standard.into_iter().filter_map(|letter| self.language.for_english(letter));
        own.eq(self.letters.iter().copied())
    }

    /// Two squares and perhaps a promotion, such as `B1D3` or `b1-d3`.
    pub fn is_shaped_like_uci(&self) -> bool {
        self.parts().is_some_and(|parts| {
            !parts.captures
                && matches!(*parts.lead, [f, r] if file(f).is_some() && rank(r).is_some())
        })
    }

    /// The ways to read the text, the one that its letter case suggests first. Outside English,
    /// where many a piece has a file's letter, the case decides.
    pub fn descriptions(&self) -> [Option<Description>; 2] {
        let Some(parts) = self.parts() else { return [None, None] };
        let (piece, pawn) = (parts.led_by_piece(), parts.led_by_origin());
        let is_lenient = self.language == Letters::ENGLISH;
        match parts.lead.first() {
            Some(b'a'..=b'h') => [pawn, piece.filter(|_| is_lenient)],
            _ if is_lenient || piece.is_none() || self.is_shaped_like_uci() => [piece, pawn],
            _ => [piece, None],
        }
    }

    /// What the text says if its first letter stands for a piece that it is not taken for here:
    /// `Cxd4` is a knight's move in Spanish. With each, whether the reading is this language's own.
    pub fn other_descriptions(&self) -> Vec<(Description, bool)> {
        let Some(parts) = self.parts() else { return Vec::new() };
        let Some((&letter, origin)) = parts.lead.split_first() else { return Vec::new() };
        let is_shouted = !self.letters.iter().any(u8::is_ascii_lowercase);
        let own = self.language.role(letter).filter(|&role| role != Role::Pawn);
        let mut others = Vec::new();
        if letter.is_ascii_lowercase() || is_shouted {
            others.extend(parts.led_by_origin().map(|it| (it, true)));
        }
        if letter.is_ascii_uppercase() && !(is_shouted && self.is_shaped_like_uci()) {
            let foreign = Letters::ALL.into_iter().filter_map(|language| language.role(letter));
            let mut roles: Vec<Role> = own.map_or_else(|| foreign.collect(), |role| vec![role]);
            roles.sort_unstable();
            roles.dedup();
            let described = roles.into_iter().filter_map(|role| parts.describe(role, origin));
            others.extend(described.map(|it| (it, own.is_some())));
        }
        others
    }

    fn parts(&self) -> Option<Parts<'_>> {
        let role = |letter| role(letter, self.language);
        let (text, promotion) = match &self.letters[..] {
            [text @ .., b'=', b'(', letter, b')']
            | [text @ .., b'(', letter, b')']
            | [text @ .., b'=' | b'/', letter] => (text, Some(role(*letter)?)),
            [text @ .., letter] if !letter.is_ascii_digit() => (text, Some(role(*letter)?)),
            text => (text, None),
        };
        let [text @ .., to_file, to_rank] = text else { return None };
        let to = Square::from_coords(file(*to_file)?, rank(*to_rank)?);
        let (lead, captures) = match text {
            [lead @ .., b'x' | b'X'] => (lead, true),
            [lead @ .., b'-'] if !lead.is_empty() => (lead, false),
            lead => (lead, false),
        };
        Some(Parts { lead, captures, to, promotion, language: self.language })
    }
}

/// `Nbxd7` has the lead `Nb`.
struct Parts<'a> {
    lead: &'a [u8],
    captures: bool,
    to: Square,
    promotion: Option<Role>,
    language: Letters,
}

impl Parts<'_> {
    fn led_by_piece(&self) -> Option<Description> {
        let (&letter, origin) = self.lead.split_first()?;
        self.describe(role(letter, self.language)?, origin)
    }

    fn led_by_origin(&self) -> Option<Description> {
        let pawn = self.describe(Role::Pawn, self.lead)?;
        let Some(&letter) = self.lead.first() else { return Some(pawn) };
        let is_piece = self.language.role(letter).is_some();
        let is_piece_somewhere =
            || Letters::ALL.iter().any(|language| language.role(letter).is_some());
        match (pawn.file, pawn.rank) {
            (Some(_), Some(_)) => Some(Description { role: None, ..pawn }),
            // `Bb4` is never the b-pawn, nor `Cc3` the c-pawn, and `2e4` is nothing at all.
            (Some(file), None) if file == self.to.file() && is_piece_somewhere() => None,
            // In another language, `Bxc6` is an English bishop rather than a pawn.
            _ if !is_piece && self.lead == b"B" => None,
            (None, Some(_)) => None,
            _ => Some(pawn),
        }
    }

    fn describe(&self, role: Role, origin: &[u8]) -> Option<Description> {
        let (file, rank) = match *origin {
            [] if role == Role::Pawn && !self.captures => (Some(self.to.file()), None),
            [] => (None, None),
            [r] if r.is_ascii_digit() => (None, Some(rank(r)?)),
            [f] => (Some(file(f)?), None),
            [f, r] => (Some(file(f)?), Some(rank(r)?)),
            _ => return None,
        };
        Some(Description { role: Some(role), file, rank, to: self.to, promotion: self.promotion })
    }
}

fn role(letter: u8, language: Letters) -> Option<Role> {
    language.role(letter).or_else(|| Role::try_from(letter).ok())
}

fn file(letter: u8) -> Option<File> {
    File::from_char(char::from(letter.to_ascii_lowercase()))
}

fn rank(digit: u8) -> Option<Rank> {
    Rank::from_char(char::from(digit))
}
