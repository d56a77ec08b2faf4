//! Runs one command under limits, from a small process of its own.
//!
//! A child's peak memory starts at that of the process it was forked from, and the caller may be
//! large. A fresh process also adopts every orphan of the command and no others, and it keeps
//! watch when the caller is suspended or killed.

use crate::error::Error;
use crate::limits::{Cost, MOST_PROCESSES, POLL};
use crate::order::{End, Job, Report, UNDER_WAY};
use crate::system::{self, Family};
use crate::{folders, scratch};
use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};
use wait_timeout::ChildExt;

/// Of standard error, so many bytes are kept from the start and as many from the end.
const STDERR_KEPT: usize = 64 * 1024;
/// A machine is too busy if a job cannot use up its time in so many times as long.
const PATIENCE: u32 = 20;

struct Supervisor {
    job: Job,
    /// The bytes in the command's folders before it started.
    furnished: u64,
    /// Whether this process was told to end, by a signal or by the end of its input.
    must_end: Arc<AtomicBool>,
}

/// Reads a job from the first line of standard input, runs it, and prints the report.
pub fn supervise() -> io::Result<()> {
    static IS_ABANDONED: AtomicBool = AtomicBool::new(false);
    let must_end = Arc::new(AtomicBool::new(false));
    for signal in system::stop_signals() {
        signal_hook::flag::register(signal, Arc::clone(&must_end))?;
    }
    let mut order = String::new();
    io::stdin().read_line(&mut order)?;
    let job: Job = serde_json::from_str(&order)?;
    let supervisor = Supervisor {
        furnished: bytes_of(&job, u64::MAX),
        job,
        must_end: Arc::clone(&must_end),
    };
    thread::spawn(move || {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        IS_ABANDONED.store(true, Ordering::SeqCst);
        must_end.store(true, Ordering::SeqCst);
    });
    let answer = supervisor.run();
    if IS_ABANDONED.load(Ordering::SeqCst) {
        scratch::remove_all_around(&supervisor.job.streams);
    }
    writeln!(io::stdout(), "{}", serde_json::to_string(&answer)?)
}

fn bytes_of(job: &Job, enough: u64) -> u64 {
    job.own_folders()
        .map(|folder| folders::bytes_in(folder, enough))
        .sum()
}

impl Supervisor {
    fn run(&self) -> Result<Report, Error> {
        let job = &self.job;
        let mut input = File::open(job.streams.join("stdin"))?;
        let confinement = job.confinement.as_ref();
        let mut limits = job.limits;
        if job.halt.is_some() {
            // The kernel would end a flood before it could be halted.
            limits.file_size *= 64;
        }
        let mut command = Family::command(&job.command, limits, confinement)?;
        command.current_dir(&job.folder);
        let mut pipe = None;
        if job.piped {
            let (reader, mut writer) = io::pipe()?;
            let mut input = input.try_clone()?;
            command.stdin(reader.try_clone()?);
            thread::spawn(move || io::copy(&mut input, &mut writer));
            pipe = Some(reader);
        } else {
            command.stdin(input.try_clone()?);
        }
        command
            .stdout(File::create(job.streams.join("stdout"))?)
            .stderr(Stdio::piped());
        io::stdout().write_all(UNDER_WAY.as_bytes())?;
        let (mut child, mut family) = Family::start(&mut command, confinement)
            .map_err(|error| Error::NotStarted(error.into()))?;

        let stderr = child.stderr.take().expect("standard error is a pipe");
        let drain = thread::spawn(|| start_and_end(stderr));
        let watched = self.watch(&mut child, &mut family);
        let account = family.stop(&child)?;
        let (end, seen) = watched?;

        scratch::reopen_around(&job.streams);
        job.own_folders()
            .for_each(|folder| folders::reclaim(folder));
        let flooded = self.has_flooded();
        let stderr = drain.join().expect("draining does not panic")?;
        match fs::write(job.streams.join("stderr"), stderr) {
            // Its folder is gone if the caller is.
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                return Err(Error::NoScratch(error.into()));
            }
            _ => {}
        }
        let read_stdin = match pipe {
            Some(mut unread) => io::copy(&mut unread, &mut io::sink())? < input.metadata()?.len(),
            None => input.stream_position()? > 0,
        };
        Ok(Report {
            end: if account.processes > MOST_PROCESSES {
                End::TooManyProcesses
            } else {
                end
            },
            cost: seen.max(account.cost),
            read_stdin,
            flooded,
        })
    }

    fn has_flooded(&self) -> bool {
        let most = self.furnished + self.job.limits.file_size;
        bytes_of(&self.job, most) > most
    }

    /// Waits until the child ends, breaks a limit or is no longer wanted.
    fn watch(&self, child: &mut Child, family: &mut Family) -> Result<(End, Cost), Error> {
        let job = &self.job;
        let cpu_limit = Duration::from_millis(job.limits.cpu_ms + job.grace_ms);
        let wall_limit = Duration::from_millis(job.wall_ms);
        let start = Instant::now();
        let mut cost = Cost::default();
        let mut asleep = Duration::ZERO;
        let mut last_total = 0;
        while cost.cpu <= cpu_limit
            && cost.memory <= job.memory
            && cost.cpu + asleep <= wall_limit
            && !self.has_flooded()
        {
            if start.elapsed() > Duration::from_millis(job.due_ms) {
                return Ok((End::Overdue, cost));
            }
            let before = Instant::now();
            let status = child.wait_timeout(POLL)?;
            if self.must_end.load(Ordering::SeqCst) {
                return Ok((End::SupervisorEnded, cost));
            }
            if let Some(status) = status {
                return Ok((End::Status(system::raw_status(status)), cost));
            }
            let sample = family.sample(start.elapsed());
            if sample.memories.len() > MOST_PROCESSES {
                return Ok((End::TooManyProcesses, cost));
            }
            // A process that is starting another seems for a moment to have its memory twice, so a total must last.
            let total = sample.memories.iter().sum();
            let largest = sample.memories.into_iter().max().unwrap_or(0);
            cost = cost.max(Cost {
                cpu: sample.cpu,
                memory: largest.max(last_total.min(total)),
            });
            last_total = total;
            if !sample.wants_processor {
                // If the whole machine slept, as a laptop does, that was not the command's doing.
                asleep += before.elapsed().min(20 * POLL);
            } else if start.elapsed() > PATIENCE * wall_limit {
                return Err(Error::TooBusy);
            }
        }
        if let Some(halt) = job.halt {
            family.halt(halt);
            let left = Duration::from_millis(job.due_ms).saturating_sub(start.elapsed());
            child.wait_timeout(halt.time_to_answer().min(left))?;
        }
        Ok((End::Stopped, cost))
    }
}

/// Reads to the end, and leaves out the middle of a long text.
fn start_and_end(mut pipe: impl Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    let mut end = VecDeque::new();
    let mut next_piece =
        |into: &mut dyn Write| io::copy(&mut pipe.by_ref().take(STDERR_KEPT as u64), into);
    next_piece(&mut start)?;
    while next_piece(&mut end)? > 0 {
        end.drain(..end.len().saturating_sub(STDERR_KEPT));
    }
    start.extend(end);
    Ok(start)
}
