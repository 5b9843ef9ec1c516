//! The service as its callers and operators meet it.

#![allow(clippy::disallowed_methods)]

#[path = "../common/mod.rs"]
mod common;

mod cases;
