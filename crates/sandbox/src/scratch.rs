//! Temporary folders that go away, whatever a command did in them and however this process ends.
//!
//! All of one process's lie in one root, beside which it keeps a file locked. A root whose file is
//! not locked was left by a process that was killed.

use crate::error::Error;
use crate::folders;
use crate::host::temporary_folder;
use fs4::FileExt;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, Weak};

const PREFIX: &str = "grid-judge-";
const LOCK_EXTENSION: &str = "lock";

struct Root {
    path: PathBuf,
    _lock: File,
}

/// A folder that is removed when it is dropped.
pub struct Scratch {
    path: PathBuf,
    root: Arc<Root>,
}

fn living_root() -> MutexGuard<'static, Weak<Root>> {
    static ROOT: Mutex<Weak<Root>> = Mutex::new(Weak::new());
    ROOT.lock().expect("no holder panics")
}

fn is_ours(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.to_string_lossy().starts_with(PREFIX))
}

/// The lock goes last, so that whatever is left is found again.
fn remove_root(root: &Path) {
    folders::remove(root);
    if !root.exists() {
        let _ = fs::remove_file(root.with_extension(LOCK_EXTENSION));
    }
}

fn remove_abandoned_roots() {
    let listing = fs::read_dir(temporary_folder())
        .into_iter()
        .flatten()
        .flatten();
    let locks = listing.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
    for lock in locks.map(|entry| entry.path()) {
        if is_ours(&lock)
            && lock
                .extension()
                .is_some_and(|extension| extension == LOCK_EXTENSION)
            && let Ok(file) = File::open(&lock)
            && FileExt::try_lock(&file).is_ok()
        {
            remove_root(&lock.with_extension(""));
        }
    }
}

impl Root {
    fn new() -> io::Result<Self> {
        remove_abandoned_roots();
        // It gets its name only once it is locked.
        let draft = tempfile::Builder::new()
            .prefix(PREFIX)
            .suffix(".new")
            .tempfile_in(temporary_folder())?;
        // Where there are no locks, nobody takes it for abandoned either.
        let _ = FileExt::lock(draft.as_file());
        let path = draft.path().with_extension("");
        let lock = draft.persist_noclobber(path.with_extension(LOCK_EXTENSION))?;
        fs::create_dir(&path)?;
        folders::allow_owner(&path);
        Ok(Self { path, _lock: lock })
    }
}

impl Drop for Root {
    fn drop(&mut self) {
        remove_root(&self.path);
    }
}

impl Scratch {
    /// In the [temporary folder](temporary_folder). It also removes what a killed process left there.
    pub fn new() -> Result<Self, Error> {
        let mut living = living_root();
        let root = match living.upgrade() {
            Some(root) => root,
            None => Arc::new(Root::new().map_err(|error| Error::NoScratch(error.into()))?),
        };
        *living = Arc::downgrade(&root);
        Self::within(&root.path, &root)
    }

    /// Another, within this one.
    pub fn inner(&self) -> Result<Self, Error> {
        Self::within(&self.path, &self.root)
    }

    fn within(parent: &Path, root: &Arc<Root>) -> Result<Self, Error> {
        let folder =
            tempfile::tempdir_in(parent).map_err(|error| Error::NoScratch(error.into()))?;
        Ok(Self {
            path: folder.keep(),
            root: Arc::clone(root),
        })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        folders::remove(&self.path);
    }
}

/// For an exit that drops nothing.
pub fn remove_all_scratch() {
    if let Some(root) = living_root().upgrade() {
        remove_root(&root.path);
    }
}

/// The root in which this folder lies, if it is a scratch folder.
fn root_of(folder: &Path) -> Option<&Path> {
    folder
        .ancestors()
        .find(|root| is_ours(root) && root.with_extension(LOCK_EXTENSION).exists())
}

/// For a supervisor whose caller is gone.
pub fn remove_all_around(folder: &Path) {
    if let Some(root) = root_of(folder) {
        remove_root(root);
    }
}

/// A command that is not confined may have closed the folders round its own.
pub fn reopen_around(folder: &Path) {
    let around = folder.ancestors().skip(1).collect::<Vec<_>>();
    let Some(root) = around.iter().position(|path| is_ours(path)) else {
        return;
    };
    around[..=root]
        .iter()
        .rev()
        .for_each(|path| folders::allow_owner(path));
}
