//! The files that a confined command may touch.

use crate::folders::{entries, real_path};
use itertools::{Itertools, chain};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};

const SYSTEM: &str = "/usr /bin /sbin /lib /lib32 /lib64 /nix/store /gnu/store /etc/ld.so.cache \
    /System/Library /System/Volumes/Preboot /Library/Apple /var/db/dyld";

/// What many commands may read: the system, and more, less what is private. It is slow to work out, so keep it.
#[derive(Clone, Default)]
pub struct Shared {
    readable: Vec<OsString>,
    listable: Vec<OsString>,
}

/// Files, and folders with all that is in them.
#[derive(Serialize, Deserialize)]
pub struct Rights {
    pub readable: Vec<OsString>,
    pub writable: Vec<OsString>,
    /// The names in these may be read, even where the files may not.
    pub listable: Vec<OsString>,
}

impl Shared {
    /// A `private` path stays closed even within a `wanted` one, and even if it is made later. A wanted
    /// one within a private one is open. The `listable` folders may be listed whatever is private in them.
    pub fn new(wanted: &[PathBuf], listable: &[PathBuf], private: &[PathBuf]) -> Self {
        // Windows takes no list of what may be read.
        if cfg!(windows) {
            return Self::default();
        }
        let private = private
            .iter()
            .filter_map(|path| future_real_path(path))
            .collect();
        let mut kept = Vec::new();
        let system = SYSTEM.split_whitespace().map(Path::new);
        for path in
            chain(system, wanted.iter().map(PathBuf::as_path)).filter(|path| path.is_absolute())
        {
            add_public_parts(path, &private, &mut kept);
        }
        kept.sort();
        kept.dedup_by(|inner, outer| inner.starts_with(outer));
        Self {
            readable: kept.into_iter().map_into().collect(),
            listable: listable.iter().map_into().collect(),
        }
    }
}

impl Rights {
    pub fn new(shared: &Shared, readable: &[&Path], writable: &[&Path]) -> Self {
        let spelt = |paths: &[&Path]| paths.iter().copied().flat_map(spellings).collect_vec();
        Self {
            readable: [shared.readable.clone(), spelt(readable)].concat(),
            writable: spelt(writable),
            listable: shared.listable.clone(),
        }
    }
}

/// The real path, and the given one if a link leads from that.
fn spellings(path: &Path) -> Vec<OsString> {
    let Ok(real) = real_path(path) else {
        return Vec::new();
    };
    [&real, path].into_iter().dedup().map_into().collect()
}

/// The real path that it has, or will have once it is made.
fn future_real_path(path: &Path) -> Option<PathBuf> {
    let path = path::absolute(path).ok()?;
    let from = |existing: &Path| {
        Some(
            real_path(existing)
                .ok()?
                .join(path.strip_prefix(existing).ok()?),
        )
    };
    path.ancestors().find_map(from)
}

/// A right to a folder is one to all below it, so a folder with something private stands for its other entries.
fn add_public_parts(path: &Path, private: &BTreeSet<PathBuf>, kept: &mut Vec<PathBuf>) {
    let Ok(real) = real_path(path) else {
        return;
    };
    kept.extend((real != path).then(|| path.to_owned()));
    let within = private.range(real.clone()..).next();
    match within.filter(|private| private.starts_with(&real)) {
        None => kept.push(real),
        Some(private) if *private == real => {}
        Some(_) => {
            for entry in entries(&real) {
                if entry.is_symlink() {
                    kept.push(entry);
                } else {
                    add_public_parts(&entry, private, kept);
                }
            }
        }
    }
}
