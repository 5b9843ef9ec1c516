//! Every sentence that a player reads. The words are in `locales/*.ftl`; this module chooses the
//! message and its arguments.

#[cfg(any(feature = "server", test))]
mod check;
#[cfg(feature = "server")]
mod directory;
mod locale;
mod message;
mod play;
mod records;

use std::fmt;

use shakmaty::Color;

#[cfg(feature = "server")]
pub use self::directory::add_locales;
use self::{
    locale::{Locale, Locales},
    message::Message,
};
use crate::{
    pgn::{Fault, Finding, Problem},
    rules::{fen::FenError, outcome::Outcome, rejection::Rejection},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    /// By its place among the translations.
    Translation(usize),
}

impl Language {
    /// The closest that there is: `es-MX`, else `es`, else English.
    pub fn from_code(code: &str) -> Self {
        Self::known(code).unwrap_or_default()
    }

    /// The closest, unless that is only the fallback.
    pub fn known(code: &str) -> Option<Self> {
        let (Locales { english, translations }, code) = (Locales::get(), code.trim());
        let translation = translations.iter().rposition(|locale| locale.serves(code));
        translation.map(Self::Translation).or(english.serves(code).then_some(Self::English))
    }

    pub fn code(self) -> &'static str {
        &self.locale().code
    }

    /// For a game that goes on.
    pub fn turn(self, player: Color, in_check: bool) -> &'static str {
        self.locale().turn(player, in_check)
    }

    /// The outcome, and who wins by it if it is a draw that has a winner.
    pub fn verdict(self, outcome: &Outcome, winner: Option<Color>) -> String {
        self.format(&play::verdict(outcome, winner))
    }

    pub fn rejection(self, rejection: &Rejection) -> String {
        self.format(&play::rejection(rejection))
    }

    pub fn finding(self, finding: &Finding) -> String {
        self.format(&records::finding(finding))
    }

    /// What is wrong with a PGN, and on which line.
    pub fn fault(self, fault: &Fault<'_>) -> String {
        self.format(&records::fault(fault))
    }

    /// It is safe to show, whatever the token.
    pub fn problem(self, token: &str, problem: &Problem) -> String {
        self.format(&records::problem(token, problem))
    }

    /// For a variation that ends at this fault.
    pub fn cut(self, fault: &Fault<'_>) -> String {
        self.format(&records::cut(fault))
    }

    /// What follows a fault that the piece letters of these languages would mend.
    pub fn reads_in(self, codes: &[&str]) -> String {
        self.reads_with("notation_language", codes)
    }

    /// The same, where `setting` chooses the piece letters.
    pub fn reads_with(self, setting: &str, codes: &[&str]) -> String {
        if codes.is_empty() {
            return String::new();
        }
        format!(" {}", self.format(&records::reads_with(setting, codes)))
    }

    pub fn bad_fen(self, cause: &FenError) -> String {
        self.format(&records::bad_fen(cause))
    }

    fn format(self, message: &Message) -> String {
        self.locale().format(message)
    }

    fn locale(self) -> &'static Locale {
        let Locales { english, translations } = Locales::get();
        match self {
            Self::English => english,
            Self::Translation(index) => translations.get(index).unwrap_or(english),
        }
    }
}

impl fmt::Display for FenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Language::English.format(&records::fen_cause(self)))
    }
}

#[cfg(test)]
mod tests;
