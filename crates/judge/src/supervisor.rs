//! Runs one command under limits, from a small process of its own.
//!
//! A child's peak memory starts at that of the process it was forked from, and the judge holds
//! the test data. A fresh process also adopts every orphan of the solution and no others.

use crate::interrupt;
use anyhow::{Context, Result, ensure};
use nix::sys::resource::{Resource, UsageWho, getrusage, setrlimit};
use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::time::TimeValLike;
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{Pid, getppid};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs::File;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, iter};
use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};
use wait_timeout::ChildExt;

const POLL: Duration = Duration::from_millis(25);

#[derive(Serialize, Deserialize)]
pub(crate) struct Job {
    pub command: Vec<OsString>,
    pub folder: PathBuf,
    pub stdin: PathBuf,
    pub stdout: PathBuf,
    pub stderr: PathBuf,
    pub cpu_limit: Duration,
    pub wall_limit: Duration,
    pub memory_limit: u64,
    /// No file can grow more than one byte past this.
    pub output_limit: u64,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Usage {
    /// The raw wait status, or `None` if the command had to be stopped.
    pub status: Option<i32>,
    pub cpu: Duration,
    /// The peak resident bytes of its largest process.
    pub memory: u64,
}

impl Job {
    pub fn run(&self) -> Result<Usage> {
        let mut supervisor = Command::new(env::current_exe()?)
            .args(["supervise", &serde_json::to_string(self)?])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        while supervisor.wait_timeout(POLL)?.is_none() {
            if interrupt::check().is_err() {
                kill(
                    Pid::from_raw(supervisor.id().cast_signed()),
                    Signal::SIGTERM,
                )?;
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
        Ok(serde_json::from_slice(&output.stdout)?)
    }

    fn spawn(&self) -> Result<Child> {
        let mut command = Command::new(&self.command[0]);
        command
            .args(&self.command[1..])
            .current_dir(&self.folder)
            .env("TMPDIR", &self.folder);
        command.stdin(File::open(&self.stdin)?).process_group(0);
        command
            .stdout(File::create(&self.stdout)?)
            .stderr(File::create(&self.stderr)?);
        let file_size = self.output_limit + 1;
        let set_limits = move || {
            setrlimit(Resource::RLIMIT_CORE, 0, 0)?;
            Ok(setrlimit(Resource::RLIMIT_FSIZE, file_size, file_size)?)
        };
        // SAFETY: the hook only calls setrlimit, which neither allocates nor locks.
        // Having a hook also makes this a real fork, which leaves our code out of the child's peak.
        #[expect(unsafe_code)]
        unsafe {
            command.pre_exec(set_limits)
        };
        command
            .spawn()
            .with_context(|| format!("cannot run {}", self.command[0].display()))
    }

    /// Waits until the child ends, breaks a limit or is no longer wanted.
    fn watch(&self, child: &mut Child) -> Result<Usage> {
        let (start, judge) = (Instant::now(), getppid());
        let (mut usage, mut system) = (Usage::default(), System::new());
        while usage.cpu <= self.cpu_limit
            && usage.memory <= self.memory_limit
            && start.elapsed() <= self.wall_limit
            && getppid() == judge
            && !self.flooded()
        {
            interrupt::check()?;
            if let Some(status) = child.wait_timeout(POLL)? {
                usage.status = Some(status.into_raw());
                break;
            }
            let family = descendants(&mut system);
            usage.cpu =
                Duration::from_millis(family.iter().map(|p| p.accumulated_cpu_time()).sum());
            usage.memory = family
                .iter()
                .map(|p| p.memory())
                .fold(usage.memory, u64::max);
        }
        Ok(usage)
    }

    pub fn flooded(&self) -> bool {
        let sizes = [&self.stdout, &self.stderr].map(|file| file.metadata().map_or(0, |m| m.len()));
        sizes.iter().any(|&size| size > self.output_limit)
    }
}

/// The supervising process: runs the job given as JSON, and prints its usage as JSON.
pub fn serve(job: &str) -> Result<()> {
    let job: Job = serde_json::from_str(job)?;
    interrupt::catch()?;
    #[cfg(target_os = "linux")]
    nix::sys::prctl::set_child_subreaper(true)?;
    let mut child = job.spawn()?;
    let watched = job.watch(&mut child);
    stop_all(Pid::from_raw(child.id().cast_signed()));

    let (seen, reaped) = (watched?, reaped_usage()?);
    let usage = Usage {
        cpu: seen.cpu.max(reaped.cpu),
        memory: seen.memory.max(reaped.memory),
        ..seen
    };
    Ok(serde_json::to_writer(std::io::stdout(), &usage)?)
}

/// What all the children that this process has waited for used, by the kernel's count.
pub(crate) fn reaped_usage() -> Result<Usage> {
    let reaped = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let microseconds = (reaped.user_time() + reaped.system_time()).num_microseconds();
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let memory = u64::try_from(reaped.max_rss())? * unit;
    Ok(Usage {
        status: None,
        cpu: Duration::from_micros(microseconds.try_into()?),
        memory,
    })
}

/// Kills and reaps every descendant, even one that left the process group.
fn stop_all(group: Pid) {
    // A kill fails only if its target has gone already.
    let _ = killpg(group, Signal::SIGKILL);
    while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG)) {
        if status == WaitStatus::StillAlive {
            for process in descendants(&mut System::new()) {
                let _ = kill(
                    Pid::from_raw(process.pid().as_u32().cast_signed()),
                    Signal::SIGKILL,
                );
            }
        }
    }
}

fn descendants(system: &mut System) -> Vec<&Process> {
    let figures = ProcessRefreshKind::nothing()
        .without_tasks()
        .with_cpu()
        .with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, figures);
    let processes = system.processes();
    let is_ours = |process: &&Process| {
        let ancestors = iter::successors(process.parent(), |pid| processes.get(pid)?.parent());
        ancestors
            .take(processes.len())
            .any(|pid| pid.as_u32() == std::process::id())
    };
    processes.values().filter(is_ours).collect()
}
