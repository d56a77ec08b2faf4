//! Temporary folders that go away, whatever a solution did in them.

use super::system;
use crate::base::files;
use crate::base::units::MIB;
use anyhow::{Context, Result, bail};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// The folders that exist now.
static LIVING: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Is removed when it is dropped.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> Result<Self> {
        Self::within(&system::temporary_folder())
    }

    pub fn within(parent: &Path) -> Result<Self> {
        let folder = tempfile::tempdir_in(parent)
            .with_context(|| say!("cannot make a scratch folder", "无法创建临时文件夹"))?;
        let path = folder.keep();
        living().push(path.clone());
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Call this after a failure, which a lack of so many bytes would explain.
    pub fn ensure_room(&self, bytes: u64) -> Result<()> {
        let free = fs4::available_space(&self.0).unwrap_or(u64::MAX);
        if free < bytes {
            let (folder, mib) = (system::temporary_folder(), free as f64 / MIB as f64);
            let folder = folder.display();
            bail!(say!(
                "the temporary folder {folder} has only {mib:.1} MiB free, so a failure may not be the solution's",
                "临时文件夹 {folder} 只剩 {mib:.1} MiB 空间，评测结果不可靠。请先清理磁盘"
            ));
        }
        Ok(())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.0);
        living().retain(|path| *path != self.0);
    }
}

fn living() -> std::sync::MutexGuard<'static, Vec<PathBuf>> {
    LIVING.lock().expect("no holder panics")
}

/// For an exit that drops nothing.
pub fn remove_all() {
    living().iter().for_each(|folder| remove(folder));
}

pub fn remove(folder: &Path) {
    if fs::remove_dir_all(folder).is_err() {
        reclaim(folder);
        // Another process of the judge's may be removing it too.
        let _ = fs::remove_dir_all(folder);
    }
}

/// Makes what a command left safe to read. Permissions are given back, and all but plain files and
/// folders go: a link would have the judge read what the command could not.
pub fn reclaim(path: &Path) {
    if fs::symlink_metadata(path).is_ok_and(|own| !own.is_file() && !own.is_dir()) {
        // On Windows a link to a folder is removed as one.
        let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        return;
    }
    system::allow_owner(path);
    files::entries(path).for_each(|entry| reclaim(&entry));
}
