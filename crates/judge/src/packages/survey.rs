//! Reads a folder or a zip into a list of problems, and a list of what was left out.
//!
//! The rules, in their order, are in `scripts/docs/data.md`.

use super::checker_search::{CheckerSearch, Seat, Sought};
use super::confirmed::Confirmed;
use super::declarations::{self, is_contest_file};
use super::directory::Directory;
use super::division::Division;
use super::part::{Input, Part};
use super::programs::Interactive;
use super::search::{FoundProblem, Scope, Search};
use super::{Doubt, Package, archives, contest_files, contest_folders, pairing};
use crate::base::files;
use crate::data::layout::{self, Pair};
use crate::data::left_out::{LeftOut, Unused};
use crate::data::paths::{file_of, folders_around, shared_folder};
use crate::data::store::Store;
use crate::judges::limits::StatedLimits;
use anyhow::{Result, bail, ensure};
use itertools::{Itertools, chain};
use std::collections::HashSet;
use std::iter::zip;
use std::sync::Arc;

pub struct Survey {
    pub store: Arc<Store>,
    pub problems: Vec<FoundProblem>,
    pub left_out: Vec<LeftOut>,
}

impl Search {
    pub fn for_marks(confirmed: Confirmed, ignores_config: bool) -> Self {
        Self {
            confirmed,
            is_for_marks: true,
            is_ours: false,
            ignores_config,
        }
    }

    pub fn survey(&self, mut store: Store, scope: Scope) -> Result<Survey> {
        let mut left_out = Vec::new();
        if !self.ignores_config {
            let root = contest_folders::root(&store).to_owned();
            left_out = contest_files::keep_only_the_deciding(&mut store, &root)?;
        }
        let (root, outside) = contest_folders::keep_only_data(&mut store, scope != Scope::Contest);
        left_out.extend(outside);
        left_out.extend(self.unreadable_folders(&store)?);

        let mut problems = self.declared(&store, scope)?;
        let file_count = store.names().len();
        // Beside a source lie zips of any kind.
        let may_be_data = |path: &str| scope != Scope::Nearby && !is_in_package(path, &problems);
        let archives = archives::mount(&mut store, may_be_data);
        if store.names().len() > file_count {
            problems = self.declared(&store, scope)?;
        }
        let (mut inputs, mut unused) = self.loose_inputs(&store, &problems, scope);
        unused.extend(unlisted(&store, &problems));
        unused.extend(archives.backups.iter().map(|&zip| (zip, Unused::Backup)));
        for (archive, folder) in archives.unread {
            if self.is_for_marks {
                inputs.push(Input::unread(archive, &folder));
            } else {
                unused.push((archive, Unused::UnreadArchive));
            }
        }
        let mut division = Division {
            search: self,
            store: &store,
            scope,
            unused,
        };
        let parts = division.problems(&root, &inputs, !problems.is_empty())?;
        let undeclared = self.undeclared(&store, &parts, &problems, scope);
        problems.extend(undeclared);
        let is_order_declared = store
            .files()
            .any(|(_, path)| is_contest_file(file_of(path)));
        if !is_order_declared {
            problems.sort_by(|one, other| {
                natord::compare(&one.names.join(" "), &other.names.join(" "))
            });
        }
        let unused = division.unused.into_iter().sorted();
        left_out.extend(unused.map(|(file, reason)| reason.of(store.path(file))));
        Ok(Survey {
            store: Arc::new(store),
            problems,
            left_out,
        })
    }

    /// Where marks rest on the data, one is an error.
    fn unreadable_folders(&self, store: &Store) -> Result<Vec<LeftOut>> {
        let mut left_out = Vec::new();
        for folder in &store.folders {
            if let Some(error) = &folder.error {
                ensure!(!self.is_for_marks, error.clone());
                left_out.push(Unused::Unreadable.of(format!("{}/{}", store.name, folder.name)));
            }
        }
        Ok(left_out)
    }

    /// Rule 1: the problems that packages declare.
    fn declared(&self, store: &Store, scope: Scope) -> Result<Vec<FoundProblem>> {
        let mut problems = declarations::read_all(store, &self.confirmed);
        if self.ignores_config {
            problems.retain(
                |problem| matches!(&problem.package, Err(error) if error.is::<Interactive>()),
            );
        }
        if scope == Scope::Nearby {
            problems.retain(|problem| problem.folder.is_empty());
        }
        if scope == Scope::Contest
            && let Some(nameless) = problems.iter().find(|problem| problem.names.is_empty())
        {
            // Only a whole contest's file can fail without naming its problem.
            if let Err(error) = &nameless.package {
                bail!(files::describe(error));
            }
            for problem in &mut problems {
                problem.names.push(store.name.clone());
            }
        }
        Ok(problems)
    }

