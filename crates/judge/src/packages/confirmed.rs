//! The names that the command or the pupils' sources give to problems.

use super::labels::is_neutral;
use crate::data::layout::{self};
use crate::data::names::{Names, SEPARATORS, plain, without_copy_mark};
use crate::data::paths::file_of;
use itertools::{Itertools, chain, iproduct};
use std::collections::HashMap;

/// A longer name of a file is not searched for a problem's.
const LONGEST: usize = 80;

/// The weight of a name that the command gives.
pub const COMMANDED: usize = usize::MAX;

#[derive(Default)]
pub struct Confirmed {
    /// Those of the problem that the command names, if it names one.
    pub names: Names,
    /// How many sources have each word, or run of words, in their names.
    counts: HashMap<String, usize>,
}

/// Where a word of a name may start or end.
fn word_edges(name: &str) -> Vec<usize> {
    let is_edge = |before: char, after: char| {
        !before.is_alphanumeric()
            || !after.is_alphanumeric()
            || before.is_ascii() != after.is_ascii()
    };
    let pairs = name.char_indices().tuple_windows();
    let inner = pairs.filter(|&((_, before), (_, after))| is_edge(before, after));
    chain!([0], inner.map(|(_, (at, _))| at), [name.len()]).collect()
}

impl Confirmed {
    /// Each source is given by its folders and its own name.
    pub fn new<'a>(names: Names, sources: impl IntoIterator<Item = &'a [String]>) -> Self {
        let name_of = |parts: &'a [String]| {
            let (file, folders) = parts.split_last()?;
            let stem = without_copy_mark(file.split('.').next()?);
            // `coin/Main.java` is called after its folder.
            let folder = folders.last().filter(|_| stem.eq_ignore_ascii_case("main"));
            Some(chain([stem], folder.map(String::as_str)))
        };
        let mut counts: HashMap<String, usize> =
            names.others.iter().map(|name| (name.clone(), 1)).collect();
        let of_sources = sources.into_iter().filter_map(name_of).flatten().map(plain);
        for (name, count) in of_sources.filter(|name| name.len() <= LONGEST).counts() {
            let runs = word_edges(&name).into_iter().array_combinations();
            for words in runs.map(|[start, end]| &name[start..end]).unique() {
                *counts.entry(words.to_owned()).or_default() += count;
            }
        }
        Self { names, counts }
    }

    /// The command's problem, or else nothing.
    pub fn commanded(&self) -> &str {
        self.names.own.first().map_or("", String::as_str)
    }

    /// The teacher has listed it, which outweighs the sources too.
    pub fn insist_on(&mut self, name: &str) {
        self.counts.insert(plain(name), COMMANDED / 2);
    }

    /// How much speaks for a problem of this name. The command outweighs any number of sources.
    pub fn weight(&self, name: &str) -> usize {
        if self.names.is_own(name) {
            return COMMANDED;
        }
        self.counts.get(&plain(name)).copied().unwrap_or(0)
    }

    /// The one in `coin3.in`, `ex_coin1.in` or `P1001_2.in`, but not in `bit_coin1.in`, nor in `P10012.in`.
    pub fn in_input(&self, path: &str) -> Option<String> {
        let stem = layout::case_name(file_of(path));
        let is_digit = |character: char| character.is_ascii_digit();
        let starts = word_edges(&stem)
            .into_iter()
            .filter(|&at| at == 0 || stem[..at].ends_with(SEPARATORS) && is_neutral(&stem[..at]));
        let ends = (1..=stem.len().min(LONGEST)).filter(|&at| stem.is_char_boundary(at));
        let fits = |&(start, end): &(usize, usize)| {
            let name = &stem[start..end];
            let rest = &stem[end..];
            let runs_on = name.ends_with(is_digit) && rest.starts_with(is_digit);
            // `1.in` and `test_1.in` are cases, whatever a pupil's source is called.
            let is_case_number =
                name.len() <= 2 && (start > 0 || rest.is_empty() && name.starts_with(is_digit));
            self.weight(name) > 0 && !runs_on && !is_case_number && is_neutral(rest)
        };
        let places = iproduct!(starts, ends)
            .filter(|(start, end)| start < end)
            .filter(fits);
        let (start, end) = places.max_by_key(|&(start, end)| (end < stem.len(), end - start))?;
        Some(stem[start..end].to_owned())
    }
}
