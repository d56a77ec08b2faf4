//! For a problem of one case, which one judge runs on named files and another on streams.

use super::program::{self, Solve, bad_input, finish};
use super::scanner::Scanner;
use std::{env, fs, io::Result};

/// Solves `source` into `sink`, if `source` is there and no argument was given.
/// Otherwise runs the program as usual.
pub fn run(name: &str, help: &str, solve: Solve, source: &str, sink: &str) {
	if env::args_os().len() > 1 || fs::symlink_metadata(source).is_err() {
		return program::run(name, help, solve);
	}
	// The answer waits in memory, so bad input leaves the old file as it was.
	let mut answer = Vec::new();
	let file = fs::File::open(source).map_err(bad_input);
	let solved = file.and_then(|mut file| solve(&mut file, &mut answer));
	finish(name, solved.and_then(|_| fs::write(sink, answer)), source, sink);
}

/// Refuses any text after the case.
pub fn expect_end(input: &mut Scanner) -> Result<()> {
	input.skip_space()?;
	input.current.map_or(Ok(()), |_| Err(input.unexpected("the end of the input")))
}
