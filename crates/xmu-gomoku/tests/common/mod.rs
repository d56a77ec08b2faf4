use judge::problems::XMU_GOMOKU;
use judge::testing::Program;

// Calling `solve` directly is quick, and lets a test choose where each read ends.
#[path = "../../src/main.rs"]
#[allow(dead_code)]
mod source;

pub static PROGRAM: Program =
	Program { problem: &XMU_GOMOKU, path: env!("CARGO_BIN_EXE_xmu-gomoku"), solve: source::solve };
