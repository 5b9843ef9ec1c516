//! Every way in which a call can fail, and the status that each gets.

use std::fmt::Display;

use serde_json::{Value, json};

use super::{
    Code, MAX_JSON_REPLY_BYTES, MAX_REPLY_BYTES, MAX_REQUEST_BYTES,
    messages::Language,
    proto::{CallError, ErrorReason},
    revision::LATEST,
};
use crate::rules::{fen::FenError, history::TooLong, prover::Declined};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// `field` is a path like `game.moves[2]`, or empty for the request as a whole.
    /// `localized` is for a player whose own text is at fault.
    #[error("{}: {cause}", if field.is_empty() { "request" } else { field })]
    BadRequest { field: String, cause: String, localized: Option<Box<(Language, String)>> },
    #[error(
        "game.revision: {0} comes from a later release; this one knows up to revision {LATEST}"
    )]
    UnknownRevision(i32),
    #[error("move: {0}")]
    GameTooLong(TooLong),
    #[error("the request is larger than the limit of {} MiB", MAX_REQUEST_BYTES >> 20)]
    RequestTooLarge,
    #[error("the reply would be larger than the limit of {} MiB, or {} MiB as JSON; ask for less at a time", MAX_REPLY_BYTES >> 20, MAX_JSON_REPLY_BYTES >> 20)]
    ReplyTooLarge,
    #[error("the server is overloaded ({0}); try again")]
    Overloaded(&'static str),
    /// The call is pure, so the server runs it again with a prover that will search.
    #[error("the call needs a search that was not run; try again")]
    SearchDeclined,
    #[error("{0}")]
    TimedOut(&'static str),
    #[error("there is no {0}")]
    NoSuchCall(String),
    #[error("a fault in the server failed this call")]
    Internal,
}

impl Error {
    pub const DOMAIN: &str = "chess-arbiter";

    pub fn invalid(field: impl Into<String>, cause: impl Display) -> Self {
        Self::BadRequest { field: field.into(), cause: cause.to_string(), localized: None }
    }

    /// A `fen` that a player may have typed.
    pub fn bad_fen(cause: &FenError, language: Language) -> Self {
        let localized =
            (language != Language::English).then(|| Box::new((language, language.bad_fen(cause))));
        Self::BadRequest { field: "fen".into(), cause: cause.to_string(), localized }
    }

    /// The same error, seen from the message that holds `parent`.
    pub fn within(self, parent: impl Display) -> Self {
        match self {
            Self::BadRequest { field, cause, localized } => {
                let dot = if field.is_empty() || field.starts_with('[') { "" } else { "." };
                Self::BadRequest { field: format!("{parent}{dot}{field}"), cause, localized }
            }
            other => other,
        }
    }

    /// With no cause of a bad request, since that may quote a position that is a secret.
    pub fn for_log(&self) -> String {
        match self {
            Self::BadRequest { field, .. } => Self::invalid(field, "it is not valid").to_string(),
            other => other.to_string(),
        }
    }

    /// The field at fault and the cause, for a `google.rpc.BadRequest`.
    pub fn violation(&self) -> Option<(&str, String)> {
        match self {
            Self::BadRequest { field, cause, .. } => Some((field, cause.clone())),
            Self::UnknownRevision(_) => Some(("game.revision", self.to_string())),
            Self::GameTooLong(_) => Some(("move", self.to_string())),
            _ => None,
        }
    }

    /// The locale and the sentence of its `google.rpc.LocalizedMessage`.
    pub fn localized(&self) -> Option<(&'static str, &str)> {
        match self {
            Self::BadRequest { localized: Some(it), .. } => Some((it.0.code(), &it.1)),
            _ => None,
        }
    }

    fn status(&self) -> (Code, ErrorReason) {
        match self {
            Self::BadRequest { .. } => (Code::InvalidArgument, ErrorReason::BadRequest),
            Self::UnknownRevision(_) => (Code::FailedPrecondition, ErrorReason::UnknownRevision),
            Self::GameTooLong(_) => (Code::OutOfRange, ErrorReason::GameTooLong),
            Self::RequestTooLarge | Self::ReplyTooLarge => {
                (Code::ResourceExhausted, ErrorReason::TooLarge)
            }
            Self::Overloaded(_) | Self::SearchDeclined => {
                (Code::Unavailable, ErrorReason::Overloaded)
            }
            Self::TimedOut(_) => (Code::DeadlineExceeded, ErrorReason::TimedOut),
            Self::NoSuchCall(_) => (Code::Unimplemented, ErrorReason::NoSuchCall),
            Self::Internal => (Code::Internal, ErrorReason::Internal),
        }
    }

    pub fn code(&self) -> Code {
        self.status().0
    }

    /// The `reason` of its `google.rpc.ErrorInfo`.
    pub fn reason(&self) -> &'static str {
        self.status().1.as_str_name().trim_start_matches("ERROR_REASON_")
    }

    /// The body that REST gives: a `google.rpc.Status`, with its HTTP status as the `code`.
    pub fn to_json(&self) -> Value {
        // What gRPC calls unimplemented is to HTTP a route that is not found.
        let code = Some(self.code()).filter(|&code| code != Code::Unimplemented);
        let code = code.unwrap_or(Code::NotFound);
        let bad_request = self.violation().map(|(field, description)| {
            json!({
                "@type": "type.googleapis.com/google.rpc.BadRequest",
                "fieldViolations": [{ "field": field, "description": description }],
            })
        });
        let info = json!({
            "@type": "type.googleapis.com/google.rpc.ErrorInfo",
            "reason": self.reason(),
            "domain": Self::DOMAIN,
        });
        let localized = self.localized().map(|(locale, message)| {
            json!({
                "@type": "type.googleapis.com/google.rpc.LocalizedMessage",
                "locale": locale,
                "message": message,
            })
        });
        json!({ "error": {
            "code": code.http_status(),
            "status": code.name(),
            "message": self.to_string(),
            "details": bad_request.into_iter().chain([info]).chain(localized).collect::<Vec<_>>(),
        }})
    }
}

impl From<Declined> for Error {
    fn from(_: Declined) -> Self {
        Self::SearchDeclined
    }
}

impl From<prost::DecodeError> for Error {
    fn from(error: prost::DecodeError) -> Self {
        Self::invalid("", error)
    }
}

impl From<&Error> for CallError {
    fn from(error: &Error) -> Self {
        let field = error.violation().map_or("", |(field, _)| field).into();
        Self { code: error.code() as i32, message: error.to_string(), field }
    }
}

/// A caller's text, fit to stand in a message: in quotes, escaped and cut short.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(64) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
