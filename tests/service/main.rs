//! The service as its callers and operators meet it.

#![allow(clippy::disallowed_methods)]

#[path = "../common/mod.rs"]
mod common;

mod audit;
mod connections;
mod doors;
mod gzip;
mod http;
mod http2;
mod languages;
mod limits;
mod program;
mod searches;
