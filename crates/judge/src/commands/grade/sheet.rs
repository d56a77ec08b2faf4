//! `scripts/grade --csv`: a file that never holds less than it did.

use crate::files;
use crate::marking::pupil::Mark;
use crate::report::marks;
use crate::words::phrase;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

const MARKS: files::FileKind = files::FileKind {
    name: phrase("a file of marks as this wrote it", "本工具生成的成绩表"),
    extension: None,
    is_one: marks::is_own_csv,
};

pub struct Sheet {
    path: PathBuf,
    /// Where the rows go until they are complete. That is beside any earlier marks.
    pub draft: PathBuf,
    is_explained: bool,
}

impl Sheet {
    /// It is an error if the file is one of `inputs`, or the user's own.
    pub fn new(path: &Path, inputs: &[PathBuf], is_explained: bool) -> Result<Self> {
        files::ensure_replaceable(path, &MARKS, inputs)?;
        let mut draft = path.to_owned();
        if path
            .metadata()
            .is_ok_and(|file| file.is_file() && file.len() > 0)
        {
            draft.set_extension("partial.csv");
            files::ensure_replaceable(&draft, &MARKS, inputs)?;
        }
        Ok(Self {
            path: path.to_owned(),
            draft,
            is_explained,
        })
    }

    /// Call this after each row, so that the rows are of use however the run ends.
    pub fn keep(&self, marks: &[Mark]) -> Result<()> {
        if files::is_device(&self.draft) {
            return Ok(());
        }
        files::replace(&self.draft, marks::csv(marks, self.is_explained).as_bytes())
    }

    pub fn complete(&self, marks: &[Mark]) -> Result<()> {
        files::replace(&self.path, marks::csv(marks, self.is_explained).as_bytes())?;
        if self.draft != self.path {
            fs::remove_file(&self.draft)?;
        }
        Ok(())
    }
}
