//! Any bytes as a gRPC request.

#![no_main]

use chess_arbiter::internals::batch;
use chess_arbiter_fuzz::{check_call, check_input};

libfuzzer_sys::fuzz_target!(|input: &[u8]| check_input(input, batch::split_protobuf, check_call));
