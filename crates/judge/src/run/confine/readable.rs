//! What any confined command may read: the system and its toolchain, less what is private.

use crate::base::files;
use crate::base::text::last_name;
use crate::languages::Language;
use crate::run::source::Source;
use crate::run::{compilers, precompiled, system};
use anyhow::Result;
use itertools::{Itertools, chain};
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::{env, fs};

const SYSTEM: &str = "/usr /bin /sbin /lib /lib32 /lib64 /nix/store /gnu/store \
    /System/Library /System/Volumes/Preboot /Library/Apple /Library/Developer /Library/Java /Library/Frameworks \
    /Applications/Xcode.app /var/select /var/db/dyld /var/db/timezone";

/// How the names start of what toolchains need from `/etc`. The rest has secrets that root could read.
const SETTINGS: &str = "alternatives clang crypto-policies fpc group java ld- ld.so locale localtime \
    nsswitch os-release passwd python timezone";

/// Each names folders of a toolchain.
const VARIABLES: &str = "RUSTUP_HOME JAVA_HOME LD_LIBRARY_PATH DYLD_LIBRARY_PATH";

/// What an installation has beside its `bin`. Anything else there may be the user's own.
const INSTALLED: &str = "bin conf etc include lib lib32 lib64 libexec pyvenv.cfg units Cellar";

struct State {
    /// Real paths.
    private: BTreeSet<PathBuf>,
    /// What was found so far, for the programs that need it.
    found: BTreeMap<Vec<PathBuf>, Vec<OsString>>,
}

fn state() -> MutexGuard<'static, State> {
    static STATE: Mutex<State> = Mutex::new(State {
        private: BTreeSet::new(),
        found: BTreeMap::new(),
    });
    STATE.lock().expect("no holder panics")
}

/// Keeps these files and folders unreadable even if they lie within a toolchain. A toolchain within
/// one of them still works.
pub fn keep_private(paths: impl IntoIterator<Item = impl AsRef<Path>>) {
    let mut state = state();
    let real = paths.into_iter().flat_map(fs::canonicalize);
    state.private.extend(real);
    state.found.clear();
}

/// The real path, and the given one if a link leads from that.
pub fn spellings(path: &Path) -> Vec<OsString> {
    let Ok(real) = fs::canonicalize(path) else {
        return Vec::new();
    };
    [&real, path].into_iter().dedup().map_into().collect()
}

/// The programs and folders that compiling or running it needs, besides the system.
pub fn toolchain_of(source: &Source) -> Result<Vec<PathBuf>> {
    let (language, mut programs) = (source.language(), Vec::new());
    let first_line = script_line(source);
    programs.extend(first_line.split_whitespace().next().map(PathBuf::from));
    if let Some(language) = language {
        let compiler = compilers::of(language)?;
        // As in `-I/home/li/ac-library`.
        for flag in &compiler.flags {
            programs.extend(flag.find('/').map(|start| flag[start..].into()));
        }
        programs.extend(which::which(&compiler.path));
    }
    if language == Some(Language::Python) || first_line.contains("python") {
        programs.extend(compilers::python().into_iter().flatten().cloned());
    }
    Ok(programs)
}

/// What follows the `#!` of an executable that is a script.
fn script_line(source: &Source) -> &str {
    let script = source.executable().and(source.bytes.strip_prefix(b"#!"));
    let text = script.and_then(|bytes| bytes.utf8_chunks().next());
    text.and_then(|text| text.valid().lines().next())
        .unwrap_or_default()
}

/// `needed` are programs, with which their installations come, and folders.
pub fn shared_with(needed: Vec<PathBuf>) -> Vec<OsString> {
    // Windows takes no list of what may be read.
    if cfg!(windows) {
        return Vec::new();
    }
    let State { private, found } = &mut *state();
    let always = chain!(
        dirs::home_dir(),
        precompiled::root(),
        [system::temporary_folder()]
    );
    let found = found.entry(needed).or_insert_with_key(|needed| {
        private.extend(always.flat_map(fs::canonicalize));
        let mut kept = Vec::new();
        for path in wanted(needed).into_iter().filter(|path| path.is_absolute()) {
            add_public_parts(&path, private, &mut kept);
        }
        kept.sort();
        kept.dedup_by(|inner, outer| inner.starts_with(outer));
        kept.into_iter().map_into().collect()
    });
    found.clone()
}

fn wanted(needed: &[PathBuf]) -> Vec<PathBuf> {
    let listed =
        |variable: &str| env::split_paths(&env::var_os(variable).unwrap_or_default()).collect_vec();
    let home = dirs::home_dir().unwrap_or_default();
    let is_setting = |name: &str| SETTINGS.split_whitespace().any(|own| name.starts_with(own));

    let real = needed.iter().flat_map(fs::canonicalize);
    let beside_programs =
        chain(needed.to_vec(), real).filter_map(|path| Some(path.parent()?.to_owned()));
    // A compiler starts an assembler and a linker from the PATH. `~/bin` is on it whatever it holds.
    let on_path = listed("PATH")
        .into_iter()
        .filter(|folder| folder.parent() != Some(&home));
    chain!(
        SYSTEM.split_whitespace().map(PathBuf::from),
        entries("/etc".as_ref(), is_setting),
        [".rustup", ".fpc.cfg"].map(|name| home.join(name)),
        VARIABLES.split(' ').flat_map(listed),
        needed.iter().cloned(),
        chain(beside_programs, on_path)
            .unique()
            .flat_map(|folder| installation(&folder)),
    )
    .collect()
}

/// What the programs in this folder need.
fn installation(folder: &Path) -> Vec<PathBuf> {
    let is_installed = |name: &str| INSTALLED.split(' ').contains(name) || name.contains("-linux-");
    match folder.parent() {
        Some(root) if root.parent().is_none() => Vec::new(),
        Some(root) if folder.ends_with("bin") => entries(root, is_installed),
        // Those of a version manager, such as pyenv.
        Some(root) if folder.ends_with("shims") => vec![root.to_owned()],
        _ => Vec::new(),
    }
}

fn entries(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let all = files::entries(folder);
    all.filter(|path| is_wanted(&last_name(path))).collect()
}

/// A right to a folder is one to all below it, so a folder with something private stands for its other entries.
fn add_public_parts(path: &Path, private: &BTreeSet<PathBuf>, kept: &mut Vec<PathBuf>) {
    let Ok(real) = fs::canonicalize(path) else {
        return;
    };
    kept.extend((real != path).then(|| path.to_owned()));
    let within = private.range(real.clone()..).next();
    match within.filter(|private| private.starts_with(&real)) {
        None => kept.push(real),
        Some(private) if *private == real => {}
        Some(_) => {
            for entry in files::entries(&real) {
                if entry.is_symlink() {
                    kept.push(entry);
                } else {
                    add_public_parts(&entry, private, kept);
                }
            }
        }
    }
}
