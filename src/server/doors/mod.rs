//! gRPC, REST and the pages: their routes, and the limits on a request.

mod body;
mod failure;
mod grpc;
mod health;
mod limits;
pub mod pages;
mod reflection;
mod rest;
pub mod routes;
