//! Writes the user's files, so that nothing is lost.

use crate::base::held;
use crate::base::text::decode;
use crate::base::words::Phrase;
use anyhow::{Context, Result};
use itertools::Itertools;
use std::collections::HashSet;
use std::error::Error;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use tempfile::NamedTempFile;

/// Is held while a file is written, so that a forced exit can wait for it.
pub static WRITING: Mutex<()> = Mutex::new(());

/// A kind of file that a script writes.
pub struct FileKind {
    /// Such as "a CSV file".
    pub name: Phrase,
    /// Whether a file with these contents is one.
    pub is_one: fn(&[u8]) -> bool,
}

/// In any letter case. "" stands for none.
pub fn has_extension(path: impl AsRef<Path>, extensions: &[&str]) -> bool {
    let actual = path.as_ref().extension().unwrap_or_default();
    extensions
        .iter()
        .any(|wanted| actual.eq_ignore_ascii_case(wanted))
}

/// What lies directly in a folder, in the order of the names. Nothing, if it cannot be read.
pub fn entries(folder: impl AsRef<Path>) -> impl Iterator<Item = PathBuf> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten();
    all.map(|entry| entry.path()).sorted()
}

pub fn cannot_read(path: impl Display) -> String {
    say!("cannot read {path}", "无法读取 {path}")
}

pub fn cannot_write(path: &Path) -> String {
    let path = path.display();
    say!("cannot write {path}", "无法写入 {path}")
}

/// An error and its causes on one line. The system's commonest reasons are put in our own words.
pub fn describe(error: &anyhow::Error) -> String {
    let words = |cause: &(dyn Error + 'static)| match cause.downcast_ref().map(io::Error::kind) {
        Some(ErrorKind::NotFound) => say!("No such file or directory", "找不到这个文件或文件夹"),
        Some(ErrorKind::PermissionDenied) => {
            say!("Permission denied", "没有权限，或者它正被别的程序占用")
        }
        Some(ErrorKind::IsADirectory) => say!("It is a folder", "它是一个文件夹"),
        Some(ErrorKind::StorageFull) => say!("No space left on the disk", "磁盘已满"),
        _ => cause.to_string(),
    };
    error.chain().map(words).join(&say!(": ", "："))
}

pub fn why_unreadable(path: impl Display, cause: anyhow::Error) -> String {
    describe(&cause.context(cannot_read(path)))
}

pub fn make_folder(path: &Path) -> Result<()> {
    let shown = path.display();
    fs::create_dir_all(path).with_context(|| say!("cannot make {shown}", "无法创建文件夹 {shown}"))
}

/// Writes a file of the judge's own, and makes its folder if need be.
pub fn write_scratch(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(path, bytes));
    written.with_context(|| say!("cannot write a scratch file", "无法写入临时文件"))
}

/// Fails if `path` is one of `inputs`, holds something of another kind, or cannot be written.
pub fn ensure_replaceable(path: &Path, kind: &FileKind, inputs: &[PathBuf]) -> Result<()> {
    let cannot_write = || cannot_write(path);
    if path.is_file() {
        let real = sandbox::real_path(path)?;
        let shown = path.display();
        let is_input = |input: &PathBuf| sandbox::real_path(input).is_ok_and(|input| input == real);
        require!(
            !inputs.iter().any(is_input),
            "this would overwrite {shown}, which is an input; choose another name",
            "{shown} 是要读取的文件，不能覆盖它。请换一个名字"
        );
        let old = held::read(path).with_context(cannot_write)?;
        let name = kind.name;
        require!(
            old.is_empty() || (kind.is_one)(&old),
            "this would overwrite {shown}, which is not {name}; choose another name",
            "{shown} 已经存在，而且不是{name}，不能覆盖它。请换一个名字"
        );
        ensure_writable(path)?;
    }
    if path.is_dir() {
        return Err(io::Error::from(ErrorKind::IsADirectory)).with_context(cannot_write);
    }
    if !is_device(path) {
        draft(path, b"").with_context(cannot_write)?;
    }
    Ok(())
}

