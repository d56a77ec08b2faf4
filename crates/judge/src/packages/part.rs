//! The inputs that no package lists, and their groups.

use super::Doubt;
use super::confirmed::Confirmed;
use super::labels::{self, HANDOUTS, is_neutral};
use super::search::Basis;
use crate::data::layout::{self, Pair, is_data_folder};
use crate::data::names::plain;
use crate::data::paths::{folder_and_file, folder_of};
use crate::data::store::Store;
use itertools::Itertools;

pub struct Input {
    pub file: usize,
    /// `None` if it has no answer.
    pub pair: Option<Pair>,
    /// Without any `input/` that only sets it apart from its answer.
    pub path: String,
    /// The confirmed name that its own has.
    pub called: Option<String>,
}

impl Input {
    /// An archive that cannot be read stands for any inputs in this folder.
    pub fn unread(archive: usize, folder: &str) -> Self {
        Self {
            file: archive,
            pair: None,
            path: format!("{folder}1.in"),
            called: None,
        }
    }

    pub fn new(store: &Store, confirmed: &Confirmed, file: usize, pair: Option<Pair>) -> Self {
        let whole = store.name_of(file);
        let (folder, name) = folder_and_file(whole);
        let path = match &pair {
            Some(pair) if folder_of(store.name_of(pair.answer)) != folder => {
                format!("{}{name}", folder_of(&layout::case_name(whole)))
            }
            _ => whole.to_owned(),
        };
        Self {
            file,
            pair,
            path,
            called: confirmed.in_input(name),
        }
    }
}

/// The inputs that one folder holds for a problem.
pub struct Part<'a> {
    pub name: String,
    /// Empty, or ending in a slash.
    pub folder: String,
    pub basis: Basis,
    pub inputs: Vec<&'a Input>,
    pub doubts: Vec<Doubt>,
}

impl<'a> Part<'a> {
    pub fn new(name: &str, folder: &str, basis: Basis, inputs: Vec<&'a Input>) -> Self {
        Self {
            name: name.to_owned(),
            folder: folder.to_owned(),
            basis,
            inputs,
            doubts: Vec::new(),
        }
    }

    /// The folders that it lies in, other than its own.
    fn above(&self) -> impl Iterator<Item = String> {
        let own_folders = if self.basis == Basis::Folder { 1 } else { 0 };
        labels::folders(&self.folder)
            .dropping_back(own_folders)
            .map(plain)
    }

    /// Those that could tell one version of the cases from another.
    pub fn telling_folders(&self) -> Vec<String> {
        self.above().filter(|name| !is_neutral(name)).collect()
    }

    pub fn is_handout(&self) -> bool {
        self.above().any(|name| HANDOUTS.contains(&name.as_str()))
    }

    pub fn is_in_data(&self) -> bool {
        self.above().any(|name| is_data_folder(&name))
    }
}
