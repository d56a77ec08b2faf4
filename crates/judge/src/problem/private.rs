//! The files and folders that no program may read, even if they lie within a toolchain.

use sandbox::Shared;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

/// The programs that a command needs, and its own source.
pub type Needs = (Vec<PathBuf>, Option<PathBuf>);

#[derive(Default)]
pub struct Private {
    /// They need not exist yet.
    paths: Vec<PathBuf>,
    worked_out: Mutex<HashMap<Needs, Arc<Shared>>>,
}

impl Private {
    pub fn new(paths: Vec<PathBuf>) -> Self {
        Self {
            paths,
            ..Self::default()
        }
    }

    /// What is left to read, which is worked out from these paths once for each need.
    pub fn shared(
        &self,
        needs: Needs,
        work_out: impl FnOnce(&Needs, &[PathBuf]) -> Shared,
    ) -> Arc<Shared> {
        let mut worked_out = self.worked_out.lock().expect("no holder panics");
        let entry = worked_out.entry(needs);
        Arc::clone(entry.or_insert_with_key(|needs| Arc::new(work_out(needs, &self.paths))))
    }
}
