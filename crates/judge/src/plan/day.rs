//! The problems of one day of a contest: what the survey finds, and where the files say to look.

use super::contest_file::{LocatedFile, Said, plain_key, with_day};
use super::models::{self, ModelSearch};
use super::site::{self, Holding, Site};
use crate::base::words::all_of;
use crate::class::Listing;
use crate::data::layout::{self, is_data_folder};
use crate::data::left_out::LeftOut;
use crate::data::names::{Names, plain};
use crate::data::paths::file_of;
use crate::data::store::Store;
use crate::marking::model::ModelSource;
use crate::packages::{self, Basis, Confirmed, Data, FoundProblem, NoCases, Scope, Search};
use anyhow::{Result, anyhow};
use itertools::{Itertools, chain};
use std::collections::HashSet;
use std::iter::zip;
use std::rc::Rc;
use std::sync::Arc;

pub struct Day {
    pub name: String,
    /// In the site's store. It is empty or ends in a slash.
    pub folder: String,
    /// All that lies there, for the sake of its pupils.
    pub listing: Option<Listing>,
    pub files: Vec<Rc<LocatedFile>>,
    pub problems: Vec<DayProblem>,
    pub left_out: Vec<LeftOut>,
    /// As they are shown.
    pub data_files: HashSet<String>,
    /// Whether the site has any work on this day but the teacher's.
    pub has_pupils: bool,
}

pub struct DayProblem {
    /// The first is its source's.
    pub names: Vec<String>,
    pub said: Vec<Said>,
    /// Whether it lies in the part of the site that was named.
    pub is_wanted: bool,
    /// The folder of the site's store that holds just its cases, if one does.
    pub own_folder: Option<String>,
    pub data: Result<Data>,
    pub models: Vec<ModelSource>,
}

/// A problem, and the store that it was found in.
struct Surveyed {
    problem: FoundProblem,
    store: Arc<Store>,
}

/// How the days of a site are surveyed.
pub struct Surveyor<'a> {
    pub site: &'a Site,
    pub holding: Holding,
    pub ignores_config: bool,
    /// The sources that are to be marked, where they lie elsewhere.
    pub sources: Vec<&'a [String]>,
    /// The files of a class that lies elsewhere. They come before the site's.
    pub class_files: Vec<Rc<LocatedFile>>,
    /// The problem that the command names, if it names one.
    pub commanded: Option<&'a str>,
}

impl DayProblem {
    pub fn name(&self) -> &str {
        &self.names[0]
    }

    pub fn is_skipped(&self) -> bool {
        self.said.iter().find_map(|said| said.entry.is_skipped) == Some(true)
    }
}

impl Surveyed {
    fn is_called(&self, name: &str) -> bool {
        plain_key(&self.problem.names[0]) == plain_key(name)
    }
}

/// The problem that a key means on this day.
fn name_on<'a>(key: &'a str, day: &str) -> &'a str {
    let mut starts = key
        .match_indices(['(', '（'])
        .map(|(at, _)| key[..at].trim_end());
    starts
        .find(|name| plain_key(&with_day(name, day)) == plain_key(key))
        .unwrap_or(key)
}

