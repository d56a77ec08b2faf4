//! Picks one problem's data out of a survey: of what the user names, or of the folders near the source.

use super::checker_search::{self, CheckerSearch, Seat};
use super::data::{Data, NoCases};
use super::declarations::{is_declaration, is_lemons_file};
use super::refusals::none_called;
use super::search::{Basis, FoundProblem, Scope, Search};
use super::{Package, pairing};
use crate::base::checkout;
use crate::base::files::entries;
use crate::base::text::last_name;
use crate::base::words::{all_of, plural};
use crate::data::layout::{Pair, is_data_folder};
use crate::data::left_out::Unused;
use crate::data::names::plain;
use crate::data::store::Store;
use crate::data::{Case, testdata};
use crate::judges::limits::StatedLimits;
use anyhow::{Result, anyhow, bail};
use itertools::Itertools;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How far a package's cases lie below its file, as a rule.
const PACKAGE_DEPTH: usize = 5;

/// Gives the answer to an input, or else what is not legal in it.
pub type Oracle<'a> = &'a dyn Fn(&[u8]) -> Result<Vec<u8>, String>;

/// Every case in natural order. No cases, or an input without an answer, is an error.
pub fn load(path: &Path) -> Result<Vec<Case>> {
    let search = Search {
        is_ours: true,
        ..Search::default()
    };
    search.open(path, None)?.cases()?.cases().collect()
}

fn first_names(problems: &[FoundProblem]) -> Vec<String> {
    let names = problems.iter().filter_map(|problem| problem.names.first());
    names.cloned().collect()
}

fn name_of(path: &Path) -> String {
    last_name(path).to_lowercase()
}

fn has_declaration(folder: &Path) -> bool {
    entries(folder).any(|file| is_declaration(&name_of(&file)))
}

/// A folder whose package some path could be a part of.
struct Enclosing {
    folder: PathBuf,
    /// Whether the path is surely part of it, even if the package cannot be read.
    is_sure: bool,
}

fn enclosing(path: &Path) -> Option<Enclosing> {
    let real = sandbox::real_path(path).ok()?;
    let steps = real.ancestors().tuple_windows().take(PACKAGE_DEPTH);
    for (level, (below, above)) in steps.enumerate() {
        let below = name_of(below);
        let files = entries(above).map(|entry| name_of(&entry)).collect_vec();
        let declares_layout =
            |file: &str| file == "problem.yaml" || file == "dataconf.xml" || file.ends_with(".cdf");
        // A file such as `config.yaml` may be anything's.
        let is_close = level <= usize::from(path.is_file());
        let takes_it = |file: &String| match file.as_str() {
            "problem.yaml" => below == "data" || below == "testdata",
            // A `.cdf` beside its folder may be the one that decides.
            "dataconf.xml" => {
                !entries(above.join("..")).any(|other| is_lemons_file(&name_of(&other)))
            }
            _ if file.ends_with(".cdf") => below == "data",
            _ => is_declaration(file) && is_close && !has_declaration(path),
        };
        if files.iter().any(takes_it) {
            return Some(Enclosing {
                folder: above.to_owned(),
                is_sure: path.is_file() || files.iter().any(|file| declares_layout(file)),
            });
        }
    }
    None
}

impl Search {
    /// The cases of a problem of ours: those of the checkout, or else those that were built in.
    pub fn ours(&self, program: &'static str) -> Result<Data> {
        match checkout::find() {
            Some(_) => self.open(&testdata(program), None),
            None => self.pick(Store::carried(program), Scope::Named, program.as_ref()),
        }
    }

    /// In a folder, a zip or a single input file that the user names. The oracle may answer the last.
    pub fn open(&self, path: &Path, oracle: Option<Oracle>) -> Result<Data> {
        if let Some(data) = self.in_enclosing(path)? {
            return Ok(data);
        }
        match Store::open_collection(path)? {
            Some(store) => self.pick(store, Scope::Named, path),
            None => self.single_input(path, oracle),
        }
    }

