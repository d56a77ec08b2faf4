//! Arguments, files, pipes and devices.

use super::Program;
use assert_cmd::assert::{Assert, OutputAssertExt};
use judge::data::{self, Case};
use predicates::prelude::*;
use predicates::str::{contains, diff, starts_with};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{Command, Stdio};

impl Program {
    /// `FILE`, `-`, `--help`, and arguments that are none of them.
    pub fn check_arguments(&self) {
        let name = self.problem.name;
        let case = self.any_case();
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a case"), &case.input).unwrap();
        fs::write(folder.path().join("bad"), "x").unwrap();
        let run = |arguments: &[&str]| self.command().current_dir(&folder).args(arguments).assert();

        run(&["a case"])
            .success()
            .stdout(case.answer.clone())
            .stderr("");
        self.command()
            .arg("-")
            .write_stdin(case.input)
            .assert()
            .success()
            .stdout(case.answer);
        for flag in ["--help", "-h"] {
            run(&[flag])
                .success()
                .stdout(starts_with(format!("usage: {name} [FILE | -]\nReads ")));
        }
        self.fails(run(&["bad"]), "bad: line 1, column 1: ");
        for (path, shown) in [
            ("missing", "missing"),
            ("two\nlines", "two?lines"),
            (".", "."),
        ] {
            let reason = fs::read(folder.path().join(path)).unwrap_err();
            self.fails(run(&[path]), &format!("{shown}: {reason}"));
        }
        self.fails(run(&["a case", "a case"]), "expected at most one argument");
        self.fails(self.command().arg(not_unicode()).assert(), "\u{fffd}");
    }

    /// A full disk is an error, and a closed pipe is not.
    pub fn check_failing_output(&self) {
        let mut input = tempfile::NamedTempFile::new().unwrap();
        input.write_all(&self.any_case().input).unwrap();
        let run_into = |sink: Stdio| {
            Command::new(self.path)
                .arg(input.path())
                .stdout(sink)
                .assert()
        };
        if cfg!(target_os = "linux") {
            self.fails(
                run_into(File::create("/dev/full").unwrap().into()),
                "stdout: No space left",
            );
        }
        let (_, closed_pipe) = io::pipe().unwrap();
        run_into(closed_pipe.into()).success().stderr(diff(""));
    }

    /// Input without an end is refused after a bounded part of it, which no clock has to show.
    pub fn check_endless_input(&self, cell: char) {
        if cfg!(unix) {
            self.fails(
                self.command().arg("/dev/zero").assert(),
                "/dev/zero: line 1, column 1: ",
            );
        }
        for (start, repeated) in [
            ("", '9'),
            ("", '0'),
            ("3 ", '1'),
            ("3 3\n", cell),
            ("10000 9999\n", cell),
        ] {
            let input = start.to_owned() + &repeated.to_string().repeat(1 << 20);
            let mut unread = input.as_bytes();
            assert!((self.solve)(&mut unread, &mut io::sink()).is_err());
            assert!(
                unread.len() > input.len() / 2,
                "read on and on after {start:?}"
            );
        }
    }

    pub(super) fn any_case(&self) -> Case {
        judge::packages::load(&data::testdata(self.problem.name))
            .unwrap()
            .remove(0)
    }

    #[track_caller]
    fn fails(&self, run: Assert, message: &str) {
        let one_line = contains("\n").count(1);
        run.code(1)
            .stdout("")
            .stderr(starts_with(format!("{}: {message}", self.problem.name)).and(one_line));
    }
}

#[cfg(unix)]
fn not_unicode() -> OsString {
    std::os::unix::ffi::OsStringExt::from_vec(vec![0xff])
}

#[cfg(windows)]
fn not_unicode() -> OsString {
    std::os::windows::ffi::OsStringExt::from_wide(&[0xd800])
}
