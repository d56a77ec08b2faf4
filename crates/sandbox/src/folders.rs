//! Looks at, and removes, folders in which a command may have done anything.

use itertools::Itertools;
use std::fs::{self, File};
use std::io;
use std::path::{self, Path, PathBuf};

/// An empty file or a folder takes room too.
const LEAST_ON_DISK: u64 = 4096;

/// In the order of the names. Nothing, if it cannot be read.
pub fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten();
    all.map(|entry| entry.path()).sorted()
}

/// With every link followed. Some drives of Windows, such as those in memory, have no such path, and then it is the absolute one.
pub fn real_path(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let path = path.as_ref();
    fs::canonicalize(path).or_else(|error| {
        if cfg!(windows) && path.exists() {
            path::absolute(path)
        } else {
            Err(error)
        }
    })
}

/// For reading. On Windows no other process can open it meanwhile.
pub fn open_exclusively(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 0);
    options.read(true).open(path)
}

/// Lets the owner do anything with a file or folder. On Windows the owner can already.
#[cfg_attr(windows, expect(unused_variables))]
pub fn allow_owner(path: &Path) {
    // What cannot be opened up shows when it is read.
    #[cfg(unix)]
    let _ = fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700));
}

/// Of all that is in a folder, however deep. It follows no link, and stops counting once it is past `enough`.
pub fn bytes_in(folder: &Path, enough: u64) -> u64 {
    let mut total = 0;
    let mut unread = vec![folder.to_owned()];
    while let Some(folder) = unread.pop() {
        let listing = fs::read_dir(&folder).or_else(|_| {
            allow_owner(&folder);
            fs::read_dir(&folder)
        });
        for path in listing
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
        {
            // Windows lists a file that is still open with its old size, so each is asked itself.
            let Ok(found) = fs::symlink_metadata(&path) else {
                continue;
            };
            total += found.len().max(LEAST_ON_DISK);
            if total > enough {
                return total;
            }
            unread.extend(found.is_dir().then_some(path));
        }
    }
    total
}

pub fn remove(folder: &Path) {
    if fs::remove_dir_all(folder).is_err() {
        reclaim(folder);
        // Another process may be removing it too.
        let _ = fs::remove_dir_all(folder);
    }
}

/// Makes what a command left safe to read. Permissions are given back, and all but plain files and
/// folders go: a link would have the caller read what the command could not.
pub fn reclaim(path: &Path) {
    if fs::symlink_metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        // On Windows a link to a folder is removed as one.
        let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        return;
    }
    allow_owner(path);
    entries(path).for_each(|entry| reclaim(&entry));
}
