//! The folder of one package, as its reader sees it.

use super::yaml::Settings;
use super::{Package, survey};
use crate::base::text;
use crate::base::units::MIB;
use crate::data::layout::{self, Layout, Pair, folder_and_file};
use crate::data::saved;
use crate::data::store::Store;
use anyhow::{Context, Result, anyhow, ensure};
use itertools::Itertools;

/// Of YAML or a plain list. A contest's file may also hold every pupil's results.
pub const LARGEST: u64 = MIB;
pub const LARGEST_CONTEST: u64 = 32 * MIB;

#[derive(Clone)]
pub struct Directory<'a> {
    pub store: &'a Store,
    /// Empty, or ending in a slash.
    pub folder: String,
    /// The name of the file that declares the package.
    pub file: String,
    /// What the problem is likely to be called.
    pub problem: &'a str,
}

pub fn ensure_within(size: u64, most: u64) -> Result<()> {
    let mib = most / MIB;
    ensure!(
        size <= most,
        say!(
            "it has over {mib} MiB, too much for a configuration",
            "它超过了 {mib} MiB，配置文件不能这么大"
        )
    );
    Ok(())
}

/// The error for a setting that could change a verdict.
pub fn not_followed(setting: &str) -> anyhow::Error {
    anyhow!(say!(
        "`{setting}` cannot be followed here, and could change a verdict",
        "这里做不到 `{setting}`，而它会影响评测结果"
    ))
}

/// For a format that is not YAML. It is an error if a key is none of the `known` words.
pub fn ensure_known<'k>(keys: impl IntoIterator<Item = &'k str>, known: &[&str]) -> Result<()> {
    let other = keys.into_iter().find(|key| {
        !known
            .iter()
            .flat_map(|words| words.split_whitespace())
            .contains(key)
    });
    other.map_or(Ok(()), |key| Err(not_followed(key)))
}

impl<'a> Directory<'a> {
    pub fn within(&self, folder: &str) -> Self {
        Self {
            folder: format!("{}{folder}", self.folder),
            ..self.clone()
        }
    }

    /// Each with its path from the folder.
    pub fn files(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let all = self.store.names().iter().enumerate();
        all.filter_map(|(file, path)| Some((file, path.strip_prefix(&self.folder)?)))
    }

    /// As on Windows, if there is no file of just this name.
    pub fn find(&self, path: &str) -> Option<usize> {
        let path = path.replace('\\', "/");
        let path = path.trim_start_matches("./");
        let exact = self.files().find(|&(_, own)| own == path);
        Some(
            exact
                .or_else(|| self.files().find(|(_, own)| own.eq_ignore_ascii_case(path)))?
                .0,
        )
    }

    pub fn listed(&self, path: &str) -> Result<usize> {
        self.find(path).with_context(|| {
            say!(
                "it names {path}, which is missing",
                "它列出的 {path} 不存在"
            )
        })
    }

    pub fn pair(&self, input: &str, answer: &str) -> Result<Pair> {
        let (input, answer) = (self.listed(input)?, self.listed(answer)?);
        Ok(Pair {
            name: layout::case_name(&self.store.names()[input]),
            input,
            answer,
            listed: 0,
        })
    }

    /// The case that has this file as its input or its answer.
    pub fn pair_by_name(&self, path: &str) -> Result<Pair> {
        let (file, key) = (self.listed(path)?, layout::loose_key(path));
        let alike = self
            .files()
            .filter(|(_, other)| layout::loose_key(other) == key);
        let pairs = Layout::of(self.store, alike.map(|(file, _)| file)).pairs;
        let pair = pairs
            .into_iter()
            .find(|pair| [pair.input, pair.answer].contains(&file));
        pair.with_context(|| {
            say!(
                "it names {path}, and the other file of that case is missing",
                "它列出了 {path}，但这个测试点的另一个文件不存在"
            )
        })
    }

    /// The name of a file, without its folders.
    pub fn name_of(&self, file: usize) -> &'a str {
        folder_and_file(&self.store.names()[file]).1
    }

    pub fn bytes(&self, path: &str, most: u64) -> Result<Vec<u8>> {
        let file = self.listed(path)?;
        ensure_within(self.store.size(file), most)?;
        self.store.read(file)
    }

    pub fn text(&self, path: &str, most: u64) -> Result<String> {
        Ok(text::decode(&saved::as_meant(self.bytes(path, most)?)))
    }

    /// Empty if there is no such file.
    pub fn settings(&self, path: &str) -> Result<Settings> {
        match self.find(path) {
            Some(_) => Settings::parse(&self.text(path, LARGEST)?),
            None => Ok(Settings::default()),
        }
    }

    /// A package that so far has only its file's name.
    pub fn package(&self) -> Package {
        Package {
            origins: [self.file.clone(), self.file.clone()],
            ..Package::default()
        }
    }

    /// The cases as their names pair them, for a package that lists none.
    pub fn unlisted(&self, package: &mut Package) -> Result<Vec<Pair>> {
        let mut layout = survey::paired(self.store, self.files().map(|(file, _)| file).collect());
        if let Some(&input) = layout.unanswered.first() {
            return Err(survey::lacks_answer(self.store, input));
        }
        package.unused.extend(layout.unused);
        layout
            .pairs
            .sort_by(|a, b| natord::compare(&a.name, &b.name));
        Ok(layout.pairs)
    }
}
