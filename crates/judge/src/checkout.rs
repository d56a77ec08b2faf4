//! Where the project's own files are.

use std::env;
use std::path::{Path, PathBuf};

/// The root of the checkout.
pub fn workspace() -> PathBuf {
    // Cargo and the scripts set this at run time, so it is right after a checkout has been moved.
    let member = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&member)
        .ancestors()
        .nth(2)
        .expect("members lie in crates/")
        .to_owned()
}

/// The straightforward C solution of a problem, for the benchmark and the tests.
pub fn plain_c_source(program: &str) -> PathBuf {
    workspace().join(format!("crates/judge/solutions/{program}.c"))
}
