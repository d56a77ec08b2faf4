//! Tells from what lies directly in a folder whether it is a class or one pupil's work.

use super::items::{Item, ItemKind, without_extension};
use crate::names::{Names, SEPARATORS, plain};
use itertools::Itertools;

/// A source or a folder that lies directly in a folder.
pub struct Entry<'a> {
    /// A source's has no extension.
    pub name: &'a str,
    pub is_folder: bool,
    pub has_work: bool,
}

/// The entries of the folder that these items share so many parts of.
pub fn entries(items: &[Item], depth: usize) -> Vec<Entry<'_>> {
    let keyed = items.iter().filter_map(|item| {
        let name = item.parts.get(depth)?.as_str();
        let key = match item.kind {
            _ if item.parts.len() > depth + 1 || !item.is_file() => (name, true),
            ItemKind::Source(_) => (without_extension(name), false),
            _ => return None,
        };
        Some((key, item.is_work()))
    });
    let grouped = keyed.into_grouping_map().max().into_iter().sorted();
    grouped
        .map(|((name, is_folder), has_work)| Entry {
            name,
            is_folder,
            has_work,
        })
        .collect()
}

/// The pupil whom a loose source is called after.
pub fn owner<'a>(names: &Names, stem: &'a str) -> Option<&'a str> {
    let person = names.split(stem).map_or(stem, |(person, _)| person);
    Some(person).filter(|person| !person.is_empty() && names.is_personal(person))
}

impl<'a> Entry<'a> {
    pub fn pupil(&self, names: &Names) -> Option<&'a str> {
        if self.is_folder {
            Some(self.name).filter(|name| names.is_personal(name))
        } else {
            owner(names, self.name)
        }
    }
}

/// How many pupils seem to have handed something in here.
pub fn count_pupils(names: &Names, entries: &[Entry]) -> usize {
    entries
        .iter()
        .filter(|entry| entry.has_work)
        .filter_map(|entry| entry.pupil(names))
        .unique()
        .count()
}

pub fn has_problems_own(names: &Names, entries: &[Entry]) -> bool {
    entries
        .iter()
        .any(|entry| entry.has_work && names.is_own(entry.name))
}

/// The problems that are not known by name, but show in `li_sum` beside `li_coin`.
pub fn tasks_in_stems(names: &Names, stems: &[&str]) -> Vec<String> {
    let pupils = stems
        .iter()
        .filter_map(|stem| names.split(stem))
        .map(|(person, _)| person)
        .filter(|person| !person.is_empty())
        .unique()
        .collect_vec();
    let task = |(stem, pupil): (&&str, &&str)| {
        let after = stem
            .strip_prefix(pupil)
            .and_then(|rest| rest.strip_prefix(SEPARATORS));
        after
            .or_else(|| stem.strip_suffix(pupil)?.strip_suffix(SEPARATORS))
            .filter(|task| !task.is_empty())
            .map(plain)
    };
    stems
        .iter()
        .filter(|stem| names.split(stem).is_none())
        .cartesian_product(&pupils)
        .filter_map(task)
        .collect()
}
