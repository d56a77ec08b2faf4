//! Tells from what lies directly in a folder whether it is a class or one pupil's work.

use super::item::{Item, ItemKind};
use super::people::{author, is_personal, signature};
use crate::data::names::Names;
use crate::data::paths::without_extension;
use itertools::Itertools;
use std::collections::BTreeMap;

/// The sources and the folders that lie directly in one folder.
pub struct Contents<'a> {
    problems: &'a Names,
    entries: Vec<Entry<'a>>,
}

struct Entry<'a> {
    /// A source's has no extension.
    name: &'a str,
    is_folder: bool,
    has_work: bool,
    /// The one that it is called after.
    person: Option<String>,
}

impl Entry<'_> {
    /// Beside `add.cpp`, `tree(wrong).cpp` has a remark in its name and no person.
    fn has_remark(&self) -> bool {
        !self.is_folder && self.name.ends_with([')', '）'])
    }
}

impl<'a> Contents<'a> {
    /// Of the folder that these items share so many parts of.
    pub fn of(
        items: impl IntoIterator<Item = &'a Item>,
        depth: usize,
        problems: &'a Names,
    ) -> Self {
        let mut has_work: BTreeMap<(&str, bool), bool> = BTreeMap::new();
        for item in items.into_iter().filter(|item| item.parts.len() > depth) {
            let name = item.part(depth);
            let is_folder = item.parts.len() > depth + 1 || !item.is_file();
            if is_folder {
                *has_work.entry((name, true)).or_default() |= item.is_work();
            } else if let ItemKind::Source(_) = item.kind {
                has_work.insert((without_extension(name), false), true);
            }
        }
        let entry = |((name, is_folder), has_work): ((&'a str, bool), bool)| {
            let person = if is_folder {
                is_personal(problems, name).then(|| name.to_owned())
            } else {
                author(problems, name)
            };
            Entry {
                name,
                is_folder,
                has_work,
                person,
            }
        };
        Self {
            problems,
            entries: has_work.into_iter().map(entry).collect(),
        }
    }

    fn work(&self) -> impl Iterator<Item = &Entry<'a>> {
        self.entries.iter().filter(|entry| entry.has_work)
    }

    fn folders(&self) -> impl Iterator<Item = &Entry<'a>> {
        self.entries.iter().filter(|entry| entry.is_folder)
    }

    pub fn names_of_work(&self) -> impl Iterator<Item = &'a str> {
        self.work().map(|entry| entry.name)
    }

    /// Those who seem to have handed something in here.
    pub fn pupils(&self) -> Vec<&str> {
        self.work()
            .filter_map(|entry| entry.person.as_deref())
            .unique()
            .collect()
    }

    /// Such as `coin.cpp` or `coin/`, which only a pupil's own folder has.
    pub fn has_unsigned_work(&self) -> bool {
        self.work().any(|entry| self.problems.is_own(entry.name))
    }

    /// Such as `li_coin.cpp`.
    pub fn has_signed_source(&self) -> bool {
        let mut sources = self.entries.iter().filter(|entry| !entry.is_folder);
        sources.any(|source| {
            source.person.is_some() && signature(self.problems, source.name).is_some()
        })
    }

    pub fn has_pupils_folder(&self) -> bool {
        self.folders()
            .any(|folder| folder.has_work && folder.person.is_some())
    }

    pub fn has_several_pupils(&self) -> bool {
        self.pupils().len() > 1 && !self.has_unsigned_work()
    }

    /// They need not have handed anything in.
    fn has_only_pupils(&self) -> bool {
        let has_anybody = self.entries.iter().any(|entry| entry.person.is_some());
        has_anybody && self.work().all(|entry| entry.person.is_some())
    }

    fn is_one_pupils_work(&self) -> bool {
        self.has_unsigned_work()
            && self
                .work()
                .all(|entry| entry.person.is_none() || entry.has_remark())
    }

    /// What the teacher names alone is a class if anything in it is called after a person.
    pub fn is_class_alone(&self) -> bool {
        let has_pupils = !self.pupils().is_empty() || self.has_only_pupils();
        has_pupils && !self.is_one_pupils_work()
    }

    /// Among several that are named, it takes two pupils, or one whom another of them has too.
    pub fn is_class_among(&self, all: &[Self]) -> bool {
        self.has_several_pupils() || self.has_only_pupils() && self.shares_a_pupil_with(all)
    }

    fn shares_a_pupil_with(&self, all: &[Self]) -> bool {
        let count = |name: &str| {
            all.iter()
                .flat_map(Self::folders)
                .filter(|other| other.name == name)
                .count()
        };
        self.folders()
            .any(|folder| folder.person.is_some() && count(folder.name) > 1)
    }
}
