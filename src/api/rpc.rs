//! The calls of `ArbiterService` and their REST routes.

use super::schema::{Method, SCHEMA};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rpc {
    NewGame,
    ListLegalMoves,
    ApplyMove,
    ApplyAction,
    Adjudicate,
    ListRulesets,
    AnalyzeWinnability,
    ImportPgn,
    ExportPgn,
    Batch,
}

impl Rpc {
    pub const SERVICE: &str = "chessarbiter.v1.ArbiterService";

    /// In the order of the proto.
    pub const ALL: [Self; 10] = [
        Self::NewGame,
        Self::ListLegalMoves,
        Self::ApplyMove,
        Self::ApplyAction,
        Self::Adjudicate,
        Self::ListRulesets,
        Self::AnalyzeWinnability,
        Self::ImportPgn,
        Self::ExportPgn,
        Self::Batch,
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|rpc| rpc.name() == name)
    }

    pub fn at_route(path: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|rpc| rpc.route() == path)
    }

    pub fn method(self) -> &'static Method {
        &SCHEMA.methods[self as usize]
    }

    pub fn name(self) -> &'static str {
        &self.method().name
    }

    pub fn route(self) -> &'static str {
        match self {
            Self::NewGame => "/v1/new-game",
            Self::ListLegalMoves => "/v1/legal-moves",
            Self::ApplyMove => "/v1/apply-move",
            Self::ApplyAction => "/v1/apply-action",
            Self::Adjudicate => "/v1/adjudicate",
            Self::ListRulesets => "/v1/rulesets",
            Self::AnalyzeWinnability => "/v1/winnability",
            Self::ImportPgn => "/v1/import-pgn",
            Self::ExportPgn => "/v1/export-pgn",
            Self::Batch => "/v1/batch",
        }
    }

    pub fn http_method(self) -> &'static str {
        if self == Self::ListRulesets { "GET" } else { "POST" }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_and_its_routes_are_the_protos() {
        assert_eq!(Rpc::ALL.len(), SCHEMA.methods.len());
        for rpc in Rpc::ALL {
            assert_eq!(format!("{rpc:?}"), rpc.name());
            let route = format!("`{} {}`", rpc.http_method(), rpc.route());
            assert!(rpc.method().comment.contains(&route), "{rpc:?} is not documented at {route}");
        }
    }
}
