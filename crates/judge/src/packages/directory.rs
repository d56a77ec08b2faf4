//! The folder of one package, as its reader sees it.

use super::yaml::Mapping;
use super::{Package, pairing};
use crate::base::text;
use crate::base::units::MIB;
use crate::data::layout::{self, Pair, Pairing};
use crate::data::paths::file_of;
use crate::data::saved;
use crate::data::store::Store;
use crate::judges::Judge;
use anyhow::{Context, Result};

/// Of YAML or a plain list. A contest's file may also hold every pupil's results.
pub const LARGEST: u64 = MIB;
pub const LARGEST_CONTEST: u64 = 32 * MIB;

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
    require!(
        size <= most,
        "it has over {mib} MiB, too much for a configuration",
        "它超过了 {mib} MiB，配置文件不能这么大"
    );
    Ok(())
}

impl<'a> Directory<'a> {
    pub fn new(store: &'a Store, folder: &str, file: &str, problem: &'a str) -> Self {
        Self {
            store,
            folder: folder.to_owned(),
            file: file.to_owned(),
            problem,
        }
    }

    pub fn within(&self, folder: &str) -> Self {
        let folder = format!("{}{folder}", self.folder);
        Self::new(self.store, &folder, &self.file, self.problem)
    }

    /// Each with its path from the folder.
    pub fn files(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let all = self.store.files();
        all.filter_map(|(file, path)| Some((file, path.strip_prefix(&self.folder)?)))
    }

    pub fn has_folder(&self, folder: &str) -> bool {
        self.files().any(|(_, path)| path.starts_with(folder))
    }

    pub fn find(&self, path: &str) -> Option<usize> {
        let path = path.replace('\\', "/");
        let path = format!("{}{}", self.folder, path.trim_start_matches("./"));
        let found = self.store.find_in_any_case(&path);
        found.filter(|&file| self.store.name_of(file).starts_with(&self.folder))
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
        let input = self.listed(input)?;
        let answer = self.listed(answer)?;
        let name = layout::case_name(self.store.name_of(input));
        Ok(Pair::new(name, input, answer))
    }

    /// The case that has this file as its input or its answer.
    pub fn pair_by_name(&self, path: &str) -> Result<Pair> {
        let file = self.listed(path)?;
        let key = layout::loose_key(path);
        let alike = self
            .files()
            .filter(|(_, other)| layout::loose_key(other) == key);
        let pairs = Pairing::of(self.store, alike.map(|(file, _)| file)).pairs;
        let pair = pairs.into_iter().find(|pair| pair.files().contains(&file));
        pair.with_context(|| {
            say!(
                "it names {path}, and the other file of that case is missing",
                "它列出了 {path}，但这个测试点的另一个文件不存在"
            )
        })
    }

    /// The name of a file, without its folders.
    pub fn name_of(&self, file: usize) -> &'a str {
        file_of(self.store.name_of(file))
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
    pub fn settings(&self, path: &str) -> Result<Mapping> {
        match self.find(path) {
            Some(_) => Mapping::parse(&self.text(path, LARGEST)?),
            None => Ok(Mapping::default()),
        }
    }

    /// A package that so far has only its judge and its file's name.
    pub fn package(&self, judge: &'static Judge) -> Package {
        Package {
            judge: Some(judge),
            time_origin: self.file.clone(),
            memory_origin: self.file.clone(),
            ..Package::default()
        }
    }

    /// The cases as their names pair them, for a package that lists none.
    pub fn unlisted(&self, package: &mut Package) -> Result<Vec<Pair>> {
        let paired = pairing::paired(self.store, self.files().map(|(file, _)| file));
        if let Some(&input) = paired.unanswered.first() {
            return Err(pairing::lacks_answer(self.store, input));
        }
        package.unused.extend(paired.unused);
        let mut pairs = paired.pairs;
        pairs.sort_by(|one, other| natord::compare(&one.name, &other.name));
        Ok(pairs)
    }
}