    /// A folder called after the problem, `data`, and `folder` itself, as far as they are there.
    pub fn places_near(&self, folder: &Path) -> Vec<(PathBuf, Scope)> {
        let called = |is_it: &dyn Fn(&str) -> bool| {
            entries(folder).find(|path| path.is_dir() && is_it(&name_of(path)))
        };
        let is_own = |name: &str| plain(name) == self.confirmed.commanded();
        let places = [
            (called(&is_own), Scope::Named),
            (called(&is_data_folder), Scope::Usual),
            (Some(folder.to_owned()), Scope::Nearby),
        ];
        let there = places.into_iter();
        there
            .filter_map(|(place, scope)| Some((place?, scope)))
            .collect()
    }

    /// In the first of those places that has any.
    pub fn near(&self, folder: &Path) -> Result<Data> {
        let mut places = self.places_near(folder).into_iter();
        let mut left_out = Vec::new();
        let mut data = loop {
            let Some((place, scope)) = places.next() else {
                bail!(NoCases::at(folder, left_out));
            };
            match self.in_place(&place, scope) {
                Ok(data) => break data,
                Err(error) => left_out.extend(error.downcast::<NoCases>()?.left_out),
            }
        };
        data.left_out.extend(left_out);
        let real_inputs = |data: &Data| {
            let inputs = data.pairs().map(|pair| data.store.path(pair.input));
            inputs
                .flat_map(sandbox::real_path)
                .collect::<HashSet<PathBuf>>()
        };
        let taken = real_inputs(&data);
        let found = places.filter_map(|(place, scope)| self.in_place(&place, scope).ok());
        for other in found.filter(|other| !real_inputs(other).is_subset(&taken)) {
            let place = other.path.display();
            let count = other.pairs().count();
            let s = plural(count);
            data.package.notes.push(say!(
                "passed over {count} more case{s} in {place}; --data chooses where the cases are",
                "{place} 里还有 {count} 个测试点没有使用。可以用 --data 指定用哪里的数据。"
            ));
        }
        Ok(data)
    }

    fn in_place(&self, place: &Path, scope: Scope) -> Result<Data> {
        let depth = match scope {
            Scope::Nearby if has_declaration(place) => PACKAGE_DEPTH,
            Scope::Nearby => 1,
            _ => match self.in_enclosing(place)? {
                Some(data) => return Ok(data),
                None => usize::MAX,
            },
        };
        self.pick(Store::folder(place, depth)?, scope, place)
    }

    /// Those cases of a package above the path that lie under the path, if there are any.
    fn in_enclosing(&self, path: &Path) -> Result<Option<Data>> {
        let Some(Enclosing { folder, is_sure }) = enclosing(path) else {
            return Ok(None);
        };
        let mut survey = self.survey(Store::folder(&folder, PACKAGE_DEPTH)?, Scope::Usual)?;
        let part = sandbox::real_path(path)?;
        let neighbours = first_names(&survey.problems);
        survey
            .problems
            .retain(|problem| problem.basis == Basis::Declaration);
        survey.problems.retain(|problem| match &problem.package {
            Ok(_) => problem.reaches(&part, &survey.store),
            Err(_) => is_sure && (problem.names.len() < 2 || self.is_called(problem)),
        });
        let Some(problem) = self.choose(&mut survey.problems, &survey.store)? else {
            return Ok(None);
        };
        let mut data = problem.into_data(&survey.store, path)?;
        data.part = Some(part);
        data.neighbours = neighbours;
        Ok(Some(data))
    }

    fn single_input(&self, path: &Path, oracle: Option<Oracle>) -> Result<Data> {
        let (store, input) = Store::around(path)?;
        let seat = Seat {
            name: self.confirmed.commanded(),
            folder: "",
        };
        let mut checkers = CheckerSearch::new(&store, &[]);
        checkers.keep_only_those_of(seat.name);
        let mut package = self.with_programs(&store, &seat, &checkers)?;
        let pairs = pairing::paired(&store, 0..store.names().len()).pairs;
        let pair = pairs.into_iter().find(|pair| pair.input == input);
        let lack = pairing::lacks_answer(&store, input);
        let oracles_answer = match (&pair, oracle) {
            (Some(_), _) => None,
            (None, None) => return Err(lack),
            (None, Some(oracle)) => Some(oracle(&store.read(input)?).map_err(|fault| {
                anyhow!(say!(
                    "{lack}, and is not legal: {fault}",
                    "{lack}，它本身也不符合题面的格式，{fault}"
                ))
            })?),
        };
        let name = last_name(&path.with_extension(""));
        let pair = pair.unwrap_or(Pair::new(name, input, input));
        package.add(pair, StatedLimits::default());
        let mut data = Data::new(Arc::new(store), package, Basis::FileNames, path);
        data.oracles_answer = oracles_answer;
        Ok(data)
    }

