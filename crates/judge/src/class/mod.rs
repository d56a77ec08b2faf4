//! Finds the pupils of a class, by the rules in `scripts/docs/marking.md`.

mod entries;
mod items;
mod student;
#[cfg(test)]
mod tests;

pub use student::Student;

use crate::names::{Names, plain};
use crate::words::plural;
use crate::{interrupt, text};
use anyhow::{Result, bail};
use entries::{Entry, count_pupils, entries, has_problems_own};
use items::{Content, Item, ItemKind, is_source, without_extension};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::path::{self, Component, Path, PathBuf};

/// What compilers and editors leave behind.
const LEFTOVERS: [&str; 7] = ["exe", "o", "obj", "class", "pyc", "pdb", "ppu"];

pub struct Class {
    /// In natural order.
    pub students: Vec<Student>,
    /// With any other problems that the files' names have shown.
    pub names: Names,
    /// On the files that are no pupil's.
    pub notes: Vec<String>,
}

/// The parts of a path from the root of the disk, which tell namesakes apart.
type Home = Vec<String>;

/// One thing that the teacher named.
struct Bundle {
    home: Home,
    items: Vec<Item>,
    /// How many folders only wrap the rest.
    depth: usize,
    /// Whether it is a single file, in the folder `home`.
    is_loose: bool,
}

