//! What comes of one pupil's work on one problem.

use super::Marker;
use super::result::Assessment;
use crate::class::Student;
use crate::names::Names;
use crate::run::precompiled;
use crate::{files, interrupt};
use anyhow::{Result, anyhow};
use std::panic::{self, AssertUnwindSafe};

pub struct Mark {
    pub name: String,
    /// The source, if one was chosen.
    pub file: Option<String>,
    pub has_other_sources: bool,
    /// What the teacher should know about the files.
    pub remarks: Vec<String>,
    /// Or else why there is none.
    pub result: Result<Assessment, String>,
}

impl Marker<'_> {
    /// Whatever goes wrong with one pupil is that pupil's mark. Only an interrupt is an error.
    pub fn mark(&self, student: &Student, names: &Names) -> Result<Mark> {
        let (mut path, mut remarks) = (None, Vec::new());
        let tried = panic::catch_unwind(AssertUnwindSafe(|| {
            let file = student.source(names)?;
            path = Some(file.path.clone());
            let source = file.read()?;
            let result = self.assess(&source, &mut |_| Ok(()))?;
            precompiled::fill(&source);
            if let ([judge], Some((input, _))) = (&self.problem.judges[..], self.problem.files())
                && let Some(name) = input.strip_suffix(".in")
                && judge.collects_files
                && !file.is_at(name)
            {
                remarks.push(say!(
                    "it is not at {name}/{name}.EXT, so the contest would score it 0",
                    "代码没有存成 {name}/{name}.cpp（或 .c、.pas），正式比赛会得 0 分"
                ));
            }
            remarks.extend(student.remarks(file));
            Ok(result)
        }));
        let result = tried.unwrap_or_else(|_| {
            Err(anyhow!(say!(
                "the judge itself failed on it",
                "评测工具自己出错了"
            )))
        });
        if result.is_err() {
            interrupt::check()?;
        }
        Ok(Mark {
            name: student.name.clone(),
            has_other_sources: result.is_ok() && student.sources.len() > 1,
            file: path,
            remarks,
            result: result.map_err(|error| files::describe(&error)),
        })
    }
}
