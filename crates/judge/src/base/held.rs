//! Files that the judge keeps open without sharing them, so that no other process can open them.
//!
//! Only Windows has this, and only there is it needed: a confined process may read what the user may.
//! Not even the judge can open such a file again, so it reads the user's files through this module.

use std::collections::btree_map::{BTreeMap, Entry};
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

/// By their real paths.
fn held() -> MutexGuard<'static, BTreeMap<PathBuf, File>> {
    static HELD: Mutex<BTreeMap<PathBuf, File>> = Mutex::new(BTreeMap::new());
    HELD.lock().expect("no holder panics")
}

pub fn exclusively(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 0);
    options.read(true).open(path)
}

/// Lets go of every file when it is dropped.
#[derive(Default)]
pub struct Holder;

impl Holder {
    /// It is an error if another process has the file open.
    pub fn hold(&self, path: &Path) -> io::Result<()> {
        if let Entry::Vacant(place) = held().entry(fs::canonicalize(path)?) {
            place.insert(exclusively(path)?);
        }
        Ok(())
    }
}

impl Drop for Holder {
    fn drop(&mut self) {
        held().clear();
    }
}

/// If any are held, this one is afterwards, since it could not be held while it is open.
/// It shares its place with the one that is held, so only one thread may read it.
pub fn open(path: &Path) -> io::Result<File> {
    let mut held = held();
    if !held.is_empty()
        && let (Ok(real), Ok(file)) = (fs::canonicalize(path), exclusively(path))
    {
        held.insert(real, file);
    }
    open_among(&held, path).unwrap_or_else(|| File::open(path))
}

fn open_among(held: &BTreeMap<PathBuf, File>, path: &Path) -> Option<io::Result<File>> {
    if held.is_empty() {
        return None;
    }
    let mut file = held.get(&fs::canonicalize(path).ok()?)?;
    Some(file.rewind().and_then(|()| file.try_clone()))
}

pub fn read(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    let (held, mut bytes) = (held(), Vec::new());
    let Some(file) = open_among(&held, path.as_ref()) else {
        drop(held);
        return fs::read(path);
    };
    file?.read_to_end(&mut bytes).map(|_| bytes)
}

/// Lets go of a file while the judge changes it. If any are held, this one is afterwards.
pub fn while_writing<T>(path: &Path, write: impl FnOnce() -> T) -> T {
    let mut held = held();
    if held.is_empty() {
        return write();
    }
    if let Ok(real) = fs::canonicalize(path) {
        held.remove(&real);
    }
    let written = write();
    if let (Ok(real), Ok(file)) = (fs::canonicalize(path), exclusively(path)) {
        held.insert(real, file);
    }
    written
}
