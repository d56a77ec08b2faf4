//! One module for each script: arguments in, report out.

mod assess;
#[cfg(target_os = "linux")]
mod bench;
mod bundle;
mod data;
mod feedback;
mod grade;
mod invocation;
mod judge;
mod options;
mod stress;

use crate::files;
use crate::run::job::{self, Job};
use crate::run::{scratch, supervisor, system};
use crate::{interrupt, problems};
use anyhow::{Context, Result};
use clap::Parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use invocation::usage;
use itertools::Itertools;
use std::io::{self, ErrorKind, Write};
use std::process::{self, ExitCode};
use std::time::Duration;
use std::{env, thread};

/// After Ctrl-C, a script has so long to stop by itself.
const GRACE: Duration = Duration::from_millis(1500);

/// How a script that could do its job ends.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    /// Nothing is wrong.
    Passed,
    /// It found a fault in what it was given to try.
    Failed,
}

impl Status {
    fn passed_if(condition: bool) -> Self {
        if condition {
            Self::Passed
        } else {
            Self::Failed
        }
    }
}

/// A local judge for three grid problems. `PROGRAM SOURCE` without a command judges a solution.
#[derive(clap::Parser)]
struct Command {
    #[command(subcommand)]
    script: Script,
}

#[derive(clap::Subcommand)]
enum Script {
    /// Print a program as one source file, ready to submit
    #[command(override_usage = usage("bundle", "PROGRAM [OPTIONS]"))]
    Bundle(bundle::Options),
    /// Judge a solution on test data, as its real judge would
    #[command(override_usage = usage("judge", "[PROGRAM [SOURCE]] [OPTIONS]"))]
    Judge(judge::Options),
    /// Find a small input that a solution gets wrong
    #[command(override_usage = usage("stress", "PROGRAM [SOURCE] [OPTIONS]"))]
    Stress(stress::Options),
    /// Check test data, or make it
    #[command(subcommand, override_usage = usage("data", "check|make PROGRAM ..."))]
    Data(data::Options),
    /// Mark a class's solutions
    #[command(override_usage = usage("grade", "PROGRAM SOURCE... [OPTIONS]"))]
    Grade(grade::Options),
    /// Measure the submissions beside plain C (Linux only)
    #[command(override_usage = usage("bench", ""))]
    Bench,
    /// Print the path of this executable, for the launcher
    #[command(hide = true)]
    Locate,
}

/// Runs what the command line asks for.
pub fn main() -> ExitCode {
    match run() {
        Ok(Status::Passed) => ExitCode::SUCCESS,
        Ok(Status::Failed) => ExitCode::FAILURE,
        Err(error) => {
            if error.downcast_ref().map(io::Error::kind) != Some(ErrorKind::BrokenPipe) {
                remark(&format!("error: {error:#}"));
            }
            ExitCode::from(2)
        }
    }
}

/// An error means that the script could not do its job.
fn run() -> Result<Status> {
    interrupt::catch(system::stop_signals())?;
    let mut arguments = env::args_os().skip(1);
    if arguments
        .next()
        .is_some_and(|first| first == job::SUPERVISE)
    {
        supervisor::supervise(&Job::from_arguments(arguments).context("that is no job")?)?;
        return Ok(Status::Passed);
    }
    thread::spawn(exit_soon_after_interrupt);
    let mut arguments = env::args_os().collect_vec();
    if arguments
        .get(1)
        .and_then(|first| problems::named(first.to_str()?))
        .is_some()
    {
        arguments.insert(1, "judge".into());
    }
    Command::parse_from(arguments).run()
}

/// For whatever does not look out for an interrupt, such as a read that blocks.
fn exit_soon_after_interrupt() {
    while !interrupt::has_come() {
        thread::sleep(job::POLL);
    }
    thread::sleep(GRACE);
    let _no_writing = files::WRITING.lock();
    scratch::remove_all();
    remark("error: interrupted");
    process::exit(2);
}

impl Command {
    fn run(self) -> Result<Status> {
        match self.script {
            Script::Judge(options) => return judge::run(&options),
            Script::Stress(options) => return stress::run(&options),
            Script::Data(options) => return data::run(options),
            Script::Grade(options) => return grade::run(&options),
            Script::Bundle(options) => bundle::run(&options)?,
            #[cfg(target_os = "linux")]
            Script::Bench => bench::run()?,
            #[cfg(not(target_os = "linux"))]
            Script::Bench => {
                anyhow::bail!("bench runs only on Linux, since it needs valgrind")
            }
            Script::Locate => print(&format!("{}\n", env::current_exe()?.display()))?,
        }
        Ok(Status::Passed)
    }
}

/// Prints with colour only where it is wanted.
fn print(text: &str) -> Result<()> {
    Ok(anstream::stdout().write_all(text.as_bytes())?)
}

/// Tells the user how things stand, apart from the report.
fn remark(text: &str) {
    // The report matters more than a closed standard error.
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// Shows only on a terminal, and leaves no trace.
fn progress_bar(length: u64) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}")?;
    Ok(ProgressBar::new(length)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear))
}
