//! Finds the pupils of a class, by the rules in `scripts/docs/marking.md`.

mod collection;
mod entries;
mod items;
mod one_person;
mod passed_over;
mod student;
#[cfg(test)]
mod tests;

pub use collection::RESULTS_FILE;
pub use entries::other_problems;
pub use items::Listing;
pub use student::{File, HandIn, Student, Wanted};

use crate::base::interrupt;
use crate::data::left_out::{LeftOut, Unused};
use crate::data::names::Names;
use crate::data::paths::without_extension;
use anyhow::{Result, bail};
use collection::{Collection, Home};
use entries::{Entry, Standing, entries, has_problems_own, pupils};
use items::{Item, ItemKind};
use itertools::Itertools;
use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

#[derive(Default)]
pub struct Class {
    /// In natural order.
    pub students: Vec<Student>,
    /// The names of all the problems that its work may be for.
    pub problems: Vec<String>,
    /// The files that are no pupil's.
    pub left_out: Vec<LeftOut>,
}

impl Class {
    /// Each listing is of a solution, one pupil's work or a class.
    /// `apart` are the folders that results go to.
    pub fn find(names: &Names, listings: Vec<Listing>, apart: &[PathBuf]) -> Result<Self> {
        let mut finder = Finder {
            names: names.of_all(),
            ..Finder::default()
        };
        let is_roll_declared = listings.iter().any(|listing| listing.roll.is_some());
        let collection = |listing| Collection::of(listing, &finder.names, apart);
        let collections: Vec<Collection> = listings.into_iter().map(collection).try_collect()?;
        let is_alone = collections.len() == 1;
        interrupt::check()?;
        if is_alone
            && let [only] = &collections[0].items[..]
            && let (ItemKind::UnreadArchive(reason), []) = (&only.kind, &only.parts[..])
        {
            bail!(reason.clone());
        }

        let lists = collections
            .iter()
            .map(|collection| entries(&collection.items, collection.depth))
            .collect_vec();

        let is_class = |(collection, list): (&Collection, &Vec<Entry>)| {
            collection.is_loose || collection.is_roll || finder.is_class(list, &lists)
        };
        let are_classes = collections.iter().zip(&lists).map(is_class).collect_vec();
        for (mut collection, is_class) in collections.into_iter().zip(are_classes) {
            finder.left_out.append(&mut collection.left_out);
            // Named alone, a folder with nothing to mark is no pupil's but a mistake of the teacher's.
            if is_class || !is_alone || collection.items.iter().any(Item::is_work) {
                finder.add(collection, is_class);
            }
        }

        one_person::join_versions(&mut finder.students, is_roll_declared);
        let homes = finder.students.keys().cloned().collect_vec();
        for (home, student) in &mut finder.students {
            student.name = shortest_own_name(home, &homes);
            if student.doubt.is_none() {
                student.doubt = student.doubt_of_several(&finder.names);
            }
        }
        let mut students = finder.students.into_values().collect_vec();
        let backups = one_person::take_out_backups(&mut students, &finder.names);
        finder.left_out.extend(backups);
        students.sort_by(|one, other| natord::compare(&one.name, &other.name));
        Ok(Self {
            students,
            problems: finder.names.own,
            left_out: finder.left_out,
        })
    }
}

/// The last part of a path, or as many parts as tell it from the others.
fn shortest_own_name(home: &[String], homes: &[Home]) -> String {
    let mut endings = (0..home.len()).rev().map(|start| &home[start..]);
    let own =
        endings.find(|ending| homes.iter().filter(|other| other.ends_with(ending)).count() == 1);
    own.unwrap_or(home).join("/")
}

/// The folders of a collection that hold pupils.
#[derive(Default)]
struct Groups {
    sure: Vec<Vec<String>>,
    /// With what to tell the teacher.
    unclear: Vec<(Vec<String>, String)>,
}

/// Whose an item is.
enum Owner {
    /// With the item's parts within the pupil's own folder.
    Pupil(Home, Vec<String>),
    Nobody(Option<LeftOut>),
}

#[derive(Default)]
struct Finder {
    names: Names,
    students: BTreeMap<Home, Student>,
    /// A file that the teacher named twice counts once.
    taken: HashSet<String>,
    left_out: Vec<LeftOut>,
}

impl Finder {
    /// What is named alone is a class unless nothing in it is called after a person. Among several,
    /// it takes two pupils, or a folder whose namesake another has.
    fn is_class(&self, entries: &[Entry], all: &[Vec<Entry>]) -> bool {
        let names = &self.names;
        let (personal, rest): (Vec<&Entry>, Vec<&Entry>) = entries
            .iter()
            .partition(|entry| entry.pupil(names).is_some());
        let has_only_pupils = !personal.is_empty() && !rest.iter().any(|entry| entry.has_work);
        let pupils = pupils(names, entries);
        let has_own = has_problems_own(names, entries);
        if all.len() == 1 {
            // Beside `add.cpp`, `tree(wrong).cpp` has a remark in its name and no person.
            let is_remark = |entry: &Entry| !entry.is_folder && entry.name.ends_with([')', '）']);
            let is_one_pupils = has_own
                && personal
                    .iter()
                    .all(|entry| !entry.has_work || is_remark(entry));
            return !is_one_pupils && (!pupils.is_empty() || has_only_pupils);
        }
        let folders = || all.iter().flatten().filter(|other| other.is_folder);
        let has_namesake = |entry: &&Entry| {
            entry.is_folder && folders().filter(|other| other.name == entry.name).count() > 1
        };
        pupils.len() > 1 && !has_own || has_only_pupils && personal.iter().any(has_namesake)
    }

