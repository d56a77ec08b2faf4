//! The sandbox's scratch folders, with our words for what goes wrong there.

use super::job::in_words;
use crate::base::units::MIB;
use anyhow::{Result, bail};
use std::path::Path;

/// Is removed when it is dropped.
pub struct Scratch(sandbox::Scratch);

impl Scratch {
    pub fn new() -> Result<Self> {
        sandbox::Scratch::new().map(Self).map_err(in_words)
    }

    pub fn inner(&self) -> Result<Self> {
        self.0.inner().map(Self).map_err(in_words)
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Call this after a failure, which a lack of so many bytes would explain.
    pub fn ensure_room(&self, bytes: u64) -> Result<()> {
        let free = fs4::available_space(self.path()).unwrap_or(u64::MAX);
        if free < bytes {
            let folder = sandbox::temporary_folder().display();
            let mib = free as f64 / MIB as f64;
            bail!(say!(
                "the temporary folder {folder} has only {mib:.1} MiB free, so a failure may not be the solution's",
                "临时文件夹 {folder} 只剩 {mib:.1} MiB 空间，评测结果不可靠。请先清理磁盘"
            ));
        }
        Ok(())
    }
}
