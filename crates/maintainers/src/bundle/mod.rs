//! Joins a program and what it uses of `grid-core` into one source file.

mod imports;
mod items;
mod layout;
mod names;
mod needs;
mod tokens;

use anyhow::{Result, bail, ensure};
use items::Module;
use needs::{UnnamedImports, used_part};
use std::path::{Path, PathBuf};

const LIBRARY: &str = "grid_core";

/// In bytes, for each program whose judges have one. PTA's 16 KB may be 16,000 bytes.
pub const SOURCE_LIMITS: [(&str, usize); 2] = [("noip-mine", 128_000), ("pta-mine", 16_000)];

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

/// The bundle of the crate `name`, from the sources under `workspace`. It is not compiled here.
pub fn make(workspace: &Path, name: &str, form: Form) -> Result<String> {
    let read = |root: &Path| Module::read(root, &root.with_file_name(""));
    let program = read(&form.entry(workspace, name))?;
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
    for (_, limit) in SOURCE_LIMITS.iter().filter(|(program, _)| *program == name) {
        ensure!(
            size < *limit,
            "{name} is {size} bytes with CRLF line ends; for its judge it must be under {limit}"
        );
    }
    Ok(bundle)
}
