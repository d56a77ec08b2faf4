//! The bundler on small workspaces of its own, and the bundles of our programs.

use assert_cmd::Command;
use assert_cmd::cargo::cargo_bin_cmd;
use std::fs;
use std::path::PathBuf;
use tempfile::TempDir;

mod bundler;
mod programs;

/// A folder with a space in its name.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(TempDir::with_prefix("my desk").unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).with_file_name("")).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn bundle(&self, program: &str) -> Command {
        let mut command = cargo_bin_cmd!("bundle");
        command.current_dir(&self.0).arg(program);
        command
    }
}

#[test]
fn bench_says_what_it_needs() {
    let need = if cfg!(target_os = "linux") {
        "valgrind"
    } else {
        "only on Linux"
    };
    cargo_bin_cmd!("bench")
        .env("PATH", "")
        .assert()
        .code(2)
        .stderr(predicates::str::contains(need));
}

#[test]
#[ignore = "builds the bundler again"]
fn the_script_prints_the_submission() {
    let script = maintainers::workspace()
        .join("scripts/bundle")
        .with_extension(if cfg!(windows) { "cmd" } else { "" });
    let submission =
        fs::read(maintainers::workspace().join("crates/pta-mine/submission.rs")).unwrap();
    Command::new(script)
        .env("CARGO_TARGET_DIR", env!("CARGO_TARGET_TMPDIR"))
        .args(["pta-mine", "--short"])
        .assert()
        .success()
        .stdout(submission);
}
