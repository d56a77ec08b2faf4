//! Tells from their names which files are inputs, and which answer belongs to each.

use super::left_out::Unused;
use super::paths::{folder_of, shared_folder};
use super::store::Store;
use crate::base::text::is_digit;
use itertools::Itertools;
use std::collections::{HashMap, HashSet};

/// A case, by the indices of its files in the store.
#[derive(Clone)]
pub struct Pair {
    pub name: String,
    pub input: usize,
    pub answer: usize,
    /// Its place in a package's list, if there is one.
    pub listed: usize,
}

impl Pair {
    pub fn new(name: String, input: usize, answer: usize) -> Self {
        Self {
            name,
            input,
            answer,
            listed: 0,
        }
    }

    pub fn files(&self) -> [usize; 2] {
        [self.input, self.answer]
    }
}

#[derive(Default)]
pub struct Pairing {
    pub pairs: Vec<Pair>,
    /// Inputs that must have an answer, and have none.
    pub unanswered: Vec<usize>,
    /// Each other file that looks like part of a case.
    pub unused: Vec<(usize, Unused)>,
}

#[derive(Clone, Copy, PartialEq)]
enum FileRole {
    Input,
    /// A `.txt` file, which is an input if it has an answer.
    Text,
    Answer,
    Other,
}

/// A file's name, taken apart.
struct FileName {
    file: usize,
    /// Without any `input/` or `output/`. It is empty or ends in a slash.
    folder: String,
    stem: String,
    /// In lower case.
    extension: String,
    role: FileRole,
    /// Whether it lies in `input/` or `output/`.
    is_sorted: bool,
}

impl FileName {
    /// `out/` holds answers only where there is an `in/`: elsewhere it may hold a solution's outputs.
    fn parse(file: usize, path: &str, has_in_folder: bool) -> Self {
        let mut parts = path.split('/').collect_vec();
        let last = parts.pop().unwrap_or_default();
        let (stem, extension) = stem_and_extension(last);
        let role_of = |folder: &str| match folder.to_lowercase().as_str() {
            "input" | "in" => Some(FileRole::Input),
            "output" => Some(FileRole::Answer),
            "out" | "ans" if has_in_folder => Some(FileRole::Answer),
            _ => None,
        };
        let side = parts.iter().rposition(|part| role_of(part).is_some());
        let mut by_folder = None;
        if let Some(index) = side {
            by_folder = role_of(parts.remove(index));
        }
        let is_number = |rest: &str| {
            rest.chars()
                .all(|character| character.is_ascii_digit() || "_-".contains(character))
        };
        let by_stem = side_of(&stem).filter(|(_, rest)| is_number(rest));
        let role = match (extension.as_str(), by_folder, by_stem) {
            ("in", _, _) => FileRole::Input,
            ("ans" | "out" | "ou", _, _) => FileRole::Answer,
            ("txt" | "", Some(role), _) | ("txt", None, Some((role, _))) => role,
            ("txt", None, None) => FileRole::Text,
            _ => FileRole::Other,
        };
        let folder = parts.iter().map(|part| format!("{part}/")).join("");
        Self {
            file,
            folder,
            stem,
            extension,
            role,
            is_sorted: side.is_some(),
        }
    }

    fn case_name(&self) -> String {
        format!("{}{}", self.folder, self.stem)
    }

    /// What an input shares with its answer in any letter case, such as the 1 of `input1.txt`.
    fn loose_key(&self) -> String {
        let stem = side_of(&self.stem).map_or(&*self.stem, |(_, rest)| rest);
        format!("{}{stem}", self.folder).to_lowercase()
    }

    /// Among several answers, the least comes first: `.ans`, then `.out`, then the rest.
    fn preference(&self) -> (bool, bool) {
        (self.extension != "ans", self.extension != "out")
    }

    fn is_top_level_in(&self) -> bool {
        self.folder.is_empty() && !self.is_sorted && self.extension == "in"
    }
}

/// Hydro's `1.in.txt` is taken for `1.in`, and `mine.in1` and `mine.in.1` for `mine1.in`.
fn stem_and_extension(name: &str) -> (String, String) {
    let is_of_case = |extension: &str| ["in", "out", "ou", "ans"].contains(&extension);
    let Some((stem, extension)) = name.rsplit_once('.') else {
        return (name.to_owned(), String::new());
    };
    let extension = extension.to_lowercase();
    let letters = extension.trim_end_matches(is_digit);
    let digits = &extension[letters.len()..];
    match stem_and_extension(stem) {
        inner if extension == "txt" && is_of_case(&inner.1) => inner,
        (stem, inner) if letters.is_empty() && is_of_case(&inner) => (stem + &extension, inner),
        _ if is_of_case(letters) => (stem.to_owned() + digits, letters.into()),
        _ => (stem.to_owned(), extension),
    }
}

/// The role that a name starting with "input" or "output" gives, and the rest of the name.
fn side_of(name: &str) -> Option<(FileRole, &str)> {
    [("input", FileRole::Input), ("output", FileRole::Answer)]
        .into_iter()
        .find_map(|(word, role)| {
            let (start, rest) = name.split_at_checked(word.len())?;
            start.eq_ignore_ascii_case(word).then_some((role, rest))
        })
}

