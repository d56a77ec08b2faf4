//! A solution as it is handed in.

use super::system;
use crate::judges::Language;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{self, Path, PathBuf};
use tempfile::TempDir;

pub struct Source {
    /// The user's own name for the file.
    pub name: String,
    pub kind: Kind,
    pub bytes: Vec<u8>,
    /// Holds everything that is built from it or written by it.
    scratch: TempDir,
}

pub enum Kind {
    Text(Language),
    Executable(PathBuf),
}

impl Source {
    pub fn read(path: &Path) -> Result<Self> {
        let with_suffix = PathBuf::from(format!("{}{EXE_SUFFIX}", path.display()));
        let path = if !path.exists() && with_suffix.exists() {
            &with_suffix
        } else {
            path
        };
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let kind = match Language::of(path) {
            Some(language) => Kind::Text(language),
            None => {
                ensure!(
                    system::is_executable(path),
                    "{} is not executable, and its name ends in none of .{}",
                    path.display(),
                    Language::EXTENSIONS
                        .iter()
                        .map(|(extension, _)| extension)
                        .join(", ."),
                );
                Kind::Executable(path::absolute(path)?)
            }
        };
        let name = path.file_name().unwrap_or_default().display().to_string();
        Self::new(name, kind, bytes)
    }

    /// One of our own bundles.
    pub fn bundled(bundle: &str) -> Result<Self> {
        Self::new(
            "bundle.rs".to_owned(),
            Kind::Text(Language::Rust),
            bundle.into(),
        )
    }

    fn new(name: String, kind: Kind, bytes: Vec<u8>) -> Result<Self> {
        let scratch = tempfile::tempdir().context("cannot make a scratch folder")?;
        Ok(Self {
            name,
            kind,
            bytes,
            scratch,
        })
    }

    pub fn language(&self) -> Option<Language> {
        match self.kind {
            Kind::Text(language) => Some(language),
            Kind::Executable(_) => None,
        }
    }

    pub fn executable(&self) -> Option<&Path> {
        match &self.kind {
            Kind::Text(_) => None,
            Kind::Executable(path) => Some(path),
        }
    }

    /// The user's name for the file, and the line if that is known.
    pub fn place(&self, line: Option<usize>) -> String {
        match line {
            Some(line) => format!("{}:{line}", self.name),
            None => self.name.clone(),
        }
    }

    pub fn mentions(&self, text: &str) -> bool {
        self.bytes
            .windows(text.len())
            .any(|window| window == text.as_bytes())
    }

    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// A new folder that is removed when it is dropped.
    pub fn new_folder(&self) -> Result<TempDir> {
        Ok(tempfile::tempdir_in(self.scratch())?)
    }

    /// A tool's message, with the user's file name in the place of the judge's copy in `folder`.
    pub fn in_own_terms(&self, message: &[u8], folder: &Path) -> String {
        let message = String::from_utf8_lossy(message);
        let Some(copy) = self.language().map(Language::file_name) else {
            return message.into_owned();
        };
        let message = message.replace(&*folder.join(copy).to_string_lossy(), copy);
        message.replace(copy, &self.name)
    }
}
