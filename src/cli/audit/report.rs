//! Prints the findings and counts them.

use std::{
    collections::BTreeMap,
    fmt::Write as _,
    io::{self, BufWriter, Write},
};

use indicatif::{HumanCount, ProgressBar};
use serde::Serialize;

use super::{
    examine::{Category, Examined, Listed, Remark, RulesName},
    pipeline::Event,
    source::STANDARD_INPUT,
};
use crate::rules::lookalikes::is_invisible;

/// How much of a player's name a line of text shows.
const NAME_CHARS: usize = 40;

pub struct Report {
    json: bool,
    progress: ProgressBar,
    file: String,
    games_in_file: u64,
    games: u64,
    listed_games: u64,
    counts: BTreeMap<Category, u64>,
    rulesets: BTreeMap<(String, bool), u64>,
    failed_files: u64,
}

#[derive(Serialize)]
struct JsonLine<'a> {
    file: &'a str,
    /// Counted from 1 in each file.
    game: u64,
    #[serde(flatten)]
    finding: &'a Remark,
    #[serde(flatten)]
    rules: Option<&'a RulesName>,
    tags: &'a BTreeMap<String, String>,
}

impl Report {
    pub fn new(json: bool, progress: ProgressBar) -> Self {
        Self {
            json,
            progress,
            file: String::new(),
            games_in_file: 0,
            games: 0,
            listed_games: 0,
            counts: BTreeMap::new(),
            rulesets: BTreeMap::new(),
            failed_files: 0,
        }
    }

    pub fn progress(&self) -> ProgressBar {
        self.progress.clone()
    }

    pub fn has_findings(&self) -> bool {
        self.listed_games > 0
    }

    pub fn has_unreadable(&self) -> bool {
        self.failed_files > 0 || self.counts.contains_key(&Category::Unreadable)
    }

    pub fn add(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::File(path) => (self.file, self.games_in_file) = (path.display().to_string(), 0),
            Event::Games(examined) => return self.list(&examined),
            Event::Misfit => self.complain(&format!(
                "{}: some bytes do not fit the encoding; name the right one with --encoding",
                self.file_name()
            )),
            Event::Failed(error) => {
                self.failed_files += 1;
                self.complain(&format!("{}: {error}", self.file_name()));
            }
        }
        Ok(())
    }

    pub fn complain(&self, message: &str) {
        self.progress.suspend(|| writeln!(io::stderr(), "chess-arbiter: {}", inert(message)).ok());
    }

    pub fn finish(&self) -> io::Result<()> {
        self.progress.finish_and_clear();
        if self.json {
            return Ok(());
        }
        let mut out = io::stdout().lock();
        let gap = if self.has_findings() { "\n" } else { "" };
        let noun = if self.games == 1 { "game" } else { "games" };
        writeln!(out, "{gap}{} {noun}, {} with findings", self.games, self.listed_games)?;
        let kinds = self.counts.iter().map(|(&kind, &count)| (count, label(kind)));
        for (count, label) in kinds.chain([(self.failed_files, "unreadable file")]) {
            if count > 0 {
                writeln!(out, "{count:>8}  {label}")?;
            }
        }
        let rulesets = self.rulesets.iter().map(|((preset, has_overrides), games)| {
            format!("{} ({games})", rules_label(preset, *has_overrides))
        });
        if !self.rulesets.is_empty() {
            writeln!(out, "Rules: {}", rulesets.collect::<Vec<_>>().join(", "))?;
        }
        out.flush()
    }

    fn list(&mut self, examined: &Examined) -> io::Result<()> {
        for (rules, games) in &examined.rulesets {
            *self.rulesets.entry(rules.clone()).or_default() += games;
        }
        let findings = examined.listed.iter().flat_map(|listed| &listed.findings);
        findings.for_each(|finding| *self.counts.entry(finding.kind).or_default() += 1);
        self.listed_games += examined.listed.len() as u64;
        if !examined.listed.is_empty() {
            self.progress.suspend(|| self.print(&examined.listed))?;
        }
        self.games_in_file += examined.games;
        self.games += examined.games;
        self.progress.set_message(format!("{} games", HumanCount(self.games)));
        Ok(())
    }

    fn print(&self, games: &[Listed]) -> io::Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        for listed in games {
            for finding in &listed.findings {
                writeln!(out, "{}", inert(&self.line(listed, finding)?))?;
            }
        }
        out.flush()
    }

    fn line(&self, listed: &Listed, finding: &Remark) -> io::Result<String> {
        let game = self.games_in_file + listed.index + 1;
        if self.json {
            let rules = listed.rules.as_ref();
            let line = JsonLine { file: &self.file, game, finding, rules, tags: &listed.tags };
            return Ok(serde_json::to_string(&line)?);
        }
        // A match is named after its board A.
        let [white, black] = [["White", "WhiteA"], ["Black", "BlackA"]]
            .map(|tags| tags.iter().find_map(|&tag| listed.tags.get(tag)).map_or("?", |name| name));
        let players = match (white, black) {
            ("?", "?") => String::new(),
            _ => format!(" ({white:.NAME_CHARS$} - {black:.NAME_CHARS$})"),
        };
        let ply = finding.ply.map(|ply| format!(" at ply {ply}")).unwrap_or_default();
        let rules = listed
            .rules
            .as_ref()
            .map(|rules| format!(" [{}]", rules_label(&rules.ruleset, rules.overrides.is_some())));
        let rules = rules.unwrap_or_default();
        let Remark { line, kind, message, .. } = finding;
        Ok(format!(
            "{}:{line}: game {game}{players}: {}{ply}: {message}{rules}",
            self.file_name(),
            label(*kind)
        ))
    }

    fn file_name(&self) -> &str {
        if self.file == STANDARD_INPUT { "(standard input)" } else { &self.file }
    }
}

fn rules_label(preset: &str, has_overrides: bool) -> String {
    format!("{preset}{}", if has_overrides { " with overrides" } else { "" })
}

fn label(kind: Category) -> &'static str {
    match kind {
        Category::IllegalMove => "illegal move",
        Category::PlayedAfterEnd => "played after the end",
        Category::WrongResult => "wrong result",
        Category::TimeoutWasDraw => "timeout was a draw",
        Category::BadVariation => "bad variation",
        Category::Unreadable => "unreadable",
    }
}

/// Spells out whatever could command a terminal or reorder a line, in a way that JSON reads back.
fn inert(text: &str) -> String {
    let mut inert = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || is_invisible(c) || matches!(c, '\u{2028}' | '\u{2029}') {
            write!(inert, "\\u{:04x}", u32::from(c)).ok();
        } else {
            inert.push(c);
        }
    }
    inert
}
