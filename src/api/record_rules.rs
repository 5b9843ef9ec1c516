//! The rules of a record: those that it is judged by, and the tags that name them.
//!
//! Overrides are spelled from the JSON of the proto's `Rules`, so every rule has its spelling:
//! `[Ruleset "fide"] [RulesetOverrides "drawOfferLimit=3 threefold=DRAW_MODE_AUTOMATIC"]`.

use prost::Message;
use serde_json::{Map, Value};

use super::{
    Error, Format, decode,
    enums::Mirrored,
    proto::{self, Ruleset},
};
use crate::{
    pgn::{Fault, OVERRIDES_TAG, Problem, RULESET_TAG, Record, Site},
    rules::ruleset::{Preset, Rules},
};

/// What the caller has said of the rules. With no preset, each record's own is used.
#[derive(Clone, Copy, Default)]
pub struct RulesChoice(proto::Rules);

/// The rules of one record.
#[derive(Clone, Copy)]
pub struct RecordRules {
    /// As a game stores them.
    pub(super) stored: proto::Rules,
    pub rules: Rules,
}

impl RulesChoice {
    /// As in any call, `rules` with no preset are the house rules.
    pub(super) fn of_request(given: Option<proto::Rules>) -> Result<Self, Error> {
        decode::rules(given.as_ref())?;
        Ok(Self(given.map(with_preset).unwrap_or_default()))
    }

    /// `unnamed` is the preset if the JSON names none.
    pub fn of_json(json: &str, unnamed: Option<Preset>) -> Result<Self, Error> {
        let mut given: proto::Rules =
            Format::Json.read(json.as_bytes()).map_err(|it| it.within("rules"))?;
        decode::rules(Some(&given))?;
        if let (Ruleset::Unspecified, Some(preset)) = (given.ruleset(), unnamed) {
            given.ruleset = preset.number();
        }
        Ok(Self(given))
    }

    pub fn rules_of<'a>(&self, record: &Record<'a>) -> Result<RecordRules, Fault<'a>> {
        let mut stored = self.0;
        if stored.ruleset() == Ruleset::Unspecified {
            stored = stated(record)?;
            // What is set in the caller's replaces the record's.
            stored.merge(&self.0.encode_to_vec()[..]).ok();
        }
        let rules = decode::rules(Some(&stored))
            .map_err(|_| record.fault_in_tag(OVERRIDES_TAG, Problem::Rules))?;
        Ok(RecordRules { stored, rules })
    }
}

impl RecordRules {
    /// Such as `fide` or `chess-com`.
    pub fn preset(&self) -> String {
        preset_name(self.stored)
    }

    pub fn overrides(&self) -> Option<String> {
        overrides(self.stored)
    }
}

/// The tags from which import gives a game these rules again.
pub fn tags(stored: proto::Rules) -> Vec<(&'static str, String)> {
    let overrides = overrides(stored).map(|text| (OVERRIDES_TAG, text));
    [(RULESET_TAG, preset_name(stored))].into_iter().chain(overrides).collect()
}

fn with_preset(mut rules: proto::Rules) -> proto::Rules {
    if rules.ruleset() == Ruleset::Unspecified {
        rules.set_ruleset(Ruleset::House);
    }
    rules
}

fn preset_name(rules: proto::Rules) -> String {
    rules.ruleset().as_str_name().trim_start_matches("RULESET_").to_lowercase().replace('_', "-")
}

fn overrides(rules: proto::Rules) -> Option<String> {
    if rules == (proto::Rules { ruleset: rules.ruleset, ..Default::default() }) {
        return None;
    }
    let Ok(Value::Object(fields)) = serde_json::to_value(rules) else { return None };
    let pairs = fields.iter().filter(|(name, _)| *name != "ruleset");
    let pairs =
        pairs.map(|(name, value)| format!("{name}={}", value.to_string().trim_matches('"')));
    Some(pairs.collect::<Vec<_>>().join(" "))
}

fn stated<'a>(record: &Record<'a>) -> Result<proto::Rules, Fault<'a>> {
    let fault = || record.fault_in_tag(OVERRIDES_TAG, Problem::Rules);
    // Other programs use the tag too, with words such as `Standard` that choose none of ours.
    let named = record.tag_value(RULESET_TAG).and_then(|name| read_preset(&name));
    let preset = match (named, record.site()) {
        (Some(preset), _) => preset,
        (None, Some(Site::Lichess)) => Ruleset::Lichess,
        (None, Some(Site::ChessCom)) => Ruleset::ChessCom,
        (None, None) => Ruleset::Fide,
    };
    let overrides = match record.tag_value(OVERRIDES_TAG) {
        Some(text) => read_overrides(&text).ok_or_else(fault)?,
        None => proto::Rules::default(),
    };
    Ok(proto::Rules { ruleset: preset.into(), ..overrides })
}

/// The preset that a name such as `us-chess`, `USCF` or `FIDE Laws of Chess` speaks of.
fn read_preset(name: &str) -> Option<Ruleset> {
    let name = name.to_uppercase();
    let words: Vec<_> = name
        .split(|c: char| !c.is_alphanumeric())
        .filter(|it| !["", "RULESET"].contains(it))
        .collect();
    let exact = Ruleset::from_str_name(&format!("RULESET_{}", words.join("_")));
    exact.filter(|&preset| preset != Ruleset::Unspecified).or(match words[..] {
        ["FIDE", ..] if words.contains(&"ONLINE") => Some(Ruleset::FideOnline),
        ["FIDE", ..] => Some(Ruleset::Fide),
        ["USCF" | "USCHESS" | "US", ..] | ["U", "S", ..] | ["UNITED", "STATES", ..] => {
            Some(Ruleset::UsChess)
        }
        ["LICHESS", ..] => Some(Ruleset::Lichess),
        ["CHESSCOM", ..] | ["CHESS", "COM", ..] => Some(Ruleset::ChessCom),
        ["HOUSE", ..] => Some(Ruleset::House),
        _ => None,
    })
}

fn read_overrides(text: &str) -> Option<proto::Rules> {
    let field = |pair: &str| {
        let (name, value) = pair.split_once('=')?;
        Some((name.into(), serde_json::from_str(value).unwrap_or_else(|_| value.into())))
    };
    let fields: Map<String, Value> = text.split_whitespace().map(field).collect::<Option<_>>()?;
    Format::Json.read(&serde_json::to_vec(&fields).ok()?).ok()
}