    fn add(&mut self, mut collection: Collection, is_class: bool) {
        let mut groups = Groups::default();
        if is_class && !collection.is_roll {
            let items = collection.items.iter().collect_vec();
            self.find_groups(&items, collection.depth, &mut groups);
        }
        for item in std::mem::take(&mut collection.items) {
            // Past the folders that only wrap or group the pupils.
            let is_group = |depth: &usize| groups.sure.contains(&item.parts[..=*depth].to_vec());
            let depth = (collection.depth..item.parts.len()).find(|depth| !is_group(depth));
            let depth = depth.unwrap_or(item.parts.len());
            let owner = if is_class {
                self.owner_in_class(&collection, &item, depth)
            } else {
                self.owner_of_folder(&collection, &item, depth)
            };
            let (home, within) = match owner {
                Owner::Pupil(home, within) => (home, within),
                Owner::Nobody(left_out) => {
                    self.left_out.extend(left_out);
                    continue;
                }
            };
            let student = self.students.entry(home).or_default();
            let mut unclear = groups.unclear.iter();
            if let Some((_, doubt)) = unclear.find(|(folder, _)| item.parts.starts_with(folder)) {
                student.doubt = Some(doubt.clone());
            }
            if !item.is_file() || self.taken.insert(item.path.clone()) {
                let is_signed = is_class && item.parts.len() == depth + 1;
                student.take(item, within, is_signed);
            }
        }
    }

    /// The item's part at `depth` lies directly in a class, or in a group of it.
    fn owner_in_class(&self, collection: &Collection, item: &Item, depth: usize) -> Owner {
        let (around, parts) = item.parts.split_at(depth);
        let home = |name: &str| [&collection.home[..], around, &[name.to_owned()]].concat();
        let Some((name, within)) = parts.split_first() else {
            return Owner::Nobody(None);
        };
        if !within.is_empty() || !item.is_file() {
            return if item.is_work() || collection.is_roll || self.names.is_personal(name) {
                Owner::Pupil(home(name), within.to_vec())
            } else {
                Owner::Nobody(None)
            };
        }
        let stem = match item.kind {
            ItemKind::Source(_) => without_extension(name),
            // `li.cpp.txt` is li's too.
            ItemKind::Disguised(_) => without_extension(without_extension(name)),
            _ => return Owner::Nobody(collection::worth_mentioning(item)),
        };
        match entries::owner(&self.names, stem) {
            Some(pupil) => Owner::Pupil(home(&pupil), parts.to_vec()),
            None if collection.is_roll => {
                Owner::Nobody(Some(Unused::NoPupils.of(item.path.clone())))
            }
            None => self.owner_of_folder(collection, item, depth),
        }
    }

    /// Whoever the folder around the item's part at `depth` is called after.
    fn owner_of_folder(&self, collection: &Collection, item: &Item, depth: usize) -> Owner {
        let (home, (around, parts)) = (&collection.home[..], item.parts.split_at(depth));
        if depth > collection.depth {
            return Owner::Pupil([home, around].concat(), parts.to_vec());
        }
        // `li/mine` is li's.
        let last_person = home.iter().rposition(|part| self.names.is_personal(part));
        let (home, within) = home.split_at(last_person.map_or(home.len(), |last| last + 1));
        Owner::Pupil(home.to_vec(), [within, parts].concat())
    }

    /// Among the folders at this depth, and within those that are groups.
    fn find_groups(&self, items: &[&Item], depth: usize, groups: &mut Groups) {
        let mut in_folders = items.to_vec();
        in_folders.retain(|item| item.parts.len() > depth + 1);
        let folders = in_folders
            .into_iter()
            .into_group_map_by(|item| item.parts[..=depth].to_vec());
        let is_pupils = |items: &Vec<&Item>| {
            has_problems_own(&self.names, &entries(items.iter().copied(), depth + 1))
        };
        let is_among_pupils = folders.values().any(is_pupils);
        for (folder, items) in folders {
            match entries::standing(&self.names, &items, depth, is_among_pupils) {
                Standing::Pupil => {}
                Standing::Group => {
                    groups.sure.push(folder);
                    self.find_groups(&items, depth + 1, groups);
                }
                Standing::Unclear => {
                    let within = entries(items, depth + 1).into_iter();
                    let people = within
                        .filter(|entry| entry.has_work)
                        .map(|entry| entry.name);
                    groups
                        .unclear
                        .push((folder, one_person::several_people(people)));
                }
            }
        }
    }
}
