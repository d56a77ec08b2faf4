//! One command under limits: what the judge hands to a supervisor, and what it gets back.

use super::budget::{Budget, Work};
use super::environment::Variables;
use super::system::{self, Cost, ProcessLimits};
use crate::languages::Halt;
use crate::words::Tongue;
use crate::{files, interrupt, text};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// The first argument that makes this executable a supervisor.
pub const SUPERVISE: &str = "supervise";
/// What a supervisor reports in the place of a status.
pub const STOPPED: &str = "stopped";
pub const OVERDUE: &str = "overdue";
pub const POLL: Duration = Duration::from_millis(25);

pub struct Job {
    /// Has the files `stdin`, `stdout` and `stderr`.
    pub streams: PathBuf,
    /// Where the command runs.
    pub folder: PathBuf,
    /// The judge's scratch files, which the supervisor removes if the judge is gone.
    pub scratch: PathBuf,
    /// Whether standard input is a pipe.
    pub piped: bool,
    /// Time on the clock, less any spent waiting for a processor.
    pub wall_ms: u64,
    /// Time on the clock after which nothing more is wanted of it, whatever it did meanwhile.
    pub due_ms: u64,
    /// What it gets before it is stopped, to make it say where it is.
    pub halt: Option<Halt>,
    /// Resident bytes.
    pub memory: u64,
    pub limits: ProcessLimits,
    pub command: Vec<OsString>,
}

/// How a job ended.
#[derive(Default)]
pub struct Ending {
    /// The system's raw status, or `None` if the command had to be stopped.
    pub status: Option<i32>,
    pub cost: Cost,
    /// Whether it was seen to take anything from standard input. Only a pipe shows every way to.
    pub read_stdin: bool,
    pub flooded: bool,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

impl Job {
    pub fn run(
        &mut self,
        stdin: &[u8],
        variables: Variables,
        budget: &Budget,
        work: Work,
    ) -> Result<Ending> {
        interrupt::check()?;
        match budget.allowance(work) {
            Some(left) if left < POLL => return budget.cut_short(),
            Some(left) => self.due_ms = left.as_millis().try_into()?,
            None => {}
        }
        let start = Instant::now();
        let report = self.supervise(stdin, variables)?;
        let is_overdue = report.starts_with(OVERDUE);
        let ending = self.ending(&report)?;
        if work == Work::Solution && (ending.status.is_none() || ending.flooded) {
            budget.charge_stopped_run(start.elapsed());
        }
        if is_overdue {
            budget.cut_short()
        } else {
            Ok(ending)
        }
    }

    /// Gives the supervisor's report.
    fn supervise(&self, stdin: &[u8], variables: Variables) -> Result<String> {
        files::write_scratch(&self.streams.join("stdin"), stdin)?;
        let mut command = Command::new(system::own_executable()?);
        command.arg(SUPERVISE).args(self.arguments());
        command.env_clear().envs(variables);
        system::detach(&mut command);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut supervisor = command
            .spawn()
            .with_context(|| say!("cannot start a process", "无法启动新的进程"))?;
        // The supervisor stops when this pipe closes, which it also does if we are killed.
        let mut lifeline = supervisor.stdin.take();
        let (sender, ended) = mpsc::channel();
        thread::spawn(move || sender.send(supervisor.wait_with_output()));
        let output = loop {
            match ended.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) => drop(lifeline.take_if(|_| interrupt::has_come())),
                output => break output??,
            }
        };
        interrupt::check()?;
        let mut complaint = text::decode(&output.stderr);
        if complaint.is_empty() {
            let status = output.status;
            complaint = say!(
                "the supervisor ended with {status}",
                "监视程序运行的进程意外退出了（{status}）"
            );
        }
        ensure!(output.status.success(), "{}", complaint.trim());
        Ok(text::decode(&output.stdout))
    }

    fn arguments(&self) -> Vec<OsString> {
        let limits = self.limits;
        let flags = [
            Tongue::chosen() == Tongue::Chinese,
            self.piped,
            limits.maps_freely,
            limits.fixed_addresses,
        ]
        .map(u64::from);
        let sizes = [
            self.wall_ms,
            self.due_ms,
            Halt::ALL
                .iter()
                .position(|&halt| Some(halt) == self.halt)
                .unwrap_or(Halt::ALL.len()) as u64,
            limits.address_space,
            self.memory,
            limits.cpu_ms,
            limits.file_size,
            limits.stack,
        ];
        let mut arguments = vec![flags.iter().chain(&sizes).join(" ").into()];
        arguments.extend([&self.streams, &self.folder, &self.scratch].map(OsString::from));
        arguments.extend(self.command.iter().cloned());
        arguments
    }

    /// The reverse of `arguments`. It also chooses the judge's language for this process.
    pub fn from_arguments(mut arguments: impl Iterator<Item = OsString>) -> Option<Self> {
        let (figures, streams, folder, scratch) = arguments.next_tuple()?;
        let figures = figures.to_str()?.split(' ').flat_map(str::parse::<u64>);
        let [
            is_chinese,
            piped,
            maps_freely,
            fixed_addresses,
            wall_ms,
            due_ms,
            halt,
            address_space,
            memory,
            cpu_ms,
            file_size,
            stack,
        ] = figures.collect_array()?;
        if is_chinese == 1 {
            Tongue::Chinese.choose();
        }
        Some(Self {
            streams: streams.into(),
            folder: folder.into(),
            scratch: scratch.into(),
            piped: piped == 1,
            wall_ms,
            due_ms,
            halt: Halt::ALL.get(halt as usize).copied(),
            memory,
            limits: ProcessLimits {
                address_space,
                cpu_ms,
                file_size,
                stack,
                maps_freely: maps_freely == 1,
                fixed_addresses: fixed_addresses == 1,
            },
            command: arguments.collect(),
        })
    }

    fn ending(&self, report: &str) -> Result<Ending> {
        let words = report.split_whitespace().collect_tuple();
        let (status, microseconds, memory, read_stdin) = words.with_context(|| {
            say!(
                "the supervisor gave no report",
                "监视程序运行的进程没有给出结果"
            )
        })?;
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

    pub fn has_flooded(&self) -> bool {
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
