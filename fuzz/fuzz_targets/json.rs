//! Any bytes as a REST request.

#![no_main]

use chess_arbiter::Format;
use chess_arbiter_fuzz::check_input;

libfuzzer_sys::fuzz_target!(|input: &[u8]| check_input(input, Format::Json));
