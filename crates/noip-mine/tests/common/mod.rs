use judge::problems::NOIP_MINE;
use judge::testing::Program;

// Calling `solve` directly is quick, and lets a test choose where each read ends.
#[path = "../../src/main.rs"]
#[allow(dead_code)]
mod source;

pub static PROGRAM: Program =
	Program { problem: &NOIP_MINE, path: env!("CARGO_BIN_EXE_noip-mine"), solve: source::solve };
