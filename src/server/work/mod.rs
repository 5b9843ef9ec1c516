//! Which thread answers a call.

mod batch;
mod call;
mod place;

pub use self::call::Call;
