//! The table of RPCs. gRPC, REST, OpenAPI and the metrics all follow it.

use prost::Message;

use super::{
    Error, Format, MAX_JSON_REPLY_BYTES, MAX_REPLY_BYTES, pgn_calls::*, play::*, proto::*,
    shape::Shaped,
};
use crate::rules::prover::Prover;

/// What kind of work a call is. A server keeps the kinds apart, so that none delays another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// A player waits for it.
    Ruling,
    /// No game depends on it, and it may search for seconds.
    Analysis,
    /// The same, and slow however short its request: a little PGN can hold thousands of games.
    Import,
}

pub trait Request: Shaped {
    type Response: Message + serde::Serialize;

    fn answer(self, prover: &dyn Prover) -> Result<(Self::Response, Tally), Error>;
}

/// What the server wants to know of a response.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Set if this call ended the game.
    pub verdict: Option<Termination>,
    pub rejection: Option<RejectionReason>,
}

macro_rules! define {
    ($($rpc:ident $route:literal $work:ident $function:ident($request:ident $([$stored:ident])?)
        -> $response:ident $([$game:ident $(, $rejection:ident)?])?;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Rpc {
            $($rpc,)+
            Batch,
        }

        impl Rpc {
            pub const ALL: &[Self] = &[$(Self::$rpc,)+ Self::Batch];
            const NAMES: &[&str] = &[$(stringify!($rpc),)+ "Batch"];
            const FUNCTIONS: &[&str] = &[$(stringify!($function),)+ "batch"];
            const ROUTES: &[&str] = &[$($route,)+ "/v1/batch"];
            const WORK: &[Work] = &[$(Work::$work,)+ Work::Ruling];

            /// As `answer`, with the size of the response as protobuf. JSON is never shorter than
            /// that, so up to `unmeasured` bytes its own length stands in.
            pub(super) fn answer_with_size(
                self,
                format: Format,
                request: &[u8],
                prover: &dyn Prover,
                unmeasured: usize,
            ) -> Result<(Vec<u8>, usize, Tally), Error> {
                match self {
                    $(Self::$rpc => {
                        let (response, tally) = format.read::<$request>(request)?.answer(prover)?;
                        let reply = format.write(&response)?;
                        let size = match format {
                            Format::Json if reply.len() > unmeasured => response.encoded_len(),
                            _ => reply.len(),
                        };
                        if size > MAX_REPLY_BYTES || reply.len() > MAX_JSON_REPLY_BYTES {
                            return Err(Error::ReplyTooLarge);
                        }
                        Ok((reply, size, tally))
                    })+
                    Self::Batch => Err(Error::Internal),
                }
            }
        }

        $(impl Request for $request {
            type Response = $response;

            #[allow(unused_variables)]
            fn answer(self, prover: &dyn Prover) -> Result<($response, Tally), Error> {
                let was_over = false $(|| ending(&self.$stored).is_some())?;
                let response = $function(self, prover)?;
                let verdict = None $(.or(ending(&response.$game)).filter(|_| !was_over))?;
                let rejection = None $($(.or(response.$rejection.as_ref()))?)?;
                let rejection = rejection.map(Rejection::reason);
                Ok((response, Tally { verdict, rejection }))
            }
        })+
    };
}

// A row for each RPC but `Batch`: its name, its route, its kind of work and its function.
// In brackets are the fields from which the metrics count verdicts and rejections.
define! {
    NewGame "/v1/new-game" Ruling new_game(NewGameRequest) -> NewGameResponse[game];
    ListLegalMoves "/v1/legal-moves" Ruling
        list_legal_moves(ListLegalMovesRequest[game]) -> ListLegalMovesResponse[game];
    ApplyMove "/v1/apply-move" Ruling
        apply_move(ApplyMoveRequest[game]) -> ApplyMoveResponse[game, rejection];
    ApplyAction "/v1/apply-action" Ruling
        apply_action(ApplyActionRequest[game]) -> ApplyActionResponse[game, rejection];
    Adjudicate "/v1/adjudicate" Ruling
        adjudicate(AdjudicateRequest[game]) -> AdjudicateResponse[game];
    ListRulesets "/v1/rulesets" Ruling list_rulesets(ListRulesetsRequest) -> ListRulesetsResponse;
    AnalyzeWinnability "/v1/winnability" Analysis
        analyze_winnability(AnalyzeWinnabilityRequest) -> AnalyzeWinnabilityResponse;
    ImportPgn "/v1/import-pgn" Import import_pgn(ImportPgnRequest) -> ImportPgnResponse;
    ExportPgn "/v1/export-pgn" Ruling export_pgn(ExportPgnRequest) -> ExportPgnResponse;
}

fn ending(game: &Option<Box<Game>>) -> Option<Termination> {
    let Game { outcome, partner, .. } = game.as_deref()?;
    cause(outcome.iter().chain(partner.iter().flat_map(|it| &it.outcome)).map(Outcome::termination))
}

/// Of the endings of a match's boards, the one that decided it.
pub fn cause(endings: impl Iterator<Item = Termination>) -> Option<Termination> {
    endings.min_by_key(|&ending| ending == Termination::PartnerBoard)
}

impl Rpc {
    pub const SERVICE: &str = "chessarbiter.v1.ArbiterService";

    /// From an encoded request to its encoded response. A batch is many calls: see `batch`.
    pub fn answer(
        self,
        format: Format,
        request: &[u8],
        prover: &dyn Prover,
    ) -> Result<(Vec<u8>, Tally), Error> {
        let (reply, _, tally) = self.answer_with_size(format, request, prover, MAX_REPLY_BYTES)?;
        Ok((reply, tally))
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rpc| rpc.name() == name)
    }

    /// By a name such as `apply_move`.
    pub fn with_function(name: &str) -> Option<Self> {
        Self::FUNCTIONS.iter().position(|&known| known == name).map(|at| Self::ALL[at])
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn route(self) -> &'static str {
        Self::ROUTES[self as usize]
    }

    pub fn work(self) -> Work {
        Self::WORK[self as usize]
    }

    pub fn http_method(self) -> &'static str {
        if self == Self::ListRulesets { "GET" } else { "POST" }
    }
}
