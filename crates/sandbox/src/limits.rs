//! What a command may use, and what it has used.

use serde::{Deserialize, Serialize};
use std::time::Duration;

/// How often a command is looked at.
pub const POLL: Duration = Duration::from_millis(25);
/// At one time, threads not counted. A compiler has about five.
pub const MOST_PROCESSES: usize = 64;

/// What a command and all that it started have used.
#[derive(Clone, Copy, Default, Debug, Serialize, Deserialize)]
pub struct Cost {
    /// User and system time.
    pub cpu: Duration,
    /// The peak resident bytes of all its processes together.
    pub memory: u64,
}

impl Cost {
    pub(crate) fn max(self, other: Self) -> Self {
        Self {
            cpu: self.cpu.max(other.cpu),
            memory: self.memory.max(other.memory),
        }
    }
}

/// A look at a running command.
pub struct Sample {
    pub cpu: Duration,
    /// The resident bytes of each process.
    pub memories: Vec<u64>,
    /// Whether it is running or waiting its turn, and not asleep or blocked.
    pub wants_processor: bool,
}

/// The system's count, once a command is over.
pub struct Account {
    /// Its memory is that of the largest process.
    pub cost: Cost,
    /// Those that were still there.
    pub processes: usize,
}

/// What the system itself holds each process to, even when nothing is left to watch it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct ProcessLimits {
    /// The supervisor holds all the processes together to this too.
    pub cpu_ms: u64,
    /// No file may grow past so many bytes. The supervisor holds all that is written to this too.
    pub file_size: u64,
    /// In bytes. Windows takes it from the executable.
    pub stack: u64,
    /// For all that it maps, whether or not it touches that. Only Linux holds it to this.
    pub address_space: u64,
    /// The JVM and the sanitizers map far more memory than they use, so theirs cannot be capped.
    pub maps_freely: bool,
    /// The sanitizers of gcc 12 and before cannot start under some randomised layouts.
    pub fixed_addresses: bool,
}

/// A signal that makes a runtime print its stack.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Halt {
    /// The program ends after it.
    Abort,
    /// The program goes on after it.
    Quit,
}

impl Halt {
    pub(crate) fn time_to_answer(self) -> Duration {
        Duration::from_millis(if self == Self::Quit { 400 } else { 2000 })
    }
}

/// Where threads cannot be seen, a command that has run at all may be waiting on a full machine.
#[cfg(not(target_os = "linux"))]
pub fn may_be_waiting(cpu: Duration, age: Duration, machine: &mut sysinfo::System) -> bool {
    // The first look at the machine's load is slow, and most commands are over by then.
    if cpu.is_zero() || age < Duration::from_millis(500) {
        return false;
    }
    machine.refresh_cpu_usage();
    machine.global_cpu_usage() > 95.0
}
