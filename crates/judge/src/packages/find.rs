//! Finds a problem's data: in what the user names, or near the source.

use super::Package;
use super::programs::Interactive;
use super::shelf::Shelf;
use super::survey::{Declaration, is_declaration, survey};
use crate::data::layout::{Layout, folder_and_file};
use crate::data::select::{Selection, Trust};
use crate::data::store::{self, Store};
use crate::data::{Case, CaseSet, Oracle};
use crate::names::{Names, plain};
use crate::words::{all_of, plural};
use crate::{files, interrupt};
use anyhow::{Result, anyhow, bail};
use itertools::Itertools;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How far a package's cases lie below its file, as a rule.
const PACKAGE_DEPTH: usize = 5;

/// A problem's cases, and what is declared of them.
pub struct Data {
    pub cases: CaseSet,
    pub package: Package,
}

#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub names: &'a Names,
    /// A problem that has one is known well enough to keep whatever is not named for another.
    pub oracle: Option<Oracle<'a>>,
    pub ignores_config: bool,
}

/// Every case in natural order. No cases, or an input without an answer, is an error.
pub fn load(folder: &Path) -> Result<Vec<Case>> {
    all_cases(folder)?.cases().collect()
}

/// Those that a package lists, if there is just one, and otherwise all that their names pair.
pub fn all_cases(path: &Path) -> Result<CaseSet> {
    if let Some(store) = Store::open_collection(path)?.map(Arc::new)
        && let Ok(only) = survey(&store, &Names::default()).into_iter().exactly_one()
    {
        return Ok(Data::of(store, only.package?, path)?.cases);
    }
    CaseSet::open(path, None)
}

impl Data {
    fn of(store: Arc<Store>, mut package: Package, path: &Path) -> Result<Self> {
        let layout = Layout {
            pairs: package.cases.iter().map(|(pair, _)| pair.clone()).collect(),
            unanswered: package.unanswered.clone(),
            notes: std::mem::take(&mut package.notes),
        };
        Ok(Self {
            cases: CaseSet::of(store, layout, path, None)?,
            package,
        })
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .sorted()
}

fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// The folder above this path, if any, whose package it could be a part of.
fn enclosing(path: &Path) -> Option<PathBuf> {
    let path = fs::canonicalize(path).ok()?;
    let mut steps = path
        .ancestors()
        .tuple_windows()
        .take(PACKAGE_DEPTH)
        .enumerate();
    let (_, (_, above)) = steps.find(|&(level, (below, above))| {
        let (below, mut files) = (name_of(below), entries(above).map(|file| name_of(&file)));
        files.any(|file| match file.as_str() {
            "problem.yaml" => below == "data" || below == "testdata",
            "dataconf.xml" => true,
            _ if file.ends_with(".cdf") => below == "data",
            _ => is_declaration(&file) && level <= usize::from(path.is_file()),
        })
    })?;
    Some(above.to_owned())
}

impl Search<'_> {
    /// In a folder, a zip or a single input file that the user names.
    pub fn open(&self, path: &Path) -> Result<Data> {
        let trust = if self.oracle.is_some() {
            Trust::AllButKnown
        } else {
            Trust::Named
        };
        let store = match self.in_enclosing(path)? {
            Some(data) => return Ok(data),
            None => Store::open_collection(path)?,
        };
        match store {
            Some(store) => self.in_store(&Arc::new(store), path, trust),
            None => self.undeclared(CaseSet::open(path, self.oracle)?),
        }
    }

    pub fn in_store(&self, store: &Arc<Store>, path: &Path, trust: Trust) -> Result<Data> {
        let found = self.look(store, path, trust, true)?;
        found.or_else(|notes| {
            self.undeclared(CaseSet::of(
                Arc::clone(store),
                Layout {
                    notes,
                    ..Layout::default()
                },
                path,
                None,
            )?)
        })
    }

