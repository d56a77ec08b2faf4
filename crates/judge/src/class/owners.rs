//! Gives each item of what the teacher named to a pupil, or to nobody.

use super::collection::{Collection, Home, worth_mentioning};
use super::groups::Groups;
use super::item::{Item, ItemKind};
use super::people::{author, is_personal};
use super::pupil::Pupil;
use crate::data::left_out::{LeftOut, Unused};
use crate::data::names::Names;
use crate::data::paths::without_extension;
use itertools::Itertools;
use std::collections::{BTreeMap, HashSet};

enum Owner {
    Pupil {
        home: Home,
        /// The item's parts within the pupil's own folder.
        within: Vec<String>,
    },
    Nobody(Option<LeftOut>),
}

pub struct Owners<'a> {
    problems: &'a Names,
    pub pupils: BTreeMap<Home, Pupil>,
    pub left_out: Vec<LeftOut>,
    /// A file that the teacher named twice counts once.
    taken: HashSet<String>,
}

impl<'a> Owners<'a> {
    pub fn new(problems: &'a Names) -> Self {
        Self {
            problems,
            pupils: BTreeMap::new(),
            left_out: Vec::new(),
            taken: HashSet::new(),
        }
    }

    pub fn add_class(&mut self, mut class: Collection) {
        let items = std::mem::take(&mut class.items);
        let mut groups = Groups::default();
        if !class.is_roll {
            groups.find(&items.iter().collect_vec(), class.depth, self.problems);
        }
        for item in items {
            let depth = groups.depth_past(&item, class.depth);
            let owner = self.in_class(&class, &item, depth);
            if let (Owner::Pupil { home, .. }, Some(doubt)) = (&owner, groups.doubt_about(&item)) {
                self.pupils.entry(home.clone()).or_default().doubt = Some(doubt.clone());
            }
            let is_signed = item.parts.len() == depth + 1;
            self.give(item, owner, is_signed);
        }
    }

    pub fn add_one_pupils_work(&mut self, mut work: Collection) {
        for item in std::mem::take(&mut work.items) {
            let owner = self.of_folder(&work, &item, work.depth.min(item.parts.len()));
            self.give(item, owner, false);
        }
    }

    fn give(&mut self, item: Item, owner: Owner, is_signed: bool) {
        match owner {
            Owner::Nobody(left_out) => self.left_out.extend(left_out),
            Owner::Pupil { home, within } => {
                let pupil = self.pupils.entry(home).or_default();
                let is_repeat = item.is_file() && self.taken.contains(&item.path);
                if !is_repeat {
                    self.taken.insert(item.path.clone());
                    pupil.take(item, within, is_signed);
                }
            }
        }
    }

    /// The item's part at `depth` lies directly in a class, or in a group of it.
    fn in_class(&self, class: &Collection, item: &Item, depth: usize) -> Owner {
        let (around, parts) = item.parts.split_at(depth);
        let pupil = |name: &str, within: &[String]| Owner::Pupil {
            home: [&class.home[..], around, &[name.to_owned()]].concat(),
            within: within.to_vec(),
        };
        let Some((name, within)) = parts.split_first() else {
            return Owner::Nobody(None);
        };
        let is_folder = !within.is_empty() || !item.is_file();
        if is_folder {
            let is_pupils = item.is_work() || class.is_roll || is_personal(self.problems, name);
            return if is_pupils {
                pupil(name, within)
            } else {
                Owner::Nobody(None)
            };
        }
        let stem = match item.kind {
            ItemKind::Source(_) => without_extension(name),
            // `li.cpp.txt` is li's too.
            ItemKind::Disguised(_) => without_extension(without_extension(name)),
            _ => return Owner::Nobody(worth_mentioning(item)),
        };
        match author(self.problems, stem) {
            Some(author) => pupil(&author, parts),
            None if class.is_roll => Owner::Nobody(Some(Unused::NoPupils.of(item.path.clone()))),
            None => self.of_folder(class, item, depth),
        }
    }

    /// Whoever the folder around the item's part at `depth` is called after.
    fn of_folder(&self, collection: &Collection, item: &Item, depth: usize) -> Owner {
        let (around, parts) = item.parts.split_at(depth);
        if depth > collection.depth {
            return Owner::Pupil {
                home: [&collection.home, around].concat(),
                within: parts.to_vec(),
            };
        }
        // `li/mine` is li's.
        let last_person = collection
            .home
            .iter()
            .rposition(|part| is_personal(self.problems, part));
        let (home, below) = collection
            .home
            .split_at(last_person.map_or(collection.home.len(), |last| last + 1));
        Owner::Pupil {
            home: home.to_vec(),
            within: [below, parts].concat(),
        }
    }
}
