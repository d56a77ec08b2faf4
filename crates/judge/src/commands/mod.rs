//! One module for each script: arguments in, report out.

mod assess;
#[cfg(target_os = "linux")]
mod bench;
mod bundle;
mod data;
mod feedback;
mod grade;
mod help;
mod invocation;
mod judge;
mod options;
mod stress;

use crate::files;
use crate::run::job::{self, Job};
use crate::run::{scratch, supervisor, system};
use crate::{interrupt, problems, report};
use anyhow::{Context, Result, anyhow};
use clap::{CommandFactory, FromArgMatches};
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

#[derive(clap::Parser)]
#[command(about = say!("A local judge for three grid problems", "本地评测工具"))]
struct Command {
    #[command(subcommand)]
    script: Script,
}

#[derive(clap::Subcommand)]
enum Script {
    #[command(about = say!("Print a program as one source file, ready to submit", "把我们的题解合成一个可以提交的文件"))]
    #[command(override_usage = usage("bundle", "PROGRAM [OPTIONS]"))]
    Bundle(bundle::Options),
    #[command(about = say!("Judge a solution on test data, as its real judge would", "像评测网站那样评测一份代码，并说明错在哪里"))]
    #[command(override_usage = usage("judge", "[PROGRAM [SOURCE]] [OPTIONS]"))]
    Judge(judge::Options),
    #[command(about = say!("Find a small input that a solution gets wrong", "对拍：找出一组让程序出错的小数据"))]
    #[command(override_usage = usage("stress", "PROGRAM [SOURCE] [OPTIONS]"))]
    Stress(stress::Options),
    #[command(about = say!("Check test data, or make it", "检查或生成测试数据"))]
    #[command(subcommand, override_usage = usage("data", "check|make PROGRAM ..."))]
    Data(data::Options),
    #[command(about = say!("Mark a class's solutions", "给全班的代码评分"))]
    #[command(override_usage = usage("grade", "PROGRAM SOURCE... [OPTIONS]"))]
    Grade(grade::Options),
    #[command(about = say!("Measure the submissions beside plain C (Linux only)", "测量题解和评测工具的速度（仅限 Linux）"))]
    #[command(override_usage = usage("bench", ""))]
    Bench,
    /// Print the path of this executable, for the launcher
    #[command(hide = true)]
    Locate,
}

/// Runs what the command line asks for.
pub fn main() -> ExitCode {
    if env::args_os()
        .nth(1)
        .is_some_and(|first| first == job::SUPERVISE)
    {
        return supervise();
    }
    match run() {
        Ok(Status::Passed) => ExitCode::SUCCESS,
        Ok(Status::Failed) => ExitCode::FAILURE,
        Err(error) => {
            if error.downcast_ref().map(io::Error::kind) != Some(ErrorKind::BrokenPipe) {
                complain(&files::describe(&error));
            }
            ExitCode::from(2)
        }
    }
}

/// The judge that started this process prints any complaint of it.
fn supervise() -> ExitCode {
    let job = Job::from_arguments(env::args_os().skip(2)).context("that is no job");
    match interrupt::catch(system::stop_signals()).and_then(|()| supervisor::supervise(&job?)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            remark(&files::describe(&error));
            ExitCode::from(2)
        }
    }
}

/// An error means that the script could not do its job.
fn run() -> Result<Status> {
    let mut arguments = env::args_os().collect_vec();
    help::choose_language(&mut arguments);
    help::spell_out_help(&mut arguments);
    interrupt::catch(system::stop_signals())?;
    thread::spawn(exit_soon_after_interrupt);
    if arguments
        .get(1)
        .and_then(|first| problems::named(first.to_str()?))
        .is_some()
    {
        arguments.insert(1, "judge".into());
    }
    match help::in_own_words(Command::command()).try_get_matches_from(arguments) {
        Ok(matches) => Command::from_arg_matches(&matches)?.run(),
        Err(error) => Err(anyhow!(
            help::describe(&error).unwrap_or_else(|| error.exit())
        )),
    }
}

/// For whatever does not look out for an interrupt, such as a read that blocks.
fn exit_soon_after_interrupt() {
    while !interrupt::has_come() {
        thread::sleep(job::POLL);
    }
    thread::sleep(GRACE);
    let _no_writing = files::WRITING.lock();
    scratch::remove_all();
    complain(interrupt::MESSAGE.text());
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

fn complain(reason: &str) {
    remark(&say!("error: {reason}", "错误：{reason}"));
}

/// Notes that are no part of the report.
fn remark_notes(notes: impl IntoIterator<Item = String>) {
    report::notes(notes).lines().for_each(remark);
}

/// Shows only on a terminal, and leaves no trace.
fn progress_bar(length: u64) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}")?;
    // A Chinese console gives two columns to the usual blocks.
    let style = style.progress_chars("=> ");
    Ok(ProgressBar::new(length)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear))
}