    /// In a folder called after the problem, in `data`, or else in `folder` itself. If there are no
    /// cases, the notes on what was passed over.
    pub fn near(&self, folder: &Path) -> Result<Result<Data, Vec<String>>> {
        let called = |name: &str| {
            entries(folder).find(|path| path.is_dir() && plain(&name_of(path)) == name)
        };
        let places = [
            (called(&self.names.own[0]), Trust::Named),
            (called("data"), Trust::Usual),
            (Some(folder.to_owned()), Trust::Nearby),
        ];
        let mut places = places
            .into_iter()
            .filter_map(|(place, trust)| Some((place?, trust)));
        let mut notes = Vec::new();
        while let Some((place, trust)) = places.next() {
            match self.in_place(&place, trust)? {
                Ok(mut data) => {
                    let others =
                        places.filter_map(|(other, trust)| self.in_place(&other, trust).ok()?.ok());
                    let own = data
                        .cases
                        .paths()
                        .map(|paths| fs::canonicalize(paths.input).ok())
                        .collect_vec();
                    let is_new = |other: &Data| {
                        other
                            .cases
                            .paths()
                            .any(|paths| !own.contains(&fs::canonicalize(paths.input).ok()))
                    };
                    data.cases.add_notes(
                        notes.into_iter().chain(
                            others
                                .filter(is_new)
                                .map(|other| note_on_other(&other.cases)),
                        ),
                    );
                    return Ok(Ok(data));
                }
                Err(passed_over) => notes.extend(passed_over),
            }
        }
        Ok(Err(notes))
    }

    fn in_place(&self, place: &Path, trust: Trust) -> Result<Result<Data, Vec<String>>> {
        let depth = match trust {
            Trust::Nearby if entries(place).any(|file| is_declaration(&name_of(&file))) => {
                PACKAGE_DEPTH
            }
            Trust::Nearby => 1,
            _ => match self.in_enclosing(place)? {
                Some(data) => return Ok(Ok(data)),
                None => usize::MAX,
            },
        };
        self.look(&Arc::new(Store::folder(place, depth)?), place, trust, false)
    }

    /// Those cases of a package above the path that lie under the path, if there are any.
    fn in_enclosing(&self, path: &Path) -> Result<Option<Data>> {
        let Some(root) = enclosing(path) else {
            return Ok(None);
        };
        let store = Arc::new(Store::folder(&root, PACKAGE_DEPTH)?);
        let part = store::name_within(&root, &fs::canonicalize(path)?);
        let is_under = |file: usize| Path::new(&store.names()[file]).starts_with(&part);
        let mut declared = survey(&store, self.names);
        // A file that may be anything's, such as a `config.yaml`, counts only if it lists the cases.
        let is_loose = path.is_dir()
            && entries(&root).all(|file| {
                !matches!(name_of(&file).rsplit('.').next(), Some("cdf" | "xml"))
                    && name_of(&file) != "problem.yaml"
            });
        declared.retain(|declaration| match &declaration.package {
            _ if !declaration.folder.is_empty() => false,
            Ok(package) => package.cases.iter().any(|(pair, _)| is_under(pair.input)),
            Err(_) => !is_loose && (declaration.names.len() < 2 || self.is_called(declaration)),
        });
        if is_loose && entries(path).any(|file| is_declaration(&name_of(&file))) {
            return Ok(None);
        }
        let Some(package) = self.choose(declared, &store, false)? else {
            return Ok(None);
        };
        let mut data = Data::of(Arc::clone(&store), package, path)?;
        data.cases.retain(|pair| is_under(pair.input));
        Ok(Some(data))
    }

