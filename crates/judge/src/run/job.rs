//! One command under limits: what the judge hands to a supervisor, and what it gets back.

use super::budget::{Budget, JobKind};
use super::confine::Confinement;
use super::environment::Variables;
use super::system::{self, Cost, ProcessLimits};
use crate::base::words::Tongue;
use crate::base::{files, interrupt};
use crate::languages::Halt;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::RwLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// The first argument that makes this executable a supervisor.
pub const SUPERVISE: &str = "supervise";
pub const POLL: Duration = Duration::from_millis(25);

#[derive(Serialize, Deserialize)]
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
    /// CPU time beyond its limit, before it is stopped.
    pub grace_ms: u64,
    /// Whether no other job may run meanwhile.
    pub is_alone: bool,
    /// What it gets before it is stopped, to make it say where it is.
    pub halt: Option<Halt>,
    /// Resident bytes.
    pub memory: u64,
    pub limits: ProcessLimits,
    pub command: Vec<OsString>,
    pub confinement: Option<Confinement>,
}

/// What a supervisor prints.
#[derive(Serialize, Deserialize)]
pub struct Report {
    pub end: End,
    pub cost: Cost,
    pub read_stdin: bool,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub enum End {
    /// The system's raw status.
    Status(i32),
    /// It broke a limit.
    Stopped,
    /// Nothing more was wanted of it.
    Overdue,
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
        kind: JobKind,
    ) -> Result<Ending> {
        static MACHINE: RwLock<()> = RwLock::new(());
        let _turn = (
            self.is_alone.then(|| MACHINE.write()),
            (!self.is_alone).then(|| MACHINE.read()),
        );
        interrupt::check()?;
        match budget.allowance(kind) {
            Some(left) if left < POLL => return budget.cut_short(),
            Some(left) => self.due_ms = left.as_millis().try_into()?,
            None => {}
        }
        let start = Instant::now();
        let report = self.supervise(stdin, variables)?;
        let is_overdue = report.end == End::Overdue;
        let ending = self.ending(report)?;
        if kind == JobKind::Solution && (ending.status.is_none() || ending.flooded) {
            budget.charge_stopped_run(start.elapsed());
        }
        if is_overdue {
            budget.cut_short()
        } else {
            Ok(ending)
        }
    }

    fn supervise(&self, stdin: &[u8], variables: Variables) -> Result<Report> {
        files::write_scratch(&self.streams.join("stdin"), stdin)?;
        let mut command = match &self.confinement {
            Some(confinement) => confinement.supervisor()?,
            None => Command::new(system::own_executable()?),
        };
        command.arg(SUPERVISE);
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
        let order = serde_json::to_string(&(Tongue::chosen(), self))? + "\n";
        if let Some(pipe) = &mut lifeline {
            // If it has ended already, its complaint says why.
            let _ = pipe.write_all(order.as_bytes());
        }
        let (sender, ended) = mpsc::channel();
        thread::spawn(move || sender.send(supervisor.wait_with_output()));
        let output = loop {
            match ended.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) => drop(lifeline.take_if(|_| interrupt::has_come())),
                output => break output??,
            }
        };
        interrupt::check()?;
        let mut complaint = String::from_utf8_lossy(&output.stderr).into_owned();
        if complaint.is_empty() {
            let status = output.status;
            complaint = say!(
                "the supervisor ended with {status}",
                "监视程序运行的进程意外退出了（{status}）"
            );
        }
        ensure!(output.status.success(), "{}", complaint.trim());
        Ok(serde_json::from_slice(&output.stdout)?)
    }

    fn ending(&self, report: Report) -> Result<Ending> {
        let stdout = self.read_back(&self.streams.join("stdout"));
        let status = match report.end {
            End::Status(status) => Some(status),
            End::Stopped | End::Overdue => None,
        };
        Ok(Ending {
            status,
            cost: report.cost,
            read_stdin: report.read_stdin,
            flooded: self.has_flooded() || status.is_some_and(system::filled_a_file),
            // The command may have removed it.
            stdout: stdout.unwrap_or_default(),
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
        let written = files::entries(&self.folder).chain([self.streams.join("stdout")]);
        let mut found = written.flat_map(fs::symlink_metadata);
        found.any(|file| file.len() > self.limits.file_size)
    }
}
