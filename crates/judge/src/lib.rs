//! Everything behind `scripts/`, and the oracles and checks that the programs' tests share.
//!
//! This crate never links `grid-core`, so an oracle cannot share a bug with it.

pub mod bench;
pub mod board;
pub mod bundle;
pub mod cases;
pub mod compare;
mod difference;
mod interrupt;
pub mod judging;
mod language;
pub mod problems;
mod shrink;
pub mod stress;
mod submission;
pub mod supervisor;
pub mod testing;
mod verdict;

pub use language::{ensure_compiles, rustc};

use std::env;
use std::path::{Path, PathBuf};

/// The root of the checkout.
pub fn workspace() -> PathBuf {
    // Cargo's value at run time is still right after a built checkout has been moved.
    let member = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&member)
        .ancestors()
        .nth(2)
        .expect("members lie in crates/")
        .to_owned()
}
