//! Tells from what lies directly in a folder whether it is a class or one pupil's work.

use super::items::{Item, ItemKind};
use crate::data::names::{Names, SEPARATORS, is_group, plain};
use crate::data::paths::without_extension;
use itertools::{Either, Itertools};
use std::collections::HashSet;

/// A source or a folder that lies directly in a folder.
pub struct Entry<'a> {
    /// A source's has no extension.
    pub name: &'a str,
    pub is_folder: bool,
    pub has_work: bool,
}

/// The entries of the folder that these items share so many parts of.
pub fn entries<'a>(items: impl IntoIterator<Item = &'a Item>, depth: usize) -> Vec<Entry<'a>> {
    let keyed = items.into_iter().filter_map(|item| {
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
pub fn owner(names: &Names, stem: &str) -> Option<String> {
    let (person, _) = names.split(stem).unwrap_or((stem.to_owned(), ""));
    Some(person).filter(|person| !person.is_empty() && names.is_personal(person))
}

/// `tree`, if two who have handed in `li_coin.cpp` and `wu_coin.cpp` also have `li_tree.cpp` and `wu_tree.cpp`.
pub fn other_problems<'a>(
    names: &Names,
    sources: impl Iterator<Item = &'a [String]>,
) -> Vec<String> {
    let stems = sources.filter_map(|parts| Some(plain(without_extension(parts.last()?))));
    let (signed, rest): (HashSet<String>, Vec<String>) =
        stems
            .unique()
            .partition_map(|stem| match names.split(&stem) {
                Some((person, _)) => Either::Left(person),
                None => Either::Right(stem),
            });
    let other_half = |stem: &String| match stem.rsplit_once(SEPARATORS)? {
        (person, word) | (word, person)
            if signed.contains(person) && word.contains(char::is_alphabetic) =>
        {
            Some(word.to_owned())
        }
        _ => None,
    };
    rest.iter().filter_map(other_half).duplicates().collect()
}

impl Entry<'_> {
    pub fn pupil(&self, names: &Names) -> Option<String> {
        if self.is_folder {
            names.is_personal(self.name).then(|| self.name.to_owned())
        } else {
            owner(names, self.name)
        }
    }
}

/// Those who seem to have handed something in here.
pub fn pupils(names: &Names, entries: &[Entry]) -> Vec<String> {
    let work = entries.iter().filter(|entry| entry.has_work);
    work.filter_map(|entry| entry.pupil(names))
        .unique()
        .collect()
}

pub fn has_problems_own(names: &Names, entries: &[Entry]) -> bool {
    entries
        .iter()
        .any(|entry| entry.has_work && names.is_own(entry.name))
}

/// What a folder within a class is.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Pupil,
    Group,
    /// It looks like a group, and its neighbours like pupils.
    Unclear,
}

/// Of the folder whose name is these items' part at `depth`.
pub fn standing(names: &Names, items: &[&Item], depth: usize, is_among_pupils: bool) -> Standing {
    let name = items[0].part(depth);
    let within = entries(items.iter().copied(), depth + 1);
    let pupils = pupils(names, &within);
    if pupils.is_empty()
        || has_problems_own(names, &within)
        || pupils.iter().any(|pupil| name.contains(pupil)) && !is_group(name)
    {
        return Standing::Pupil;
    }
    // `wang/coin.c` is surely someone's work on a problem, and `tree/tree.c` may be another problem.
    let has_problem = |part: &String| names.split(without_extension(part)).is_some();
    let is_someones = |item: &&Item| match &item.parts[depth + 1..] {
        [folder, rest @ ..] => {
            item.is_work() && names.is_personal(folder) && rest.iter().any(has_problem)
        }
        [] => false,
    };
    let is_signed = |entry: &Entry| {
        !entry.is_folder && entry.pupil(names).is_some() && names.split(entry.name).is_some()
    };
    let seems_group =
        pupils.len() > 1 && (within.iter().any(is_signed) || items.iter().any(is_someones));
    match seems_group {
        _ if is_group(name) => Standing::Group,
        true if is_among_pupils => Standing::Unclear,
        true => Standing::Group,
        false => Standing::Pupil,
    }
}
