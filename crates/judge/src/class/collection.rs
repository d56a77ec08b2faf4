//! One thing that the teacher named, without what is no pupil's.

use super::contents::Contents;
use super::item::{Content, Item, ItemKind};
use super::listing::Listing;
use super::people::is_model_answer;
use crate::base::files::has_extension;
use crate::base::text;
use crate::data::layout::{self, is_data_folder, is_source_folder};
use crate::data::left_out::{LeftOut, Unused};
use crate::data::names::Names;
use crate::data::paths::without_extension;
use anyhow::Result;
use itertools::Itertools;
use std::path::{self, Component, Path, PathBuf};

/// What compilers and editors leave behind.
const LEFTOVERS: [&str; 7] = ["exe", "o", "obj", "class", "pyc", "pdb", "ppu"];
/// A folder that has this is one that `--out` wrote.
pub const RESULTS_FILE: &str = "results.json";

/// The parts of a path from the root of the disk, which tell namesakes apart.
pub type Home = Vec<String>;

pub struct Collection {
    pub home: Home,
    pub items: Vec<Item>,
    /// How many folders only wrap the rest.
    pub depth: usize,
    /// Whether it is a single file, in the folder `home`.
    pub is_loose: bool,
    /// Whether each folder in it is a pupil, whatever it is called.
    pub is_roll: bool,
    pub left_out: Vec<LeftOut>,
}

/// A file that is no source, unless that is plain.
pub fn worth_mentioning(Item { path, parts, .. }: &Item) -> Option<LeftOut> {
    let is_plain = has_extension(path, &LEFTOVERS) || layout::is_of_case(&parts.join("/"));
    (!is_plain).then(|| Unused::NoSource.of(path.clone()))
}

impl Collection {
    /// `apart` are folders that hold no pupil's work.
    pub fn of(listing: Listing, names: &Names, apart: &[PathBuf]) -> Result<Self> {
        let path = listing.path.as_path();
        let found = listing.items;
        let absolute = if path.file_name().is_some() {
            path::absolute(path)?
        } else {
            sandbox::real_path(path)?
        };
        let parts = absolute
            .components()
            .filter(|part| matches!(part, Component::Normal(_)));
        let mut home = parts.map(text::of_name).collect_vec();
        let name = home.pop().unwrap_or_default();
        let mut collection = Self {
            home,
            items: Vec::new(),
            depth: 0,
            is_loose: found.is_none(),
            is_roll: false,
            left_out: Vec::new(),
        };
        let Some(items) = found else {
            let kind = ItemKind::Source(Content::OnDisk(path.to_owned()));
            collection.items = vec![Item::new(vec![name], path.display(), kind)];
            return Ok(collection);
        };
        let stem = without_extension(&name).to_owned();
        collection
            .home
            .push(if path.is_dir() { name } else { stem });
        collection.items = items;
        collection.take_out(Unused::Hidden, |item| {
            item.parts.iter().any(|part| part.starts_with('.'))
        });
        collection.take_out_outputs(path, apart);
        collection.unwrap(names, listing.roll);
        Ok(collection)
    }

    /// Those that are work are listed.
    fn take_out(&mut self, reason: Unused, is_meant: impl Fn(&Item) -> bool) {
        let taken = self.items.extract_if(.., |item| is_meant(item));
        let work = taken.filter(Item::is_work);
        self.left_out.extend(work.map(|item| reason.of(item.path)));
    }

    /// Only what is no work goes, since `--out` may name the class itself.
    fn take_out_outputs(&mut self, root: &Path, apart: &[PathBuf]) {
        let root = sandbox::real_path(root).unwrap_or_default();
        let mut folders: Vec<Vec<String>> = Vec::new();
        for folder in apart.iter().flat_map(sandbox::real_path) {
            let within = folder.strip_prefix(&root).into_iter().flatten();
            folders.push(within.map(text::of_name).collect());
        }
        for (name, folder) in self.items.iter().flat_map(|item| item.parts.split_last()) {
            if name == RESULTS_FILE {
                folders.push(folder.to_vec());
            }
        }
        for folder in folders {
            // A folder that was made only to hold it goes too.
            let mut around = (1..=folder.len()).map(|length| &folder[..length]);
            if let Some(idle) = around.find(|outer| !self.within(outer).any(Item::is_work)) {
                self.items.retain(|item| !item.parts.starts_with(idle));
            }
        }
    }

