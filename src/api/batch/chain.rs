//! Calls that are applied in order to one game, which is read once and written once.

use bytes::Bytes;
use prost::Message;
use serde::Serialize;

use super::{EncodedBatch, Opened, Replies};
use crate::{
    api::{
        Error, Format, Rpc, Tally, decode,
        enums::Mirrored,
        play::{self, Visit},
        proto::*,
        rpc,
        shape::Shaped,
    },
    rules::{prover::Prover, referee::Table},
};

/// What a chain's calls can add to its game, and what it gains when it is first written in full.
const GROWTH_BYTES: usize = 128 << 10;

pub fn answer(
    format: Format,
    chain: &EncodedBatch,
    prover: &dyn Prover,
) -> Result<(Replies, Vec<Tally>), Error> {
    let stored = decode::required_game(chain.game.clone())?;
    let run = |calls: &[Bytes]| {
        let mut progress = Progress::new(format, &stored, prover)?;
        let error = progress.apply(calls, chain.stop_at_rejection).err();
        Ok::<_, Error>((progress, error))
    };
    let (mut progress, error) = run(&chain.calls)?;
    if let Some(error) = error {
        if error == Error::SearchDeclined {
            return Err(error);
        }
        // The call may have failed half way. To go again without it costs less than a copy of the
        // game before every call.
        (progress, _) = run(&chain.calls[..progress.replies.len()])?;
        progress.replies.push_error(&error)?;
    }
    let Progress { mut table, mut replies, tallies, .. } = progress;
    replies.set_game(&play::store(&mut table, stored))?;
    Ok((replies, tallies))
}

struct Progress<'p> {
    format: Format,
    prover: &'p dyn Prover,
    table: Table<'p>,
    is_over: bool,
    replies: Replies,
    tallies: Vec<Tally>,
}

impl<'p> Progress<'p> {
    fn new(format: Format, stored: &Game, prover: &'p dyn Prover) -> Result<Self, Error> {
        let table = Table::new(decode::game(stored)?, prover)?;
        let mut replies = Replies::new(format);
        replies.reserve(stored.encoded_len() + GROWTH_BYTES);
        Ok(Self {
            format,
            prover,
            table,
            is_over: stored.outcome.is_some(),
            replies,
            tallies: Vec::new(),
        })
    }

    fn apply(&mut self, calls: &[Bytes], stop_at_rejection: bool) -> Result<(), Error> {
        for call in calls {
            self.prover.check_wanted()?;
            let call = Opened::new(self.format, call)?;
            let tally = match call.rpc {
                Rpc::ListLegalMoves => self.visit::<ListLegalMovesRequest>(&call, |_| None),
                Rpc::ApplyMove => self.visit::<ApplyMoveRequest>(&call, |it| it.rejection),
                Rpc::ApplyAction => self.visit::<ApplyActionRequest>(&call, |it| it.rejection),
                Rpc::Adjudicate => self.visit::<AdjudicateRequest>(&call, |_| None),
                _ => Err(Error::invalid(
                    "request",
                    "a chain takes only list_legal_moves, apply_move, apply_action and adjudicate",
                )),
            }?;
            self.tallies.push(tally);
            if stop_at_rejection && tally.rejection.is_some() {
                break;
            }
            self.table.next_visit();
        }
        Ok(())
    }

    fn visit<R: Visit<Response: Message + Serialize> + Shaped>(
        &mut self,
        call: &Opened,
        rejection: impl FnOnce(R::Response) -> Option<Rejection>,
    ) -> Result<Tally, Error> {
        let request: R = self.format.read(&call.request)?;
        if request.has_game() {
            return Err(Error::invalid("game", "a call in a chain is applied to the chain's game"));
        }
        let response = request.put_to(&mut self.table)?;
        let size = response.encoded_len();
        self.replies.push(call.reply(self.format, &self.format.write(&response)?), size)?;

        let outcomes = self.table.boards().filter_map(|board| board.game().outcome.as_ref());
        let ending = rpc::cause(outcomes.map(|it| it.termination.to_proto()));
        let was_over = std::mem::replace(&mut self.is_over, ending.is_some());
        let rejection = rejection(response).map(|it| it.reason());
        Ok(Tally { verdict: ending.filter(|_| !was_over), rejection })
    }
}
