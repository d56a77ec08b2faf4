//! This executable, and the folder where commands are run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, io};

/// A program and its arguments.
pub fn plain_command(words: &[OsString]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}

/// On Linux this path holds even after a rebuild has replaced the file.
pub fn own_executable() -> io::Result<PathBuf> {
    if cfg!(target_os = "linux") {
        Ok("/proc/self/exe".into())
    } else {
        env::current_exe()
    }
}

/// The user's, unless commands could not work there.
pub fn temporary_folder() -> &'static Path {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    FOLDER.get_or_init(choose)
}

/// A colon would part it in a list of paths.
#[cfg(unix)]
fn choose() -> PathBuf {
    match env::temp_dir().to_str() {
        Some(name) if !name.is_empty() && !name.contains(':') => name.into(),
        _ => "/tmp".into(),
    }
}

/// Many programs spell a path only in the ANSI code page. And in a folder under a drive's root, such
/// as `D:\Temp`, the user lacks the right to open a new folder to a confined command.
#[cfg(windows)]
fn choose() -> PathBuf {
    let local = env::var_os("LOCALAPPDATA").map(|folder| Path::new(&folder).join("Temp"));
    let shared = ["PUBLIC", "ProgramData"]
        .into_iter()
        .filter_map(env::var_os);
    let mut folders = itertools::chain!([env::temp_dir()], local, shared.map(PathBuf::from));
    let can_be_labelled = |new: tempfile::TempDir| open_for_labelling(new.path()).is_ok();
    let serves = |folder: &PathBuf| {
        folder.as_os_str().is_ascii() && tempfile::tempdir_in(folder).is_ok_and(can_be_labelled)
    };
    folders.find(serves).unwrap_or_else(env::temp_dir)
}

#[cfg(windows)]
pub fn open_for_labelling(folder: &Path) -> io::Result<std::fs::File> {
    use std::os::windows::fs::OpenOptionsExt;
    const READ_CONTROL_AND_WRITE_OWNER: u32 = 0xa_0000;
    /// Without this a folder cannot be opened.
    const BACKUP_SEMANTICS: u32 = 0x200_0000;
    std::fs::File::options()
        .access_mode(READ_CONTROL_AND_WRITE_OWNER)
        .custom_flags(BACKUP_SEMANTICS)
        .open(folder)
}
