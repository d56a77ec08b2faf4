//! The environment variables of a solution and of a compiler. No verdict may hang on the caller's.

use itertools::Itertools;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Of two with one name, the later counts.
pub type Variables = Vec<(OsString, OsString)>;

/// What a solution may need of the caller's in order to start.
const NEEDED: &str = "PATH HOME LD_LIBRARY_PATH DYLD_LIBRARY_PATH JAVA_HOME PYTHONHOME \
                      PYTHONUSERBASE APPDATA USERPROFILE \
                      SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT";

/// A compiler needs too much for a list, so it loses only what changes which sources it takes.
const MEDDLING: &str = "CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH CCC_OVERRIDE_OPTIONS GCC_COLORS \
                        CLASSPATH JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVAC_OPTIONS RUSTC_BOOTSTRAP";

const TEMPORARY: [&str; 3] = ["TMPDIR", "TMP", "TEMP"];

/// Without this, Java cannot spell a Chinese path.
const UNICODE: (&str, &str) = ("LC_ALL", "C.UTF-8");

pub fn for_solution(temporary: &Path) -> Variables {
    let mut variables = env::vars_os()
        .filter(|(name, _)| is_in(NEEDED, name))
        .collect_vec();
    variables.extend(TEMPORARY.map(|name| (name.into(), temporary.into())));
    set(&mut variables, &[UNICODE, ("PYTHONUTF8", "1")]);
    // NumPy would keep a thread busy on each processor, and they all count.
    set(&mut variables, &[("OPENBLAS_NUM_THREADS", "1")]);
    variables
}

pub fn for_compiler() -> Variables {
    let mut variables = env::vars_os()
        .filter(|(name, _)| !is_in(MEDDLING, name))
        .collect_vec();
    // A stopped compiler then leaves nothing elsewhere.
    set(&mut variables, &TEMPORARY.map(|name| (name, ".")));
    // Its cache is out of a confined compiler's reach.
    set(&mut variables, &[("CCACHE_DISABLE", "1")]);
    // Its messages are sorted out by their English words.
    set(&mut variables, &[UNICODE, ("LANGUAGE", "C")]);
    variables
}

pub fn set(variables: &mut Variables, more: &[(&str, &str)]) {
    for (name, value) in more {
        variables.push((name.into(), value.into()));
    }
}

/// Windows looks for DLLs on the PATH, and a compiler's own may not be there.
pub fn find_dlls_beside(variables: &mut Variables, executable: &Path) {
    let Some(folder) = executable.parent().filter(|_| cfg!(windows)) else {
        return;
    };
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = std::iter::once(folder.to_owned()).chain(env::split_paths(&path));
    variables.extend(env::join_paths(folders).map(|path| ("PATH".into(), path)));
}

fn is_in(list: &str, name: &OsString) -> bool {
    list.split_whitespace()
        .any(|listed| name.eq_ignore_ascii_case(listed))
}

/// The judge's own, in the user's folder for caches.
pub fn cache_folder() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("grid-judge"))
}
