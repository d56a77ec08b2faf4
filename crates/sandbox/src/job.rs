//! Hands a job to a supervisor, and takes back how it ended.

use crate::error::Error;
use crate::limits::{Cost, POLL};
use crate::order::{End, Job, Report, SUPERVISE, UNDER_WAY};
use crate::{folders, host, scratch, system};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

/// All that is known of a job that is over.
#[derive(Default)]
pub struct Ending {
    /// How it ended.
    pub end: End,
    /// What it used.
    pub cost: Cost,
    /// Whether it was seen to take anything from standard input. Only a pipe shows every way to.
    pub read_stdin: bool,
    /// Whether it wrote more than its limit.
    pub flooded: bool,
    /// Up to that limit.
    pub stdout: Vec<u8>,
    /// Without its middle, if it is long.
    pub stderr: Vec<u8>,
}

impl Ending {
    /// The system's raw status, if the command ended by itself.
    pub fn status(&self) -> Option<i32> {
        match self.end {
            End::Status(status) => Some(status),
            _ => None,
        }
    }
}

impl Job {
    /// The command gets these variables and no others. It is given up once `interrupt` is true.
    pub fn run(
        &self,
        stdin: &[u8],
        variables: Vec<(OsString, OsString)>,
        interrupt: &AtomicBool,
    ) -> Result<Ending, Error> {
        fs::write(self.streams.join("stdin"), stdin)
            .map_err(|error| Error::NoScratch(error.into()))?;
        let output = self.supervise(variables, interrupt)?;
        if interrupt.load(Ordering::Relaxed) {
            return Err(Error::Interrupted);
        }
        let report = self.report_in(&output)?;
        // The command may have removed them.
        let stream = |name: &str| self.read_back(&self.streams.join(name)).unwrap_or_default();
        let filled_a_file =
            matches!(report.end, End::Status(status) if system::filled_a_file(status));
        Ok(Ending {
            end: report.end,
            cost: report.cost,
            read_stdin: report.read_stdin,
            flooded: report.flooded || filled_a_file,
            stdout: stream("stdout"),
            stderr: stream("stderr"),
        })
    }

    /// A file that the command wrote, up to the limit.
    pub fn read_back(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?
            .take(self.limits.file_size)
            .read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn supervise(
        &self,
        variables: Vec<(OsString, OsString)>,
        interrupt: &AtomicBool,
    ) -> Result<Output, Error> {
        let supervisor = self
            .supervisor
            .clone()
            .map_or_else(host::own_executable, Ok)?;
        let mut command = match &self.confinement {
            Some(confinement) => confinement.supervisor(&supervisor)?,
            None => Command::new(supervisor),
        };
        command.arg(SUPERVISE).env_clear().envs(variables);
        system::detach(&mut command);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut supervisor = command
            .spawn()
            .map_err(|error| Error::NoSupervisor(error.into()))?;
        // The supervisor stops when this pipe closes, which it also does if we are killed.
        let mut lifeline = supervisor.stdin.take();
        let order = serde_json::to_string(self).map_err(io::Error::from)? + "\n";
        if let Some(pipe) = &mut lifeline {
            // If it has ended already, its complaint says why.
            let _ = pipe.write_all(order.as_bytes());
        }
        let (sender, ended) = mpsc::channel();
        thread::spawn(move || sender.send(supervisor.wait_with_output()));
        loop {
            match ended.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) if interrupt.load(Ordering::Relaxed) => {
                    drop(lifeline.take())
                }
                Err(RecvTimeoutError::Timeout) => {}
                output => return Ok(output.map_err(io::Error::other)??),
            }
        }
    }

    fn report_in(&self, output: &Output) -> Result<Report, Error> {
        let after_start = output.stdout.strip_prefix(UNDER_WAY.as_bytes());
        if let Ok(answer) = serde_json::from_slice(after_start.unwrap_or(&output.stdout)) {
            return answer;
        }
        if after_start.is_none() {
            let complaint = String::from_utf8_lossy(output.stderr.trim_ascii()).into_owned();
            return Err(Error::NotSetUp(if complaint.is_empty() {
                output.status.to_string()
            } else {
                complaint
            }));
        }
        scratch::reopen_around(&self.streams);
        self.own_folders()
            .for_each(|folder| folders::reclaim(folder));
        Ok(Report {
            end: End::SupervisorEnded,
            ..Report::default()
        })
    }
}