/// It is not, for one, while Excel has it open.
pub fn ensure_writable(path: &Path) -> Result<()> {
    held::while_writing(path, || File::options().append(true).open(path).map(drop))
        .with_context(|| cannot_write(path))
}

/// It is an error if no new file can be made in it.
pub fn ensure_takes_files(folder: &Path) -> Result<()> {
    let tried = draft(&folder.join("any"), b"");
    tried.map(drop).with_context(|| cannot_write(folder))
}

/// Afterwards the file holds all of `bytes`, or else what it held before.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        if is_device(path) {
            return fs::write(path, bytes);
        }
        let _writing = WRITING.lock();
        // A link stays a link.
        let path = sandbox::real_path(path).unwrap_or(path.to_owned());
        let draft = draft(&path, bytes)?;
        if let Ok(old) = fs::metadata(&path) {
            fs::set_permissions(&draft, old.permissions())?;
        }
        let draft = draft.into_temp_path();
        held::while_writing(&path, || fs::rename(&draft, &path))
    };
    write().with_context(|| cannot_write(path))
}

pub fn remove(path: &Path) -> Result<()> {
    held::while_writing(path, || fs::remove_file(path)).with_context(|| cannot_write(path))
}

/// Copies a file to a free name beside it, unless such a copy is there, and says so.
pub fn keep_aside(path: &Path) -> Result<String> {
    let old = held::read(path).with_context(|| cannot_read(path.display()))?;
    let extension = path.extension().unwrap_or_default().display();
    let mut names = (1..).map(|number| {
        path.with_extension(format!("kept-{number}.{extension}").trim_end_matches('.'))
    });
    let is_free = |name: &PathBuf| {
        name.symlink_metadata().is_err() || held::read(name).is_ok_and(|kept| kept == old)
    };
    let kept = names.find(is_free).expect("the numbers do not run out");
    replace(&kept, &old)?;
    let path = path.display();
    let kept = kept.display();
    Ok(say!(
        "the earlier {path} held something that the new one does not, and is kept as {kept}",
        "原来的 {path} 里有新文件没有的内容，已另存为 {kept}。"
    ))
}

/// The same as [`replace`], but a file is first kept aside if it has a line that `text` lacks, unless it
/// `is_as_written` and so can be made again. Gives the note on that.
pub fn replace_keeping(
    path: &Path,
    text: &str,
    is_as_written: impl Fn(&[u8]) -> bool,
) -> Result<Option<String>> {
    let mut note = None;
    if path.is_file() {
        let old = held::read(path).with_context(|| cannot_read(path.display()))?;
        let new: HashSet<&str> = text.trim_start_matches('\u{feff}').lines().collect();
        let is_lost = |line: &str| !line.trim().is_empty() && !new.contains(line);
        if !is_as_written(&old) && decode(&old).lines().any(is_lost) {
            note = Some(keep_aside(path)?);
        }
    }
    replace(path, text.as_bytes())?;
    Ok(note)
}

/// Such as `/dev/stdout`, which can be written only as it is, and only once.
pub fn is_device(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

/// A file beside `path` that is removed when it is dropped.
fn draft(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = std::path::absolute(path)?.with_file_name("");
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    Ok(file)
}

#[cfg(all(test, windows))]
mod tests {
    #[test]
    fn a_file_that_a_scanner_holds_for_a_moment_is_replaced_all_the_same() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("results.json");
        std::fs::write(&path, "old").unwrap();
        let scanner = sandbox::open_exclusively(&path).unwrap();
        std::thread::spawn(move || {
            std::thread::sleep(std::time::Duration::from_millis(100));
            drop(scanner);
        });
        super::replace(&path, b"new").unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), b"new");
    }
}
