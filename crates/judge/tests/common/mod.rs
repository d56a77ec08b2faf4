// Each test binary uses a different part of this.
#![allow(dead_code)]

use assert_cmd::Command;
use assert_cmd::cargo::cargo_bin_cmd;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use tempfile::TempDir;

/// A user's folder, with a space in its name.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::with_prefix("my desk").unwrap())
    }

    /// A desk whose `data` folder holds one case.
    pub fn with_case(input: &str, answer: &str) -> Self {
        let desk = Self::new();
        desk.write("data/only.in", input);
        desk.write("data/only.ans", answer);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// An executable shell script.
    pub fn script(&self, name: &str, body: &str) {
        self.write(name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// A subcommand, run from this folder.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = cargo_bin_cmd!("judge");
        command
            .current_dir(&self.0)
            .args(arguments)
            .env_remove("CLICOLOR_FORCE");
        command
    }
}

pub fn plain_c(program: &str) -> String {
    fs::read_to_string(judge::bench::plain_c_source(program)).unwrap()
}
