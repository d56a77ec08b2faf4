//! One module for each script: arguments in, report out.

mod consent;
mod data;
mod grade;
mod grading;
mod help;
mod judge;
mod named;
mod options;
mod samples;
mod stress;
mod terminal;
mod window;

use crate::base::files;
use crate::base::interrupt;
use crate::plan::Draft;
use crate::problem::Problem;
use crate::problem::description::CheckedBy;
use crate::report;
use crate::report::invocation::usage;
use crate::run::source::Source;
use crate::run::{precompiled, system};
use anyhow::{Result, anyhow};
use clap::{CommandFactory, FromArgMatches};
use itertools::Itertools;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{self, ExitCode};
use std::time::Duration;
use std::{env, thread};
use terminal::{ask, complain, print, spinner};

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
#[command(about = say!("A local judge that says what is wrong", "本地评测工具：给代码打分，并说明错在哪里"))]
#[command(override_usage = usage("judge", "[COMMAND] [PROGRAM] SOURCE [OPTIONS]"), after_help = help::examples())]
struct Command {
    #[command(subcommand)]
    script: Script,
}

#[derive(clap::Subcommand)]
enum Script {
    #[command(about = say!("Judge a solution on test data, as its real judge would", "像评测网站那样评测一份代码，并说明错在哪里"))]
    #[command(override_usage = usage("judge", "[PROGRAM] [SOURCE] [OPTIONS]"), after_help = help::examples())]
    Judge(judge::Options),
    #[command(about = say!("Find a small input that a solution gets wrong", "对拍：找出一组让程序出错的小数据"))]
    #[command(override_usage = usage("stress", "PROGRAM [SOURCE] [OPTIONS]"))]
    Stress(stress::Options),
    #[command(about = say!("Check test data, or make it", "检查或生成测试数据"))]
    #[command(subcommand, override_usage = usage("data", "check|make PROGRAM ..."))]
    Data(data::Options),
    #[command(about = say!("Mark a class, on a whole contest or on one problem", "给全班评分：整场比赛，或者一道题"))]
    #[command(override_usage = usage("grade", "CONTEST... | PROGRAM SOURCE... [OPTIONS]"))]
    Grade(grade::Options),
    /// Print the path of this executable, for the launcher
    #[command(hide = true)]
    Locate,
}

/// Runs what the command line asks for.
pub fn main() -> ExitCode {
    if let Some(status) = sandbox::serve() {
        return status;
    }
    let mut arguments = env::args_os().collect_vec();
    help::choose_language(&mut arguments);
    help::spell_out_help(&mut arguments);
    if let Err(error) = interrupt::catch(sandbox::stop_signals()) {
        return conclude(Err(error));
    }
    thread::spawn(exit_soon_after_interrupt);
    let is_dropped =
        arguments.len() == 1 || arguments.len() == 2 && Path::new(&arguments[1]).exists();
    if is_dropped && system::has_own_window() {
        let judge = |words: Vec<OsString>| {
            conclude(run([&arguments[..1], &words].concat()));
        };
        window::keep_judging(arguments.get(1).cloned(), ask, judge, show);
        return ExitCode::SUCCESS;
    }
    conclude(run(arguments))
}

fn conclude(result: Result<Status>) -> ExitCode {
    match result {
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

/// An error means that the script could not do its job.
fn run(mut arguments: Vec<OsString>) -> Result<Status> {
    let command = help::in_own_words(help::with_version(Command::command()));
    // Judging is what the executable does unless it is told otherwise.
    let is_told = |first: &OsString| {
        let is_own_flag = ["--help", "-h", "--version", "-V"]
            .iter()
            .any(|flag| first == flag);
        is_own_flag || command.find_subcommand(first).is_some()
    };
    if !arguments.get(1).is_none_or(is_told) {
        arguments.insert(1, "judge".into());
    }
    match command.try_get_matches_from(arguments) {
        Ok(matches) => Command::from_arg_matches(&matches)?.run(),
        Err(error) => Err(anyhow!(
            help::describe(&error).unwrap_or_else(|| error.exit())
        )),
    }
}

/// For whatever does not look out for an interrupt, such as a read that blocks.
fn exit_soon_after_interrupt() {
    while !interrupt::has_come() {
        thread::sleep(sandbox::POLL);
    }
    thread::sleep(GRACE);
    let _no_writing = files::WRITING.lock();
    sandbox::remove_all_scratch();
    complain(interrupt::MESSAGE.text());
    process::exit(2);
}

impl Command {
    fn run(self) -> Result<Status> {
        match self.script {
            Script::Judge(options) => judge::run(&options),
            Script::Stress(options) => stress::run(&options),
            Script::Data(options) => data::run(options),
            Script::Grade(options) => grade::run(&options),
            Script::Locate => {
                print(&format!("{}\n", env::current_exe()?.display())).map(|()| Status::Passed)
            }
        }
    }
}

/// Builds the checker. One that came with the data is somebody else's program.
fn finish(draft: Draft) -> Result<Problem> {
    if matches!(draft.problem.description.check, CheckedBy::Checker { is_packaged, .. } if is_packaged)
    {
        consent::ensure()?;
    }
    let _waiting = report::plan::checker(&draft.problem.description).map(spinner);
    draft.finish()
}

/// Fills the cache, now that the verdict is out.
fn prepare_next_time(source: &Source) {
    if precompiled::is_lacking() {
        let _waiting = spinner(say!(
            "precompiling bits/stdc++.h, so that the next call is quicker (Ctrl-C skips this)",
            "正在预编译 bits/stdc++.h，下次评测会更快（按 Ctrl-C 可以跳过）"
        ));
        precompiled::fill(source);
    }
}

/// A page in the browser, or settings in Notepad. The path has been printed in any case.
#[cfg(windows)]
fn show(file: &Path) {
    if !file.is_file() {
        return;
    }
    if files::has_extension(file, &["html"]) {
        let _ = open::that_detached(file);
    } else {
        let _ = process::Command::new("notepad").arg(file).spawn();
    }
}

/// Only Windows gives the judge a window of its own.
#[cfg(not(windows))]
fn show(_file: &Path) {}
