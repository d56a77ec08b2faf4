//! Runs a job of the sandbox's within a budget, and puts its errors into words.

use super::budget::{Budget, JobKind};
use super::environment::Variables;
use crate::base::interrupt;
use anyhow::{Result, anyhow};
use sandbox::{End, Ending, Error, Job, POLL};
use std::io;
use std::sync::RwLock;
use std::time::Instant;

/// What else may run meanwhile.
#[derive(Clone, Copy, PartialEq)]
pub enum Company {
    Any,
    None,
}

/// What a job is given, and when.
pub struct Launch<'a> {
    pub stdin: &'a [u8],
    pub variables: Variables,
    pub budget: &'a Budget,
    pub kind: JobKind,
    pub company: Company,
}

pub fn run(job: &mut Job, launch: Launch) -> Result<Ending> {
    static MACHINE: RwLock<()> = RwLock::new(());
    let Launch { budget, kind, .. } = launch;
    let _alone = (launch.company == Company::None).then(|| MACHINE.write());
    let _with_others = (launch.company == Company::Any).then(|| MACHINE.read());
    interrupt::check()?;
    match budget.allowance(kind) {
        Some(left) if left < POLL => return budget.cut_short(),
        Some(left) => job.due_ms = left.as_millis().try_into()?,
        None => {}
    }
    let started = Instant::now();
    let ending = match job.run(launch.stdin, launch.variables, interrupt::flag()) {
        Err(Error::NotStarted(cause)) => {
            let program = job.command[0].display();
            return Err(because(
                cause,
                say!("cannot run {program}", "无法运行 {program}"),
            ));
        }
        ended => ended.map_err(in_words)?,
    };
    if kind == JobKind::Solution && (ending.status().is_none() || ending.flooded) {
        budget.charge_stopped_run(started.elapsed());
    }
    if ending.end == End::Overdue {
        return budget.cut_short();
    }
    Ok(ending)
}

fn because(cause: impl Into<io::Error>, trouble: String) -> anyhow::Error {
    anyhow::Error::from(cause.into()).context(trouble)
}

pub fn in_words(error: Error) -> anyhow::Error {
    match error {
        Error::Interrupted => anyhow!(interrupt::MESSAGE.text()),
        Error::TooBusy => anyhow!(say!(
            "the machine is too busy to judge; try again when it has less to do",
            "电脑太忙，无法评测。关掉一些程序再试"
        )),
        Error::NoScratch(cause) => because(
            cause,
            say!(
                "cannot make a scratch folder or file",
                "无法创建临时文件夹或临时文件"
            ),
        ),
        Error::NotStarted(cause) | Error::NoSupervisor(cause) => {
            because(cause, say!("cannot start a process", "无法启动新的进程"))
        }
        Error::NotSetUp(complaint) => anyhow!(complaint),
        Error::NoBubblewrap => anyhow!(say!(
            "there is neither Landlock nor bwrap",
            "既没有 Landlock，也没有 bwrap"
        )),
        Error::System(cause) => io::Error::from(cause).into(),
    }
}
