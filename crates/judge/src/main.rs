//! The command line behind `scripts/`.

use clap::Parser;
use judge::commands::{Command, Status};
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    match Command::parse().run() {
        Ok(Status::Passed) => ExitCode::SUCCESS,
        Ok(Status::Failed) => ExitCode::FAILURE,
        Err(error) => {
            if error.downcast_ref().map(io::Error::kind) != Some(ErrorKind::BrokenPipe) {
                // The terminal may be gone.
                let _ = writeln!(io::stderr(), "error: {error:#}");
            }
            ExitCode::from(2)
        }
    }
}
