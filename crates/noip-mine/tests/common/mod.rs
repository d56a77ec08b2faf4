// Calling `solve` directly is quick, and lets a test choose where each read ends. Each of the two
// sources brings the solution along, and a `main` that is not called here.
#![allow(dead_code, clippy::duplicate_mod)]
// Only what is submitted has to compile on rustc 1.41.
#![allow(clippy::incompatible_msrv)]

#[path = "../../src/main.rs"]
mod installed;
#[path = "../../src/short.rs"]
pub mod short;

use judge::testing::Program;
use std::sync::LazyLock;

pub static PROGRAM: LazyLock<Program> = LazyLock::new(|| Program {
    problem: judge::problems::named(env!("CARGO_PKG_NAME")).expect("it is listed in PROBLEMS"),
    path: env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME"))),
    solve: installed::solve,
});
