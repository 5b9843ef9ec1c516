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
        variant::Variant,
    },
};

pub fn variant(name: &str) -> Option<Variant> {
    match simplified(name).replace([' ', '-', '_', LOST], "").as_str() {
        "" | "?" | "standard" | "chess" | "normal" | "classical" | "fromposition" | "regular"
        | "orthodox" | "standardchess" | "normalchess" | "odds" | "oddschess" | "thematic"
        | "bullet" | "blitz" | "rapid" | "correspondence" | "illegal" => Some(Variant::Standard),
        // FICS's other starts, which come with their FEN.
        "wild/0" | "wild/1" | "wild/2" | "wild/3" | "wild/4" | "wild/5" | "wild/6" | "wild/7"
        | "wild/8" | "wild/8a" => Some(Variant::Standard),
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "fischerrandomchess"
        | "fischerandomchess" | "freestyle" | "freestylechess" | "frc" | "wild/fr" => {
            Some(Variant::Chess960)
        }
        "crazyhouse" | "house" | "zh" => Some(Variant::Crazyhouse),
        "antichess" | "anti" => Some(Variant::Antichess),
        "atomic" | "atom" | "atomicchess" => Some(Variant::Atomic),
        "horde" | "hordechess" => Some(Variant::Horde),
        "kingofthehill" | "koth" => Some(Variant::KingOfTheHill),
        "threecheck" | "3check" | "threecheckchess" | "3checkchess" => Some(Variant::ThreeCheck),
        "racingkings" | "racing" | "race" => Some(Variant::RacingKings),
        _ => None,
    }
}

pub fn start<'a>(record: &Record<'a>, settings: &Settings) -> Result<Position, Fault<'a>> {
    let variant = match record.tag("Variant") {
        Some(tag) => {
            variant(&tag.value()).ok_or_else(|| record.fault_at(tag.place, Problem::Variant))?
        }
        None => settings.variant,
    };
    match (record.tag("FEN"), record.tag("SetUp")) {
        (Some(tag), _) => fen::read(&tag.value().replace(LOST, " "), variant)
            // Only Chess960 has such castling rights, whatever the tags say.
            .or_else(|cause| match cause {
                FenError::Chess960Rights if variant == Variant::Standard => {
                    fen::read(&tag.value(), Variant::Chess960)
                }
                cause => Err(cause),
            })
            .map_err(|cause| record.fault_at(tag.place, Problem::Fen(cause))),
        (None, Some(tag)) if simplified(&tag.value()) == "1" => {
            Err(record.fault_at(tag.place, Problem::NoFen))
        }
        (None, _) => Ok(fen::start(variant)),
    }
}
