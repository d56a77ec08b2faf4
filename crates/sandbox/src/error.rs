//! Why a command could not be run. What the command itself does is never an error.

use serde::{Deserialize, Serialize};
use std::{fmt, io};

/// Each text in one is the system's own.
#[derive(Debug, Serialize, Deserialize)]
pub enum Error {
    /// The caller's flag was raised.
    Interrupted,
    /// The command could not get its time on a processor.
    TooBusy,
    /// A scratch folder, or a file in one, could not be made.
    NoScratch(SystemError),
    /// The command could not be started.
    NotStarted(SystemError),
    /// No supervisor could be started.
    NoSupervisor(SystemError),
    /// The supervisor ended before the command was started, having printed this.
    NotSetUp(String),
    /// Bubblewrap was asked for, and is not installed.
    NoBubblewrap,
    /// Any other call failed.
    System(SystemError),
}

/// An [`io::Error`] that can pass between processes.
#[derive(Debug, Serialize, Deserialize)]
pub struct SystemError {
    code: Option<i32>,
    words: String,
}

impl From<io::Error> for SystemError {
    fn from(error: io::Error) -> Self {
        Self {
            code: error.raw_os_error(),
            words: error.to_string(),
        }
    }
}

impl From<SystemError> for io::Error {
    fn from(error: SystemError) -> Self {
        error
            .code
            .map_or_else(|| Self::other(error.words), Self::from_raw_os_error)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::System(error.into())
    }
}

/// For a programmer. The sentences for a user are the caller's.
impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}
