//! The calls that read and write PGN.

use prost::Message;

use super::{
    Error, MAX_REPLY_BYTES, decode,
    encode::{self, Wishes},
    enums::Mirrored,
    messages::Language,
    nodes,
    proto::{self, ExportPgnResponse, FindingKind, ImportPgnResponse, ImportedGame},
    quoted,
    record_rules::{self, RulesChoice},
};
use crate::{
    pgn::{
        self, Cut, NoVerdict, OVERRIDES_TAG, RULESET_TAG, Record, Records, Settings, Unwritable,
    },
    rules::{
        opening,
        prover::Prover,
        referee::{BoardName, Match, Table},
    },
};

pub fn import_pgn(
    request: proto::ImportPgnRequest,
    prover: &dyn Prover,
) -> Result<ImportPgnResponse, Error> {
    let choice = RulesChoice::of_request(request.rules)?;
    let settings = Settings {
        letters: decode::letters(&request.notation_language)?,
        kind: decode::kind(request.variant(), false)?,
    };
    let (mut games, mut size) = (Vec::new(), 0);
    for record in Records::new(&request.pgn) {
        prover.check_wanted()?;
        let game = import(&record, &request, &settings, &choice, prover)?;
        // A short text can hold more games than would fit in memory.
        size += game.encoded_len();
        if size > MAX_REPLY_BYTES {
            return Err(Error::ReplyTooLarge);
        }
        games.push(game);
    }
    Ok(ImportPgnResponse { games })
}

pub fn export_pgn(
    request: proto::ExportPgnRequest,
    prover: &dyn Prover,
) -> Result<ExportPgnResponse, Error> {
    let stored = decode::required_game(request.game)?;
    let table = settled(decode::game(&stored)?, prover)?;
    let game = table.first().game();
    if let Some(dropped @ 1..) = game.dropped_plies {
        let cause = format_args!(
            "the first {dropped} plies are missing; play the game's log as a chain on a game \
             that is not trimmed, and export that"
        );
        return Err(Error::invalid("game.dropped_plies", cause));
    }
    let letters = decode::letters(&request.notation_language)?;
    prover.check_wanted()?;
    let tree = nodes::decode(request.nodes, &table)?;
    prover.check_wanted()?;
    let mut tags: Vec<_> = request.tags.iter().map(|(name, value)| (&**name, &**value)).collect();
    let opening = request.include_opening.then(|| opening::of(game)).flatten();
    if let Some(opening) = &opening {
        // Its name holds that of its variation.
        remove(&mut tags, &["ECO", "Opening", "Variation", "SubVariation"]);
        tags.extend([("ECO", &*opening.eco), ("Opening", &*opening.name)]);
    }
    let rules_tags = record_rules::tags(encode::game(&table, *stored).rules.unwrap_or_default());
    remove(&mut tags, &[RULESET_TAG, OVERRIDES_TAG]);
    tags.extend(rules_tags.iter().map(|(name, value)| (*name, &**value)));
    let next_to_moves = if opening.is_some() { &["ECO", "Opening"][..] } else { &[] };
    let pgn =
        pgn::write(&table, &tags, next_to_moves, &tree, letters).map_err(|bad| match bad {
            Unwritable::Tag(tag) => {
                Error::invalid(format!("tags[{}]", quoted(tag.name)), tag.cause)
            }
            Unwritable::Node(node) => Error::invalid(format!("nodes[{}]", node.index), node.cause),
        })?;
    Ok(ExportPgnResponse { pgn })
}

fn remove(tags: &mut Vec<(&str, &str)>, names: &[&str]) {
    tags.retain(|(given, _)| !names.iter().any(|name| name.eq_ignore_ascii_case(given)));
}

fn import(
    record: &Record<'_>,
    request: &proto::ImportPgnRequest,
    settings: &Settings,
    choice: &RulesChoice,
    prover: &dyn Prover,
) -> Result<ImportedGame, Error> {
    let language = Language::from_code(&request.language_code);
    let mut imported = ImportedGame { tags: record.tags(), ..Default::default() };
    let annotated = request.include_tree.then(|| pgn::annotated(record, settings)).flatten();
    let overflow = annotated.as_ref().and_then(|annotated| annotated.overflow.clone());
    match overflow.map_or_else(|| read(record, settings, choice, prover), |fault| Err(fault.into()))
    {
        Ok((game, findings, rules)) => {
            let mut table = settled(game, prover)?;
            table.tidy();
            let stored = proto::Game { rules: Some(rules), ..Default::default() };
            imported.game = Some(encode::game(&table, stored).into());
            let wishes =
                Wishes { language, include_opening: request.include_opening, ..Wishes::default() };
            imported.status = Some(encode::status(&table, BoardName::A, wishes)?);
            imported.findings = findings.iter().map(|found| finding(found, language)).collect();
        }
        Err(NoVerdict::Fault(fault)) => {
            let hint = language.reads_in(&pgn::other_languages(record, settings));
            let cause = language.fault(&fault) + &hint;
            imported.error = Some((&Error::invalid("pgn", cause)).into());
        }
        Err(NoVerdict::Declined) => return Err(Error::SearchDeclined),
    }
    if let Some(annotated) = annotated {
        prover.check_wanted()?;
        imported.findings.extend(annotated.cuts.iter().map(|cut| bad_variation(cut, language)));
        imported.nodes = nodes::encode(annotated.tree);
    }
    Ok(imported)
}

fn read<'a>(
    record: &Record<'a>,
    settings: &Settings,
    choice: &RulesChoice,
    prover: &dyn Prover,
) -> Result<(Match, Vec<pgn::Finding>, proto::Rules), NoVerdict<'a>> {
    let rules = choice.rules_of(record)?;
    let mut judged = pgn::judge(record, settings, rules.rules, prover)?;
    let findings = std::mem::take(&mut judged.findings);
    Ok((judged.timed(record)?, findings, rules.stored))
}

/// The game as any other call would find it: over, if its board or a flag says so.
fn settled(game: Match, prover: &dyn Prover) -> Result<Table<'_>, Error> {
    let mut table = Table::new(game, prover)?;
    table.check_clock(None)?;
    Ok(table)
}

fn finding(finding: &pgn::Finding, language: Language) -> proto::Finding {
    proto::Finding {
        ply: encode::count(finding.ply),
        kind: finding.kind.number(),
        message: language.finding(finding),
    }
}

fn bad_variation(cut: &Cut<'_>, language: Language) -> proto::Finding {
    proto::Finding {
        ply: encode::count(cut.ply),
        kind: FindingKind::BadVariation.into(),
        message: language.cut(&cut.fault),
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::solver::Searcher;

    #[test]
    fn work_stops_once_its_caller_has_gone() {
        for pgn in ["*\n".repeat(500), "Nf3 Nf6 Ng1 Ng8 ".repeat(500)] {
            let asked = Cell::new(0);
            let still_wanted = || asked.replace(asked.get() + 1) < 10;
            let request = proto::ImportPgnRequest { pgn, ..Default::default() };
            let reply = import_pgn(request, &Searcher::quick_while(&still_wanted));
            assert_eq!((reply, asked.get()), (Err(Error::SearchDeclined), 11));
        }
        let request =
            proto::ExportPgnRequest { game: Some(Default::default()), ..Default::default() };
        let reply = export_pgn(request, &Searcher::quick_while(&|| false));
        assert_eq!(reply, Err(Error::SearchDeclined));
    }
}
