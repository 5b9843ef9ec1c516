//! The tags that say where a game starts.

use super::Settings;
use crate::{
    pgn::{
        Fault, Problem, Record,
        read::{lost::LOST, token::simplified},
    },
    rules::{
        fen::{self, FenError},
        position::Position,
        variant::{GameKind, Variant},
    },
};

pub fn variant(name: &str) -> Option<GameKind> {
    let name = simplified(name).replace([' ', '-', '_', LOST], "");
    match name.as_str() {
        "fischerandom" | "fischerrandom" | "fischerrandomchess" | "fischerandomchess"
        | "freestyle" | "freestylechess" | "frc" | "wild/fr" => Some(GameKind::CHESS960),
        name => match name.strip_suffix("960").or(name.strip_prefix("chess960")) {
            Some(rest) => GameKind::chess960(
                plain_variant(rest).or_else(|| plain_variant(rest.strip_suffix("chess")?))?,
            ),
            None => plain_variant(name).map(GameKind::from),
        },
    }
}

fn plain_variant(name: &str) -> Option<Variant> {
    match name {
        "" | "?" | "standard" | "chess" | "normal" | "classical" | "fromposition" | "regular"
        | "orthodox" | "standardchess" | "normalchess" | "odds" | "oddschess" | "thematic"
        | "bullet" | "blitz" | "rapid" | "correspondence" | "illegal" => Some(Variant::Standard),
        // FICS's other starts, which come with their FEN.
        "wild/0" | "wild/1" | "wild/2" | "wild/3" | "wild/4" | "wild/5" | "wild/6" | "wild/7"
        | "wild/8" | "wild/8a" => Some(Variant::Standard),
        "crazyhouse" | "house" | "zh" => Some(Variant::Crazyhouse),
        "antichess" | "anti" => Some(Variant::Antichess),
        "atomic" | "atom" | "atomicchess" => Some(Variant::Atomic),
        "horde" | "hordechess" => Some(Variant::Horde),
        "kingofthehill" | "koth" => Some(Variant::KingOfTheHill),
        "threecheck" | "3check" | "threecheckchess" | "3checkchess" => Some(Variant::ThreeCheck),
        "racingkings" | "racing" | "race" => Some(Variant::RacingKings),
        "fogofwar" | "fog" | "darkchess" | "dark" => Some(Variant::FogOfWar),
        _ => None,
    }
}

pub fn start<'a>(record: &Record<'a>, settings: &Settings) -> Result<Position, Fault<'a>> {
    let kind = match record.tag("Variant") {
        Some(tag) => {
            variant(&tag.value()).ok_or_else(|| record.fault_at(tag.place, Problem::Variant))?
        }
        None => settings.kind,
    };
    match (record.tag("FEN"), record.tag("SetUp")) {
        (Some(tag), _) => fen::read(&tag.value().replace(LOST, " "), kind)
            // Only Chess960 has such castling rights, whatever the tags say.
            .or_else(|cause| match cause {
                FenError::Chess960Rights if let Some(kind) = GameKind::chess960(kind.variant) => {
                    fen::read(&tag.value(), kind)
                }
                cause => Err(cause),
            })
            .map_err(|cause| record.fault_at(tag.place, Problem::Fen(cause))),
        (None, Some(tag)) if simplified(&tag.value()) == "1" => {
            Err(record.fault_at(tag.place, Problem::NoFen))
        }
        (None, _) => Ok(fen::start(kind)),
    }
}
