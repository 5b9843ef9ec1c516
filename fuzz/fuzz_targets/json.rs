//! Any bytes as a REST request.

#![no_main]

use chess_arbiter::internals::{Rpc, batch, json};
use chess_arbiter_fuzz::{check_call, check_input, refusable};

fn check_json(rpc: Rpc, request: &[u8]) {
    if let Some(protobuf) = refusable(json::read(&rpc.method().request, request)) {
        check_call(rpc, &protobuf);
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| check_input(input, batch::split_json, check_json));
