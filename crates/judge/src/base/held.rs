//! Files that the judge keeps open without sharing them, so that no other process can open them.
//!
//! Only Windows has this, and only there is it needed: a confined process may read what the user may.
//! Not even the judge can open such a file again, so it reads the user's files through this module.

use sandbox::open_exclusively;
use std::collections::btree_map::{BTreeMap, Entry};
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

/// By their real paths.
fn held() -> MutexGuard<'static, BTreeMap<PathBuf, File>> {
    static HELD: Mutex<BTreeMap<PathBuf, File>> = Mutex::new(BTreeMap::new());
    HELD.lock().expect("no holder panics")
}

/// On Windows a virus scanner holds a new file for a moment, so a refusal is not believed for a second and a half.
pub fn patiently<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const DENIED_OR_SHARED: [i32; 2] = [5, 32];
    const RETRIES: u32 = 30;
    for _ in 0..RETRIES {
        match attempt() {
            Err(error)
                if cfg!(windows) && DENIED_OR_SHARED.map(Some).contains(&error.raw_os_error()) =>
            {
                thread::sleep(Duration::from_millis(50));
            }
            result => return result,
        }
    }
    attempt()
}

/// Lets go of every file when it is dropped.
#[derive(Default)]
pub struct Holder;

impl Holder {
    /// It is an error if another process has the file open.
    pub fn hold(&self, path: &Path) -> io::Result<()> {
        if let Entry::Vacant(place) = held().entry(sandbox::real_path(path)?) {
            place.insert(patiently(|| open_exclusively(path))?);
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
        && let (Ok(real), Ok(file)) = (sandbox::real_path(path), open_exclusively(path))
    {
        held.insert(real, file);
    }
    open_among(&held, path).unwrap_or_else(|| File::open(path))
}

/// For a look at a file that is closed again at once. It is not held for that, since it may be a program to run.
pub fn open_briefly(path: &Path) -> io::Result<File> {
    open_among(&held(), path).unwrap_or_else(|| File::open(path))
}

fn open_among(held: &BTreeMap<PathBuf, File>, path: &Path) -> Option<io::Result<File>> {
    if held.is_empty() {
        return None;
    }
    let mut file = held.get(&sandbox::real_path(path).ok()?)?;
    Some(file.rewind().and_then(|()| file.try_clone()))
}

pub fn read(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    let held = held();
    let mut bytes = Vec::new();
    let Some(file) = open_among(&held, path.as_ref()) else {
        drop(held);
        return patiently(|| fs::read(&path));
    };
    file?.read_to_end(&mut bytes).map(|_| bytes)
}

/// Lets go of a file while the judge changes it. If any are held, this one is afterwards.
pub fn while_writing(path: &Path, write: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    let mut held = held();
    if held.is_empty() {
        return patiently(write);
    }
    if let Ok(real) = sandbox::real_path(path) {
        held.remove(&real);
    }
    let written = patiently(write);
    if let (Ok(real), Ok(file)) = (sandbox::real_path(path), open_exclusively(path)) {
        held.insert(real, file);
    }
    written
}