impl Class {
    /// Each path is a solution, one pupil's work or a class, as a folder or a zip.
    pub fn find(names: &Names, paths: &[PathBuf]) -> Result<Self> {
        let mut finder = Finder {
            names: names.clone(),
            students: BTreeMap::new(),
            notes: Vec::new(),
        };
        let (mut bundles, mut left) = (Vec::new(), items::MOST_UNPACKED);
        for path in paths.iter().unique_by(|path| path::absolute(path).ok()) {
            bundles.push(finder.open(path, &mut left)?);
        }
        interrupt::check()?;
        if let [Bundle { items, .. }] = &bundles[..]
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

        let lists = bundles
            .iter()
            .map(|bundle| entries(&bundle.items, bundle.depth))
            .collect_vec();
        finder.learn_tasks(&lists);
        let is_class = |(bundle, list): (&Bundle, &Vec<Entry>)| {
            bundle.is_loose || finder.is_class(list, &lists)
        };
        let are_classes = bundles.iter().zip(&lists).map(is_class).collect_vec();
        for (bundle, is_class) in bundles.into_iter().zip(are_classes) {
            // Named alone, a folder with nothing to mark is no pupil's but a slip of the teacher's.
            if is_class || paths.len() > 1 || bundle.items.iter().any(Item::is_work) {
                finder.add(bundle, is_class);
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
            names: finder.names,
            notes: finder.notes,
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

struct Finder {
    names: Names,
    students: BTreeMap<Home, Student>,
    notes: Vec<String>,
}

impl Finder {
    fn open(&mut self, path: &Path, left: &mut u64) -> Result<Bundle> {
        let found = items::of(path, left)?;
        let absolute = if path.file_name().is_some() {
            path::absolute(path)?
        } else {
            path.canonicalize()?
        };
        let parts = absolute
            .components()
            .filter(|part| matches!(part, Component::Normal(_)));
        let mut home = parts
            .map(|part| text::decode(part.as_os_str().as_encoded_bytes()))
            .collect_vec();
        let name = home.pop().unwrap_or_default();
        let Some(mut items) = found else {
            let item = Item {
                parts: vec![name],
                path: path.display().to_string(),
                kind: ItemKind::Source(Content::OnDisk(path.to_owned())),
            };
            return Ok(Bundle {
                home,
                items: vec![item],
                depth: 0,
                is_loose: true,
            });
        };
        home.push(if path.is_dir() {
            name
        } else {
            without_extension(&name).to_owned()
        });

        let hidden = items.extract_if(.., |item| {
            item.parts.iter().any(|part| part.starts_with('.'))
        });
        if let sources @ [first, ..] = &hidden.filter(Item::is_work).collect_vec()[..] {
            let (count, s, first) = (sources.len(), plural(sources.len()), &first.path);
            self.notes.push(say!(
                "left out {count} hidden source{s}, such as {first}",
                "没有评测 {first} 等 {count} 份隐藏的代码。"
            ));
        }
        let wrapping = self.wrapping_folders(&items, &home[home.len() - 1]);
        for outside in items
            .extract_if(.., |item| !item.parts.starts_with(&wrapping))
            .filter(Item::is_file)
        {
            self.leave_out(&outside);
        }
        Ok(Bundle {
            home,
            items,
            depth: wrapping.len(),
            is_loose: false,
        })
    }

    /// The folders that hold all the work, if they hold a class or only repeat the name around them.
    fn wrapping_folders(&self, items: &[Item], name: &str) -> Vec<String> {
        let folders = items
            .iter()
            .filter(|item| item.is_work())
            .map(|item| &item.parts[..item.parts.len().saturating_sub(1)]);
        let shared = folders
            .reduce(|one, other| &one[..one.iter().zip(other).take_while(|(a, b)| a == b).count()])
            .unwrap_or_default();
        let mut within = entries(items, shared.len());
        within.retain(|entry| entry.has_work);
        if count_pupils(&self.names, &within) > 1 && !has_problems_own(&self.names, &within) {
            shared.to_vec()
        } else {
            shared
                .iter()
                .take_while(|folder| *folder == name)
                .cloned()
                .collect()
        }
    }

    /// What lies beside the problem's own in one of several bundles is another problem's.
    fn learn_tasks(&mut self, lists: &[Vec<Entry>]) {
        let stems = lists
            .iter()
            .flatten()
            .filter(|entry| !entry.is_folder)
            .map(|entry| entry.name)
            .collect_vec();
        let mut tasks = entries::tasks_in_stems(&self.names, &stems);
        let beside = lists
            .iter()
            .filter(|list| has_problems_own(&self.names, list))
            .flatten()
            .filter(|entry| entry.has_work);
        tasks.extend(
            beside
                .map(|entry| plain(entry.name))
                .duplicates()
                .filter(|name| self.names.is_personal(name)),
        );
        self.names.others.extend(tasks);
    }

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

    fn add(
        &mut self,
        Bundle {
            home, items, depth, ..
        }: Bundle,
        is_class: bool,
    ) {
        // `li/mine` is li's.
        let personal = home
            .iter()
            .rposition(|part| self.names.is_personal(part))
            .map_or(home.len(), |last| last + 1);
        for item in items {
            let (wrapping, parts) = item.parts.split_at(depth);
            let named = |name: &str| [&home[..], wrapping, &[name.to_owned()]].concat();
            let own = (
                home[..personal].to_vec(),
                [&home[personal..], parts].concat(),
            );
            let (home, within) = match parts {
                _ if !is_class => own,
                [] => continue,
                [folder, within @ ..] if !within.is_empty() || !item.is_file() => {
                    if !item.is_work() && !self.names.is_personal(folder) {
                        continue;
                    }
                    (named(folder), within.to_vec())
                }
                // `li.cpp.txt` is li's too.
                [name, ..] if item.is_work() || is_source(without_extension(name)) => {
                    let stem = without_extension(if item.is_work() {
                        name
                    } else {
                        without_extension(name)
                    });
                    entries::owner(&self.names, stem)
                        .map_or(own, |owner| (named(owner), parts.to_vec()))
                }
                _ => {
                    self.leave_out(&item);
                    continue;
                }
            };
            self.students
                .entry(home)
                .or_default()
                .take(item.kind, item.path, within);
        }
    }

    fn leave_out(&mut self, Item { path, .. }: &Item) {
        let extension = Path::new(path).extension().unwrap_or_default();
        if !LEFTOVERS
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
        {
            self.notes.push(say!(
                "left out {path}: it is in no known language",
                "没有评测 {path}：它不是源代码。"
            ));
        }
    }
}
