//! Writes the user's files, so that nothing is lost.

use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use tempfile::NamedTempFile;

/// Is held while a file is written, so that a forced exit can wait for it.
pub static WRITING: Mutex<()> = Mutex::new(());

/// A kind of file that a script writes.
pub struct Kind<'a> {
    /// Such as "a CSV file".
    pub name: &'a str,
    /// An extension that only files of this kind have.
    pub extension: Option<&'a str>,
    /// How such a file starts.
    pub start: &'a str,
}

/// Fails if `path` is one of `inputs`, holds something of another kind, or cannot be written.
pub fn ensure_replaceable(path: &Path, kind: &Kind, inputs: &[PathBuf]) -> Result<()> {
    let cannot_write = || format!("cannot write {}", path.display());
    if path.is_file() {
        let (real, shown) = (fs::canonicalize(path)?, path.display());
        let is_input = |input: &PathBuf| fs::canonicalize(input).is_ok_and(|input| input == real);
        ensure!(
            !inputs.iter().any(is_input),
            "this would overwrite {shown}, which is an input; choose another name"
        );
        let is_named_so = (kind.extension.zip(real.extension()))
            .is_some_and(|(wanted, extension)| extension.eq_ignore_ascii_case(wanted));
        let old = fs::read(path).with_context(cannot_write)?;
        ensure!(
            is_named_so || old.is_empty() || old.starts_with(kind.start.as_bytes()),
            "this would overwrite {shown}, which is not {}; choose another name",
            kind.name
        );
        // As when Excel has it open.
        let opened = File::options().append(true).open(path);
        opened.with_context(cannot_write)?;
    }
    ensure!(!path.is_dir(), "{}: it is a folder", cannot_write());
    if !is_device(path) {
        draft(path, b"").with_context(cannot_write)?;
    }
    Ok(())
}

/// Afterwards the file holds all of `bytes`, or else what it held before.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        if is_device(path) {
            return fs::write(path, bytes);
        }
        let _writing = WRITING.lock();
        // A link stays a link.
        let path = fs::canonicalize(path).unwrap_or(path.to_owned());
        let draft = draft(&path, bytes)?;
        if let Ok(old) = fs::metadata(&path) {
            fs::set_permissions(&draft, old.permissions())?;
        }
        draft.into_temp_path().persist(path).map_err(Into::into)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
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
