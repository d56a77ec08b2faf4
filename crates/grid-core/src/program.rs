//! Connects a solution to its argument, streams and exit status.

use std::io::{self, BufWriter, Error, ErrorKind, Read, Result, Write};
use std::{env, fs::File, process};

/// Reads the input and writes the answer.
pub type Solve = fn(&mut dyn Read, &mut dyn Write) -> Result<()>;

/// Solves the file that the argument names, or standard input.
pub fn run(name: &str, help: &str, solve: Solve) {
	let path = env::args_os().nth(1).unwrap_or_else(|| "-".into());
	let source = if path == "-" { "stdin".into() } else { path.to_string_lossy() };
	let output = &mut BufWriter::with_capacity(1 << 18, io::stdout());
	let solved = if env::args_os().len() > 2 {
		fail(name, "expected at most one argument; try --help")
	} else if path == "--help" || path == "-h" {
		writeln!(output, "usage: {} [FILE | -]\n{}", name, help)
	} else if path == "-" {
		solve(&mut io::stdin(), output)
	} else {
		File::open(&path).map_err(bad_input).and_then(|mut file| solve(&mut file, output))
	};
	finish(name, output.flush().and(solved), &source, "stdout");
}

pub(super) fn finish(name: &str, result: Result<()>, source: &str, sink: &str) {
	if let Some(error) = result.err().filter(|e| e.kind() != ErrorKind::BrokenPipe) {
		let file = if error.kind() == ErrorKind::InvalidData { source } else { sink };
		fail(name, &format!("{}: {}", file, error));
	}
}

fn fail(name: &str, message: &str) -> ! {
	let _ = writeln!(io::stderr(), "{}: {}", name, message.replace(char::is_control, "?"));
	process::exit(1)
}

/// Blames the input. Any other error is the output's.
pub(super) fn bad_input(cause: impl ToString) -> Error {
	Error::new(ErrorKind::InvalidData, cause.to_string())
}
