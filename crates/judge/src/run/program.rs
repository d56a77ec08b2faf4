//! What a build makes.

use super::declared;
use super::scratch::Scratch;
use crate::judges::Offer;
use crate::judges::verdict::Verdict;
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::Path;
use std::sync::Mutex;

/// A solution that can be started.
pub struct Program {
    pub command: Vec<OsString>,
    /// `None` for an executable, which the judge did not build.
    pub offer: Option<&'static Offer>,
    /// Which of the offer's standards it was compiled under.
    pub standard: usize,
    /// What the compiler printed.
    pub log: String,
    /// The bytes of its global variables.
    pub declared_memory: u64,
    pub folder: Scratch,
    /// The names of the problem's cases that it passed or was stopped on, each with its verdict.
    pub settled: Mutex<HashMap<String, Verdict>>,
    /// What was changed to work as on Windows, and its line.
    pub windows_only: Option<(String, usize)>,
    /// Whether names were changed to work as on Windows.
    pub renames: bool,
}

impl Program {
    /// An executable that was not built just now.
    pub fn prebuilt(executable: &Path, folder: Scratch) -> Self {
        Self {
            command: vec![executable.into()],
            offer: None,
            standard: 0,
            log: String::new(),
            settled: Mutex::default(),
            declared_memory: declared::memory(executable),
            folder,
            windows_only: None,
            renames: false,
        }
    }
}
