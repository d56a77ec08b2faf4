//! Linux and macOS.

use crate::base::units::MIB;
use signal_hook::consts::{SIGABRT, SIGBUS, SIGFPE, SIGSEGV};
use signal_hook::low_level::signal_name;
use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;

/// The names to try for Python, in order.
pub const PYTHONS: &[&str] = &["python3", "python"];

/// No shell there allows more, and it is far more than a sound solution needs.
const MACOS_STACK: u64 = 65_520 * 1024;

/// How a command crashed, in words. It should have had a stack of so many bytes.
pub fn describe_crash(raw_status: i32, stack: u64) -> String {
    let number = ExitStatus::from_raw(raw_status).signal().unwrap_or(0);
    let signal = signal_name(number).unwrap_or("?");
    let allowed_stack = sandbox::largest_stack();
    let mib = stack / MIB;
    let meaning = match number {
        SIGSEGV if allowed_stack < stack.min(MACOS_STACK) => say!(
            "a bad memory access, or a full stack; this shell's hard limit (ulimit -Hs) may have kept that under the judge's {mib} MiB",
            "访问了不该访问的内存，或者栈溢出；这个终端限制了栈的大小（ulimit -Hs），可能不到评测时的 {mib} MiB"
        ),
        SIGSEGV | SIGBUS => say!(
            "a bad memory access, or a full stack",
            "访问了不该访问的内存，或者栈溢出"
        ),
        SIGFPE => super::BAD_DIVISION.to_string(),
        SIGABRT => super::ABORTED.to_string(),
        _ => {
            return say!(
                "signal: {number} ({signal})",
                "程序被信号 {number}（{signal}）终止了"
            );
        }
    };
    say!(
        "signal: {number} ({signal}): {meaning}",
        "程序崩溃了（{signal}）：{meaning}"
    )
}

/// Whether the terminal gives two columns to characters such as `·`.
pub fn has_wide_symbols() -> bool {
    false
}

pub fn is_executable(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|file| file.permissions().mode() & 0o111 != 0)
}

pub fn set_read_only(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, Permissions::from_mode(0o555))
}

/// An executable that gets a stack of so many bytes. Here any does, through its limits.
pub fn with_stack(executable: &Path, _folder: &Path, _bytes: u64) -> io::Result<PathBuf> {
    Ok(executable.to_owned())
}

/// What a runtime that writes in text mode would have written on Linux.
pub fn as_on_linux(output: Vec<u8>) -> Vec<u8> {
    output
}

/// Where editors keep their compilers, within the folders for programs.
pub const EDITORS: &[&str] = &[];

/// Where a compiler may be, besides the PATH.
pub fn compiler_folders() -> &'static [PathBuf] {
    &[]
}

/// Whether the user opened a window for this process alone, which closes when it ends.
pub fn has_own_window() -> bool {
    false
}

/// What stands before a script's name in the user's shell.
pub fn scripts_folder() -> &'static str {
    "scripts/"
}

/// The first word of a command line, for the user's shell.
pub fn quote_program(word: &str) -> String {
    quote(word)
}

/// One word of a command line, for the user's shell.
pub fn quote(word: &str) -> String {
    shlex::try_quote(word).map_or(word.to_owned(), String::from)
}
