//! The names that the command or the pupils' sources give to problems.

use super::labels::is_neutral;
use crate::base::text::is_digit;
use crate::data::layout;
use crate::data::names::{Names, SEPARATORS, plain, without_copy_mark};
use crate::data::paths::file_of;
use itertools::{Itertools, chain, iproduct};
use std::collections::{HashMap, HashSet};

/// A longer name of a file is not searched for a problem's.
const LONGEST: usize = 80;

/// How much speaks for a problem of some name. The later outweighs the earlier.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Support {
    #[default]
    None,
    /// So many of the pupils' sources are called so.
    Sources(usize),
    /// The teacher has listed it in `contest.yaml`.
    Listed,
    /// The command names it.
    Commanded,
}

#[derive(Default)]
pub struct Confirmed {
    /// Those of the problem that the command names, if it names one.
    pub names: Names,
    listed: HashSet<String>,
    /// How many sources have each word, or run of words, in their names.
    source_counts: HashMap<String, usize>,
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

/// Each word of a name, and each run of them.
fn runs_of_words(name: &str) -> impl Iterator<Item = &str> {
    let runs = word_edges(name).into_iter().array_combinations();
    runs.map(|[start, end]| &name[start..end]).unique()
}

/// A source is given by its folders and its own name. `coin/Main.java` is called after its folder too.
fn names_of_source(parts: &[String]) -> Vec<String> {
    let Some((file, folders)) = parts.split_last() else {
        return Vec::new();
    };
    let stem = without_copy_mark(file.split('.').next().unwrap_or(file));
    match folders.last() {
        Some(folder) if stem.eq_ignore_ascii_case("main") => vec![plain(stem), plain(folder)],
        _ => vec![plain(stem)],
    }
}

/// Whether a problem's name may follow, as in `ex_coin1`, and not in `bit_coin1`.
fn is_neutral_opening(opening: &str) -> bool {
    (opening.is_empty() || opening.ends_with(SEPARATORS)) && is_neutral(opening)
}

/// The stem of an input, cut round what may be a problem's name.
struct StemCut<'a> {
    before: &'a str,
    name: &'a str,
    after: &'a str,
}

impl StemCut<'_> {
    /// As `P1001` does in `P10012`.
    fn splits_a_number(&self) -> bool {
        self.name.ends_with(is_digit) && self.after.starts_with(is_digit)
    }

    /// `1.in` and `test_1.in` are cases, whatever a pupil's source is called.
    fn only_numbers_the_case(&self) -> bool {
        let is_whole_number = self.after.is_empty() && self.name.starts_with(is_digit);
        self.name.len() <= 2 && (is_whole_number || !self.before.is_empty())
    }
}

impl Confirmed {
    pub fn new<'a>(names: Names, sources: impl IntoIterator<Item = &'a [String]>) -> Self {
        let mut source_counts: HashMap<String, usize> =
            names.others.iter().map(|name| (name.clone(), 1)).collect();
        let of_sources = sources.into_iter().flat_map(names_of_source);
        for (name, count) in of_sources.filter(|name| name.len() <= LONGEST).counts() {
            for words in runs_of_words(&name) {
                *source_counts.entry(words.to_owned()).or_default() += count;
            }
        }
        Self {
            names,
            listed: HashSet::new(),
            source_counts,
        }
    }

    /// The command's problem, or else nothing.
    pub fn commanded(&self) -> &str {
        self.names.own.first().map_or("", String::as_str)
    }

    pub fn add_listed(&mut self, name: &str) {
        self.listed.insert(plain(name));
    }

    pub fn support(&self, name: &str) -> Support {
        let name = plain(name);
        if self.names.is_own(&name) {
            Support::Commanded
        } else if self.listed.contains(&name) {
            Support::Listed
        } else if let Some(&count) = self.source_counts.get(&name) {
            Support::Sources(count)
        } else {
            Support::None
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.support(name) != Support::None
    }

    /// The one that an input is called after. One that a case's number follows comes first, and then the longest.
    pub fn in_input(&self, path: &str) -> Option<String> {
        let stem = layout::case_name(file_of(path));
        let ends = (1..=stem.len().min(LONGEST)).filter(|&at| stem.is_char_boundary(at));
        let starts = word_edges(&stem)
            .into_iter()
            .filter(|&at| is_neutral_opening(&stem[..at]));
        let cuts = iproduct!(starts, ends)
            .filter(|(start, end)| start < end)
            .map(|(start, end)| StemCut {
                before: &stem[..start],
                name: &stem[start..end],
                after: &stem[end..],
            });
        let best = cuts
            .filter(|cut| self.has(cut.name) && is_neutral(cut.after))
            .filter(|cut| !cut.splits_a_number() && !cut.only_numbers_the_case())
            .max_by_key(|cut| (!cut.after.is_empty(), cut.name.len()))?;
        Some(best.name.to_owned())
    }
}
