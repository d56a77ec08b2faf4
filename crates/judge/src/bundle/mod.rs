//! Joins a program and what it uses of `grid-core` into one source file.

mod imports;
mod items;
mod layout;
mod names;
mod needs;
mod tokens;

use crate::grids::problems::GridProblem;
use anyhow::{Result, bail, ensure};
use items::Module;
use needs::{UnnamedImports, used_part};
use std::path::{Path, PathBuf};

const LIBRARY: &str = "grid_core";

/// Which reader a bundle carries.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// The installed program, with the checking reader.
    Whole,
    /// The submission to read and paste, with the plain reader.
    Short,
}

impl Form {
    /// The file under `workspace` that holds this form's `main`.
    pub fn entry(self, workspace: &Path, program: &str) -> PathBuf {
        let file = match self {
            Self::Whole => "main.rs",
            Self::Short => "short.rs",
        };
        workspace
            .join("crates")
            .join(program)
            .join("src")
            .join(file)
    }
}

/// The file that people paste.
pub fn submission(workspace: &Path, program: &str) -> PathBuf {
    workspace.join("crates").join(program).join("submission.rs")
}

/// The bundle of `problem`, from the sources under `workspace`. It is not compiled here.
pub fn make(workspace: &Path, problem: &GridProblem, form: Form) -> Result<String> {
    let read = |root: &Path| Module::read(root, &root.with_file_name(""));
    let program = read(&form.entry(workspace, problem.name))?;
    let library = read(&workspace.join("crates/grid-core/src/lib.rs"))?;
    let bundle = match form {
        Form::Whole => layout::whole(
            &program,
            &used_part(&program, &library, UnnamedImports::Keep)?,
        )?,
        Form::Short => layout::short(
            &program,
            &used_part(&program, &library, UnnamedImports::Drop)?,
        )?,
    };

    if let Some(line) = bundle.lines().find(|line| !line.is_ascii()) {
        bail!(
            "a submission must be ASCII, and this line is not: {}",
            line.trim()
        );
    }
    let size = bundle.len() + bundle.lines().count();
    for limit in problem.judges.iter().filter_map(|judge| judge.source_limit) {
        // PTA's 16 KB may be 16,000 bytes.
        let limit = limit / 1024 * 1000;
        ensure!(
            size < limit,
            "{} is {size} bytes with CRLF line ends; for its judge it must be under {limit}",
            problem.name
        );
    }
    Ok(bundle)
}