    fn within(&self, folder: &[String]) -> impl Iterator<Item = &Item> {
        self.items
            .iter()
            .filter(|item| item.parts.starts_with(folder))
    }

    /// Goes down to the folder that holds the pupils.
    fn unwrap(&mut self, names: &Names, declared_roll: Option<&str>) {
        if let Some(roll) = self.roll(names, declared_roll) {
            self.take_out(Unused::NoPupils, |item| !item.parts.starts_with(&roll));
            self.depth = roll.len();
            self.is_roll = true;
            return;
        }
        let depth = self.shared_folders().len();
        self.take_out_model_answers(depth);
        self.take_out_data(depth);
        let wrapping = self.wrapping_folders(names);
        let is_outside = |item: &mut Item| !item.parts.starts_with(&wrapping);
        for item in self.items.extract_if(.., is_outside).filter(Item::is_file) {
            self.left_out.extend(worth_mentioning(&item));
        }
        self.depth = wrapping.len();
    }

    /// Unless they are all the work that there is.
    fn take_out_model_answers(&mut self, depth: usize) {
        let is_teachers = |item: &Item| is_model_answer(without_extension(item.part(depth)));
        if self
            .items
            .iter()
            .any(|item| item.is_work() && !is_teachers(item))
        {
            self.take_out(Unused::Teachers, is_teachers);
        }
    }

    /// A folder that is called so, and has cases.
    fn take_out_data(&mut self, depth: usize) {
        let is_in_data = |item: &Item| {
            is_data_folder(item.part(depth)) || item.part(depth).eq_ignore_ascii_case("testdata")
        };
        let is_case = |item: &Item| is_in_data(item) && layout::is_input(&item.parts.join("/"));
        if self.items.iter().any(is_case) {
            self.take_out(Unused::NoPupils, is_in_data);
        }
    }

    /// A contest's `source/` or `src/`, if it has pupils' folders. One that is declared comes first.
    fn roll(&self, names: &Names, declared: Option<&str>) -> Option<Vec<String>> {
        let has_pupils = |folder: &[String]| {
            Contents::of(self.within(folder), folder.len(), names).has_pupils_folder()
        };
        if self.home.last().is_some_and(|name| is_source_folder(name)) && has_pupils(&[]) {
            return Some(Vec::new());
        }
        let shared = self.shared_folders();
        let holds_all_work = |folder: &[String]| shared.starts_with(folder);
        let is_declared = |folder: &[String]| {
            folder
                .last()
                .zip(declared)
                .is_some_and(|(name, declared)| name.eq_ignore_ascii_case(declared))
        };
        let rolls = self
            .source_folders(shared)
            .filter(|folder| holds_all_work(folder) || self.lies_beside_data(folder))
            .filter(|folder| has_pupils(folder));
        Some(rolls.min_by_key(|folder| !is_declared(folder))?.to_vec())
    }

    /// Those that are called so, among the shared folders or directly in them.
    fn source_folders<'a>(&'a self, shared: &[String]) -> impl Iterator<Item = &'a [String]> {
        let deepest = shared.len() + 1;
        let folders = self.items.iter().filter_map(move |item| {
            let depth = item
                .folders()
                .iter()
                .take(deepest)
                .position(|part| is_source_folder(part))?;
            Some(&item.parts[..=depth])
        });
        folders.unique()
    }

    fn lies_beside_data(&self, folder: &[String]) -> bool {
        let above = &folder[..folder.len() - 1];
        self.within(above)
            .any(|item| is_data_folder(item.part(above.len())))
    }

    /// Those that hold all the work.
    fn shared_folders(&self) -> &[String] {
        let work = self.items.iter().filter(|item| item.is_work());
        work.map(Item::folders)
            .reduce(shared_start)
            .unwrap_or_default()
    }

    /// The shared folders, if they hold a class or only repeat the name around them.
    fn wrapping_folders(&self, names: &Names) -> Vec<String> {
        let shared = self.shared_folders();
        if Contents::of(&self.items, shared.len(), names).has_several_pupils() {
            return shared.to_vec();
        }
        let is_repeat = |folder: &&String| Some(*folder) == self.home.last();
        shared.iter().take_while(is_repeat).cloned().collect()
    }
}

fn shared_start<'a>(one: &'a [String], other: &'a [String]) -> &'a [String] {
    let shared = one
        .iter()
        .zip(other)
        .take_while(|(first, second)| first == second);
    &one[..shared.count()]
}
