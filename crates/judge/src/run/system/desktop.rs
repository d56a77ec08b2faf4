//! What surrounds the judge on Windows: the editors' compilers, the console and the shell.

use itertools::{Itertools, chain, iproduct};
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, iter};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use winreg::RegKey;
use winreg::enums::{HKEY_CURRENT_USER, HKEY_LOCAL_MACHINE};

/// Where editors keep their compilers, within the folders for programs or on any drive.
pub const EDITORS: &[&str] = &[
    r"Dev-Cpp\MinGW64\bin",
    r"Dev-Cpp\MinGW32\bin",
    r"Dev-Cpp\TDM-GCC-64\bin",
    r"Embarcadero\Dev-Cpp\TDM-GCC-64\bin",
    r"CodeBlocks\MinGW\bin",
    r"RedPanda-Cpp\mingw64\bin",
    r"RedPanda-Cpp\mingw32\bin",
    r"msys64\ucrt64\bin",
    r"msys64\mingw64\bin",
];

/// Where a compiler may be, besides the PATH.
pub fn compiler_folders() -> &'static [PathBuf] {
    static FOLDERS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let named = ["ProgramFiles(x86)", "ProgramFiles"]
            .into_iter()
            .filter_map(env::var_os)
            .map(PathBuf::from);
        let users =
            env::var_os("LOCALAPPDATA").map(|folder| PathBuf::from(folder).join("Programs"));
        let drives = iproduct!('C'..='Z', ["", "Program Files (x86)", "Program Files"])
            .map(|(drive, folder)| PathBuf::from(format!(r"{drive}:\{folder}")));
        let roots = chain!(named, users, drives);
        let usual = roots.flat_map(|root| EDITORS.iter().map(move |editor| root.join(editor)));
        let registered = iproduct!(red_pandas(), [r"mingw64\bin", r"mingw32\bin"])
            .map(|(root, bin)| root.join(bin));
        chain(usual, registered).collect()
    });
    &FOLDERS
}

/// Where Red Panda C++ was installed, for the machine or the user.
fn red_pandas() -> Vec<PathBuf> {
    let keys = iproduct!(
        [HKEY_LOCAL_MACHINE, HKEY_CURRENT_USER],
        ["Software", r"Software\WOW6432Node"]
    );
    let folders = keys.filter_map(|(hive, software)| {
        let path = format!(r"{software}\Microsoft\Windows\CurrentVersion\Uninstall\RedPanda-C++");
        let folder: String = RegKey::predef(hive)
            .open_subkey(path)
            .ok()?
            .get_value("InstallLocation")
            .ok()?;
        Some(PathBuf::from(folder.trim_matches('"')))
    });
    folders.collect()
}

/// Whether the terminal gives two columns to characters such as `·`. A Chinese console does, unless
/// it is Windows Terminal.
pub fn has_wide_symbols() -> bool {
    const CHINESE_CODE_PAGES: [u32; 3] = [936, 950, 54936];
    CHINESE_CODE_PAGES.contains(&sandbox::console_code_page())
        && env::var_os("WT_SESSION").is_none()
}

/// Whether the user opened a window for this process alone, which closes when it ends.
pub fn has_own_window() -> bool {
    // A program may open a window for it too, and then wait for it to end.
    sandbox::console_sharers() == 1
        && io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && ancestors()
            .first()
            .is_none_or(|parent| parent == "explorer.exe")
}

/// The names of the living parent and its parent, in lower case.
fn ancestors() -> Vec<OsString> {
    let mut system = System::new();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, ProcessRefreshKind::nothing());
    let this = system.process(Pid::from_u32(std::process::id()));
    let line = iter::successors(this, |process| system.process(process.parent()?));
    line.skip(1)
        .take(2)
        .map(|process| process.name().to_ascii_lowercase())
        .collect_vec()
}

/// What stands before a script's name in the user's shell.
pub fn scripts_folder() -> &'static str {
    if is_in_bash() {
        "scripts/"
    } else {
        r"scripts\"
    }
}

/// The first word of a command line, for the user's shell.
pub fn quote_program(word: &str) -> String {
    match quote(word) {
        quoted if quoted != word && !is_in_bash() && is_in_powershell() => format!("& {quoted}"),
        quoted => quoted,
    }
}

/// One word of a command line, for the user's shell.
pub fn quote(word: &str) -> String {
    if is_in_bash() {
        shlex::try_quote(word).map_or(word.to_owned(), String::from)
    } else if word
        .chars()
        .all(|character| character.is_alphanumeric() || r"\/:._-".contains(character))
    {
        word.to_owned()
    } else if word.contains(['$', '`']) && is_in_powershell() {
        format!("'{}'", word.replace('\'', "''"))
    } else {
        format!("\"{word}\"")
    }
}

/// Git Bash and MSYS2.
fn is_in_bash() -> bool {
    env::var_os("MSYSTEM").is_some()
}

/// PowerShell runs a script through a `cmd` of its own, so it is the parent's parent.
fn is_in_powershell() -> bool {
    ancestors()
        .iter()
        .any(|name| name == "powershell.exe" || name == "pwsh.exe")
}
