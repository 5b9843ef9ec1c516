//! Any bytes as a REST request.

#![no_main]

use bytes::Bytes;
use chess_arbiter::internals::{Rpc, batch, json};
use chess_arbiter_fuzz::{check_call, choose_call, refusable};

fn check_json(rpc: Rpc, request: &[u8]) {
    if let Some(protobuf) = refusable(json::read(&rpc.method().request, request)) {
        check_call(rpc, &protobuf);
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| match choose_call(input) {
    Some((Rpc::Batch, request)) => {
        let calls = refusable(batch::split_json(&Bytes::copy_from_slice(request)));
        for (rpc, request) in calls.into_iter().flatten().filter_map(refusable) {
            check_json(rpc, &request);
        }
    }
    Some((rpc, request)) => check_json(rpc, request),
    None => {}
});
