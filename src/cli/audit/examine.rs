//! What there is to say about games.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{
    api::{RecordRules, RulesChoice, messages::Language},
    pgn::{self, Cut, Disagreement, Fault, NoVerdict, Problem, Record, Settings},
    rules::{prover::Declined, rejection::Rejection},
    solver::Searcher,
};

/// A batch ends once it holds this many findings and tags. A short text can have a great many.
const BATCH_ENTRIES: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Category {
    IllegalMove,
    PlayedAfterEnd,
    WrongResult,
    TimeoutWasDraw,
    BadVariation,
    Unreadable,
}

#[derive(Serialize)]
pub struct Remark {
    /// Of the token at fault, or else of the game's start.
    pub line: u64,
    pub ply: Option<u32>,
    pub kind: Category,
    pub message: String,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct RulesName {
    pub ruleset: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overrides: Option<String>,
}

impl From<RecordRules> for RulesName {
    fn from(rules: RecordRules) -> Self {
        Self { ruleset: rules.preset(), overrides: rules.overrides() }
    }
}

/// A game with at least one finding.
pub struct Listed {
    /// How many games of its batch come before it.
    pub index: u64,
    pub tags: BTreeMap<String, String>,
    /// `None` if its tags name rules that are not known.
    pub rules: Option<RulesName>,
    pub findings: Vec<Remark>,
}

#[derive(Default)]
pub struct Examined {
    pub games: u64,
    pub listed: Vec<Listed>,
    /// How many games each preset has judged, without overrides and with some.
    pub rulesets: BTreeMap<(String, bool), u64>,
}

#[derive(Clone, Copy)]
pub struct Examiner {
    pub settings: Settings,
    pub rules: RulesChoice,
    pub language: Language,
    pub checks_variations: bool,
}

impl Examiner {
    /// Takes a batch of games from `records`.
    pub fn examine_some<'a>(
        &self,
        records: &mut impl Iterator<Item = Record<'a>>,
    ) -> Result<Examined, Declined> {
        let (mut examined, mut entries) = (Examined::default(), 0);
        while entries < BATCH_ENTRIES
            && let Some(record) = records.next()
        {
            let rules = self.rules.rules_of(&record);
            let findings = self.findings(&record, rules.clone())?;
            let rules = rules.ok().map(RulesName::from);
            if let Some(RulesName { ruleset, overrides }) = &rules {
                *examined.rulesets.entry((ruleset.clone(), overrides.is_some())).or_default() += 1;
            }
            if !findings.is_empty() {
                let tags = record.tags();
                entries += findings.len() + tags.len();
                examined.listed.push(Listed { index: examined.games, tags, rules, findings });
            }
            examined.games += 1;
        }
        Ok(examined)
    }

    fn findings<'a>(
        &self,
        record: &Record<'a>,
        rules: Result<RecordRules, Fault<'a>>,
    ) -> Result<Vec<Remark>, Declined> {
        let judge = |rules: RecordRules| {
            pgn::judge(record, &self.settings, rules.rules, &Searcher::new(&|| true))
        };
        let mut findings = match rules.map_err(NoVerdict::Fault).and_then(judge) {
            Ok(judged) => {
                judged.findings.iter().map(|it| disagreement(record, it, self.language)).collect()
            }
            Err(NoVerdict::Fault(at)) => vec![self.fault(record, &at)],
            Err(NoVerdict::Declined) => return Err(Declined),
        };
        if self.checks_variations
            && let Some(annotated) = pgn::annotated(record, &self.settings)
        {
            findings.extend(annotated.cuts.iter().map(|Cut { ply, fault }| Remark {
                line: fault.line,
                ply: Some(*ply),
                kind: Category::BadVariation,
                message: self.language.problem(fault.token, &fault.problem),
            }));
            findings.extend(annotated.overflow.map(|at| self.fault(record, &at)));
        }
        Ok(findings)
    }

    fn fault(&self, record: &Record<'_>, fault: &Fault<'_>) -> Remark {
        let (kind, ply) = match fault.problem {
            Problem::IllegalMove { ply, rejection: Rejection::GameOver } => {
                (Category::PlayedAfterEnd, Some(ply))
            }
            Problem::IllegalMove { ply, .. } => (Category::IllegalMove, Some(ply)),
            _ => (Category::Unreadable, None),
        };
        let message = self.language.problem(fault.token, &fault.problem);
        let codes = pgn::other_languages(record, &self.settings);
        let hint = self.language.reads_with("--notation", &codes);
        Remark { line: fault.line, ply, kind, message: message + &hint }
    }
}

fn disagreement(record: &Record<'_>, finding: &pgn::Finding, language: Language) -> Remark {
    Remark {
        line: record.line,
        ply: Some(finding.ply),
        kind: match finding.kind {
            Disagreement::PlayedAfterEnd => Category::PlayedAfterEnd,
            Disagreement::WrongResult => Category::WrongResult,
            Disagreement::TimeoutWasDraw => Category::TimeoutWasDraw,
        },
        message: language.finding(finding),
    }
}
