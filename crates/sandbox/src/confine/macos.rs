//! macOS: `sandbox-exec`, which becomes the command once it has taken on a profile.

use super::Confinement;
use crate::error::Error;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::Command;

/// A way to confine a command on this system.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Mechanism {
    /// The system's program of that name.
    SandboxExec,
}

/// In the order in which to try them.
pub const MECHANISMS: &[Mechanism] = &[Mechanism::SandboxExec];

const PROFILE: &str = r#"(version 1) (deny default)
    (allow process-fork process-exec sysctl-read file-read-metadata)
    (allow signal process-info* (target same-sandbox))
    (allow file-read* (literal "/" "/dev/random" "/dev/urandom" "/dev/zero"))
    (allow file-read* file-write-data (literal "/dev/null") (subpath "/dev/fd"))"#;

impl Confinement {
    pub(crate) fn supervisor(&self, executable: &Path) -> Result<Command, Error> {
        Ok(Command::new(executable))
    }

    /// The supervisor calls this. `limit` sets the limits.
    pub(crate) fn command(
        &self,
        words: &[OsString],
        limit: impl FnOnce(&mut Command),
    ) -> io::Result<Command> {
        let Mechanism::SandboxExec = self.mechanism;
        let mut command = Command::new("/usr/bin/sandbox-exec");
        let mut profile = PROFILE.to_owned();
        let readable = self.rights.readable.iter().map(|path| ("file-read*", path));
        let writable = self.rights.writable.iter().map(|path| ("file*", path));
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