impl Surveyor<'_> {
    pub fn days(&self) -> Result<Vec<Day>> {
        self.site
            .days
            .iter()
            .map(|folder| self.day(folder))
            .collect()
    }

    fn day(&self, folder: &str) -> Result<Day> {
        let site = self.site;
        let name = match folder.split_terminator('/').next_back() {
            Some(name) => name.to_owned(),
            None => site::title(&site.path)?,
        };
        let files = chain(&self.class_files, site.files_for(folder)).cloned();
        let files = files.unique_by(|file| file.identity()).collect_vec();
        let mut store = Store::clone(&site.store);
        store.retain(|path| path.starts_with(folder));
        let has_pupils = self.holding == Holding::Class || site.has_pupils();
        let listing = has_pupils
            .then(|| Listing::of_store(&store, &site.path))
            .transpose()?;
        let whole = store.clone();
        let mut root = packages::root(&whole).to_owned();
        let mut found = Vec::new();
        if self.holding == Holding::Class && !has_data(&store) {
            root = whole.wrapping().to_owned();
            found = self.in_folders_of_their_own(&whole, &root);
            // All else may be a pupil's.
            store.retain(|_| false);
        }

        let confirmed = self.confirmed(listing.as_ref(), &files, &name);
        let survey =
            Search::for_marks(confirmed, self.ignores_config).survey(store, Scope::Contest)?;
        let with_store = |problem| Surveyed {
            problem,
            store: Arc::clone(&survey.store),
        };
        found.extend(survey.problems.into_iter().map(with_store));
        if found.is_empty()
            && self.holding == Holding::Data
            && let Some(name) = self.commanded
        {
            found.extend(self.all_of(Store::clone(&site.store), name, false).ok());
        }
        self.follow_data_keys(&mut found, &files, folder, &name)?;
        let mut day = Day {
            data_files: survey
                .store
                .files()
                .map(|(file, _)| survey.store.path(file))
                .collect(),
            left_out: survey.left_out,
            folder: folder.to_owned(),
            problems: Vec::new(),
            has_pupils: true,
            listing,
            files,
            name,
        };
        for found in one_of_each_name(found) {
            let problem = self.problem(found, &day, &survey.store)?;
            day.problems.push(problem);
        }
        day.keep_only_what_is_left_out();
        day.find_models(&whole, &root);
        Ok(day)
    }

    fn confirmed(
        &self,
        listing: Option<&Listing>,
        files: &[Rc<LocatedFile>],
        day: &str,
    ) -> Confirmed {
        let own_sources = listing.into_iter().flat_map(Listing::sources);
        let names = Names {
            own: Vec::new(),
            others: self.commanded.map(plain).into_iter().collect(),
        };
        let mut confirmed = Confirmed::new(names, chain(own_sources, self.sources.iter().copied()));
        for entry in files.iter().flat_map(|file| &file.file.problems) {
            confirmed.add_listed(name_on(&entry.key, day));
        }
        confirmed
    }

    /// As in `coin/data/` beside `coin/std.cpp`.
    fn in_folders_of_their_own(&self, day: &Store, root: &str) -> Vec<Surveyed> {
        let problem = |name: String| {
            let folder = format!("{root}{name}/");
            let is_in_data = |path: &str| path.split('/').any(is_data_folder);
            let mut store = day.clone();
            store.retain(|path| path.starts_with(&folder));
            if store.names().iter().any(|path| is_in_data(path)) {
                store.retain(|path| is_in_data(path) || !layout::is_of_case(path));
            }
            self.all_of(store, &name, false)
                .unwrap_or_else(|error| Surveyed {
                    problem: FoundProblem {
                        names: vec![name],
                        folder,
                        basis: Basis::Folder,
                        package: Err(error),
                    },
                    store: Arc::new(day.clone()),
                })
        };
        models::folders_of_problems(day, root)
            .into_iter()
            .map(problem)
            .collect()
    }

    /// Each `data` of the files puts a problem in the place of what the survey took that folder for.
    fn follow_data_keys(
        &self,
        found: &mut Vec<Surveyed>,
        files: &[Rc<LocatedFile>],
        day_folder: &str,
        day: &str,
    ) -> Result<()> {
        let entries = files.iter().flat_map(|file| &file.file.problems);
        let names = entries.map(|entry| name_on(&entry.key, day));
        let names = names.unique_by(|name| plain_key(name)).collect_vec();
        for name in &names {
            let said = Said::all(files, name, day);
            let known = found.iter().position(|found| found.is_called(name));
            let usual = known.map(|index| found[index].problem.folder.as_str());
            let is_elsewhere = |folder: &str| {
                let is_of_a_day = self.site.days.iter().any(|day| folder.starts_with(day));
                !folder.starts_with(day_folder) && (is_of_a_day || known.is_none())
            };
            let Some((said_so, folder)) = data_key(&said, is_elsewhere) else {
                continue;
            };
            let is_own_data = Arc::ptr_eq(&said_so.file.store, &self.site.store);
            let store = said_so
                .file
                .open(&folder)?
                .filter(|_| !is_own_data || usual != Some(&folder));
            // One that is not there may be in another zip, and is refused if it is in none.
            let Some(store) = store else {
                continue;
            };
            let problem = self.all_of(store, name, ignores_config(&said));
            let problem = problem.map_err(|error| said_so.refusal("data", error))?;
            let is_replaced = |other: &Surveyed| {
                let is_listed = names.iter().any(|name| other.is_called(name));
                let lay_there = other.problem.basis != Basis::FileNames
                    && other.problem.folder.starts_with(&folder);
                other.is_called(name) || is_own_data && lay_there && !is_listed
            };
            let place = found.iter().position(is_replaced).unwrap_or(found.len());
            found.retain(|other| !is_replaced(other));
            found.insert(place, problem);
        }
        Ok(())
    }

    /// The problem of this name, where all that is in the store is its.
    fn all_of(&self, mut store: Store, name: &str, ignores_config: bool) -> Result<Surveyed> {
        let name = name.to_owned();
        let path = store.name.clone();
        store.name = name.clone();
        let confirmed = Confirmed::new(Names::of([&name]), []);
        let search = Search::for_marks(confirmed, ignores_config || self.ignores_config);
        let mut survey = search.survey(store, Scope::Named)?;
        let problem = search.choose(&mut survey.problems, &survey.store)?;
        let mut problem = problem.ok_or_else(|| NoCases::at(path.as_ref(), survey.left_out))?;
        problem.names = vec![name];
        // It is no folder of the contest's store.
        problem.folder = "/".to_owned();
        Ok(Surveyed {
            problem,
            store: survey.store,
        })
    }

    /// `surveyed` is the store of the day's data.
    fn problem(&self, mut found: Surveyed, day: &Day, surveyed: &Arc<Store>) -> Result<DayProblem> {
        let site = self.site;
        let names = found.problem.names.clone();
        let said = Said::all(&day.files, &names[0], &day.name);
        let is_as_surveyed = Arc::ptr_eq(&found.store, surveyed);
        let folder = found.problem.folder.clone();
        let is_there = site
            .store
            .names()
            .iter()
            .any(|name| name.starts_with(&folder));
        let has_own_folder = is_as_surveyed && is_there && found.problem.basis == Basis::Folder;
        if is_as_surveyed && ignores_config(&said) {
            let mut store = Store::clone(&site.store);
            store.retain(|name| name.starts_with(&folder) && surveyed.find(name).is_some());
            match self.all_of(store, &names[0], true) {
                Ok(again) => found = again,
                Err(error) => found.problem.package = Err(error),
            }
        }
        let is_wanted = site
            .part
            .as_ref()
            .is_none_or(|part| found.problem.reaches(part, &found.store));
        let path = site.part.as_ref().unwrap_or(&site.path);
        let mut data = found.problem.into_data(&found.store, path);
        if let (Ok(data), Holding::Data) = (&mut data, self.holding) {
            data.part = site.part.clone();
        }
        Ok(DayProblem {
            names,
            said,
            is_wanted,
            own_folder: has_own_folder.then_some(folder),
            data,
            models: Vec::new(),
        })
    }
}

