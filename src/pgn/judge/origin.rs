//! Who wrote a record, which tells how to read it and by which rules it was played.

use crate::{
    pgn::{Record, read::token::simplified, spelling::tag_names::RULESET_TAG},
    rules::ruleset::Preset,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Site {
    Lichess,
    ChessCom,
}

impl Record<'_> {
    /// Where the game was played, if its `Site` is one whose rules are known.
    pub fn site(&self) -> Option<Site> {
        let site = simplified(&self.tag("Site")?.value());
        let mut words = site.split(|c: char| !c.is_alphanumeric() && !matches!(c, '.' | '-'));
        words.find_map(|word| {
            let is = |domain| {
                let before = word.trim_end_matches('.').strip_suffix(domain);
                before.is_some_and(|before| before.is_empty() || before.ends_with('.'))
            };
            if is("lichess.org") || word == "lichess" {
                // A broadcast relays a game that was played over the board.
                (!site.contains("/broadcast/")).then_some(Site::Lichess)
            } else {
                is("chess.com").then_some(Site::ChessCom)
            }
        })
    }

    /// Whether it is from Chess.com's variants server, whose controls are in minutes.
    pub(super) fn counts_minutes(&self) -> bool {
        let is_there = |site: &str| simplified(site).contains("chess.com/variants");
        self.tags.contains("RuleVariants")
            || self.tag("Site").is_some_and(|it| is_there(&it.value()))
    }

    /// Whether it was written by our export, whose controls mean just what they say.
    pub(super) fn is_our_own(&self) -> bool {
        let is_ours = |name: &str| Preset::ALL.iter().any(|&(_, ours, _)| ours == name);
        self.tag_value(RULESET_TAG).is_some_and(|name| is_ours(&name))
    }
}