/// What a case with this input is called.
pub fn case_name(path: &str) -> String {
    FileName::parse(0, path, false).case_name()
}

/// What an input shares with its answer.
pub fn loose_key(path: &str) -> String {
    FileName::parse(0, path, true).loose_key()
}

pub fn is_of_case(path: &str) -> bool {
    matches!(
        FileName::parse(0, path, false).role,
        FileRole::Input | FileRole::Answer
    )
}

pub fn is_input(path: &str) -> bool {
    FileName::parse(0, path, false).role == FileRole::Input
}

/// Whether it is a `.txt` file whose name says nothing of a case.
pub fn is_plain_text(path: &str) -> bool {
    FileName::parse(0, path, false).role == FileRole::Text
}

impl Pairing {
    /// Of these files of the store.
    pub fn of(store: &Store, files: impl Iterator<Item = usize>) -> Self {
        let mut folders = store
            .names()
            .iter()
            .flat_map(|path| folder_of(path).split('/'));
        let has_in_folder = folders.any(|folder| folder.eq_ignore_ascii_case("in"));
        let parse = |file: usize| FileName::parse(file, store.name_of(file), has_in_folder);
        let names = files.map(parse).collect_vec();
        let mut pairing = Self::default();
        for name in names.iter().filter(|name| store.is_repeated(name.file)) {
            pairing.unused.push((name.file, Unused::TwiceInArchive));
        }
        pairing.pair_by_name(&names);
        pairing
    }

    fn pair_by_name(&mut self, names: &[FileName]) {
        let with_role = |role: FileRole| names.iter().filter(move |name| name.role == role);
        let answers = with_role(FileRole::Answer).into_group_map_by(|answer| answer.loose_key());
        let input_names: HashSet<String> = with_role(FileRole::Input)
            .map(FileName::case_name)
            .collect();
        // A flat folder of `.in` files stays usable, whatever else lies in it.
        let is_flat = names.iter().any(FileName::is_top_level_in);
        let mut answered = HashSet::new();
        let mut used = HashSet::new();
        for input in with_role(FileRole::Input).chain(with_role(FileRole::Text)) {
            // An answer with just the name of another input is that one's.
            let is_exact = |answer: &FileName| answer.case_name() == input.case_name();
            let candidates = answers.get(&input.loose_key()).into_iter().flatten();
            let answer = candidates
                .filter(|answer| is_exact(answer) || !input_names.contains(&answer.case_name()))
                .min_by_key(|answer| (answer.preference(), !is_exact(answer)));
            let is_second = input.role == FileRole::Text && answered.contains(&input.loose_key());
            let needs_answer = if is_flat {
                input.is_top_level_in()
            } else {
                input.role == FileRole::Input
            };
            if is_second {
                self.unused.push((input.file, Unused::SecondInput));
            } else if let Some(answer) = answer {
                answered.insert(input.loose_key());
                used.insert(answer.file);
                self.pairs
                    .push(Pair::new(input.case_name(), input.file, answer.file));
            } else if needs_answer {
                self.unanswered.push(input.file);
            } else {
                self.unused.push((input.file, Unused::NoAnswer));
            }
        }
        for name in names.iter().filter(|name| !used.contains(&name.file)) {
            let reason = match name.role {
                FileRole::Answer if answered.contains(&name.loose_key()) => Unused::SecondAnswer,
                FileRole::Answer => Unused::NoInput,
                FileRole::Other if name.is_sorted && !name.stem.is_empty() => Unused::UnknownRole,
                _ => continue,
            };
            self.unused.push((name.file, reason));
        }
    }
}

/// Whether a folder of this name holds a contest's data.
pub fn is_data_folder(name: &str) -> bool {
    name.eq_ignore_ascii_case("data") || name == "数据"
}

/// Whether a folder of this name holds a contest's pupils.
pub fn is_source_folder(name: &str) -> bool {
    ["source", "src", "players"].contains(&name.to_ascii_lowercase().as_str())
}

/// Drops the folders that all the cases share, tells equal names apart, and sorts naturally.
pub fn tidy_names(pairs: &mut [Pair], store: &Store) {
    let shared = shared_folder(pairs.iter().map(|pair| pair.name.as_str())).len();
    for pair in pairs.iter_mut() {
        pair.name.replace_range(..shared, "");
    }
    let counts = pairs.iter().counts_by(|pair| pair.name.clone());
    for pair in pairs.iter_mut().filter(|pair| counts[&pair.name] > 1) {
        let file = store.name_of(pair.input);
        if file != format!("{}.in", pair.name) {
            pair.name = file.to_owned();
        }
    }
    // A package may list one input twice.
    let mut seen = HashMap::new();
    for pair in pairs.iter_mut() {
        let count = seen.entry(pair.name.clone()).or_insert(0);
        *count += 1;
        if *count > 1 {
            pair.name += &format!("#{count}");
        }
    }
    pairs.sort_by(|one, other| natord::compare(&one.name, &other.name));
}
