//! All that differs between operating systems. Each file has the same items.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod current;

pub use current::*;

use std::time::Duration;

/// What a command and all that it started have used.
#[derive(Clone, Copy, Default)]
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

/// What the system itself holds a command to, even when nothing is left to watch it.
#[derive(Clone, Copy, clap::Args)]
pub struct Limits {
    #[arg(long)]
    pub cpu_ms: u64,
    /// No file may grow past so many bytes.
    #[arg(long)]
    pub file_size: u64,
    #[arg(long)]
    pub stack: u64,
    /// The JVM and the sanitizers map far more memory than they use, so theirs cannot be capped.
    #[arg(long, action = clap::ArgAction::Set)]
    pub maps_freely: bool,
    /// The sanitizers of gcc 12 and before cannot start under some randomised layouts.
    #[arg(long, action = clap::ArgAction::Set)]
    pub fixed_addresses: bool,
}
