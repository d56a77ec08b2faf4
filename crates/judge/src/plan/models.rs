//! Where teachers keep their model solutions, and whether a contest's folder has anything but those.

use crate::base::units::MIB;
use crate::class::is_model_answer;
use crate::data::archive::is_named_archive;
use crate::data::layout::{self, is_data_folder, is_source_folder};
use crate::data::names::plain;
use crate::data::paths::{file_of, folder_of, shared_folder, without_extension};
use crate::data::store::Store;
use crate::habits::arguments::SourceWords;
use crate::habits::opens::{self, Use};
use crate::languages::{Language, is_source};
use crate::marking::model::ModelSource;
use crate::packages::{Data, HANDOUTS, mentions};
use itertools::{Itertools, chain};

/// One problem of a day, as its model solutions are looked for.
pub struct ModelSearch<'a> {
    name: &'a str,
    data: &'a Data,
    /// The innermost that holds its cases.
    folder: &'a str,
}

/// A source in the day's store, or in that of a problem's data.
#[derive(Clone, Copy)]
struct StoredSource<'a> {
    store: &'a Store,
    file: usize,
}

fn above(folder: &str) -> &str {
    folder_of(folder.trim_end_matches('/'))
}

/// The first folder of a path, or else nothing.
fn outermost(path: &str) -> &str {
    path.split_once('/').map_or("", |(folder, _)| folder)
}

impl StoredSource<'_> {
    fn name(&self) -> &str {
        self.store.name_of(self.file)
    }

    fn stem(&self) -> &str {
        without_extension(file_of(self.name()))
    }

    fn language(&self) -> Option<Language> {
        Language::of(self.name().as_ref())
    }

    /// Neither a generator nor a checker.
    fn may_be_solution(&self) -> bool {
        let Some(language) = self
            .language()
            .filter(|_| self.store.size(self.file) <= MIB)
        else {
            return false;
        };
        let code = self.store.code(self.file);
        let program = SourceWords::of(&code, language);
        program.may_read_input() && !program.is_checker()
    }
}

impl<'a> ModelSearch<'a> {
    pub fn new(name: &'a str, data: &'a Data) -> Self {
        let inputs = data
            .package
            .pairs()
            .map(|pair| pair.name.as_str())
            .collect_vec();
        Self {
            name,
            data,
            folder: shared_folder(inputs.into_iter()),
        }
    }

    /// `root` is the contest's folder in `day`, and `all` are that day's problems.
    pub fn models(&self, day: &Store, root: &str, all: &[ModelSearch]) -> Vec<ModelSource> {
        let sources = |store| {
            Store::files(store)
                .filter(|(_, path)| is_source(path))
                .map(move |(file, _)| StoredSource { store, file })
        };
        let of_data = sources(&self.data.store).filter(|source| self.is_near(source));
        let of_day = sources(day).filter(|source| {
            let is_near = !self.folder.is_empty() && self.is_near(source);
            is_near
                || source
                    .name()
                    .strip_prefix(root)
                    .is_some_and(|path| self.is_set_aside(path))
        });
        let candidates = chain(of_data, of_day).unique_by(|source| source.store.path(source.file));
        let candidates = candidates
            .filter(StoredSource::may_be_solution)
            .collect_vec();
        let mut models = candidates
            .iter()
            .filter(|source| self.is_called_so(source, all))
            .collect_vec();
        if models.is_empty() {
            // Of several, any may be a brute force.
            let others = candidates
                .iter()
                .filter(|source| self.is_near(source) && self.is_opened_by(source));
            models.extend(others.exactly_one().ok());
        }
        let read = |source: &StoredSource| {
            Some(ModelSource {
                path: source.store.path(source.file),
                name: file_of(source.name()).to_owned(),
                language: source.language()?,
                bytes: source.store.read(source.file).ok()?,
            })
        };
        models.into_iter().filter_map(read).collect()
    }

    /// In the folder of the cases, or just above it.
    fn is_near(&self, source: &StoredSource) -> bool {
        [self.folder, above(self.folder)].contains(&folder_of(source.name()))
    }

    /// Beside the folder of pupils, in a folder called after the problem there, or in `std/`.
    fn is_set_aside(&self, path: &str) -> bool {
        let first = outermost(path);
        first.is_empty()
            || is_model_answer(first)
            || plain(folder_of(path)) == plain(&format!("{}/", self.name))
    }

    fn is_opened_by(&self, source: &StoredSource) -> bool {
        let usual = format!("{}.in", self.name);
        let input = self
            .data
            .package
            .files
            .as_ref()
            .map_or(&usual, |(input, _)| input);
        opens::use_of(input, &source.store.code(source.file), source.language()) != Use::None
    }

    /// `coin.cpp`, or a `std.cpp` that something shows to be this problem's.
    fn is_called_so(&self, source: &StoredSource, all: &[ModelSearch]) -> bool {
        let folder = folder_of(source.name());
        let has_only_this = all
            .iter()
            .all(|problem| problem.name == self.name || !problem.folder.starts_with(folder));
        let is_this_problems = all.len() == 1
            || self.is_near(source) && has_only_this
            || mentions(source.name(), self.name)
            || self.is_opened_by(source);
        plain(source.stem()) == plain(self.name)
            || is_model_answer(source.stem()) && is_this_problems
    }
}

fn is_teachers_folder(name: &str) -> bool {
    is_data_folder(name) || is_model_answer(name) || HANDOUTS.contains(&plain(name).as_str())
}

/// The folders under `root`, where each problem has one with its cases and its model solution.
/// There are none unless that accounts for every folder with sources, since a pupil's may have cases too.
pub fn folders_of_problems(day: &Store, root: &str) -> Vec<String> {
    let paths = day
        .files()
        .filter_map(|(_, path)| path.strip_prefix(root))
        .collect_vec();
    let by_folder = paths
        .iter()
        .copied()
        .into_group_map_by(|path| outermost(path));
    let mut problems = Vec::new();
    for (&folder, within) in &by_folder {
        if folder.is_empty() || is_teachers_folder(folder) || is_source_folder(folder) {
            continue;
        }
        let is_its_model = |path: &&str| {
            let stem = without_extension(file_of(path));
            let is_called_so =
                plain(stem) == plain(folder) || is_model_answer(stem) && outermost(path) == folder;
            is_source(path) && is_called_so
        };
        let has_cases = within.iter().any(|path| layout::is_input(path));
        let has_sources = within.iter().any(is_source);
        if has_sources && !(has_cases && paths.iter().any(is_its_model)) {
            return Vec::new();
        }
        if has_cases {
            problems.push(folder.to_owned());
        }
    }
    problems.sort_by(|one, other| natord::compare(one, other));
    problems
}

/// Whether anything under `root` may be a pupil's work. `problems` are the problems' names.
pub fn has_pupils(day: &Store, root: &str, problems: &[&str], models: &[&ModelSource]) -> bool {
    day.files().any(|(file, path)| {
        let first = outermost(path.strip_prefix(root).unwrap_or(path));
        let is_problems = problems
            .iter()
            .any(|problem| plain(problem) == plain(first));
        let is_model = || models.iter().any(|model| model.path == day.path(file));
        let is_in_roll = path.split('/').any(is_source_folder);
        let is_for_problem = problems.iter().any(|problem| mentions(path, problem));
        let is_work = is_source(path) && (is_in_roll || is_for_problem)
            || is_named_archive(path)
            || StoredSource { store: day, file }.may_be_solution();
        is_work && !is_teachers_folder(first) && !is_problems && !is_model()
    })
}
