//! One module for each script: arguments in, report out.

#[cfg(target_os = "linux")]
mod bench;
mod bundle;
mod data;
mod grade;
mod judge;
mod options;
mod stress;

use crate::run::interrupt;
use crate::run::supervisor::Job;
use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::env;
use std::io::Write;

/// How a script that could do its job ends.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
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

/// The tools behind `scripts/`.
#[derive(clap::Parser)]
pub struct Command {
    #[command(subcommand)]
    script: Script,
}

#[derive(clap::Subcommand)]
enum Script {
    /// Print a program as one source file, ready to submit
    #[command(override_usage = "scripts/bundle PROGRAM [OPTIONS]")]
    Bundle(bundle::Options),
    /// Judge a solution on test data, as its real judge would
    #[command(override_usage = "scripts/judge [PROGRAM [SOURCE]] [OPTIONS]")]
    Judge(judge::Options),
    /// Find a small input that a solution gets wrong
    #[command(override_usage = "scripts/stress PROGRAM [SOURCE] [OPTIONS]")]
    Stress(stress::Options),
    /// Check test data, or make it
    #[command(subcommand, override_usage = "scripts/data check|make PROGRAM ...")]
    Data(data::Options),
    /// Mark a class's solutions
    #[command(override_usage = "scripts/grade PROGRAM SOURCE... [OPTIONS]")]
    Grade(grade::Options),
    /// Measure the submissions beside plain C (Linux only)
    #[command(override_usage = "scripts/bench")]
    Bench,
    /// Print the path of this executable, for the launcher
    #[command(hide = true)]
    Locate,
    #[command(hide = true)]
    Supervise(Job),
}

impl Command {
    /// Runs the script. An error means that it could not do its job.
    pub fn run(self) -> Result<Status> {
        interrupt::catch()?;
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
                anyhow::bail!("scripts/bench runs only on Linux, since it needs valgrind")
            }
            Script::Locate => print(&format!("{}\n", env::current_exe()?.display()))?,
            Script::Supervise(job) => job.supervise()?,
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
