//! What must hold on every system, with a solution that needs no compiler or shell.

use crate::common::{self, Desk};
use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, ends_with, starts_with};
use std::env::consts::EXE_SUFFIX;
use sysinfo::{Pid, ProcessStatus, System};

/// Judges the puppet, named without any `.exe`, on one case whose answer is its input.
fn judging(desk: &Desk, program: &str, steps: &str) -> Command {
    desk.write_case("数据 一/only", "a\nb\n", "a\nb\n");
    desk.puppet("我的 解", steps);
    desk.command(&["judge", program, "我的 解", "--data", "数据 一"])
}

fn judge(program: &str, steps: &str) -> Assert {
    judging(&Desk::new(), program, steps)
        .args(["--time-limit", "20000"])
        .assert()
}

#[test]
fn a_right_answer_is_accepted_by_each_way_of_input() {
    for (program, steps) in [
        ("pta-mine", "copy-streams"),
        ("xmu-gomoku", "copy-streams"),
        ("noip-mine", "copy-files"),
    ] {
        judge(program, steps)
            .success()
            .stdout(ends_with(": 1 AC\n"));
    }
}

#[test]
fn each_failure_gets_its_verdict() {
    for (steps, verdict, reason) in [
        ("print a\nc\n", "WA ", "line 2, column 1"),
        ("print a \nb\n", "PE ", "line 1, column 2"),
        ("copy-streams;exit 7", "RE ", "exit status: 7"),
        ("hold-mib 100;sleep", "MLE", "over 64 MiB"),
        ("flood", "OLE", "over 16 MiB"),
    ] {
        judge("pta-mine", steps)
            .code(1)
            .stdout(starts_with(verdict).and(contains(reason)));
    }
}

#[test]
#[cfg_attr(unix, ignore = "takes seconds")]
fn a_hang_is_stopped() {
    let run = judging(&Desk::new(), "pta-mine", "sleep").assert();
    run.code(1).stdout(starts_with("TLE"));
}

#[test]
fn the_stack_is_the_judges_and_a_crash_is_put_in_words() {
    judge("pta-mine", "recurse-mib 5;copy-streams").success();
    judge("noip-mine", "recurse-mib 30;copy-streams").success();
    let words = if cfg!(windows) {
        "a full stack"
    } else {
        "aborted itself"
    };
    judge("pta-mine", "recurse-mib 30;copy-streams")
        .code(1)
        .stdout(starts_with("RE").and(contains(words)));
}

#[test]
#[cfg_attr(unix, ignore = "takes seconds")]
fn no_child_or_file_is_left_behind() {
    for (ending, status) in [("copy-streams", 0), ("sleep", 1)] {
        let desk = Desk::new();
        let (pid_file, scratch) = (desk.path("pid"), desk.path("临时 文件"));
        std::fs::create_dir(&scratch).unwrap();
        let mut command = judging(
            &desk,
            "pta-mine",
            &format!("leave-child {};{ending}", pid_file.display()),
        );
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, &scratch)));
        command
            .args(["--time-limit", "1000", "--unconfined"])
            .assert()
            .code(status);

        let child = Pid::from_u32(desk.read("pid").parse().unwrap());
        common::wait_until(|| {
            let system = System::new_all();
            system
                .process(child)
                .is_none_or(|child| child.status() == ProcessStatus::Zombie)
        });
        assert_eq!(scratch.read_dir().unwrap().count(), 0);
    }
}

#[test]
fn crlf_is_forgiven_on_pta_only_where_the_system_adds_it() {
    let verdict = if cfg!(windows) { "AC" } else { "PE" };
    judge("pta-mine", "print a\r\nb\r\n").stdout(starts_with(verdict));
    judge("pta-mine", "print a\r\r\nb\r\r\n").stdout(starts_with("PE"));
}

#[test]
#[cfg_attr(unix, ignore = "takes seconds")]
fn a_replay_is_quoted_for_the_shell_at_hand() {
    let desk = Desk::new();
    desk.puppet("my puppet", "print x");
    let source = format!("my puppet{EXE_SUFFIX}");
    let mut command = desk.command(&[
        "stress",
        "xmu-gomoku",
        &source,
        "--seed",
        "1",
        "--out",
        "found",
    ]);
    let replay = if cfg!(windows) {
        r#"replay: scripts\judge xmu-gomoku "my puppet.exe" --data found"#
    } else {
        "replay: scripts/judge xmu-gomoku 'my puppet' --data found"
    };
    command
        .env_remove("MSYSTEM")
        .assert()
        .code(1)
        .stdout(contains(replay));
}

#[test]
fn a_source_in_utf16_is_named_where_the_file_is_collected() {
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let desk = Desk::new();
        desk.write("a.c", maintainers::testing::utf16("int main() {}", unit));
        let run = desk
            .command(&["judge", "noip-mine", "a.c", "--judge", "noip"])
            .assert();
        run.code(1)
            .stdout(starts_with("noip-mine: CE\n     a.c is saved as UTF-16"));
    }
}
