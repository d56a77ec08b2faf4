//! Nothing hangs, and a run leaves no process and no file, however it ends.

use crate::common::{self, Desk, wait_until};
use assert_cmd::cargo::cargo_bin;
use predicates::str::{contains, starts_with};
use std::fs;
use std::process::{Child, Command, Stdio};
use walkdir::WalkDir;

/// A script that litters, and starts two children, one in a session of its own.
fn litterer(name: &str, ending: &str) -> Desk {
    let desk = Desk::with_case("", "");
    let start =
        "cd \"$(mktemp -d)\"\nsleep 600 & echo $! > list\nsetsid sleep 600 & echo $! $$ >> list";
    let until_taken = "echo $PPID > parent\nmv list pids\nwhile [ -e pids ]; do sleep 0.02; done";
    desk.script(name, &format!("{start}\n{until_taken}\n{ending}"));
    desk.write("a.c", "");
    fs::create_dir(desk.path("tmp")).unwrap();
    desk
}

/// Starts the judge as a shell's job, in a process group of its own, and waits for the litterer.
fn start(desk: &Desk, wrapper: &str, source: &str, time_limit: &str) -> Child {
    let mut command = Command::new("setsid");
    command.envs(common::SETTINGS);
    command
        .arg(wrapper)
        .arg(cargo_bin!("judge"))
        .args(["judge", "pta-mine", source]);
    command
        .args(["--data", "data", "--time-limit", time_limit])
        .current_dir(desk.path(""));
    command
        .env("TMPDIR", desk.path("tmp"))
        .env("PATH", desk.bin_first());
    let judge = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let find = || {
        WalkDir::new(desk.path("tmp"))
            .into_iter()
            .flatten()
            .find(|file| file.file_name() == "pids")
    };
    wait_until(|| find().is_some());
    let pids = find().unwrap().into_path();
    fs::rename(pids.with_file_name("parent"), desk.path("pids.parent")).unwrap();
    fs::rename(pids, desk.path("pids")).unwrap();
    judge
}

fn signal_job(judge: &Child, signal: &str) {
    common::signal(signal, &format!("-{}", judge.id()));
}

fn is_running(pid: &str) -> bool {
    fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

fn no_process_is_left(desk: &Desk) -> bool {
    let pids = desk.read("pids");
    assert_eq!(pids.split_whitespace().count(), 3);
    !pids.split_whitespace().any(is_running)
}

fn nothing_is_left(desk: &Desk) -> bool {
    no_process_is_left(desk) && fs::read_dir(desk.path("tmp")).unwrap().count() == 0
}

#[test]
#[ignore = "needs Linux's /proc and signals, and takes seconds"]
fn after_an_exit_or_a_timeout() {
    for (ending, status) in [("exit", 0), ("wait", 1)] {
        let desk = litterer("solution", ending);
        let output = start(&desk, "env", "solution", "200")
            .wait_with_output()
            .unwrap();
        assert_eq!(output.status.code(), Some(status));
        assert!(nothing_is_left(&desk));
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's /proc and signals")]
fn after_a_signal_during_a_run_or_a_compile() {
    for signal in ["INT", "QUIT", "TERM"] {
        for (script, source) in [("solution", "solution"), ("bin/gcc", "a.c")] {
            let desk = litterer(script, "wait");
            let mut judge = start(&desk, "env", source, "600000");
            signal_job(&judge, signal);
            assert_eq!(judge.wait().unwrap().code(), Some(2));
            assert!(nothing_is_left(&desk));
        }
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's /proc and signals")]
fn after_the_judge_is_killed() {
    let desk = litterer("solution", "wait");
    let mut judge = start(&desk, "env", "solution", "600000");
    signal_job(&judge, "KILL");
    judge.wait().unwrap();
    wait_until(|| nothing_is_left(&desk));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's /proc and signals")]
fn limits_hold_while_the_judge_is_suspended() {
    let desk = litterer("solution", "while :; do :; done");
    let judge = start(&desk, "env", "solution", "500");
    signal_job(&judge, "STOP");
    wait_until(|| no_process_is_left(&desk));
    signal_job(&judge, "CONT");
    assert!(judge.wait_with_output().unwrap().stdout.starts_with(b"TLE"));
}

#[test]
#[ignore = "needs Linux's /proc and signals, and takes seconds"]
fn the_kernel_ends_a_solution_that_nothing_watches() {
    let desk = litterer("solution", "while :; do :; done");
    let mut judge = start(&desk, "env", "solution", "1000");
    let supervisor = desk.read("pids.parent");
    common::signal("STOP", supervisor.trim());
    wait_until(|| !is_running(desk.read("pids").split_whitespace().last().unwrap()));
    common::signal("CONT", supervisor.trim());
    assert_eq!(judge.wait().unwrap().code(), Some(1));
}

#[test]
#[ignore = "needs Linux's /proc and signals, and takes seconds"]
fn under_nohup_a_hang_up_changes_nothing() {
    let desk = litterer("solution", "sleep 1");
    let judge = start(&desk, "nohup", "solution", "10000");
    signal_job(&judge, "HUP");
    assert!(judge.wait_with_output().unwrap().status.success());
}

#[test]
#[ignore = "takes 2 GiB of memory"]
fn a_compile_that_devours_memory_is_a_compile_error() {
    let desk = litterer("bin/gcc", "tail /dev/zero");
    let output = start(&desk, "env", "a.c", "1000")
        .wait_with_output()
        .unwrap();
    let report = "pta-mine: CE\n     compiling was stopped: it took over 2048 MiB of memory\n";
    assert_eq!(String::from_utf8_lossy(&output.stdout), report);
    assert!(nothing_is_left(&desk));
}

#[test]
#[ignore = "takes half a minute"]
fn an_endless_compile_is_a_compile_error() {
    let source =
        "#![allow(long_running_const_eval)]\nconst NEVER: () = loop {};\nfn main() { NEVER }";
    common::judge_doubler("noip-mine", "a.rs", source, &[])
        .code(1)
        .stdout(starts_with("noip-mine: CE"))
        .stdout(contains("over 30 s"));
}
