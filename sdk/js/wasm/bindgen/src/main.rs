//! Writes the JavaScript side of the binding. Usage: `bindgen WASM DIRECTORY`.
//!
//! Unlike the `wasm-bindgen` program, this takes its version from the same lock file as the
//! binding, which it must match, and builds in a fraction of the time.

use std::{env, error::Error};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, directory] = &Vec::from_iter(env::args())[..] else {
        return Err("usage: bindgen WASM DIRECTORY".into());
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(wasm)
        .out_name("binding")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .reset_state_function(true)
        .remove_name_section(env::var_os("KEEP_NAMES").is_none())
        .generate(directory)?;
    Ok(())
}
