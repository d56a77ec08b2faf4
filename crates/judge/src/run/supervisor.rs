//! Runs one command under limits, from a small process of its own.
//!
//! A child's peak memory starts at that of the process it was forked from, and the judge holds
//! the test data. A fresh process also adopts every orphan of the solution and no others, and it
//! keeps watch when the judge is suspended or killed.

use super::interrupt;
use super::system::{self, Cost, Family, Limits};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use std::collections::VecDeque;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};
use wait_timeout::ChildExt;

const POLL: Duration = Duration::from_millis(25);
/// Of standard error, so many bytes are kept from the start and as many from the end.
const STDERR_KEPT: usize = 64 * 1024;

/// A command to run. It reaches the supervisor as a command line.
#[derive(clap::Args)]
pub struct Job {
    /// Has the files `stdin`, `stdout` and `stderr`.
    #[arg(long)]
    pub streams: PathBuf,
    /// Where the command runs.
    #[arg(long)]
    pub folder: PathBuf,
    /// The judge's scratch files, which the supervisor removes if the judge is gone.
    #[arg(long)]
    pub scratch: PathBuf,
    /// Whether standard input is a pipe.
    #[arg(long, action = clap::ArgAction::Set)]
    pub piped: bool,
    #[arg(long)]
    pub wall_ms: u64,
    /// Resident bytes.
    #[arg(long)]
    pub memory: u64,
    #[command(flatten)]
    pub limits: Limits,
    #[arg(last = true, required = true)]
    pub command: Vec<OsString>,
}

/// How a job ended.
pub struct Ending {
    /// The system's raw status, or `None` if the command had to be stopped.
    pub status: Option<i32>,
    pub cost: Cost,
    /// Whether it took anything from a standard input that is a file.
    pub read_stdin: bool,
    pub flooded: bool,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// The judge's side.
impl Job {
    /// A variable without a value is removed from the environment.
    pub fn run(&self, stdin: &[u8], environment: &[(&str, Option<OsString>)]) -> Result<Ending> {
        fs::write(self.streams.join("stdin"), stdin)?;
        let mut command = Command::new(env::current_exe()?);
        command.arg("supervise").args(self.arguments());
        for (name, value) in environment {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        system::detach(&mut command);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut supervisor = command.spawn()?;
        // The supervisor stops when this pipe closes, which it also does if we are killed.
        let mut lifeline = supervisor.stdin.take();
        while supervisor.wait_timeout(POLL)?.is_none() {
            if interrupt::has_come() {
                drop(lifeline.take());
            }
        }
        let output = supervisor.wait_with_output()?;
        interrupt::check()?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.success(),
            "{}",
            complaint.trim().trim_start_matches("error: ")
        );
        self.ending(&String::from_utf8_lossy(&output.stdout))
    }

    fn arguments(&self) -> Vec<OsString> {
        let Limits {
            cpu_ms,
            file_size,
            stack,
            maps_freely,
            fixed_addresses,
        } = self.limits;
        let Self {
            piped,
            wall_ms,
            memory,
            ..
        } = self;
        let figures = format!(
            "--piped {piped} --wall-ms {wall_ms} --memory {memory} --cpu-ms {cpu_ms} \
             --stack {stack} --file-size {file_size} --maps-freely {maps_freely} \
             --fixed-addresses {fixed_addresses}"
        );
        let mut arguments = figures.split(' ').map(OsString::from).collect_vec();
        for (flag, path) in [
            ("--streams", &self.streams),
            ("--folder", &self.folder),
            ("--scratch", &self.scratch),
        ] {
            arguments.extend([flag.into(), path.into()]);
        }
        arguments.push("--".into());
        arguments.extend(self.command.iter().cloned());
        arguments
    }

