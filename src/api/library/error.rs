//! The error of the public functions.

use crate::api::{self, Code};

/// Why a call failed. The service would give the same error, and the caller's game is still good.
///
/// ```
/// # use chess_arbiter::{proto::*, *};
/// let request = NewGameRequest { fen: "8/8 w".into(), ..Default::default() };
/// let error = new_game(&request).unwrap_err();
/// assert_eq!((error.code(), error.field()), (Code::InvalidArgument, Some("fen")));
/// assert_eq!(error.reason(), "BAD_REQUEST");
/// assert!(error.to_string().contains("2 ranks") && error.to_json().contains("2 ranks"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct Error(#[from] api::Error);

impl Error {
    /// Its status in gRPC.
    pub fn code(&self) -> Code {
        self.0.code()
    }

    /// The name of its `ErrorReason`, such as `BAD_REQUEST`.
    pub fn reason(&self) -> &'static str {
        self.0.reason()
    }

    /// The path to the field at fault, such as `game.moves[2]`, if one is.
    pub fn field(&self) -> Option<&str> {
        self.0.violation().map(|(field, _)| field).filter(|field| !field.is_empty())
    }

    /// The body that REST would give.
    pub fn to_json(&self) -> String {
        self.0.to_json().to_string()
    }
}
