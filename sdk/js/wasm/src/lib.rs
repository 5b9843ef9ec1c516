//! The library's one entry for JSON, as WebAssembly.

use chess_arbiter::Format;
use wasm_bindgen::prelude::wasm_bindgen;

/// Returns the response, or throws the body that REST gives for the error.
#[wasm_bindgen]
pub fn call(rpc: &str, request: &[u8]) -> Result<String, String> {
    let response = chess_arbiter::call(rpc, Format::Json, request);
    String::from_utf8(response.map_err(|error| error.to_json())?).map_err(|error| error.to_string())
}

/// The size of this instance's memory.
#[wasm_bindgen(js_name = memoryBytes)]
pub fn memory_bytes() -> f64 {
    const PAGE_BYTES: f64 = 65536.0;
    std::arch::wasm32::memory_size::<0>() as f64 * PAGE_BYTES
}
