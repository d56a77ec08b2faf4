//! Runs one command under limits, from a small process of its own.
//!
//! A child's peak memory starts at that of the process it was forked from, and the judge holds
//! the test data. A fresh process also adopts every orphan of the solution and no others, and it
//! keeps watch when the judge is suspended or killed.

use super::job::{End, Job, POLL, Report};
use super::scratch;
use super::system::{self, Cost, Family};
use crate::base::words::Tongue;
use crate::base::{files, interrupt};
use anyhow::{Context, Result};
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Stdio};
use std::thread;
use std::time::{Duration, Instant};
use wait_timeout::ChildExt;

/// Of standard error, so many bytes are kept from the start and as many from the end.
const STDERR_KEPT: usize = 64 * 1024;
/// A machine is too busy if a job cannot use up its time in so many times as long.
const PATIENCE: u32 = 20;

/// Reads a job from the first line of standard input, runs it, and prints the report.
pub fn supervise() -> Result<()> {
    let mut order = String::new();
    io::stdin().read_line(&mut order)?;
    let (tongue, job): (Tongue, Job) = serde_json::from_str(&order)?;
    tongue.choose();
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        interrupt::raise();
    });
    let report = run_and_report(&job);
    if interrupt::has_come() {
        scratch::remove(&job.scratch);
    }
    let report = serde_json::to_string(&report?)?;
    Ok(writeln!(io::stdout(), "{report}")?)
}

fn run_and_report(job: &Job) -> Result<Report> {
    let mut input = File::open(job.streams.join("stdin"))?;
    let (mut limits, confinement) = (job.limits, job.confinement.as_ref());
    if job.halt.is_some() {
        // The kernel would end a flood before it could be halted.
        limits.file_size *= 64;
    }
    let mut command = Family::command(&job.command, limits, confinement)?;
    command.current_dir(&job.folder);
    let mut pipe = None;
    if job.piped {
        let ((reader, mut writer), mut input) = (io::pipe()?, input.try_clone()?);
        command.stdin(reader.try_clone()?);
        thread::spawn(move || io::copy(&mut input, &mut writer));
        pipe = Some(reader);
    } else {
        command.stdin(input.try_clone()?);
    }
    command
        .stdout(File::create(job.streams.join("stdout"))?)
        .stderr(Stdio::piped());
    let (mut child, mut family) = Family::start(&mut command, confinement).with_context(|| {
        let program = job.command[0].display();
        say!("cannot run {program}", "无法运行 {program}")
    })?;

    let stderr = child.stderr.take().expect("standard error is a pipe");
    let drain = thread::spawn(|| start_and_end(stderr));
    let watched = watch(job, &mut child, &mut family);
    let counted = family.stop(&child)?;
    let (end, seen) = watched?;

    system::allow_owner(&job.scratch);
    scratch::reclaim(&job.streams);
    if !job.folder.starts_with(&job.streams) {
        scratch::reclaim(&job.folder);
    }
    let stderr = drain.join().expect("draining does not panic")?;
    files::write_scratch(&job.streams.join("stderr"), &stderr)?;

    let read_stdin = match pipe {
        Some(mut unread) => io::copy(&mut unread, &mut io::sink())? < input.metadata()?.len(),
        None => input.stream_position()? > 0,
    };
    Ok(Report {
        end,
        cost: seen.max(counted),
        read_stdin,
    })
}

/// Waits until the child ends, breaks a limit or is no longer wanted.
fn watch(job: &Job, child: &mut Child, family: &mut Family) -> Result<(End, Cost)> {
    let [cpu_limit, wall_limit] =
        [job.limits.cpu_ms + job.grace_ms, job.wall_ms].map(Duration::from_millis);
    let (start, mut cost, mut asleep) = (Instant::now(), Cost::default(), Duration::ZERO);
    while cost.cpu <= cpu_limit
        && cost.memory <= job.memory
        && cost.cpu + asleep <= wall_limit
        && !job.has_flooded()
    {
        interrupt::check()?;
        if start.elapsed() > Duration::from_millis(job.due_ms) {
            return Ok((End::Overdue, cost));
        }
        let before = Instant::now();
        if let Some(status) = child.wait_timeout(POLL)? {
            return Ok((End::Status(system::raw_status(status)), cost));
        }
        let sample = family.sample(start.elapsed());
        cost = cost.max(sample.cost);
        if sample.wants_processor {
            require!(
                start.elapsed() <= PATIENCE * wall_limit,
                "the machine is too busy to judge; try again when it has less to do",
                "电脑太忙，无法评测。关掉一些程序再试"
            );
        } else {
            // If the whole machine slept, as a laptop does, that was not the command's doing.
            asleep += before.elapsed().min(20 * POLL);
        }
    }
    if let Some(halt) = job.halt {
        family.halt(halt);
        let left = Duration::from_millis(job.due_ms).saturating_sub(start.elapsed());
        child.wait_timeout(halt.time_to_answer().min(left))?;
    }
    Ok((End::Stopped, cost))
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
