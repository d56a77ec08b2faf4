use judge::problems::PTA_MINE;
use judge::testing::Program;

// Calling `solve` directly is quick, and lets a test choose where each read ends.
#[path = "../../src/main.rs"]
#[allow(dead_code)]
mod source;

pub static PROGRAM: Program =
	Program { problem: &PTA_MINE, path: env!("CARGO_BIN_EXE_pta-mine"), solve: source::solve };
