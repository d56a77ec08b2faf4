//! Everything behind `scripts/`, and the oracles and checks that the programs' tests share.
//!
//! This crate never links `grid-core`, so an oracle cannot share a bug with it. Each group of
//! modules builds only on those before it.

pub mod board;
mod verdict;

pub mod judges;

pub mod problems;

pub mod bundle;
pub mod data;
pub mod search;

mod run;

mod diagnosis;

mod hunt;

mod report;

pub mod commands;
#[cfg(feature = "testing")]
pub mod testing;

pub use data as cases;
pub use run::rustc;

use std::env;
use std::path::{Path, PathBuf};

const MIB: u64 = 1 << 20;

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
