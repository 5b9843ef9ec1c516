//! Other people's test data.

use std::{env, path::PathBuf};

/// For `#[ignore]`d tests.
pub fn data_file(name: &str) -> String {
    let folder = env::var_os("ARBITER_TEST_DATA").unwrap_or("../shared/data".into());
    let path = PathBuf::from(folder).join(name);
    std::fs::read_to_string(&path)
        .unwrap_or_else(|error| panic!("{}: {error}; set ARBITER_TEST_DATA", path.display()))
}
