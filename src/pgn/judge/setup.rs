//! The tags that say where a game starts.

use super::Settings;
use crate::{
    pgn::{
        Fault, Problem, Record,
        boards::Boards,
        read::{
            lost::{self, LOST},
            token::simplified,
        },
        spelling::bpgn,
    },
    rules::{
        fen::{self, FenError},
        variant::{GameKind, Variant, check_both_boards},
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
        "bughouse" | "bug" | "tandem" => Some(Variant::Bughouse),
        _ => None,
    }
}

pub fn start<'a>(record: &Record<'a>, settings: &Settings) -> Result<Boards, Fault<'a>> {
    let kind = match record.tag("Variant") {
        Some(tag) => {
            variant(&tag.value()).ok_or_else(|| record.fault_at(tag.place, Problem::Variant))?
        }
        None if is_bpgn(record) => GameKind { variant: Variant::Bughouse, ..settings.kind },
        None => settings.kind,
    };
    match (record.tag("FEN"), record.tag("SetUp")) {
        (Some(tag), _) => boards(&lost::in_fen(&tag.value()), kind)
            // Only Chess960 has such castling rights, whatever the tags say.
            .or_else(|cause| match cause {
                FenError::Chess960Rights if let Some(kind) = GameKind::chess960(kind.variant) => {
                    boards(&lost::in_fen(&tag.value()), kind)
                }
                cause => Err(cause),
            })
            .map_err(|cause| record.fault_at(tag.place, Problem::Fen(cause))),
        (None, Some(tag)) if simplified(&tag.value()) == "1" => {
            Err(record.fault_at(tag.place, Problem::NoFen))
        }
        (None, _) => {
            let second = kind.variant.profile().has_two_boards.then(|| fen::start(kind).into());
            Ok(Boards { first: fen::start(kind), second })
        }
    }
}

fn is_bpgn(record: &Record<'_>) -> bool {
    record.moves.first().map_or_else(|| record.tags.contains("WhiteA"), |it| it.board().is_some())
}

fn boards(text: &str, kind: GameKind) -> Result<Boards, FenError> {
    if !kind.variant.profile().has_two_boards {
        return Ok(Boards { first: fen::read(text, kind)?, second: None });
    }
    let [first, second] = bpgn::BOARDS.map(|board| fen::read(bpgn::fen_of(text, board), kind));
    let (first, second) = (first?, second?);
    check_both_boards([&first, &second])?;
    Ok(Boards { first, second: Some(second.into()) })
}
