//! What the installed program does when something is wrong with `mine.in` or `mine.out`.

use assert_cmd::Command;
use assert_cmd::cargo::cargo_bin_cmd;
use predicates::path::missing;
use predicates::prelude::*;
use predicates::str::starts_with;
use std::fs;
use tempfile::{TempDir, tempdir};

fn with_mine_in(input: impl AsRef<[u8]>) -> (TempDir, Command) {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("mine.in"), input).unwrap();
    let mut command = cargo_bin_cmd!("noip-mine");
    command.current_dir(&folder);
    (folder, command)
}

#[test]
fn an_argument_overrides_mine_in() {
    for (argument, answer) in [("-", "0\n"), ("mine.in", "*\n")] {
        let (folder, mut command) = with_mine_in("1 1\n*\n");
        command
            .arg(argument)
            .write_stdin("1 1\n?\n")
            .assert()
            .success()
            .stdout(answer);
        assert!(missing().eval(&folder.path().join("mine.out")));
    }
}

#[test]
fn bad_input_leaves_mine_out_as_it_was() {
    let (folder, mut command) = with_mine_in("2 2\n*?\n?x\n");
    let mine_out = folder.path().join("mine.out");
    let line = "noip-mine: mine.in: line 3, column 2: expected '*' or '?', found 'x'\n";
    command.assert().code(1).stdout("").stderr(line);
    assert!(missing().eval(&mine_out));
    fs::write(&mine_out, "kept").unwrap();
    command.assert().code(1);
    assert_eq!(fs::read_to_string(mine_out).unwrap(), "kept");
}

#[test]
fn an_unreadable_mine_in_does_not_fall_back_to_standard_input() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("mine.in")).unwrap();
    let run = cargo_bin_cmd!("noip-mine")
        .current_dir(&folder)
        .write_stdin("1 1\n*\n")
        .assert();
    run.code(1)
        .stdout("")
        .stderr(starts_with("noip-mine: mine.in: "));
}

#[test]
fn an_unwritable_mine_out_is_named() {
    let (folder, mut command) = with_mine_in("1 1\n*\n");
    fs::create_dir(folder.path().join("mine.out")).unwrap();
    command
        .assert()
        .code(1)
        .stderr(starts_with("noip-mine: mine.out: "));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's /dev/full")]
fn a_full_disk_under_mine_out_is_named() {
    let (folder, mut command) = with_mine_in("1 1\n*\n");
    let mut link = Command::new("ln");
    link.args(["-s", "/dev/full", "mine.out"])
        .current_dir(&folder)
        .assert()
        .success();
    command
        .assert()
        .code(1)
        .stderr(starts_with("noip-mine: mine.out: No space left"));
}
