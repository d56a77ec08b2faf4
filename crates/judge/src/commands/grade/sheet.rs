//! `scripts/grade --csv`: a file that never holds less than it did.

use crate::marking::results::{Pupil, Results};
use crate::report::{marks, ranking};
use crate::words::phrase;
use crate::{files, held};
use anyhow::{Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

const MARKS: files::FileKind = files::FileKind {
    name: phrase("a file of marks as this wrote it", "本工具生成的成绩表"),
    extension: None,
    is_one: |bytes| marks::is_own_csv(bytes) || bytes.starts_with(ranking::CSV_START.as_bytes()),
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
        let (shown, extension) = (path.display(), path.extension().unwrap_or_default());
        ensure!(
            !["xlsx", "xls"]
                .iter()
                .any(|excel| extension.eq_ignore_ascii_case(excel)),
            say!(
                "Excel would not open a CSV that is called {shown}; let the name end in .csv",
                "成绩表是 CSV 格式的，叫 {shown} 的话 Excel 会打不开。请把扩展名改成 .csv"
            )
        );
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
    pub fn keep(&self, pupils: &[Pupil]) -> Result<()> {
        if files::is_device(&self.draft) {
            return Ok(());
        }
        files::replace(
            &self.draft,
            marks::csv(pupils, self.is_explained).as_bytes(),
        )
    }

    /// With a note, if the earlier file is kept.
    pub fn complete(&self, results: &Results, is_contest: bool) -> Result<Option<String>> {
        let text = if is_contest {
            ranking::csv(results)
        } else {
            marks::csv(&results.pupils, self.is_explained)
        };
        if self.draft == self.path {
            return files::replace(&self.path, text.as_bytes()).map(|()| None);
        }
        let note = files::replace_keeping(&self.path, &text, |line| line)?;
        // A contest has no draft.
        let _ = held::while_writing(&self.draft, || fs::remove_file(&self.draft));
        Ok(note)
    }
}
