//! What is installed that a confined compiler or solution may read.

use super::source::Source;
use super::{compilers, environment};
use crate::base::files;
use crate::base::text::last_name;
use crate::languages::Language;
use crate::problem::private::Private;
use anyhow::Result;
use itertools::{Itertools, chain};
use sandbox::{Shared, real_path};
use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Xcode's tools read its settings before anything else.
const ON_MACOS: &str = "/Library/Developer /Library/Java /Library/Frameworks /Applications/Xcode.app \
    /Library/Preferences/com.apple.dt.Xcode.plist /var/select /var/db/xcode_select_link /var/db/timezone";

/// How the names start of what toolchains need from `/etc`. The rest has secrets that root could read.
const SETTINGS: &str = "alternatives clang crypto-policies fpc group java ld- ld.so locale localtime \
    nsswitch os-release passwd python timezone";

/// Each names folders of a toolchain.
const VARIABLES: &str = "RUSTUP_HOME JAVA_HOME LD_LIBRARY_PATH DYLD_LIBRARY_PATH";

/// What an installation has beside its `bin`. Anything else there may be the user's own.
const INSTALLED: &str = "bin conf etc include lib lib32 lib64 libexec pyvenv.cfg units Cellar";

/// The programs and folders that compiling or running it needs, besides the system.
pub fn toolchain_of(source: &Source) -> Result<Vec<PathBuf>> {
    let language = source.language();
    let mut programs = Vec::new();
    let first_line = script_line(source);
    programs.extend(first_line.split_whitespace().next().map(PathBuf::from));
    if let Some(language) = language {
        let compiler = compilers::of(language)?;
        // As in `-I/home/li/ac-library`.
        for flag in &compiler.flags {
            programs.extend(flag.find('/').map(|start| flag[start..].into()));
        }
        programs.extend(which::which(&compiler.path));
        programs.extend(compilers::xcode_sdk().map(Path::to_owned));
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
pub fn shared(needed: Vec<PathBuf>, private: &Private, source: Option<&Path>) -> Arc<Shared> {
    private.shared(
        (needed, source.map(Path::to_owned)),
        |(needed, source), private| {
            let always = chain!(
                dirs::home_dir(),
                environment::cache_folder(),
                [sandbox::temporary_folder().to_owned()]
            );
            let private = chain!(always, private.iter().cloned(), source.clone()).collect_vec();
            // Python lists a folder of modules, even if a contest lies in it.
            let listable = needed
                .iter()
                .filter(|path| path.is_dir())
                .cloned()
                .collect_vec();
            Shared::new(&wanted(needed), &listable, &private)
        },
    )
}

fn wanted(needed: &[PathBuf]) -> Vec<PathBuf> {
    let listed =
        |variable: &str| env::split_paths(&env::var_os(variable).unwrap_or_default()).collect_vec();
    let home = dirs::home_dir().unwrap_or_default();
    let is_setting = |name: &str| {
        SETTINGS
            .split_whitespace()
            .any(|start| name.starts_with(start))
    };

    let real = needed.iter().flat_map(real_path);
    let beside_programs =
        chain(needed.to_vec(), real).filter_map(|path| Some(path.parent()?.to_owned()));
    // A compiler starts an assembler and a linker from the PATH. `~/bin` is on it whatever it holds.
    let on_path = listed("PATH")
        .into_iter()
        .filter(|folder| folder.parent() != Some(&home));
    chain!(
        ON_MACOS.split_whitespace().map(PathBuf::from),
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