    /// Those that lie outside the packages, and the files there that are part of no case.
    fn loose_inputs(
        &self,
        store: &Store,
        packages: &[FoundProblem],
        scope: Scope,
    ) -> (Vec<Input>, Vec<(usize, Unused)>) {
        let may_be_case = |path: &str| {
            scope != Scope::Nearby || !path.contains('/') && !layout::is_plain_text(path)
        };
        let is_loose = |path: &String| may_be_case(path) && !is_in_package(path, packages);
        let mut paired = pairing::paired(store, store.names().iter().positions(is_loose));
        let input = |file: usize, pair| Input::new(store, &self.confirmed, file, pair);
        let pairs = paired.pairs.into_iter();
        let mut inputs = pairs
            .map(|pair| input(pair.input, Some(pair)))
            .collect_vec();
        for file in paired.unanswered {
            match scope {
                // An input may lie beside a source just to try.
                Scope::Nearby => paired.unused.push((file, Unused::NoAnswer)),
                _ => inputs.push(input(file, None)),
            }
        }
        (inputs, paired.unused)
    }

    /// The problems that these parts make, beside those that are `declared`.
    fn undeclared(
        &self,
        store: &Store,
        parts: &[Part],
        declared: &[FoundProblem],
        scope: Scope,
    ) -> Vec<FoundProblem> {
        let mut seats = Vec::new();
        for Part { name, inputs, .. } in parts {
            let folder = shared_folder(inputs.iter().map(|input| input.path.as_str()));
            seats.push(Seat { name, folder });
        }
        for FoundProblem { names, folder, .. } in declared {
            seats.extend(names.first().map(|name| Seat { name, folder }));
        }
        let mut checkers = CheckerSearch::new(store, &seats);
        if scope == Scope::Nearby {
            checkers.keep_only_those_of(self.confirmed.commanded());
        }
        let problem = |(part, seat): (&Part, &Seat)| {
            let package = self.with_programs(store, seat, &checkers);
            FoundProblem {
                package: package.map(|package| with_cases(package, store, part)),
                names: vec![part.name.clone()],
                folder: part.folder.clone(),
                basis: part.basis,
            }
        };
        zip(parts, &seats).map(problem).collect()
    }

    /// Even without a configuration, a problem may have a checker or an interactor.
    pub(super) fn with_programs(
        &self,
        store: &Store,
        seat: &Seat,
        checkers: &CheckerSearch,
    ) -> Result<Package> {
        for folder in folders_around(seat.folder).chain([""]) {
            Directory::new(store, folder, "", seat.name).ensure_not_interactive()?;
        }
        let mut package = Package::default();
        if !self.ignores_config {
            match checkers.find(seat)? {
                Sought::None => {}
                Sought::Checker(checker) => package.checker = Some(checker),
                Sought::Unclear(doubt) => package.unclear_checker = Some(doubt),
            }
        }
        Ok(package)
    }
}

fn is_in_package(path: &str, packages: &[FoundProblem]) -> bool {
    packages
        .iter()
        .any(|package| path.starts_with(&package.folder))
}

fn with_cases(mut package: Package, store: &Store, part: &Part) -> Package {
    package.doubts.extend(part.doubts.iter().cloned());
    for input in &part.inputs {
        let Some(pair) = input.pair.clone() else {
            package.doubts.push(Doubt {
                inputs: vec![input.file],
                sentence: pairing::lacks_answer(store, input.file).to_string(),
            });
            continue;
        };
        let listed = package.cases.len();
        let limits = StatedLimits::default();
        package.cases.push((Pair { listed, ..pair }, limits));
    }
    package
}

/// The inputs within packages that no package has taken. One that cannot be read may have any.
fn unlisted(store: &Store, problems: &[FoundProblem]) -> Vec<(usize, Unused)> {
    let packages = || problems.iter().flat_map(|problem| &problem.package);
    let mut unused = packages()
        .flat_map(|package| package.unused.clone())
        .collect_vec();
    let listed = packages().flat_map(Package::pairs).flat_map(Pair::files);
    let known: HashSet<usize> = chain(listed, unused.iter().map(|&(file, _)| file)).collect();
    for (file, path) in store.files() {
        let around = problems
            .iter()
            .filter(|problem| path.starts_with(&problem.folder));
        let are_read = around
            .map(|problem| problem.package.is_ok())
            .all_equal_value()
            == Ok(true);
        if are_read && layout::is_input(path) && !known.contains(&file) {
            unused.push((file, Unused::NotListed));
        }
    }
    unused
}
