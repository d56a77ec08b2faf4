//! Keeps a command from the user's files, the network and other processes.
//!
//! Each system has a file with the same items. Which of its mechanisms is used is decided by trying them.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(all(unix, not(target_os = "linux")), path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod current;
mod rights;
#[cfg(target_os = "linux")]
mod system_calls;

pub use current::*;
pub use rights::Shared;

use rights::Rights;
use serde::{Deserialize, Serialize};
use std::path::Path;

/// All that one command may touch, and what holds it to that.
#[derive(Serialize, Deserialize)]
pub struct Confinement {
    mechanism: Mechanism,
    rights: Rights,
}

impl Confinement {
    /// Each path is a file, or a folder with all that is in it.
    pub fn new(
        mechanism: Mechanism,
        shared: &Shared,
        readable: &[&Path],
        writable: &[&Path],
    ) -> Self {
        let rights = Rights::new(shared, readable, writable);
        Self { mechanism, rights }
    }
}
