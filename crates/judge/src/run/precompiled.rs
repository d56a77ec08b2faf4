//! Keeps `bits/stdc++.h` precompiled in the user's cache folder, for each compiler and set of flags.
//!
//! No verdict rests on it. It is used only where the header is the source's very first code, and a
//! source that fails with it is compiled again without. So any trouble here is passed over.

use super::compiler_run::{self, Compiled};
use super::compilers::{self, Compiler};
use super::environment;
use super::source::Source;
use crate::base::units::MIB;
use crate::base::{files, parallel};
use crate::languages::Language;
use crate::problem::private::Private;
use anyhow::{Result, ensure};
use fs4::FileExt;
use itertools::Itertools;
use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, MutexGuard};

pub const STANDARD_HEADER: (&str, &str) =
    ("bits/stdc++.h", include_str!("../../supplied/stdc++.h"));

const IDLE_FLAGS: &str = "-c -lm -static -Wall -Wextra -Wconversion -fno-tree-ccp";
const MOST_BYTES: u64 = 550 * MIB;
/// A nearly full disk is left alone.
const ROOM_TO_FILL: u64 = 1024 * MIB;

/// Given `-include`, both gcc and clang take the precompiled file beside a header in its place.
const HEADER: &str = "all.h";
const PRECOMPILED: &str = "all.h.gch";
/// Marks an entry that this compiler could not make or use.
const FAILED: &str = "failed";

/// The folder for one compiler and one set of flags.
#[derive(Clone)]
pub struct CacheEntry {
    pub folder: PathBuf,
    compiler: Compiler,
    flags: Vec<String>,
}

#[derive(Default)]
struct Missed {
    /// All so far.
    folders: HashSet<PathBuf>,
    /// Those that nobody has begun to make.
    waiting: Vec<CacheEntry>,
}

fn missed() -> MutexGuard<'static, Missed> {
    static MISSED: LazyLock<Mutex<Missed>> = LazyLock::new(Mutex::default);
    MISSED.lock().expect("no holder panics")
}

impl CacheEntry {
    pub fn of(compiler: &Compiler, flags: &str) -> Option<Self> {
        let version = compilers::identity(Language::Cpp);
        // Leaving out what has no bearing on a header lets several builds share one.
        let is_idle = |flag: &str| {
            IDLE_FLAGS.split(' ').contains(flag)
                || flag.ends_with(".c")
                || flag.starts_with("-ftrivial-auto-var-init") && !version.contains("clang")
        };
        let all = flags.split_whitespace().filter(|flag| !is_idle(flag));
        let (mut levels, mut flags): (Vec<String>, Vec<String>) = all
            .map(String::from)
            .partition(|flag| flag.starts_with("-O"));
        // Of two like flags the later counts.
        flags.extend(levels.pop());

        let file = fs::metadata(&compiler.path).ok()?;
        let mut hasher = DefaultHasher::new();
        (&compiler.path, &compiler.flags, version, &flags).hash(&mut hasher);
        (file.len(), file.modified().ok()).hash(&mut hasher);
        let folder = environment::cache_folder()?.join(format!("{:016x}", hasher.finish()));
        Some(Self {
            folder,
            compiler: compiler.clone(),
            flags,
        })
    }

    /// The compiler's arguments for using it. If it is not there, it is left for [`fill`].
    pub fn arguments(&self) -> Option<[OsString; 2]> {
        if !self.folder.join(PRECOMPILED).exists() {
            let mut missed = missed();
            let is_known = missed.folders.contains(&self.folder);
            if !is_known && !self.folder.join(FAILED).exists() {
                missed.folders.insert(self.folder.clone());
                missed.waiting.push(self.clone());
            }
            return None;
        }
        let _ = fs::write(self.folder.join("used"), "used");
        Some(["-include".into(), self.folder.join(HEADER).into()])
    }

    pub fn discard(&self) {
        let _ = fs::remove_dir_all(&self.folder);
    }

