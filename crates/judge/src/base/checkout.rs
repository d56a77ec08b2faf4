//! Where the project's own files are, and the cases that the executable carries for want of them.

use std::env;
use std::path::{Path, PathBuf};

/// Each file of `testdata`: its program, its name and its contents.
pub(crate) static CARRIED: &[(&str, &str, &[u8])] =
    include!(concat!(env!("OUT_DIR"), "/carried.rs"));

/// The root of the checkout that this was started from or lies in.
pub fn find() -> Option<PathBuf> {
    let root = |member: &Path| {
        let root = member.ancestors().nth(2)?;
        root.join("crates/grid-core")
            .is_dir()
            .then(|| root.to_owned())
    };
    // Cargo and the scripts set this at run time, so it is right after a checkout has been moved.
    let started_from = env::var_os("CARGO_MANIFEST_DIR").and_then(|member| root(member.as_ref()));
    let holds_this =
        |root: &PathBuf| env::current_exe().is_ok_and(|executable| executable.starts_with(root));
    started_from.or_else(|| root(env!("CARGO_MANIFEST_DIR").as_ref()).filter(holds_this))
}

/// The root of the checkout, for the tests.
pub fn workspace() -> PathBuf {
    find().unwrap_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))
}

/// The straightforward C solution of a problem, for the benchmark and the tests.
pub fn plain_c_source(program: &str) -> PathBuf {
    workspace().join(format!("crates/judge/solutions/{program}.c"))
}
