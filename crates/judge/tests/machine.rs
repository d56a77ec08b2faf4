//! Trouble with the machine, the caller's settings and the editor's encoding give no false verdict.
//! One test crowds a processor, so this is a test binary of its own.

mod common;

use assert_cmd::Command;
use assert_cmd::cargo::cargo_bin;
use common::{Desk, doubler, judge_doubler};
use predicates::prelude::*;
use predicates::str::{contains, ends_with, starts_with};
use std::fs;

const JUDGE_A: [&str; 5] = ["judge", "pta-mine", "a.c", "--data", "data"];

fn doubling_desk(first: &str) -> Desk {
    let desk = Desk::with_case("21\n", "42\n");
    desk.write("a.c", doubler(first));
    desk
}

/// The judge without the two capabilities that let root ignore permissions.
fn as_user(desk: &Desk) -> Command {
    let script = r#"[ "$(id -u)" = 0 ] && set -- setpriv --bounding-set -dac_override,-dac_read_search "$@"; exec "$@""#;
    let mut command = Command::new("sh");
    command.envs(common::SETTINGS);
    command.args(["-c", script, "sh"]).arg(cargo_bin!("judge"));
    command.current_dir(desk.path(""));
    command
}

#[test]
#[ignore = "needs taskset, and keeps a processor busy"]
fn waiting_for_a_processor_is_not_the_solutions_time_and_sleeping_is() {
    let spin = "while (clock() < CLOCKS_PER_SEC / 8);";
    for (first, ending) in [(spin, "1 AC\n"), ("sleep(600);", "1 TLE\n")] {
        let desk = Desk::with_case("21\n", "42\n");
        desk.write(
            "a.c",
            format!("#include <time.h>\n#include <unistd.h>\n{}", doubler(first)),
        );
        let crowd = "for i in $(seq 24); do timeout 100 sh -c 'while :; do :; done' & crowd=\"$crowd $!\"; done";
        desk.script("crowded", &format!("{crowd}\n\"$@\"\nkill $crowd"));
        let mut command = Command::new("taskset");
        command.envs(common::SETTINGS);
        command
            .args(["-c", "0", "./crowded"])
            .arg(cargo_bin!("judge"))
            .args(JUDGE_A);
        command
            .current_dir(desk.path(""))
            .assert()
            .stdout(ends_with(ending));
    }
}

