//! Any bytes as a gRPC request.

#![no_main]

use bytes::Bytes;
use chess_arbiter::internals::{Rpc, batch};
use chess_arbiter_fuzz::{check_call, choose_call, refusable};

libfuzzer_sys::fuzz_target!(|input: &[u8]| match choose_call(input) {
    Some((Rpc::Batch, request)) => {
        let calls = refusable(batch::split_protobuf(&Bytes::copy_from_slice(request)));
        for (rpc, request) in calls.into_iter().flatten().filter_map(refusable) {
            check_call(rpc, &request);
        }
    }
    Some((rpc, request)) => check_call(rpc, request),
    None => {}
});
