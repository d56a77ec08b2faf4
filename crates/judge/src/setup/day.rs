//! One day of a contest as it lies on the disk: its data under the teacher's settings, and what was handed in.

use super::Choices;
use crate::base::{files, held, text};
use crate::class::Listing;
use crate::data::archive;
use crate::data::layout::folder_and_file;
use crate::data::left_out::LeftOut;
use crate::data::names::{Names, plain};
use crate::data::store::Store;
use crate::packages::contest_file::{CONTEST_FILE, ContestFile, ProblemSettings};
use crate::packages::{self, Basis, Confirmed, Data, FoundProblem, NoCases, Scope, Search, Survey};
use crate::report::invocation;
use anyhow::{Context, Result, anyhow, ensure};
use itertools::Itertools;
use std::collections::HashSet;
use std::path::{self, Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

pub struct Day {
    pub name: String,
    pub listing: Listing,
    pub settings: Rc<Settings>,
    pub problems: Vec<DayProblem>,
    pub left_out: Vec<LeftOut>,
    /// As they are shown.
    pub data_files: HashSet<String>,
}

/// The `contest.yaml` that holds for a day. Where there is none, this has the path for it.
pub struct Settings {
    pub path: PathBuf,
    pub file: ContestFile,
    /// What its paths start from, within the contest's folder or zip.
    root: String,
}

pub struct DayProblem {
    pub origin: Origin,
    pub data: Result<Data>,
    pub choices: Choices,
}

/// What ties a problem to its settings.
#[derive(Clone, Default)]
pub struct Origin {
    pub file: PathBuf,
    pub name: String,
    /// The folder of its cases, as the settings would name it.
    pub data: Option<String>,
    /// Whether anybody has said that it uses files, or that it does not.
    pub is_way_given: bool,
    pub is_skipped: bool,
}

/// In a folder, or beside a zip.
pub fn settings_path(contest: &Path) -> PathBuf {
    if contest.is_dir() {
        contest.join(CONTEST_FILE)
    } else {
        contest.with_file_name(CONTEST_FILE)
    }
}

pub fn has_settings(contest: &Path) -> bool {
    settings_path(contest).is_file() && (contest.is_dir() || is_contest(contest))
}

/// Whether it has both data and pupils.
pub fn is_contest(path: &Path) -> bool {
    Store::open_collection(path)
        .is_ok_and(|store| store.is_some_and(|store| packages::data_folder(&store, true).is_some()))
}

pub fn title(path: &Path) -> Result<String> {
    let name = text::of_name(
        path.canonicalize()
            .or_else(|_| path::absolute(path))?
            .file_name()
            .unwrap_or_default(),
    );
    Ok(name.trim_end_matches(".zip").to_owned())
}

fn open(path: &Path) -> Result<Store> {
    Store::open_collection(path)?.with_context(|| no_data(path))
}

fn no_data(path: &Path) -> String {
    let path = path.display();
    say!(
        "no problem's data was found in {path}; put each problem's in data/NAME/, or give --data",
        "在 {path} 里没有找到任何题目的数据。请把每道题的数据放在 data/题目名/ 里，或者用 --data 指定"
    )
}

impl Settings {
    /// The day's own, or else that of all the days.
    fn find(contest: &Path, store: &Store, day: &str) -> Result<Self> {
        let (outer, root) = (settings_path(contest), store.wrapping().to_owned());
        let inner = |name: &str| {
            [day, &root].into_iter().find_map(|folder| {
                Some((
                    store
                        .names()
                        .iter()
                        .position(|own| *own == format!("{folder}{name}"))?,
                    folder,
                ))
            })
        };
        let (path, bytes, root) = match inner(CONTEST_FILE) {
            Some((file, folder)) if contest.is_dir() || !outer.exists() => (
                store.path(file).into(),
                store.read(file)?,
                folder.to_owned(),
            ),
            _ if outer.exists() => (
                outer.clone(),
                held::read(&outer).with_context(|| files::cannot_read(outer.display()))?,
                root.clone(),
            ),
            _ => {
                let misnamed = ["yaml.txt", "yml"].map(|extension| outer.with_extension(extension));
                let misnamed = misnamed
                    .iter()
                    .find(|path| path.exists())
                    .map_or(String::new(), |path| path.display().to_string());
                ensure!(
                    misnamed.is_empty(),
                    say!(
                        "{misnamed} must be called {CONTEST_FILE}",
                        "请把 {misnamed} 改名为 {CONTEST_FILE}"
                    )
                );
                (
                    outer,
                    Vec::new(),
                    if contest.is_dir() {
                        String::new()
                    } else {
                        root.clone()
                    },
                )
            }
        };
        Ok(Self {
            file: ContestFile::parse(bytes).with_context(|| path.display().to_string())?,
            path,
            root,
        })
    }
}

impl Day {
    pub fn all_at(contest: &Path, choices: &Choices) -> Result<Vec<Self>> {
        let (given, grade) = (contest.display(), invocation::command("grade"));
        ensure!(
            contest.is_dir() || archive::is_archive(contest).unwrap_or(false),
            say!(
                "{given} is no folder or zip of a contest; for one problem, name the class too: {grade} PROBLEM CLASS",
                "{given} 不是比赛的文件夹或 zip。如果只评一道题，题目名后面还要写上学生的代码在哪里：{grade} 题目名 文件夹"
            )
        );
        let store = open(contest)?;
        let folders = if choices.data.is_some() {
            vec![String::new()]
        } else {
            packages::days(&store)
        };
        let mut opened = Some(store);
        folders
            .iter()
            .map(|folder| {
                Self::at(
                    contest,
                    folder,
                    opened.take().map_or_else(|| open(contest), Ok)?,
                    choices,
                )
            })
            .collect()
    }

    fn at(contest: &Path, folder: &str, mut store: Store, choices: &Choices) -> Result<Self> {
        let settings = Settings::find(contest, &store, folder)?;
        store.retain(|name| name.starts_with(folder));
        let listing = Listing::of_store(&store, contest)?;
        let mut confirmed = Confirmed::new(Names::default(), listing.sources());
        settings
            .file
            .problems
            .iter()
            .for_each(|own| confirmed.insist_on(&own.name));
        let is_declared = |path: &String| {
            path.matches('/').count() < 2 && packages::is_contest_file(folder_and_file(path).1)
        };
        match &choices.data {
            Some(path) => store = open(path)?,
            None if packages::data_folder(&store, false).is_some()
                || store.names().iter().any(is_declared) => {}
            // All else may be a pupil's.
            None => store.retain(|_| false),
        }
        let search = Search {
            confirmed,
            is_for_marks: true,
            is_ours: false,
            ignores_config: choices.ignores_config,
        };
        let Survey {
            store,
            problems: found,
            mut left_out,
        } = search.survey(store, Scope::Contest)?;
        let reader = Reader {
            contest,
            day: folder,
            settings: &settings,
            choices,
        };
        let problems = reader.problems(found, &store)?;
        ensure!(
            !problems.is_empty(),
            NoCases(
                no_data(choices.data.as_deref().unwrap_or(contest)),
                left_out
            )
        );

        let cases = problems
            .iter()
            .flat_map(|problem| &problem.data)
            .flat_map(|data| data.cases.paths());
        let taken: HashSet<String> = cases.map(|paths| paths.input).collect();
        left_out.retain(|file| !taken.contains(&file.path));
        let checkers = problems
            .iter()
            .filter_map(|problem| Some(problem.choices.checker.as_ref()?.display().to_string()));
        Ok(Self {
            name: folder
                .split_terminator('/')
                .next_back()
                .map_or_else(|| title(contest), |name| Ok(name.to_owned()))?,
            data_files: (0..store.names().len())
                .map(|file| store.path(file))
                .chain(checkers)
                .collect(),
            settings: Rc::new(settings),
            listing,
            problems,
            left_out,
        })
    }
}

/// Lays the settings over what the survey found.
struct Reader<'a> {
    contest: &'a Path,
    day: &'a str,
    settings: &'a Settings,
    choices: &'a Choices,
}

