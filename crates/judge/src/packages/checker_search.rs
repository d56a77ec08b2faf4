//! Finds the checker of a problem that no package declares.

use super::directory::Directory;
use super::labels::mentions;
use super::programs::{CheckerFile, convention_shown};
use crate::base::units::MIB;
use crate::base::words::a_few_of;
use crate::data::paths::{folder_of, folders_around};
use crate::data::store::Store;
use crate::habits::arguments::SourceWords;
use crate::languages::Language;
use anyhow::Result;
use itertools::Itertools;

/// Where a problem's cases lie.
pub struct Seat<'a> {
    pub name: &'a str,
    /// The innermost that holds them all. It is empty or ends in a slash.
    pub folder: &'a str,
}

/// What the search for one problem gives.
pub enum Sought {
    None,
    Checker(CheckerFile),
    /// With what to do about it.
    Unclear(String),
}

pub struct CheckerSearch<'a> {
    store: &'a Store,
    /// Of every problem in the store.
    seats: &'a [Seat<'a>],
    /// The sources that are checkers by what they do.
    checkers: Vec<usize>,
}

fn is_checker(store: &Store, file: usize) -> bool {
    match Language::of(store.name_of(file).as_ref()) {
        Some(language) if store.size(file) <= MIB => {
            SourceWords::of(&store.code(file), language).is_checker()
        }
        _ => false,
    }
}

pub fn unclear(store: &Store, files: &[usize], problem: &str) -> String {
    let files = a_few_of(files.iter().map(|&file| store.path(file)));
    say!(
        "{files} may be the checker of {problem}; name the one that is with --checker (in contest.yaml, `checker`), or else move it away",
        "分不清 {files} 是不是 {problem} 的校验器。是的话，请用 --checker（contest.yaml 里是 `checker`）指定；不是的话，请把它移走"
    )
}

impl<'a> CheckerSearch<'a> {
    pub fn new(store: &'a Store, seats: &'a [Seat<'a>]) -> Self {
        let files = 0..store.names().len();
        Self {
            store,
            seats,
            checkers: files.filter(|&file| is_checker(store, file)).collect(),
        }
    }

    /// Leaves only the checkers that are called after this problem, where others lie about for other reasons.
    pub fn keep_only_those_of(&mut self, problem: &str) {
        let store = self.store;
        self.checkers
            .retain(|&file| mentions(store.name_of(file), problem));
    }

    /// Those whose texts show how they are called.
    pub fn plain_checkers(&self) -> Vec<usize> {
        let is_plain = |&file: &usize| self.described(file).convention.is_some();
        self.checkers.iter().copied().filter(is_plain).collect()
    }

    /// A checker's usual name comes first, as a package often has one checker in several forms.
    pub fn find(&self, seat: &Seat) -> Result<Sought> {
        let mut possible = Vec::new();
        for folder in folders_around(seat.folder).chain([""]) {
            match Directory::new(self.store, folder, "", seat.name).checker_by_name()? {
                Some(named) if self.is_surely_of(named.file, seat) => {
                    return Ok(Sought::Checker(named));
                }
                named => possible.extend(named.map(|named| named.file)),
            }
        }
        possible.extend(&self.checkers);
        possible.retain(|&file| !self.is_anothers(file, seat));
        if possible.iter().any(|&file| self.is_surely_of(file, seat)) {
            possible.retain(|&file| self.is_surely_of(file, seat));
        }
        let different = possible
            .into_iter()
            .unique_by(|&file| self.store.code(file));
        Ok(match different.collect_vec()[..] {
            [] => Sought::None,
            [only] if self.is_surely_of(only, seat) => Sought::Checker(self.described(only)),
            ref files => Sought::Unclear(unclear(self.store, files, seat.name)),
        })
    }

    fn described(&self, file: usize) -> CheckerFile {
        CheckerFile {
            file,
            convention: convention_shown(self.store.name_of(file), &self.store.code(file)),
            flags: Vec::new(),
        }
    }

    fn others(&self, seat: &Seat) -> impl Iterator<Item = &Seat<'a>> {
        self.seats.iter().filter(|other| other.name != seat.name)
    }

    /// Whether it lies with the problem's cases or above them, and no other problem has as good a claim.
    fn is_surely_of(&self, file: usize, seat: &Seat) -> bool {
        let path = self.store.name_of(file);
        let folder = folder_of(path);
        let is_above = seat.folder.starts_with(folder);
        let is_below = !seat.folder.is_empty() && folder.starts_with(seat.folder);
        let is_shared = self.others(seat).any(|other| {
            other.folder.starts_with(folder) || is_below && other.folder == seat.folder
        });
        (is_above || is_below) && (!is_shared || mentions(path, seat.name))
    }

    fn is_anothers(&self, file: usize, seat: &Seat) -> bool {
        let path = self.store.name_of(file);
        let has_it = |other: &Seat| {
            let lies_there =
                path.starts_with(other.folder) && !seat.folder.starts_with(other.folder);
            lies_there || mentions(path, other.name) || self.is_surely_of(file, other)
        };
        !self.is_surely_of(file, seat)
            && !mentions(path, seat.name)
            && self.others(seat).any(has_it)
    }
}
