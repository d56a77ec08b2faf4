//! A class and the problems that it is marked on. One problem is a contest with one column.

use super::{Choices, Draft, NamedProblem};
use crate::base::{files, interrupt, text};
use crate::class::{self, Class, Listing, Wanted};
use crate::data::archive;
use crate::data::layout::folder_and_file;
use crate::data::left_out::LeftOut;
use crate::data::names::{Names, plain};
use crate::data::store::Store;
use crate::grids::check;
use crate::judges::CONTEST;
use crate::marking::class_problem::{ClassProblem, Ready};
use crate::packages::{self, Confirmed, Scope, Search, Survey};
use crate::problem::Problem;
use crate::report::invocation;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use std::collections::HashSet;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

pub struct Contest {
    pub title: String,
    pub problems: Vec<ClassProblem>,
    pub left_out: Vec<LeftOut>,
}

/// What all the problems of one run share.
pub struct Builder<'a> {
    pub choices: &'a Choices,
    /// The folders that results go to.
    pub apart: &'a [PathBuf],
    /// Builds a problem's checker.
    pub finish: &'a dyn Fn(Draft) -> Result<Problem>,
}

impl Builder<'_> {
    /// A source counts wherever it lies.
    pub fn one_problem(&self, named: &NamedProblem, class: &[PathBuf]) -> Result<Contest> {
        let (listings, mut names) = (Listing::of_all(class)?, named.names());
        let confirmed = Confirmed::new(names.clone(), listings.iter().flat_map(Listing::sources));
        let search = Search {
            confirmed,
            is_for_marks: true,
            ..named.search(self.choices)
        };
        let mut data = named.data(self.choices, &search)?;
        names
            .others
            .extend(data.neighbours.iter().map(|name| plain(name)));
        names.others.extend(class::other_problems(
            &names,
            listings.iter().flat_map(Listing::sources),
        ));
        let mut left_out = std::mem::take(&mut data.left_out);
        let mut problem = (self.finish)(Draft::of(named, data, self.choices)?)?;
        if let Some(ours) = named.ours {
            problem
                .notes
                .extend(check::notes_for_marking(ours, &problem.cases)?);
        }
        let class_found = self.class(&names, listings)?;
        let mut column = self.column(named, names, &class_found, Ok(Ready::new(problem)?));
        column.advised_places = std::mem::take(&mut column.wanted.places);
        left_out.extend(class_found.all_left_out(&[&column.wanted]));
        Contest::new(&class[0], vec![column], left_out)
    }

    /// Every problem that its data has.
    pub fn whole(&self, path: &Path) -> Result<Contest> {
        let (given, grade) = (path.display(), invocation::command("grade"));
        ensure!(
            path.is_dir() || archive::is_archive(path).unwrap_or(false),
            say!(
                "{given} is no folder or zip of a contest; for one problem, name the class too: {grade} PROBLEM CLASS",
                "{given} 不是比赛的文件夹或 zip。如果只评一道题，题目名后面还要写上学生的代码在哪里：{grade} 题目名 文件夹"
            )
        );
        ensure!(
            self.choices.case.is_none(),
            say!("--case needs a problem's name", "用 --case 时要写上题目名")
        );
        let store = Store::open_collection(path)?.with_context(|| no_data(path))?;
        let listing = Listing::of_store(&store, path)?;
        let data_path = self.choices.data.as_deref().unwrap_or(path);
        let Survey {
            store,
            problems: found,
            mut left_out,
        } = self.survey(store, &listing)?;
        ensure!(
            !found.is_empty(),
            packages::NoCases(no_data(data_path), left_out)
        );

        let mut all = Names {
            own: found
                .iter()
                .map(|problem| plain(&problem.names[0]))
                .collect(),
            others: Vec::new(),
        };
        all.others = class::other_problems(&all, listing.sources());
        let class = self.class(&all, vec![listing])?;
        let mut problems = Vec::new();
        for problem in found {
            let named = NamedProblem {
                name: problem.names[0].clone(),
                ..NamedProblem::default()
            };
            let ready = problem.into_data(&store, data_path).and_then(|mut data| {
                // One set of rules holds for everybody, even on a problem that has a name of ours.
                data.package.judge.get_or_insert(&CONTEST);
                Ready::new((self.finish)(Draft::of(&named, data, self.choices)?)?)
            });
            interrupt::check()?;
            let names = Names {
                others: all.of_all().own,
                ..named.names()
            };
            let mut column = self.column(
                &named,
                names,
                &class,
                ready.map_err(|error| files::describe(&error)),
            );
            column.wanted.is_one_of_several = all.own.len() > 1;
            problems.push(column);
        }
        let of_class =
            class.all_left_out(&problems.iter().map(|problem| &problem.wanted).collect_vec());
        // A checker or a model answer among the data is nobody's, and needs no word.
        let in_data: HashSet<String> = (0..store.names().len())
            .map(|file| store.path(file))
            .collect();
        let is_only_data = packages::data_folder(&store, false).is_some();
        let is_apart = |file: &LeftOut| !is_only_data || !in_data.contains(&file.path);
        left_out.extend(of_class.into_iter().filter(is_apart));
        Contest::new(path, problems, left_out)
    }

    /// Of `--data`, or else of the contest's own store.
    fn survey(&self, own: Store, listing: &Listing) -> Result<Survey> {
        let store = match &self.choices.data {
            Some(path) => Store::open_collection(path)?.with_context(|| no_data(path))?,
            None => {
                let is_declared = |path: &String| {
                    path.matches('/').count() < 2
                        && packages::is_contest_file(folder_and_file(path).1)
                };
                ensure!(
                    packages::data_folder(&own, false).is_some()
                        || own.names().iter().any(is_declared),
                    no_data(&listing.path)
                );
                own
            }
        };
        let search = Search {
            confirmed: Confirmed::new(Names::default(), listing.sources()),
            is_for_marks: true,
            is_ours: false,
            ignores_config: self.choices.ignores_config,
        };
        search.survey(store, Scope::Contest)
    }

    fn class(&self, names: &Names, listings: Vec<Listing>) -> Result<Arc<Class>> {
        let class = Class::find(names, listings, self.apart)?;
        ensure!(
            !class.students.is_empty(),
            say!("no solutions were found", "没有找到任何学生的代码")
        );
        Ok(Arc::new(class))
    }

    fn column(
        &self,
        named: &NamedProblem,
        names: Names,
        class: &Arc<Class>,
        ready: Result<Ready, String>,
    ) -> ClassProblem {
        let problem = ready.as_ref().ok().map(|ready| &ready.problem);
        ClassProblem {
            name: named.name.clone(),
            class: Arc::clone(class),
            wanted: Wanted {
                names,
                input: problem
                    .and_then(Problem::files)
                    .map(|(input, _)| input.to_owned()),
                is_one_of_several: false,
                places: problem.map_or(Vec::new(), places),
            },
            advised_places: Vec::new(),
            knowledge: problem.and_then(|problem| named.knowledge(problem)),
            checks: self.choices.checks,
            ready,
        }
    }
}

