//! How a call ended, in the terms of `google.rpc.Code`.

/// The codes that the arbiter gives, with their numbers in gRPC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Code {
    Ok = 0,
    Cancelled = 1,
    InvalidArgument = 3,
    DeadlineExceeded = 4,
    NotFound = 5,
    ResourceExhausted = 8,
    FailedPrecondition = 9,
    OutOfRange = 11,
    Unimplemented = 12,
    Internal = 13,
    Unavailable = 14,
}

impl Code {
    pub(crate) fn name(self) -> &'static str {
        self.name_and_http_status().0
    }

    pub(crate) fn http_status(self) -> u16 {
        self.name_and_http_status().1
    }

    fn name_and_http_status(self) -> (&'static str, u16) {
        match self {
            Self::Ok => ("OK", 200),
            Self::Cancelled => ("CANCELLED", 499),
            Self::InvalidArgument => ("INVALID_ARGUMENT", 400),
            Self::DeadlineExceeded => ("DEADLINE_EXCEEDED", 504),
            Self::NotFound => ("NOT_FOUND", 404),
            Self::ResourceExhausted => ("RESOURCE_EXHAUSTED", 413),
            Self::FailedPrecondition => ("FAILED_PRECONDITION", 400),
            Self::OutOfRange => ("OUT_OF_RANGE", 400),
            Self::Unimplemented => ("UNIMPLEMENTED", 404),
            Self::Internal => ("INTERNAL", 500),
            Self::Unavailable => ("UNAVAILABLE", 503),
        }
    }
}
