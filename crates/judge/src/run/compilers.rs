//! Finds the local compilers and interpreters.

use super::system;
use crate::base::text;
use crate::base::words::one_of;
use crate::languages::{CompilerLookup, Language};
use anyhow::{Context, Result, bail};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::env;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, OnceLock};

/// A compiler or an interpreter.
#[derive(Clone)]
pub struct Compiler {
    pub path: PathBuf,
    /// What the user wrote after its name.
    pub flags: Vec<String>,
}

pub fn of(language: Language) -> Result<Compiler> {
    let (path, flags) = match language.facts().compiler {
        CompilerLookup::Searched { variable, names } => search(variable, names)?,
        CompilerLookup::Rustc => (rustc()?, Vec::new()),
        CompilerLookup::Python => (python()?[0].clone(), Vec::new()),
        CompilerLookup::OnPath(name) => (name.into(), Vec::new()),
    };
    Ok(Compiler { path, flags })
}

/// How it is called, and what it says it is: a wrapper may stay the same while the compiler changes.
/// It is empty if there is no compiler.
pub fn identity(language: Language) -> String {
    static KNOWN: Mutex<BTreeMap<Language, String>> = Mutex::new(BTreeMap::new());
    let ask = || {
        let Compiler { path, flags } = of(language).ok()?;
        let answer = Command::new(&path)
            .args(&flags)
            .arg(language.facts().version_flag)
            .env("LC_ALL", "C")
            .stdin(Stdio::null())
            .output()
            .ok()?;
        let words = text::decode(&[answer.stdout, answer.stderr].concat());
        Some(format!("{} {flags:?} {words}", path.display()))
    };
    let mut known = KNOWN.lock().expect("no holder panics");
    let identity = known.entry(language);
    identity
        .or_insert_with(|| ask().unwrap_or_default())
        .clone()
}

/// The one that the variable names, or else one of these, on the PATH or where an editor keeps it.
fn search(variable: &str, names: [&str; 2]) -> Result<(PathBuf, Vec<String>)> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).chain(system::compiler_folders().to_vec());
    let folders = env::join_paths(folders).unwrap_or(path);
    let find = |name: &str| {
        let mut files = which::which_in_all(name, Some(&folders), ".").ok()?;
        path::absolute(files.find(|file| !is_free_pascals(file))?).ok()
    };
    let named = env::var(variable).unwrap_or_default();
    let named = named.trim().trim_matches('"');
    if named.is_empty() {
        let path = names.into_iter().find_map(find).with_context(|| {
let folders = system::EDITORS.iter().map(|folder| format!("\n  {folder}")).join("");
            let names = one_of(names);
            say!(
                "cannot run {names}; install one, or set {variable} to its path. It was looked for in:\n  the folders of the PATH{folders}",
                "找不到编译器 {names}。请先安装（比如 Dev-C++），或者把环境变量 {variable} 设成它的路径。已经找过：\n  PATH 里的各个文件夹{folders}"
            )
        })?;
        return Ok((behind_xcrun(path), Vec::new()));
    }
    // A path may have blanks, and flags may follow it.
    for (end, _) in format!("{named} ").rmatch_indices(' ') {
        if let Some(path) = find(named[..end].trim_matches('"')) {
            return Ok((path, named[end..].split_whitespace().map_into().collect()));
        }
    }
    bail!(say!(
        "cannot run {named}, which {variable} names",
        "找不到环境变量 {variable} 指定的编译器 {named}"
    ))
}

/// On macOS, what `xcrun` says. Confined, it could not keep its cache.
fn xcrun(arguments: &[&str]) -> Option<PathBuf> {
    let answer = cfg!(target_os = "macos")
        .then(|| Command::new("xcrun").args(arguments).output())?
        .ok()?;
    let path = str::from_utf8(&answer.stdout).ok()?.trim();
    answer.status.success().then(|| path.into())
}

/// On macOS the compilers in `/usr/bin` only ask `xcrun` for the real ones.
fn behind_xcrun(compiler: PathBuf) -> PathBuf {
    let real = match compiler.to_str() {
        Some("/usr/bin/gcc" | "/usr/bin/clang") => xcrun(&["-f", "clang"]),
        Some("/usr/bin/g++" | "/usr/bin/clang++") => xcrun(&["-f", "clang++"]),
        _ => None,
    };
    real.unwrap_or(compiler)
}

/// Which those real ones have to be told.
pub fn xcode_sdk() -> Option<&'static Path> {
    static SDK: OnceLock<Option<PathBuf>> = OnceLock::new();
    SDK.get_or_init(|| xcrun(&["--show-sdk-path"])).as_deref()
}

/// On Windows, Free Pascal brings a `gcc` that cannot compile C.
fn is_free_pascals(compiler: &Path) -> bool {
    let has = |name: &str| compiler.with_file_name(name).is_file();
    compiler.ends_with("gcc.exe") && has("fpc.exe") && !has("g++.exe")
}

/// `RUSTC`, in a form that still works from another folder.
fn rustc() -> Result<PathBuf> {
    let named = PathBuf::from(env::var_os("RUSTC").unwrap_or_default());
    Ok(match named.components().count() {
        0 => "rustc".into(),
        1 => named,
        _ => path::absolute(named)?,
    })
}

/// The interpreter itself, and then the folders of its modules. A version manager's shim can cost a
/// third of PTA's limit.
pub fn python() -> Result<&'static [PathBuf]> {
    static FOUND: OnceLock<Option<Vec<PathBuf>>> = OnceLock::new();
    let ask = |name: &&str| {
        let question = "import sys; print(sys.executable, *sys.path[1:], sep='\\n')";
        let arguments = ["-E", "-X", "utf8", "-c", question];
        let answer = Command::new(name).args(arguments).output().ok()?;
        let lines = str::from_utf8(&answer.stdout).ok()?.lines();
        let paths = lines.map_into().collect_vec();
        (answer.status.success() && !paths.is_empty()).then_some(paths)
    };
    match FOUND.get_or_init(|| system::PYTHONS.iter().find_map(ask)) {
        Some(paths) => Ok(paths),
        None => {
            let names = one_of(system::PYTHONS);
            bail!(say!(
                "cannot run {names}, which .py files need",
                "找不到 {names}，评测 .py 文件要先安装 Python"
            ))
        }
    }
}