#[test]
#[ignore = "needs to mount a small tmpfs with unshare"]
fn a_nearly_full_temporary_folder_is_no_verdict() {
    let desk = doubling_desk("");
    fs::create_dir(desk.path("tmp")).unwrap();
    desk.script(
        "cramped",
        "mount -t tmpfs -o size=16k none tmp && TMPDIR=$PWD/tmp exec \"$@\"",
    );
    let cramped = |arguments: &[&str]| {
        let mut command = Command::new("unshare");
        command.envs(common::SETTINGS);
        command
            .args(["--map-root-user", "--mount", "./cramped"])
            .arg(cargo_bin!("judge"));
        command.args(arguments).current_dir(desk.path("")).assert()
    };
    cramped(&JUDGE_A).code(2).stderr(contains("MiB free"));
    cramped(&["grade", "pta-mine", "a.c"])
        .code(1)
        .stdout(contains("not marked: the temporary"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs sh")]
fn a_broken_compiler_or_runtime_is_no_verdict() {
    let crashing = "printf '#!/bin/sh\\nexit 127' > main; chmod +x main";
    for (compiler, reason) in [
        (
            "echo cannot execute cc1; exit 1",
            "fails even on an empty program: cannot execute cc1",
        ),
        (crashing, "even an empty C program fails here"),
    ] {
        let desk = doubling_desk("");
        desk.script("bin/gcc", compiler);
        let run = desk
            .command(&JUDGE_A)
            .env("PATH", desk.bin_first())
            .assert();
        run.code(2).stdout("").stderr(contains(reason));
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs sh")]
fn a_rebuild_of_the_tools_does_not_end_a_run() {
    let desk = Desk::with_case("", "");
    desk.write_case("data/second", "", "");
    common::copy_executable(env!("CARGO_BIN_EXE_judge"), &desk.path("tools"));
    desk.script(
        "rebuild",
        &format!("rm -f '{}'", desk.path("tools").display()),
    );
    let mut command = Command::new(desk.path("tools"));
    command.envs(common::SETTINGS);
    command.args([
        "judge",
        "pta-mine",
        "rebuild",
        "--data",
        "data",
        "--unconfined",
    ]);
    command.current_dir(desk.path("")).assert().success();
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs sh and setpriv")]
fn a_solution_that_locks_its_folders_is_judged_and_leaves_nothing() {
    let desk = Desk::with_case("", "done\n");
    desk.script(
        "lock",
        "mkdir -p a/b; : > a/b/c; echo done; chmod 0 a/b a ../stdout ../.. .. .",
    );
    fs::create_dir(desk.path("tmp")).unwrap();
    let mut command = as_user(&desk);
    command.args([
        "judge",
        "noip-mine",
        "lock",
        "--data",
        "data",
        "--judge",
        "luogu",
        "--unconfined",
    ]);
    command
        .env("TMPDIR", desk.path("tmp"))
        .current_dir(desk.path(""))
        .assert()
        .success();
    assert_eq!(desk.path("tmp").read_dir().unwrap().count(), 0);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs sh")]
fn a_solution_gets_the_judges_environment_and_not_the_callers() {
    for (program, answer) in [
        ("noip-mine", "luogu,\n"),
        ("pta-mine", "1,\n"),
        ("xmu-gomoku", ",\n"),
    ] {
        let desk = Desk::with_case("", answer);
        desk.script("show", "echo \"$ONLINE_JUDGE,$PYTHONUNBUFFERED\"");
        let mut command = desk.command(&["judge", program, "show", "--data", "data"]);
        command
            .envs([("PYTHONUNBUFFERED", "1"), ("ONLINE_JUDGE", "mine")])
            .assert()
            .success();
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gcc")]
fn luogu_has_the_errors_of_gcc_15() {
    for first in [
        "toupper(1);",
        "static x;",
        "long *p = (int *)0;",
        "int n0 = (char *)0;",
    ] {
        let source = doubler(first);
        judge_doubler("noip-mine", "a.c", &source, &["--judge", "luogu"])
            .stdout(starts_with("noip-mine: CE"));
        judge_doubler("pta-mine", "a.c", &source, &[]).success();
    }
}

/// The ways in which editors on Windows save a source.
fn saved(text: &str) -> [Vec<u8>; 3] {
    [
        encoding_rs::GBK.encode(text).0.into_owned(),
        format!("\u{feff}{text}").into_bytes(),
        maintainers::testing::utf16(text, u16::to_le_bytes),
    ]
}

fn passes_however_saved(file: &str, text: &str) {
    for bytes in saved(text) {
        let desk = Desk::with_case("21\n", "42\n");
        desk.write(file, bytes);
        fs::create_dir(desk.path("临时")).unwrap();
        let mut command = desk.command(&["judge", "xmu-gomoku", file, "--data", "data"]);
        command
            .env("LC_ALL", "C")
            .env("TMPDIR", desk.path("临时"))
            .assert()
            .success();
    }
}

#[test]
fn a_site_gets_a_source_as_it_would_be_pasted() {
    passes_however_saved("a.rs", "// 答案\nfn main() { println!(\"42\"); }");
}

#[test]
#[ignore = "needs a JDK and python3"]
fn java_and_python_too_even_under_a_chinese_temporary_path() {
    passes_however_saved("a.py", "# 答案\nprint(42)");
    let main = "public static void main(String[] a) { System.out.println(42); }";
    passes_however_saved("a.java", &format!("// 答案\nclass Main {{ {main} }}"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs sh")]
fn what_a_solution_prints_in_gbk_is_shown_as_chinese() {
    let desk = Desk::with_case("", "1\n");
    desk.script(
        "prompt",
        r"printf '\307\353\312\344\310\353'; printf '\264\355\316\363' >&2",
    );
    desk.command(&["judge", "pta-mine", "prompt", "--data", "data"])
        .assert()
        .stdout(
            contains("actual:   请输入")
                .and(contains("错误"))
                .and(contains("\\x").not()),
        );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs sh and setpriv")]
fn a_students_folder_that_cannot_be_read_is_named_and_not_marked() {
    let desk = doubling_desk("");
    desk.write("class/li/mine/mine.c", "");
    desk.write("class/li/other.c", "");
    let lock = |mode| {
        Command::new("chmod")
            .arg(mode)
            .arg(desk.path("class/li/mine"))
            .assert()
            .success()
    };
    lock("0");
    let run = as_user(&desk)
        .args(["grade", "noip-mine", "class"])
        .assert();
    lock("700");
    run.code(1).stdout(contains(
        "not marked: cannot read class/li/mine: Permission denied",
    ));
}
