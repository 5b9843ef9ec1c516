//! Sockets, TLS and HTTP, and when a connection is closed.

pub mod connection;
mod cork;
mod frames;
pub mod listener;
pub mod ops;
mod overseer;
pub mod tls;