    fn ending(&self, report: &str) -> Result<Ending> {
        let words = report.split_whitespace().collect_tuple();
        let (status, microseconds, memory, read_stdin) =
            words.context("the supervisor gave no report")?;
        let status = status.parse().ok();
        Ok(Ending {
            status,
            cost: Cost {
                cpu: Duration::from_micros(microseconds.parse()?),
                memory: memory.parse()?,
            },
            read_stdin: read_stdin.parse()?,
            flooded: self.has_flooded() || status.is_some_and(system::filled_a_file),
            stdout: self.read_back(&self.streams.join("stdout"))?,
            stderr: self.read_back(&self.streams.join("stderr"))?,
        })
    }

    /// A file that the command wrote, up to the limit.
    pub fn read_back(&self, path: &Path) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?
            .take(self.limits.file_size)
            .read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn has_flooded(&self) -> bool {
        let written = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut files = written
            .map(|entry| entry.path())
            .chain([self.streams.join("stdout")]);
        files.any(|file| {
            file.symlink_metadata()
                .is_ok_and(|file| file.len() > self.limits.file_size)
        })
    }
}

/// The supervisor's side.
impl Job {
    /// Runs the command, and prints one line for `ending` to read.
    pub fn supervise(&self) -> Result<()> {
        thread::spawn(|| {
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            interrupt::raise();
        });
        let report = self.run_and_report();
        if interrupt::has_come() {
            // Another supervisor, or the judge, may be removing it too.
            let _ = fs::remove_dir_all(&self.scratch);
        }
        Ok(writeln!(io::stdout(), "{}", report?)?)
    }

    fn run_and_report(&self) -> Result<String> {
        let mut input = File::open(self.streams.join("stdin"))?;
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).current_dir(&self.folder);
        command.stdin(if self.piped {
            Stdio::piped()
        } else {
            input.try_clone()?.into()
        });
        command
            .stdout(File::create(self.streams.join("stdout"))?)
            .stderr(Stdio::piped());
        let (mut child, mut family) = Family::start(&mut command, self.limits)
            .with_context(|| format!("cannot run {}", self.command[0].display()))?;

        if let Some(mut pipe) = child.stdin.take() {
            let mut input = input.try_clone()?;
            // The command need not read it all.
            thread::spawn(move || io::copy(&mut input, &mut pipe));
        }
        let stderr = child.stderr.take().context("standard error is a pipe")?;
        let drain = thread::spawn(|| start_and_end(stderr));
        let watched = self.watch(&mut child, &mut family);
        let counted = family.stop(&child)?;
        let (status, seen) = watched?;

        fs::write(
            self.streams.join("stderr"),
            drain.join().expect("draining does not panic")?,
        )?;
        let Cost { cpu, memory } = seen.max(counted);
        let status = status.map_or("stopped".to_owned(), |status| status.to_string());
        let read_stdin = input.stream_position()? > 0;
        Ok(format!(
            "{status} {} {memory} {read_stdin}",
            cpu.as_micros()
        ))
    }

    /// Waits until the child ends, breaks a limit or is no longer wanted.
    fn watch(&self, child: &mut Child, family: &mut Family) -> Result<(Option<i32>, Cost)> {
        let (start, mut cost) = (Instant::now(), Cost::default());
        while cost.cpu <= Duration::from_millis(self.limits.cpu_ms)
            && cost.memory <= self.memory
            && start.elapsed() <= Duration::from_millis(self.wall_ms)
            && !self.has_flooded()
        {
            interrupt::check()?;
            if let Some(status) = child.wait_timeout(POLL)? {
                return Ok((Some(system::raw_status(status)), cost));
            }
            cost = cost.max(family.sample());
        }
        Ok((None, cost))
    }
}

/// Reads to the end, and leaves out the middle of a long text.
fn start_and_end(mut pipe: impl Read) -> io::Result<Vec<u8>> {
    let (mut start, mut end) = (Vec::new(), VecDeque::new());
    let mut next_piece =
        |into: &mut dyn Write| io::copy(&mut pipe.by_ref().take(STDERR_KEPT as u64), into);
    next_piece(&mut start)?;
    while next_piece(&mut end)? > 0 {
        end.drain(..end.len().saturating_sub(STDERR_KEPT));
    }
    start.extend(end);
    Ok(start)
}