    /// The command's problem, with what was left out that could be its.
    fn pick(&self, store: Store, scope: Scope, path: &Path) -> Result<Data> {
        let survey = self.survey(store, scope)?;
        let store = survey.store;
        let mut others = survey.problems;
        let mut left_out = survey.left_out;
        let Some(mut problem) = self.choose(&mut others, &store)? else {
            bail!(NoCases::at(path, left_out));
        };
        let is_all_the_data = others.is_empty() && is_data_folder(&store.name);
        if let Ok(package) = &mut problem.package
            && problem.basis != Basis::Declaration
            && package.checker.is_none()
            && is_all_the_data
        {
            package.unclear_checker = package.unclear_checker.take().or(self.checker_above(path));
        }
        let is_near = |other: &&FoundProblem| {
            other.basis == Basis::FileNames && problem.folder.starts_with(&other.folder)
        };
        let near = others
            .iter()
            .filter(is_near)
            .flat_map(|problem| &problem.package);
        for pair in near.flat_map(Package::pairs) {
            left_out.push(Unused::AnotherProblems.of(store.path(pair.input)));
        }
        match problem.into_data(&store, path) {
            Ok(mut data) => {
                data.left_out = left_out;
                data.neighbours = first_names(&others);
                Ok(data)
            }
            Err(error) if error.is::<NoCases>() => bail!(NoCases::at(path, left_out)),
            Err(error) => Err(error),
        }
    }

    /// What to say of a checker that lies beside a problem's `data`, and so is no sure part of it.
    fn checker_above(&self, data: &Path) -> Option<String> {
        if self.ignores_config || self.is_ours || !data.is_dir() {
            return None;
        }
        let above = match data.file_name().and(data.parent()) {
            Some(parent) if parent != Path::new("") => parent.to_owned(),
            Some(_) => ".".into(),
            None => data.join(".."),
        };
        let store = Store::folder(&above, 1).ok()?;
        let checkers = CheckerSearch::new(&store, &[]).plain_checkers();
        let name = self.confirmed.commanded();
        (!checkers.is_empty()).then(|| checker_search::unclear(&store, &checkers, name))
    }

    fn is_called(&self, problem: &FoundProblem) -> bool {
        let is_own = |name: &String| name.is_empty() || self.confirmed.names.is_own(name);
        problem.names.iter().any(is_own)
    }

    /// Takes out the one that is called so, with a package before loose cases, or else the only package.
    pub fn choose(
        &self,
        problems: &mut Vec<FoundProblem>,
        store: &Store,
    ) -> Result<Option<FoundProblem>> {
        let is_package = |problem: &FoundProblem| problem.basis == Basis::Declaration;
        let fit = |problem: &FoundProblem| (self.is_called(problem), is_package(problem));
        let best = problems.iter().map(fit).max().unwrap_or_default();
        let is_best = |problem: &mut FoundProblem| {
            fit(problem) == best && (self.is_called(problem) || is_package(problem))
        };
        let mut best = problems.extract_if(.., is_best).collect_vec();
        let data = &store.name;
        let name = self.confirmed.commanded();
        if best.len() < 2 {
            return Ok(best.pop());
        } else if !self.is_called(&best[0]) {
            bail!(none_called(store, name, first_names(&best)));
        }
        let places = all_of(
            best.iter()
                .map(|problem| format!("{data}/{}", problem.folder)),
        );
        bail!(say!(
            "{name} is declared more than once, in {places}; give --data only one",
            "{places} 里都有 {name} 的配置。请用 --data 只指定一份"
        ))
    }
}