fn has_data(store: &Store) -> bool {
    let is_declared =
        |path: &String| path.matches('/').count() < 2 && packages::is_contest_file(file_of(path));
    packages::data_folder(store, false).is_some() || store.names().iter().any(is_declared)
}

fn ignores_config(said: &[Said]) -> bool {
    said.iter().find_map(|said| said.entry.ignores_config) == Some(true)
}

/// The first `data` that is for this day, with the folder that it names.
fn data_key(said: &[Said], is_elsewhere: impl Fn(&str) -> bool) -> Option<(&Said, String)> {
    let mut keys = said
        .iter()
        .filter_map(|said| Some((said, said.file.folder_called(said.entry.data.as_ref()?))));
    keys.find(|(_, folder)| !is_elsewhere(folder))
}

/// A package and other cases of one name are two versions. One file may declare a name twice.
fn one_of_each_name(found: Vec<Surveyed>) -> Vec<Surveyed> {
    let mut kept: Vec<Surveyed> = Vec::new();
    for next in found {
        let place = |found: &Surveyed| (found.problem.basis, found.problem.folder.clone());
        let name = &next.problem.names[0];
        let is_version =
            |first: &&mut Surveyed| first.is_called(name) && place(first) != place(&next);
        let Some(first) = kept.iter_mut().find(is_version) else {
            kept.push(next);
            continue;
        };
        let shown = |found: &Surveyed| format!("{}/{}", found.store.name, found.problem.folder);
        let places = all_of([shown(first), shown(&next)]);
        first.problem.basis = Basis::Folder;
        first.problem.package = Err(anyhow!(say!(
            "{name} has two versions of its data, in {places}; move one away, or give it `data` in contest.yaml",
            "{name} 的数据有两个版本，分别在 {places}。请把不用的移走，或者在 contest.yaml 里用 `data` 指定"
        )));
    }
    kept
}

impl Day {
    /// A `data` may have taken what the survey did not.
    fn keep_only_what_is_left_out(&mut self) {
        let mut taken = HashSet::new();
        for data in self.problems.iter().flat_map(|problem| &problem.data) {
            taken.extend(data.package.inputs().map(|input| data.store.path(input)));
            self.data_files
                .extend(data.store.files().map(|(file, _)| data.store.path(file)));
        }
        self.left_out.retain(|file| !taken.contains(&file.path));
    }

    /// `root` is the contest's folder in `store`, which has all that lies there on this day.
    fn find_models(&mut self, store: &Store, root: &str) {
        let with_data = self.problems.iter().filter_map(|problem| {
            Some(ModelSearch::new(
                problem.name(),
                problem.data.as_ref().ok()?,
            ))
        });
        let sought = with_data.collect_vec();
        let models = sought
            .iter()
            .map(|problem| problem.models(store, root, &sought))
            .collect_vec();
        let names = self.problems.iter().map(DayProblem::name).collect_vec();
        self.has_pupils =
            models::has_pupils(store, root, &names, &models.iter().flatten().collect_vec());
        let with_data = self
            .problems
            .iter_mut()
            .filter(|problem| problem.data.is_ok());
        for (problem, models) in zip(with_data, models) {
            problem.models = models;
        }
    }

    /// Whether a key of a file means this problem.
    pub fn is_meant(&self, key: &str, problem: &DayProblem) -> bool {
        plain_key(name_on(key, &self.name)) == plain_key(problem.name())
    }
}
