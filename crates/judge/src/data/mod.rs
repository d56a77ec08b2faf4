//! Finds the input and answer pairs in a folder.

use crate::board::Board;
use crate::problems::Problem;
use crate::workspace;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

/// An input and the answer that it should get.
#[derive(Clone)]
pub struct Case {
    /// The input's file name, without `.in`.
    pub name: String,
    /// The bytes of the `.in` file.
    pub input: Vec<u8>,
    /// The bytes of the `.ans` file or, without one, the `.out` file.
    pub answer: Vec<u8>,
}

impl Case {
    /// The input that has these boards, with the oracle's answer.
    pub(crate) fn of(problem: &Problem, boards: &[Board]) -> Self {
        Self {
            name: String::new(),
            input: (problem.input)(boards).into(),
            answer: (problem.oracle)(boards).into(),
        }
    }
}

/// The folder of a program's own cases.
pub fn testdata(program: &str) -> PathBuf {
    workspace().join("testdata").join(program)
}

/// Every case in natural order. No cases, or an input without an answer, is an error.
pub fn load(folder: &Path) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        let input = entry?.path();
        if input.extension().is_some_and(|extension| extension == "in") {
            let answers = ["ans", "out"].map(|extension| input.with_extension(extension));
            let answer = answers.iter().find(|answer| answer.exists());
            let answer =
                answer.with_context(|| format!("{} has no .ans or .out file", input.display()))?;
            let name = input
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
            cases.push(Case {
                name,
                input: read(&input)?,
                answer: read(answer)?,
            });
        }
    }
    ensure!(
        !cases.is_empty(),
        "no cases: {} has no .in files",
        folder.display()
    );
    cases.sort_by(|a, b| natord::compare(&a.name, &b.name));
    Ok(cases)
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}
