//! The command line behind `scripts/`.

use anyhow::Result;
use clap::{Parser, Subcommand};
use judge::bundle::Form;
use judge::problems::{self, Problem};
use judge::{bench, bundle, judging, stress, supervisor, workspace};
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

#[derive(Parser)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print a program as one source file, ready to submit
    #[command(override_usage = "scripts/bundle PROGRAM [--short]")]
    Bundle {
        #[arg(value_parser = problems::parser())]
        program: &'static Problem,
        /// Print the short submission, which has the plain reader
        #[arg(long)]
        short: bool,
    },
    /// Judge a solution on test data, as its real judge would
    #[command(override_usage = "scripts/judge [PROGRAM [SOURCE]] [OPTIONS]")]
    Judge(judging::Options),
    /// Find a small input that a solution gets wrong
    #[command(override_usage = "scripts/stress PROGRAM [SOURCE] [OPTIONS]")]
    Stress(stress::Options),
    /// Measure the submissions beside plain C
    #[command(override_usage = "scripts/bench")]
    Bench,
    #[command(hide = true)]
    Supervise { job: String },
}

/// Tells whether the solution passed, where one was tried.
fn run(command: Command) -> Result<bool> {
    match command {
        Command::Judge(options) => return judging::run(&options),
        Command::Stress(options) => return stress::run(&options),
        Command::Bundle { program, short } => {
            let form = if short { Form::Short } else { Form::Whole };
            let source = bundle::make(&workspace(), program, form)?;
            judge::ensure_compiles(program, &source)?;
            io::stdout().write_all(source.as_bytes())?;
        }
        Command::Bench => bench::run()?,
        Command::Supervise { job } => supervisor::serve(&job)?,
    }
    Ok(true)
}

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            if error.downcast_ref().map(io::Error::kind) != Some(ErrorKind::BrokenPipe) {
                eprintln!("error: {error:#}");
            }
            ExitCode::from(2)
        }
    }
}
