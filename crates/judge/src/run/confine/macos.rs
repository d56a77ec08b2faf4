//! macOS: `sandbox-exec`, which becomes the command once it has taken on a profile.

use super::Confinement;
use crate::base::words::{Phrase, phrase};
use crate::run::system;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::process::Command;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Mechanism {
    SandboxExec,
}

pub const MECHANISMS: &[Mechanism] = &[Mechanism::SandboxExec];

pub const REMEDY: Phrase = phrase(
    "It takes /usr/bin/sandbox-exec, which does not work within another program's confinement; try in Terminal",
    "需要 /usr/bin/sandbox-exec，而它不能在别的程序的隔离环境里使用。请在“终端”里再试一次",
);

const PROFILE: &str = r#"(version 1) (deny default)
    (allow process-fork process-exec sysctl-read file-read-metadata)
    (allow signal process-info* (target same-sandbox))
    (allow file-read* (literal "/" "/dev/random" "/dev/urandom" "/dev/zero"))
    (allow file-read* file-write-data (literal "/dev/null") (subpath "/dev/fd"))"#;

impl Confinement {
    pub fn supervisor(&self) -> Result<Command> {
        Ok(Command::new(system::own_executable()?))
    }

    /// The supervisor calls this. `limit` sets the limits.
    pub fn command(&self, words: &[OsString], limit: impl FnOnce(&mut Command)) -> Result<Command> {
        let Mechanism::SandboxExec = self.mechanism;
        let mut command = Command::new("/usr/bin/sandbox-exec");
        let mut profile = PROFILE.to_owned();
        let readable = self.readable.iter().map(|path| ("file-read*", path));
        let writable = self.writable.iter().map(|path| ("file*", path));
        // As a parameter, a path needs no quoting.
        for (number, (rights, path)) in readable.chain(writable).enumerate() {
            let mut parameter = OsString::from(format!("P{number}="));
            parameter.push(path);
            command.arg("-D").arg(parameter);
            profile += &format!(r#"(allow {rights} (subpath (param "P{number}")))"#);
        }
        limit(command.args(["-p", &profile]).args(words));
        Ok(command)
    }
}
