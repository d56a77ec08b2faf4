// Each test binary uses a different part of this.
#![allow(dead_code)]

pub mod findings;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use itertools::{Itertools, chain};
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs, thread};
use tempfile::TempDir;

/// What keeps a test from depending on the machine's language, or filling the user's cache.
pub const SETTINGS: [(&str, &str); 2] = [("JUDGE_LANG", "en"), ("XDG_CACHE_HOME", "/dev/null")];

/// A user's folder, with a space in its name.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::with_prefix("my desk").unwrap())
    }

    /// A desk whose `data` folder holds one case.
    pub fn with_case(input: &str, answer: &str) -> Self {
        let desk = Self::new();
        desk.write_case("data/only", input, answer);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// Writes `NAME.in` and `NAME.ans`.
    pub fn write_case(&self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) {
        self.write(&format!("{name}.in"), input);
        self.write(&format!("{name}.ans"), answer);
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// An executable shell script.
    pub fn script(&self, name: &str, body: &str) {
        self.write(name, format!("#!/bin/sh\n{body}\n"));
        Command::new("chmod")
            .arg("+x")
            .arg(self.path(name))
            .assert()
            .success();
    }

    /// A PATH on which this desk's `bin` comes before the machine's programs.
    pub fn bin_first(&self) -> OsString {
        let inherited = env::var_os("PATH").unwrap();
        env::join_paths(chain([self.path("bin")], env::split_paths(&inherited))).unwrap()
    }

    /// A copy of `puppet.rs` that takes these steps, with `.exe` added where that is usual.
    pub fn puppet(&self, name: &str, steps: &str) {
        let (draft, path) = (
            self.path("puppet draft"),
            self.path(&format!("{name}{EXE_SUFFIX}")),
        );
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::copy(env!("CARGO_BIN_EXE_puppet"), &draft).unwrap();
        fs::write(
            &draft,
            [&fs::read(&draft).unwrap(), &b"\0"[..], steps.as_bytes()].concat(),
        )
        .unwrap();
        copy_executable(draft.to_str().unwrap(), &path);
    }

    /// A subcommand, run from this folder.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = cargo_bin_cmd!("judge");
        command
            .current_dir(&self.0)
            .args(arguments)
            .env("JUDGE_BY_SCRIPT", "1")
            .envs(SETTINGS)
            .env_remove("CC")
            .env_remove("CXX")
            .env_remove("CLICOLOR_FORCE");
        if arguments.first() == Some(&"grade") && is_wine() {
            command.arg("--unconfined");
        }
        command
    }
}

/// It does not enforce integrity levels, so `grade` refuses to run there unless it is told to.
pub fn is_wine() -> bool {
    cfg!(windows) && env::var_os("WINEPREFIX").is_some()
}

pub fn plain_c(program: &str) -> String {
    fs::read_to_string(judge::base::checkout::plain_c_source(program)).unwrap()
}

/// Judges a source on one case, whose input is `21` and whose answer is `42`.
pub fn judge_doubler(program: &str, file: &str, source: &str, options: &[&str]) -> Assert {
    let desk = Desk::with_case("21\n", "42\n");
    desk.write(file, source);
    let mut command = desk.command(&[
        "judge",
        program,
        file,
        "--data",
        "data",
        "--time-limit",
        "10000",
    ]);
    command.args(options).assert()
}

/// A C or C++ source that runs `first`, and then doubles a number.
pub fn doubler(first: &str) -> String {
    let rest = r#"int n; if (scanf("%d", &n) != 1) return 0; printf("%d\n", 2 * n); return 0;"#;
    format!("#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{\n{first}\n{rest}\n}}\n")
}

pub const OPEN_MINE_IN: &str = r#"freopen("mine.in", "r", stdin);"#;
pub const OPEN_MINE_OUT: &str = r#"freopen("mine.out", "w", stdout);"#;

/// Only a condition that never comes waits out the deadline.
#[track_caller]
pub fn wait_until(condition: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !condition() {
        assert!(Instant::now() < deadline, "it never happened");
        thread::sleep(Duration::from_millis(10));
    }
}

/// Sends a signal to a process, or with a minus to a process group.
pub fn signal(name: &str, target: &str) {
    Command::new("sh")
        .args(["-c", &format!("kill -{name} {target}")])
        .assert()
        .success();
}

/// On Unix another process copies, since a file cannot be run while a thread of this one that forks
/// has it open for writing.
pub fn copy_executable(from: &str, to: &Path) {
    if cfg!(unix) {
        Command::new("cp").arg(from).arg(to).assert().success();
    } else {
        fs::copy(from, to).unwrap();
    }
}

pub fn replaced(bytes: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let mut edited = bytes.to_vec();
    for start in bytes.windows(old.len()).positions(|window| window == old) {
        edited[start..start + new.len()].copy_from_slice(new);
    }
    edited
}

/// An archive of files with these names and contents.
pub fn zipped(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        archive
            .start_file(name.as_ref(), zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(text.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn run(desk: &Desk, arguments: &str) -> Assert {
    desk.command(&arguments.split(' ').collect_vec()).assert()
}

/// A desk whose `coin` copies its input, and these cases, whose answer is their input.
pub fn copying(cases: &[&str]) -> Desk {
    let desk = Desk::new();
    desk.puppet("coin", "copy-streams");
    for case in cases {
        desk.write_case(case, "1\n", "1\n");
    }
    desk
}

pub fn judge_coin(desk: &Desk, options: &str) -> Assert {
    run(desk, format!("coin{EXE_SUFFIX} {options}").trim_end())
}
