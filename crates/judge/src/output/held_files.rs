//! On Windows, keeps the contest's and the output's files from the pupils' programs by holding them open.

use super::marks_folder::LOCK_FILE;
use crate::base::files;
use crate::base::held::Holder;
use crate::data::{archive, layout};
use crate::languages::Language;
use crate::run::system;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

#[derive(Default)]
pub struct HeldFiles(Holder);

impl HeldFiles {
    /// These files, and all that is in these folders, until it is dropped.
    pub fn cover<'a>(&self, paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        if !cfg!(windows) {
            return Ok(());
        }
        let walk = |path: &PathBuf| WalkDir::new(path).follow_links(true);
        for entry in paths.into_iter().flat_map(walk).flatten() {
            let path = entry.path();
            if !entry.file_type().is_file() || is_program(path) || path.ends_with(LOCK_FILE) {
                continue;
            }
            let held = self.0.hold(path);
            // The statement may stay open in Word.
            if is_worth_stealing(path) {
                let path = path.display();
                held.with_context(|| say!(
                    "{path} cannot be kept from the pupils' programs; close the program that has it open",
                    "无法保护 {path} 不被学生的程序读取。请先关掉正在使用它的程序"
                ))?;
            }
        }
        Ok(())
    }
}

/// One that is held could not be run.
fn is_program(path: &Path) -> bool {
    system::is_executable(path) || files::has_extension(path, &["dll"])
}

fn is_worth_stealing(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    layout::is_of_case(&name) || Language::of(path).is_some() || archive::is_named_zip(path)
}
