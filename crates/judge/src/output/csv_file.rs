//! `scripts/grade --csv`: a file that never holds less than it did.

use crate::base::files;
use crate::base::words::phrase;
use crate::marking::results::Results;
use crate::report::sheet::{self, Columns};
use anyhow::Result;
use std::path::{Path, PathBuf};

const MARKS: files::FileKind = files::FileKind {
    name: phrase("a file of marks as this wrote it", "本工具生成的成绩表"),
    is_one: sheet::is_own,
};

pub struct CsvFile {
    path: PathBuf,
    /// Where the rows go until they are complete. That is beside any earlier marks.
    pub draft: PathBuf,
    columns: Columns,
}

impl CsvFile {
    /// It is an error if the file is one of `inputs`, or the user's own.
    pub fn new(path: &Path, inputs: &[PathBuf], columns: Columns) -> Result<Self> {
        let shown = path.display();
        require!(
            !files::has_extension(path, &["xlsx", "xls"]),
            "Excel would not open a CSV that is called {shown}; let the name end in .csv",
            "成绩表是 CSV 格式的，叫 {shown} 的话 Excel 会打不开。请把扩展名改成 .csv"
        );
        files::ensure_replaceable(path, &MARKS, inputs)?;
        let mut draft = path.to_owned();
        if path.is_file() && path.metadata()?.len() > 0 {
            draft.set_extension("partial.csv");
            files::ensure_replaceable(&draft, &MARKS, inputs)?;
        }
        Ok(Self {
            path: path.to_owned(),
            draft,
            columns,
        })
    }

    /// Call this after each pupil, so that the rows are of use however the run ends.
    pub fn keep(&self, results: &Results, pupils: usize) -> Result<()> {
        if files::is_device(&self.draft) {
            return Ok(());
        }
        let text = sheet::csv(results, pupils, self.columns);
        files::replace(&self.draft, text.as_bytes())
    }

    /// With a note, if the earlier file is kept.
    pub fn complete(&self, results: &Results) -> Result<Option<String>> {
        let text = sheet::csv(results, results.pupils.len(), self.columns);
        let is_new = self.draft == self.path;
        let note = files::replace_keeping(&self.path, &text, |_| is_new)?;
        if !is_new {
            files::remove(&self.draft)?;
        }
        Ok(note)
    }
}
