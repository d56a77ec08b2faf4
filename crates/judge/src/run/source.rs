//! A solution as it is handed in.

use super::budget::Budget;
use super::program::Program;
use super::scratch::Scratch;
use super::system;
use crate::base::units::MIB;
use crate::base::{files, held, text};
use crate::languages::{Facts, Language, Message};
use anyhow::{Context, Result};
use itertools::Itertools;
use std::collections::HashMap;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex};

const LARGEST: u64 = 8 * MIB;

/// Call this before a source is read.
pub fn ensure_plausible_size(name: &str, size: u64) -> Result<()> {
    let mib = size.div_ceil(MIB);
    let most = LARGEST / MIB;
    require!(
        size <= LARGEST,
        "{name} has {mib} MiB, and no source of over {most} MiB is read",
        "{name} 有 {mib} MiB，太大了。代码文件最多只能有 {most} MiB"
    );
    Ok(())
}

/// By the judge's address and the text.
type Builds = HashMap<(usize, String), Arc<Program>>;

pub struct Source {
    /// The user's own name for the file.
    pub name: String,
    /// Of a text that the user named, which no program may read.
    pub path: Option<PathBuf>,
    pub code: Code,
    /// As it was saved.
    pub bytes: Vec<u8>,
    /// As it would be pasted. An executable has none.
    pub text: String,
    /// Of it and of its variants.
    pub(super) builds: Arc<Mutex<Builds>>,
    /// Holds everything that is built from it or written by it. Its variants share this.
    pub scratch: Arc<Scratch>,
    /// For explaining its failures. Its variants share this.
    pub budget: Arc<Budget>,
}

pub enum Code {
    Text(Language),
    Executable(PathBuf),
}

impl Source {
    pub fn read(path: &Path) -> Result<Self> {
        let with_suffix = PathBuf::from(format!("{}{EXE_SUFFIX}", path.display()));
        let lacks_suffix = !path.exists() && with_suffix.exists();
        let path = if lacks_suffix { &with_suffix } else { path };
        let cannot_read = || files::cannot_read(path.display());
        let size = fs::metadata(path).with_context(cannot_read)?.len();
        let file = path.display().to_string();
        let language = Language::of(path);
        if language.is_some() {
            ensure_plausible_size(&file, size)?;
        }
        let bytes = held::read(path).with_context(cannot_read)?;
        let known = Language::ALL
            .iter()
            .flat_map(|language| language.facts().extensions)
            .join(", .");
        require!(
            language.is_some() || system::is_executable(path),
            "{file} is not executable, and its name ends in none of .{known}",
            "{file} 不是可执行文件，也不是能评测的源代码（扩展名要是 .{known} 之一）"
        );
        let code = language.map_or(Code::Executable(path::absolute(path)?), Code::Text);
        Ok(Self {
            path: language.map(|_| path.to_owned()),
            ..Self::new(&text::last_name(path), code, bytes)?
        })
    }

    /// A source that is no file of the user's.
    pub fn written(name: &str, language: Language, text: &str) -> Result<Self> {
        Self::new(name, Code::Text(language), text.into())
    }

    pub fn new(name: &str, code: Code, bytes: Vec<u8>) -> Result<Self> {
        Ok(Self {
            name: name.to_owned(),
            path: None,
            text: match code {
                Code::Text(_) => text::decode(&bytes),
                Code::Executable(_) => String::new(),
            },
            code,
            bytes,
            builds: Arc::default(),
            scratch: Arc::new(Scratch::new()?),
            budget: Arc::default(),
        })
    }

    /// Another text in the same language, under the same name and budget.
    pub fn variant(&self, text: &str) -> Self {
        let language = self.language().expect("only a text has variants");
        Self {
            name: self.name.clone(),
            path: self.path.clone(),
            code: Code::Text(language),
            bytes: text.into(),
            text: text.to_owned(),
            builds: Arc::clone(&self.builds),
            scratch: Arc::clone(&self.scratch),
            budget: Arc::clone(&self.budget),
        }
    }

    /// The same source with all that was built of it, and a budget of its own.
    pub fn afresh(&self) -> Option<Self> {
        self.language().map(|_| Self {
            bytes: self.bytes.clone(),
            budget: Arc::default(),
            ..self.variant(&self.text)
        })
    }

    pub fn language(&self) -> Option<Language> {
        match self.code {
            Code::Text(language) => Some(language),
            Code::Executable(_) => None,
        }
    }

    pub fn facts(&self) -> Option<&'static Facts> {
        self.language().map(Language::facts)
    }

    /// From 1.
    pub fn line(&self, number: usize) -> Option<&str> {
        self.text.lines().nth(number.checked_sub(1)?)
    }

    pub fn executable(&self) -> Option<&Path> {
        match &self.code {
            Code::Text(_) => None,
            Code::Executable(path) => Some(path),
        }
    }

    /// Takes apart what its compiler printed, once that is in the user's own terms.
    pub fn messages(&self, log: &str) -> Vec<Message> {
        let messages = self.facts().map(|facts| (facts.messages)(log, &self.name));
        messages.unwrap_or_default()
    }

    pub fn new_folder(&self) -> Result<Scratch> {
        self.scratch.inner()
    }

    /// A tool's message, with the user's file name in the place of the judge's copy in `folder`.
    pub fn in_own_terms(&self, message: &[u8], folder: &Path) -> String {
        // A compiler may quote a line of GBK among its own UTF-8.
        let lines = message.split_inclusive(|&byte| byte == b'\n');
        let message: String = lines.map(text::decode).collect();
        let Some(copy) = self.language().map(Language::file_name) else {
            return message;
        };
        let message = message.replace(&*folder.join(copy).to_string_lossy(), copy);
        message.replace(copy, &self.name)
    }
}
