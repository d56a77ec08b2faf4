//! Finds the pupils of a class, by the rules in `scripts/docs/marking.md`.

mod collection;
mod entries;
mod items;
mod passed_over;
mod student;
#[cfg(test)]
mod tests;

pub use collection::RESULTS_FILE;
pub use entries::other_problems;
pub use items::Listing;
pub use student::{File, HandIn, Student, Wanted};

use crate::base::interrupt;
use crate::base::words::all_of;
use crate::data::left_out::{LeftOut, Unused};
use crate::data::names::Names;
use anyhow::{Result, bail};
use collection::{Collection, Home};
use entries::{Entry, Standing, count_pupils, entries, has_problems_own};
use items::{Item, ItemKind, without_extension};
use itertools::Itertools;
use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

pub struct Class {
    /// In natural order.
    pub students: Vec<Student>,
    /// The files that are no pupil's.
    pub left_out: Vec<LeftOut>,
}

impl Class {
    /// Each listing is of a solution, one pupil's work or a class.
    /// `apart` are the folders that results go to.
    pub fn find(names: &Names, listings: Vec<Listing>, apart: &[PathBuf]) -> Result<Self> {
        let mut finder = Finder {
            names: names.of_all(),
            students: BTreeMap::new(),
            taken: HashSet::new(),
            left_out: Vec::new(),
        };
        let collections: Vec<Collection> = listings
            .into_iter()
            .map(|listing| Collection::of(listing, &finder.names, apart))
            .try_collect()?;
        let is_alone = collections.len() == 1;
        interrupt::check()?;
        if let [Collection { items, .. }] = &collections[..]
            && let [
                Item {
                    kind: ItemKind::UnreadArchive(reason),
                    parts,
                    ..
                },
            ] = &items[..]
            && parts.is_empty()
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

        let homes = finder.students.keys().cloned().collect_vec();
        let students = finder
            .students
            .into_iter()
            .update(|(home, student)| student.name = shortest_own_name(home, &homes))
            .map(|(_, student)| student);
        let students = students.sorted_by(|a, b| natord::compare(&a.name, &b.name));
        Ok(Self {
            students: students.collect(),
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
        let (names, pupils) = (&self.names, count_pupils(&self.names, entries));
        let is_pupils = |entry: &&Entry| entry.pupil(names).is_some();
        let has_only_pupils = entries.iter().any(|entry| is_pupils(&entry))
            && entries
                .iter()
                .filter(|entry| entry.has_work)
                .all(|entry| is_pupils(&entry));
        if all.len() == 1 {
            // Beside `add.cpp`, `tree(wrong).cpp` has a remark in its name and no person.
            let is_remark = |entry: &Entry| !entry.is_folder && entry.name.ends_with([')', '）']);
            if has_problems_own(names, entries)
                && entries
                    .iter()
                    .filter(|entry| entry.has_work && is_pupils(entry))
                    .all(is_remark)
            {
                return false;
            }
            return pupils > 0 || has_only_pupils;
        }
        let has_namesake = |entry: &Entry| {
            entry.is_folder
                && all
                    .iter()
                    .flatten()
                    .filter(|other| other.is_folder && other.name == entry.name)
                    .count()
                    > 1
        };
        pupils > 1 && !has_problems_own(names, entries)
            || has_only_pupils && entries.iter().filter(is_pupils).any(has_namesake)
    }

    fn add(&mut self, collection: Collection, is_class: bool) {
        // `li/mine` is li's.
        let home = &collection.home;
        let personal = home
            .iter()
            .rposition(|part| self.names.is_personal(part))
            .map_or(home.len(), |last| last + 1);
        let mut groups = Groups::default();
        if is_class && !collection.is_roll {
            self.find_groups(
                &collection.items.iter().collect_vec(),
                collection.depth,
                &mut groups,
            );
        }
        for item in collection.items {
            let depth = (collection.depth..item.parts.len())
                .find(|&depth| !groups.sure.contains(&item.parts[..=depth].to_vec()));
            let (wrapping, parts) = item.parts.split_at(depth.unwrap_or(item.parts.len()));
            let named = |name: &str| [&home[..], wrapping, &[name.to_owned()]].concat();
            let own = match wrapping.len() > collection.depth {
                true => ([&home[..], wrapping].concat(), parts.to_vec()),
                false => (
                    home[..personal].to_vec(),
                    [&home[personal..], parts].concat(),
                ),
            };
            let mut is_signed = false;
            let (home, within) = match parts {
                _ if !is_class => own,
                [] => continue,
                [folder, within @ ..] if !within.is_empty() || !item.is_file() => {
                    if !item.is_work() && !collection.is_roll && !self.names.is_personal(folder) {
                        continue;
                    }
                    (named(folder), within.to_vec())
                }
                [name, ..] if !matches!(item.kind, ItemKind::Other) => {
                    // `li.cpp.txt` is li's too.
                    let stem = without_extension(if item.is_work() {
                        name
                    } else {
                        without_extension(name)
                    });
                    is_signed = true;
                    match entries::owner(&self.names, stem) {
                        Some(owner) => (named(&owner), parts.to_vec()),
                        None if collection.is_roll => {
                            self.left_out.push(Unused::NoPupils.of(item.path));
                            continue;
                        }
                        None => own,
                    }
                }
                _ => {
                    self.left_out.extend(collection::worth_mentioning(&item));
                    continue;
                }
            };
            let student = self.students.entry(home).or_default();
            if let Some((_, doubt)) = groups
                .unclear
                .iter()
                .find(|(folder, _)| item.parts.starts_with(folder))
            {
                student.doubt = Some(doubt.clone());
            }
            if !item.is_file() || self.taken.insert(item.path.clone()) {
                student.take(item, within, is_signed);
            }
        }
    }

    /// Among the folders at this depth, and within those that are groups.
    fn find_groups(&self, items: &[&Item], depth: usize, groups: &mut Groups) {
        let in_folders = items
            .iter()
            .copied()
            .filter(|item| item.parts.len() > depth + 1);
        let folders = in_folders.into_group_map_by(|item| item.parts[..=depth].to_vec());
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
                    let within = all_of(
                        entries(items, depth + 1)
                            .iter()
                            .filter(|entry| entry.has_work)
                            .map(|entry| entry.name),
                    );
                    groups.unclear.push((folder, say!(
                        "it is unclear whether this is one pupil, or the pupils {within}; move those up, or keep one source for each problem",
                        "分不清这是一个学生，还是 {within} 这几个学生。请把他们移到上一层，或者每道题只留一份代码"
                    )));
                }
            }
        }
    }
}
