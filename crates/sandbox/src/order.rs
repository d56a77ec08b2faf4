//! What a supervisor is asked to do, and what it answers.

use crate::confine::Confinement;
use crate::limits::{Cost, Halt, ProcessLimits};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The first argument that makes this executable a supervisor.
pub const SUPERVISE: &str = "supervise";
/// A supervisor prints this line before it starts the command. From then on its end may be the command's doing.
pub const UNDER_WAY: &str = "under way\n";

const MIB: u64 = 1 << 20;

/// One command, with all that it may use.
#[derive(Serialize, Deserialize)]
pub struct Job {
    /// The program and its arguments.
    pub command: Vec<OsString>,
    /// A folder for the files `stdin`, `stdout` and `stderr`.
    pub streams: PathBuf,
    /// Where the command runs. What it writes here and in `streams` counts together.
    pub folder: PathBuf,
    /// Whether standard input is a pipe.
    pub piped: bool,
    /// Time on the clock, less any spent waiting for a processor.
    pub wall_ms: u64,
    /// Time on the clock after which nothing more is wanted of it, whatever it did meanwhile.
    pub due_ms: u64,
    /// CPU time beyond its limit, before it is stopped.
    pub grace_ms: u64,
    /// What it gets before it is stopped, to make it say where it is.
    pub halt: Option<Halt>,
    /// Resident bytes, of all its processes together.
    pub memory: u64,
    /// Its other limits.
    pub limits: ProcessLimits,
    /// Without one it may touch whatever the user may.
    pub confinement: Option<Confinement>,
    /// An executable that calls [`crate::serve`], if this one does not.
    pub supervisor: Option<PathBuf>,
}

impl Job {
    /// With 30 s, 2 GiB of memory and 512 MiB of files, and not confined.
    pub fn new(command: Vec<OsString>, streams: &Path, folder: &Path) -> Self {
        Self {
            command,
            streams: streams.to_owned(),
            folder: folder.to_owned(),
            piped: false,
            wall_ms: 40_000,
            due_ms: u64::MAX,
            grace_ms: 0,
            halt: None,
            memory: 2048 * MIB,
            limits: ProcessLimits {
                address_space: u64::MAX,
                cpu_ms: 30_000,
                file_size: 512 * MIB,
                stack: 64 * MIB,
                maps_freely: false,
                fixed_addresses: false,
            },
            confinement: None,
            supervisor: None,
        }
    }

    /// Those that it writes in, neither within the other.
    pub(crate) fn own_folders(&self) -> impl Iterator<Item = &PathBuf> {
        let apart = Some(&self.folder).filter(|folder| !folder.starts_with(&self.streams));
        [&self.streams].into_iter().chain(apart)
    }
}

/// How a command came to its end.
#[derive(Clone, Copy, Default, Debug, PartialEq, Serialize, Deserialize)]
pub enum End {
    /// By itself, with the system's raw status, which is 0 for success.
    Status(i32),
    /// It broke its limit on time, memory or output.
    #[default]
    Stopped,
    /// It had over [`crate::MOST_PROCESSES`].
    TooManyProcesses,
    /// Nothing more was wanted of it.
    Overdue,
    /// Something ended its supervisor, and so it.
    SupervisorEnded,
}

/// What a supervisor prints last.
#[derive(Default, Serialize, Deserialize)]
pub struct Report {
    pub end: End,
    pub cost: Cost,
    pub read_stdin: bool,
    pub flooded: bool,
}