    fn look(
        &self,
        store: &Arc<Store>,
        path: &Path,
        trust: Trust,
        is_asked_for: bool,
    ) -> Result<Result<Data, Vec<String>>> {
        let selection = Selection {
            store,
            folder: "",
            names: self.names,
            trust,
            is_asked_for,
        };
        let mut declared = survey(store, self.names);
        declared.retain(|declaration| trust != Trust::Nearby || declaration.folder.is_empty());
        let is_undeclared = |input: &str| {
            declared
                .iter()
                .all(|declaration| !input.starts_with(&declaration.folder))
        };
        let has_own = selection.own_inputs().any(is_undeclared);
        if let Some(package) = self.choose(declared, store, has_own)? {
            if package.cases.is_empty() && !is_asked_for {
                return Ok(Err(package.notes));
            }
            return Data::of(Arc::clone(store), package, path).map(Ok);
        }
        let layout = selection.layout()?;
        if layout.pairs.is_empty() && (layout.unanswered.is_empty() || !is_asked_for) {
            return Ok(Err(layout.notes));
        }
        self.undeclared(CaseSet::of(Arc::clone(store), layout, path, None)?)
            .map(Ok)
    }

    fn is_called(&self, declaration: &Declaration) -> bool {
        declaration.names.iter().any(|name| self.names.is_own(name))
    }

    /// The package that is called so, or else the only one, unless the problem has cases of its own outside.
    fn choose(
        &self,
        declared: Vec<Declaration>,
        store: &Store,
        has_own: bool,
    ) -> Result<Option<Package>> {
        let (called, others): (Vec<_>, Vec<_>) = declared
            .into_iter()
            .partition(|declaration| self.is_called(declaration));
        let (data, name) = (&store.name, &self.names.own[0]);
        let is_by_name = !called.is_empty();
        let mut fitting = if is_by_name || has_own {
            called
        } else {
            others
        };
        if fitting.len() > 1 && is_by_name {
            let places = all_of(
                fitting
                    .iter()
                    .map(|declaration| format!("{data}/{}", declaration.folder)),
            );
            bail!(say!(
                "{name} is declared more than once, in {places}; give --data only one",
                "{places} 里都有 {name} 的配置。请用 --data 只指定一份"
            ));
        } else if fitting.len() > 1 {
            let problems = all_of(
                fitting
                    .iter()
                    .filter_map(|declaration| declaration.names.first()),
            );
            bail!(say!(
                "{data} has data for {problems}, and none for {name}; put the problem's name before the source",
                "{data} 里是 {problems} 的数据，没有 {name} 的。请在代码文件名前面写上题目名"
            ));
        }
        match fitting.pop().map(|declaration| declaration.package) {
            Some(Err(error)) if error.is::<Interactive>() || interrupt::has_come() => Err(error),
            _ if self.ignores_config => Ok(None),
            Some(Err(error)) => {
                let reason = files::describe(&error);
                Err(anyhow!(say!(
                    "{reason}\n--ignore-config judges the cases without it, by the options that you give",
                    "{reason}\n加上 --ignore-config 可以不管这个文件，只按命令行的选项评测"
                )))
            }
            found => found.transpose(),
        }
    }

    /// Even without a configuration, a file's name may show a checker or an interactor.
    fn undeclared(&self, cases: CaseSet) -> Result<Data> {
        let (store, mut package) = (&cases.store, Package::default());
        let inputs = cases
            .pairs()
            .iter()
            .map(|pair| folder_and_file(&store.names()[pair.input]).0)
            .unique()
            .collect_vec();
        let above = inputs[0]
            .match_indices('/')
            .map(|(end, _)| &inputs[0][..=end])
            .rev()
            .chain([""]);
        for folder in above.filter(|folder| inputs.iter().all(|input| input.starts_with(folder))) {
            let shelf = Shelf {
                store,
                folder: folder.to_owned(),
                file: String::new(),
                names: self.names,
            };
            shelf.ensure_not_interactive()?;
            if package.checker.is_none() && !self.ignores_config {
                package.checker = shelf.checker_by_name()?;
            }
        }
        Ok(Data { cases, package })
    }
}

fn note_on_other(other: &CaseSet) -> String {
    let (place, count) = (other.path.display(), other.names().len());
    let s = plural(count);
    say!(
        "passed over {count} more case{s} in {place}; --data chooses where the cases are",
        "{place} 里还有 {count} 个测试点没有使用。可以用 --data 指定用哪里的数据。"
    )
}
