//! `chess-arbiter audit`: replays an archive, and lists the games that the rules contradict.

mod examine;
mod pipeline;
mod report;
mod source;
mod unpack;

use std::{
    io::{self, ErrorKind},
    num::NonZeroU16,
    path::PathBuf,
    process::ExitCode,
    sync::LazyLock,
    thread,
};

use clap::{Args, ValueEnum, builder::PossibleValue};
use encoding_rs::Encoding;

use self::{examine::Examiner, report::Report};
use crate::{
    api::{
        RulesChoice,
        messages::{Language, add_locales},
    },
    pgn::{self, Settings},
    rules::{
        notation::Letters,
        ruleset::Preset,
        variant::{GameKind, Variant},
    },
};

const FINDINGS: u8 = 1;
const WRONG_USAGE: u8 = 2;
const UNREADABLE: u8 = 3;
const FAILED: u8 = 4;

#[derive(Args)]
#[command(
    after_help = "Exit status: 0 clean, 1 findings, 2 wrong usage, 3 a file or game is unreadable, \
                  4 the report could not be made or written."
)]
pub struct Audit {
    /// PGN files, plain or compressed with gzip or zstd. None, or -, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The rules to judge by, in place of each game's own (its Ruleset tag, else its Site, else fide)
    #[arg(long, value_name = "NAME", ignore_case = true)]
    ruleset: Option<Preset>,
    /// Values that override the preset's, as the API's Rules in JSON
    #[arg(long, value_name = "JSON")]
    rules: Option<String>,
    /// Check the moves of variations too
    #[arg(long)]
    variations: bool,
    /// The language of the piece letters: en, de, nl, fr, es, it or pt
    #[arg(long, value_name = "CODE", default_value = "en", value_parser = letters)]
    notation: Letters,
    /// The variant of games that have no Variant tag, named as in that tag
    #[arg(long, value_name = "NAME", default_value = "standard", value_parser = variant)]
    variant: GameKind,
    /// The encoding of files with no byte order mark, such as latin1, windows-1256 or utf-16le. Unset is UTF-8
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// The language of the findings: en, ar, de, es, fr, pt or one from --locales
    #[arg(long, value_name = "CODE", default_value = "en")]
    language: String,
    /// A folder of Fluent files, such as it.ftl, that add languages or override sentences
    #[arg(long, value_name = "DIR", env = "ARBITER_LOCALES")]
    locales: Option<PathBuf>,
    /// How many threads replay games. Unset is one for each core
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU16>,
    /// Print JSON Lines, one for each finding, and no summary
    #[arg(long)]
    json: bool,
}

impl ValueEnum for Preset {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<[Preset; Preset::ALL.len()]> =
            LazyLock::new(|| Preset::ALL.map(|row| row.0));
        &*ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let name = Self::ALL[*self as usize].1;
        Some(PossibleValue::new(name).alias(name.replace('-', "_")))
    }
}

fn letters(code: &str) -> Result<Letters, String> {
    let known = || Letters::ALL.map(|letters| letters.code).join(", ");
    Letters::of(code).ok_or_else(|| format!("it is not one of {}", known()))
}

fn variant(name: &str) -> Result<GameKind, String> {
    let known = || Variant::ALL.map(|variant| variant.profile().name).join(", ");
    pgn::variant(name).ok_or_else(|| format!("it is not one of Chess960, {}", known()))
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    let named = |name: &str| Encoding::for_label_no_replacement(name.as_bytes());
    let found = named(name).or_else(|| named(&name.replace(['-', '_'], "")));
    found.ok_or("it is not the name of an encoding, such as latin1, windows-1256 or utf-16le")
}

fn language(audit: &Audit) -> Result<Language, String> {
    audit.locales.as_deref().map(add_locales).transpose()?;
    let code = &audit.language;
    Language::known(code).ok_or_else(|| format!("--language: there are no sentences in {code:?}"))
}

pub fn run(mut audit: Audit) -> ExitCode {
    if audit.files.is_empty() {
        audit.files.push(source::STANDARD_INPUT.into());
    }
    let mut report = Report::new(audit.json, source::progress_bar(&audit.files));
    let language = language(&audit);
    let rules = RulesChoice::of_json(audit.rules.as_deref().unwrap_or("{}"), audit.ruleset);
    let (language, rules) = match (language, rules.map_err(|error| format!("--{error}"))) {
        (Ok(language), Ok(rules)) => (language, rules),
        (Err(error), _) | (_, Err(error)) => {
            report.complain(&error);
            return ExitCode::from(WRONG_USAGE);
        }
    };
    let settings = Settings { letters: audit.notation, kind: audit.variant };
    let examiner = Examiner { settings, rules, language, checks_variations: audit.variations };
    match replay(audit, examiner, &mut report) {
        // Whoever closed the pipe has seen enough.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            report.complain(&format!("the report is incomplete: {error}"));
            ExitCode::from(FAILED)
        }
        _ if report.has_unreadable() => ExitCode::from(UNREADABLE),
        _ if report.has_findings() => ExitCode::from(FINDINGS),
        _ => ExitCode::SUCCESS,
    }
}

fn replay(audit: Audit, examiner: Examiner, report: &mut Report) -> io::Result<()> {
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    let threads = audit.threads.map_or_else(cores, |threads| threads.get().into());
    pipeline::run(audit.files, audit.encoding, examiner, threads, report.progress(), |event| {
        report.add(event)
    })?;
    report.finish()
}