    /// Works in `source`'s scratch folder, and within its budget.
    fn make(&self, source: &Source) -> Result<()> {
        let (name, supplied) = STANDARD_HEADER;
        fs::create_dir_all(self.folder.join(name).with_file_name(""))?;
        if fs4::available_space(&self.folder)? < ROOM_TO_FILL {
            return Ok(());
        }
        // Clang refuses a precompiled header whose sources have been written again.
        for (file, text) in [(HEADER, &*format!("#include <{name}>\n")), (name, supplied)] {
            if !fs::read(self.folder.join(file)).is_ok_and(|old| old == text.as_bytes()) {
                fs::write(self.folder.join(file), text)?;
            }
        }
        let scratch = source.new_folder()?;
        let folder = scratch.path();
        let header = self.folder.join(HEADER);
        // The header stands between these two.
        let compiles = |before: &str, after: [&str; 2]| -> Result<bool> {
            let mut arguments: Vec<OsString> = self.flags.iter().map_into().collect();
            arguments.extend(["-idirafter".into(), self.folder.clone().into()]);
            arguments.extend([before.into(), header.clone().into()]);
            arguments.extend(after.map(OsString::from));
            let compiled = compiler_run::run(
                source,
                // Only our own header is compiled.
                &Private::default(),
                &self.compiler,
                arguments,
                folder,
                Some(&self.folder),
            )?;
            Ok(matches!(compiled, Compiled::Succeeded(_)))
        };
        let mut works = compiles("-xc++-header", ["-o", PRECOMPILED])?;
        if works {
            self.install(&folder.join(PRECOMPILED))?;
            fs::write(folder.join("empty.cpp"), "")?;
            works = compiles("-include", ["-fsyntax-only", "empty.cpp"])?;
        }
        if !works {
            // That may be for want of room, or because the cache was deleted meanwhile.
            scratch.ensure_room(ROOM_TO_FILL / 4)?;
            fs::write(self.folder.join(FAILED), "")?;
            fs::remove_file(self.folder.join(PRECOMPILED))?;
        }
        Ok(())
    }

    /// Another judge sees the whole file or none.
    fn install(&self, made: &Path) -> Result<()> {
        let root = self.folder.with_file_name("");
        let lock = File::create(root.join("lock"))?;
        FileExt::lock(&lock)?;
        let size = fs::metadata(made)?.len();
        ensure!(size <= MOST_BYTES);
        evict(&root, MOST_BYTES - size, &self.folder)?;
        let draft = self.folder.join("draft");
        fs::copy(made, &draft)?;
        Ok(fs::rename(draft, self.folder.join(PRECOMPILED))?)
    }
}

/// Removes the entries that were used longest ago, until the rest take at most so many bytes.
fn evict(root: &Path, most: u64, spared: &Path) -> Result<()> {
    let mut entries = Vec::new();
    for folder in files::entries(root).filter(|path| path.is_dir()) {
        let files = files::entries(&folder).flat_map(fs::metadata).collect_vec();
        let used = files.iter().flat_map(fs::Metadata::modified).max();
        let size: u64 = files.iter().map(fs::Metadata::len).sum();
        entries.push((used, size, folder));
    }
    let mut total = 0;
    for (_, size, folder) in entries.into_iter().sorted().rev() {
        total += size;
        if total > most && folder != spared {
            fs::remove_dir_all(folder)?;
        }
    }
    Ok(())
}

/// Whether [`fill`] has anything to do.
pub fn is_lacking() -> bool {
    !missed().waiting.is_empty()
}

/// Makes the entries that were missed, within `source`'s budget. Call it once the verdict is out.
pub fn fill(source: &Source) {
    let wanted = std::mem::take(&mut missed().waiting);
    source.budget.start();
    let _ = parallel::in_order(&wanted, |entry| entry.make(source), |_| Ok(()));
}
