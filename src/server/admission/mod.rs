//! What the limits count: calls, memory, threads and unread replies.

mod backlog;
mod budget;
mod pool;
mod slot;
mod unread;

pub use self::{backlog::*, budget::*, pool::*, slot::Slot, unread::Unread};