impl Reader<'_> {
    fn problems(&self, found: Vec<FoundProblem>, store: &Arc<Store>) -> Result<Vec<DayProblem>> {
        let mut problems = found
            .into_iter()
            .map(|problem| (problem, Arc::clone(store)))
            .collect_vec();
        for own in &self.settings.file.problems {
            let known = problems
                .iter()
                .position(|(problem, _)| plain(&problem.names[0]) == plain(&own.name));
            let usual = known.map(|index| problems[index].0.folder.clone());
            let given = own.data.as_ref().map(|folder| {
                format!(
                    "{}{}/",
                    self.settings.root,
                    folder.trim_start_matches("./").trim_end_matches('/')
                )
            });
            let is_other_days =
                |folder: &String| !folder.starts_with(self.day) && !self.day.is_empty();
            let Some(folder) = given
                .filter(|given| usual.as_ref() != Some(given))
                .or(usual.filter(|_| own.ignores_config))
                .filter(|folder| !is_other_days(folder))
            else {
                continue;
            };
            let context = || format!("{}, {}", self.settings.path.display(), own.place);
            let problem = self.in_folder(own, &folder).with_context(context)?;
            let is_replaced = |(other, _): &(FoundProblem, Arc<Store>)| {
                other.basis != Basis::FileNames
                    && other.folder.starts_with(&folder)
                    && self.settings.file.of(&other.names[0]).is_none()
            };
            let at = known
                .or(problems.iter().position(is_replaced))
                .unwrap_or(problems.len());
            problems.splice(at..(at + 1).min(problems.len()), [problem]);
            problems.retain(|other| !is_replaced(other));
        }
        problems
            .into_iter()
            .map(|(problem, store)| self.problem(problem, &store))
            .collect()
    }

    /// All that is in this folder is the problem's.
    fn in_folder(&self, own: &ProblemSettings, folder: &str) -> Result<(FoundProblem, Arc<Store>)> {
        let mut store = match self.contest.is_dir() {
            true => open(
                &self.contest.join(
                    folder
                        .strip_prefix(&self.settings.root)
                        .filter(|rest| Path::new(rest).is_absolute())
                        .unwrap_or(folder),
                ),
            )?,
            false => open(self.contest)?,
        };
        store.retain(|name| self.contest.is_dir() || name.starts_with(folder));
        store.name = own.name.clone();
        let names = Names {
            own: vec![plain(&own.name)],
            others: Vec::new(),
        };
        let search = Search {
            confirmed: Confirmed::new(names, [].into_iter()),
            is_for_marks: true,
            is_ours: false,
            ignores_config: own.ignores_config || self.choices.ignores_config,
        };
        let Survey {
            store,
            problems,
            left_out,
        } = search.survey(store, Scope::Named)?;
        let only = problems
            .into_iter()
            .exactly_one()
            .map_err(|_| NoCases::at(folder.as_ref(), left_out))?;
        Ok((
            FoundProblem {
                names: vec![own.name.clone()],
                folder: folder.to_owned(),
                ..only
            },
            store,
        ))
    }

    /// A setting that cannot be followed is an error. A fault of the data costs only its problem.
    fn problem(&self, mut found: FoundProblem, store: &Arc<Store>) -> Result<DayProblem> {
        let Settings { path, file, root } = self.settings;
        let (given, own) = (
            self.choices,
            file.of(&found.names[0]).cloned().unwrap_or_default(),
        );
        let beside = path.with_file_name("");
        let checker = own
            .checker
            .as_ref()
            .map(|name| beside.join(name))
            .filter(|checker| checker.is_file());
        let within = |name: &str| {
            name.strip_prefix(root.as_str())
                .filter(|_| given.data.is_none())
                .map(|rest| rest.trim_end_matches('/').to_owned())
        };
        let mut origin = Origin {
            name: found.names[0].clone(),
            data: within(&found.folder).filter(|_| found.basis == Basis::Folder),
            is_way_given: own.uses_files.is_some() || given.judge.or(file.rules).is_some(),
            is_skipped: own.is_skipped,
            ..Origin::default()
        };
        if let Ok(package) = &mut found.package {
            own.amend(package, store, checker.is_some())
                .with_context(|| path.display().to_string())?;
            origin.is_way_given |= package.files.is_some() || package.has_subfolders.is_some();
        }
        let has_own_way = given.checker.is_some() || given.tolerance.is_some();
        let choices = Choices {
            judge: given.judge.or(file.rules),
            checker: given.checker.clone().or(checker),
            checker_type: own
                .checker_type
                .filter(|_| !has_own_way)
                .or(given.checker_type),
            tolerance: given.tolerance.or(own.tolerance.filter(|_| !has_own_way)),
            uses_files: own.uses_files,
            filename: own.filename,
            flags: own.flags,
            full_score: own.score,
            ..given.clone()
        };
        let data = match own.is_skipped {
            true => Err(anyhow!("skip: true")),
            false => found.into_data(store, given.data.as_deref().unwrap_or(self.contest)),
        };
        Ok(DayProblem {
            origin,
            data,
            choices,
        })
    }
}
