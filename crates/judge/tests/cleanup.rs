//! A run leaves no process and no file, however it ends.

#![cfg(target_os = "linux")]

mod common;

use assert_cmd::cargo::cargo_bin;
use common::Desk;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

/// A solution that litters, and starts two children, one in a session of its own.
fn litterer(ending: &str) -> (Desk, Command) {
    let desk = Desk::with_case("", "");
    let pids = desk.path("pids").display().to_string();
    let body = "mktemp > litter\nsleep 600 & echo $! > list\nsetsid sleep 600 & echo $! $$ >> list";
    desk.script("solution", &format!("{body}\nmv list '{pids}'\n{ending}"));
    fs::create_dir(desk.path("tmp")).unwrap();
    let mut command = Command::new(cargo_bin!("judge"));
    command.args(["judge", "noip-mine", "solution", "--data", "data"]);
    command
        .current_dir(desk.path(""))
        .env("TMPDIR", desk.path("tmp"));
    (desk, command)
}

fn assert_nothing_left(desk: &Desk) {
    let pids = desk.read("pids");
    assert_eq!(pids.split_whitespace().count(), 3);
    for pid in pids.split_whitespace() {
        assert!(
            !fs::exists(format!("/proc/{pid}")).unwrap(),
            "process {pid} is left"
        );
    }
    assert_eq!(fs::read_dir(desk.path("tmp")).unwrap().count(), 0);
}

#[test]
fn after_an_exit_or_a_timeout() {
    for (ending, status) in [("exit", 0), ("wait", 1)] {
        let (desk, mut command) = litterer(ending);
        assert_eq!(
            command
                .args(["--time-limit", "200"])
                .output()
                .unwrap()
                .status
                .code(),
            Some(status)
        );
        assert_nothing_left(&desk);
    }
}

#[test]
fn after_the_judge_is_interrupted() {
    let (desk, mut command) = litterer("wait");
    let mut judge = command
        .args(["--time-limit", "600000"])
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while !desk.path("pids").exists() && judge.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(10));
    }
    kill(Pid::from_raw(judge.id() as i32), Signal::SIGTERM).unwrap();
    assert_eq!(judge.wait().unwrap().code(), Some(2));
    assert_nothing_left(&desk);
}
