//! All that differs between operating systems. Each file has the same items.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod current;

pub use current::*;

use crate::base::words::{Phrase, phrase};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::process::Command;
use std::time::Duration;

const BAD_DIVISION: Phrase = phrase(
    "a division by zero, or one that overflows",
    "除数是 0，或者除法溢出",
);
const ABORTED: Phrase = phrase("the program aborted itself", "程序遇到错误，自己中止了");

/// A program and its arguments.
pub fn plain_command(words: &[OsString]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}

/// What a command and all that it started have used.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Cost {
    pub cpu: Duration,
    /// The peak resident bytes of the largest process.
    pub memory: u64,
}

impl Cost {
    pub fn max(self, other: Self) -> Self {
        Self {
            cpu: self.cpu.max(other.cpu),
            memory: self.memory.max(other.memory),
        }
    }
}

/// A look at a running command.
pub struct Sample {
    pub cost: Cost,
    /// Whether it is running or waiting its turn, and not asleep or blocked.
    pub wants_processor: bool,
}

/// Where threads cannot be seen, a command that has run at all may be waiting on a full machine.
#[cfg(not(target_os = "linux"))]
fn may_be_waiting(cost: Cost, age: Duration, machine: &mut sysinfo::System) -> bool {
    // The first look at the machine's load is slow, and most commands are over by then.
    if cost.cpu.is_zero() || age < Duration::from_millis(500) {
        return false;
    }
    machine.refresh_cpu_usage();
    machine.global_cpu_usage() > 95.0
}

/// What the system itself holds a command to, even when nothing is left to watch it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct ProcessLimits {
    pub cpu_ms: u64,
    /// No file may grow past so many bytes.
    pub file_size: u64,
    pub stack: u64,
    /// For all that it maps, whether or not it touches that. Only Linux holds it to this.
    pub address_space: u64,
    /// The JVM and the sanitizers map far more memory than they use, so theirs cannot be capped.
    pub maps_freely: bool,
    /// The sanitizers of gcc 12 and before cannot start under some randomised layouts.
    pub fixed_addresses: bool,
}
