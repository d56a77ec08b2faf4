//! For a problem of one case, which one judge runs on named files and another on streams.

use crate::error::InputError;
use crate::program::{self, Solve};
use std::{env, fs, io};

/// Solves `source` into `sink`, if `source` is there and no argument was given.
/// Otherwise runs the program as usual.
pub fn run(name: &str, help: &str, solve: Solve, source: &str, sink: &str) {
    if env::args_os().len() > 1 || fs::symlink_metadata(source).is_err() {
        program::run(name, help, solve);
    } else {
        program::finish(name, solve_files(solve, source, sink), source, sink);
    }
}

fn solve_files(solve: Solve, source: &str, sink: &str) -> io::Result<()> {
    let mut file = fs::File::open(source).map_err(InputError::Unreadable)?;
    // The answer waits in memory, so bad input leaves the old file as it was.
    let mut answer = Vec::new();
    solve(&mut file, &mut answer)?;
    fs::write(sink, answer)
}