impl Contest {
    fn new(path: &Path, problems: Vec<ClassProblem>, left_out: Vec<LeftOut>) -> Result<Self> {
        let name = text::of_name(
            path.canonicalize()
                .or_else(|_| path::absolute(path))?
                .file_name()
                .unwrap_or_default(),
        );
        Ok(Self {
            title: name.trim_end_matches(".zip").to_owned(),
            problems,
            left_out,
        })
    }

    /// The files on the disk that its data is read from.
    pub fn data_files(&self) -> Vec<PathBuf> {
        let ready = self.problems.iter().flat_map(|problem| &problem.ready);
        ready
            .flat_map(|ready| ready.problem.cases.files_on_disk())
            .unique()
            .cloned()
            .collect()
    }
}

fn no_data(path: &Path) -> String {
    let path = path.display();
    say!(
        "no problem's data was found in {path}; put each problem's in data/NAME/, or give --data",
        "在 {path} 里没有找到任何题目的数据。请把每道题的数据放在 data/题目名/ 里，或者用 --data 指定"
    )
}

/// Where a contest looks for the source. A site takes it under any name.
fn places(problem: &Problem) -> Vec<String> {
    let is_ours = problem.setting.is_ours;
    let by_files = problem
        .files()
        .and_then(|(input, _)| input.strip_suffix(".in"));
    let name = by_files.filter(|_| is_ours).unwrap_or(&problem.name);
    let (flat, nested) = (name.to_owned(), format!("{name}/{name}"));
    match problem.has_subfolders {
        _ if !matches!(problem.judges[..], [only] if only.collects_files) => Vec::new(),
        _ if is_ours => vec![nested],
        Some(true) => vec![nested],
        Some(false) => vec![flat],
        None => vec![nested, flat],
    }
}
