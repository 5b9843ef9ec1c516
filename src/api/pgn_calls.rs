//! The calls that read and write PGN.

use prost::Message;

use super::{
    Error, MAX_REPLY_BYTES, decode,
    encode::{self, View},
    enums::Mirrored,
    messages::Language,
    proto::{self, MoveDetail},
    quoted,
    wire::put_bytes,
};
use crate::{
    pgn::{self, Fault, Judged, Problem, Record, Records, Stop},
    rules::{game::Game, prover::Prover, referee::Referee, ruleset::Rules},
};

/// The number of `ImportPgnResponse.games`.
const GAMES: u32 = 1;

/// An `ImportPgnResponse` as protobuf. It is written a game at a time, because a short text can
/// hold more games than would fit in memory.
pub fn import(request: proto::ImportPgnRequest, prover: &dyn Prover) -> Result<Vec<u8>, Error> {
    let rules = decode::rules(request.rules.as_ref())?;
    let view = View::new(MoveDetail::None, false, &request.language_code);
    let mut response = Vec::new();
    for record in Records::new(&request.pgn) {
        let tags = record.tags().map(|(name, value)| (name.into(), value.into())).collect();
        let mut imported = proto::ImportedGame { tags, ..Default::default() };
        match read(&record, rules, prover) {
            Ok(Judged { game, findings }) => {
                let referee = settled(game, prover)?;
                let stored = proto::Game { rules: request.rules, ..Default::default() };
                imported.game = Some(encode::game(referee.game(), stored));
                imported.status = Some(encode::status(&referee, view)?);
                imported.findings = findings.iter().map(|f| finding(f, view.language)).collect();
            }
            Err(Stop::Fault(fault)) => {
                let cause = format_args!("line {}: {}", fault.line, explain(&fault));
                imported.error = Some((&Error::invalid("pgn", cause)).into());
            }
            Err(Stop::Declined) => return Err(Error::SearchDeclined),
        }
        put_bytes(&mut response, GAMES, &imported.encode_to_vec());
        if response.len() > MAX_REPLY_BYTES {
            return Err(Error::ReplyTooLarge);
        }
    }
    Ok(response)
}

pub fn export(
    request: proto::ExportPgnRequest,
    prover: &dyn Prover,
) -> Result<proto::ExportPgnResponse, Error> {
    let referee = settled(decode::game(&request.game.unwrap_or_default())?, prover)?;
    let tags = request.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    let pgn = pgn::write(referee.game(), tags)
        .map_err(|bad| Error::invalid(format!("tags[{}]", quoted(bad.name)), bad.cause))?;
    Ok(proto::ExportPgnResponse { pgn })
}

/// What is wrong with a game, in English and safe to show.
pub fn explain(fault: &Fault<'_>) -> String {
    let sentence = format!("{} {}.", quoted(fault.token), fault.problem);
    match &fault.problem {
        Problem::IllegalMove { rejection, .. } => {
            format!("{sentence} {}", Language::English.rejection(rejection))
        }
        _ => sentence,
    }
}

fn read<'a>(record: &Record<'a>, rules: Rules, prover: &dyn Prover) -> Result<Judged, Stop<'a>> {
    let mut judged = pgn::judge(record, rules, prover)?;
    judged.game.clock = record.clock(&judged.game)?;
    Ok(judged)
}

/// The game as any other call would find it: over, if its board or a flag says so.
fn settled(game: Game, prover: &dyn Prover) -> Result<Referee<'_>, Error> {
    let mut referee = Referee::new(game, prover)?;
    referee.check_clock(None, 0)?;
    Ok(referee)
}

fn finding(finding: &pgn::Finding, language: Language) -> proto::Finding {
    proto::Finding {
        ply: encode::count(finding.ply),
        kind: finding.kind.number(),
        message: language.finding(finding),
    }
}
