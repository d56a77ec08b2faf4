//! The plan for every problem of some contests, with one ranking over them all.

use super::contest_file::{self, Refused, plain_key, with_day};
use super::corrections::{self, Claim};
use super::day::{Day, DayProblem, Surveyor};
use super::draft::{Purpose, Request};
use super::resolve::Settings;
use super::site::{self, Role, Site, settings_path};
use super::{Choices, Draft, NamedProblem, Plan, PlannedProblem, SettingsLink};
use crate::base::words::{all_of, one_of};
use crate::base::{files, interrupt, text};
use crate::class::{self, Class, Listing, Wanted};
use crate::data::left_out::{LeftOut, Unused};
use crate::data::names::Names;
use crate::marking::class_problem::{ClassProblem, Ready};
use crate::packages::NoCases;
use crate::problem::Problem;
use crate::report::invocation;
use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::iter::zip;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What all the problems of one run share.
pub struct Planner<'a> {
    pub choices: &'a Choices,
    /// The folders that results go to.
    pub apart: &'a [PathBuf],
    /// Builds a problem's checker.
    pub finish: &'a dyn Fn(Draft) -> Result<Problem>,
}

/// Who came on one day.
struct Attendance {
    day: String,
    class: Arc<Class>,
}

/// A day's problems, and the class that is marked on them.
pub(super) struct Sitting {
    pub day: Day,
    /// One for each of Arbiter's days, which share their data. None for a day that was not named.
    attendance: Vec<Attendance>,
    /// Where its settings are, or would be written.
    file: PathBuf,
    /// The name of its zip, if that file belongs beside it.
    zip: Option<String>,
    /// What that file's paths start from, if the data is the contest's own.
    root: Option<String>,
    /// The files whose corrections are for this class.
    correcting: Vec<PathBuf>,
    /// Those of them whose pupils are all here.
    fully_present: Vec<PathBuf>,
}

/// A problem of a sitting, with what it is called in the run.
struct Column {
    /// The index of its sitting.
    sitting: usize,
    heading: String,
    /// What a file of settings calls it.
    key: String,
    class: Arc<Class>,
    names: Names,
    is_one_of_several: bool,
    problem: DayProblem,
    claims: Vec<Claim>,
}

impl Planner<'_> {
    /// Every problem of these contests, or only the one of this name.
    pub fn contests(&self, paths: &[PathBuf], only: Option<&NamedProblem>) -> Result<Plan> {
        let mut sittings = Vec::new();
        for path in paths {
            sittings.extend(self.sittings(path)?);
        }
        self.of_sittings(paths, sittings, only)
    }

    pub(super) fn of_sittings(
        &self,
        paths: &[PathBuf],
        mut sittings: Vec<Sitting>,
        only: Option<&NamedProblem>,
    ) -> Result<Plan> {
        require!(
            self.choices.case.is_none() || only.is_some(),
            "--case needs a problem's name",
            "用 --case 时要写上题目名"
        );
        let titles: Vec<String> = paths.iter().map(|path| site::title(path)).try_collect()?;
        let mut plan = Plan {
            title: titles.join(" + "),
            problems: Vec::new(),
            left_out: Vec::new(),
            notes: one_day_only(&sittings),
        };
        let columns = columns(&mut sittings)?;
        let mut passed_over: Vec<Vec<Wanted>> = sittings.iter().map(|_| Vec::new()).collect();
        let chosen = chosen(&columns, only)?;
        let has_other_problems = chosen.iter().filter(|&&is_chosen| is_chosen).count() > 1;
        require!(
            self.choices.checker.is_none() || !has_other_problems,
            "--checker would judge every problem; give one problem its own with `checker` in contest.yaml, which --plan writes",
            "--checker 会用在所有题目上。只给一道题用的话，请在 contest.yaml 里写 `checker`（加上 --plan 可以生成这个文件）"
        );
        for (column, is_chosen) in zip(columns, chosen) {
            let index = column.sitting;
            if !is_chosen {
                passed_over[index].push(wanted(column.names, None, column.is_one_of_several));
                continue;
            }
            let planned = self.planned(column, &sittings[index], has_other_problems)?;
            passed_over[index].push(planned.column.wanted.clone());
            plan.left_out.extend(planned.withdrawn());
            plan.problems.push(planned);
        }
        for (sitting, wanted) in zip(sittings, passed_over) {
            plan.left_out.extend(sitting.left_out(&wanted));
        }
        Ok(plan)
    }

    /// One for each day of the contest at this path, or of the data that its class is marked on.
    pub(super) fn sittings(&self, path: &Path) -> Result<Vec<Sitting>> {
        let given = path.display();
        let grade = invocation::command("grade");
        require!(
            site::may_be_one(path),
            "{given} is no folder or zip of a contest; for one problem, name the class too: {grade} PROBLEM CLASS",
            "{given} 不是比赛的文件夹或 zip。如果只评一道题，题目名后面还要写上学生的代码在哪里：{grade} 题目名 文件夹"
        );
        let sittings = match &self.choices.data {
            None => self.on_own_data(path)?,
            Some(data) => self.on_other_data(path, data)?,
        };
        if sittings.iter().all(|sitting| sitting.attendance.is_empty()) {
            let left_out = sittings
                .into_iter()
                .flat_map(|sitting| sitting.day.left_out);
            let place = self.choices.data.as_deref().unwrap_or(path);
            bail!(NoCases {
                sentence: site::no_data(place),
                left_out: left_out.collect()
            });
        }
        Ok(sittings)
    }

    fn on_own_data(&self, path: &Path) -> Result<Vec<Sitting>> {
        let site = Site::around(path, Role::Class)?;
        let surveyor = Surveyor {
            site: &site,
            role: Role::Class,
            ignores_config: self.choices.ignores_config,
            sources: Vec::new(),
            class_files: Vec::new(),
            commanded: None,
        };
        let mut sittings = Vec::new();
        for mut day in surveyor.days()? {
            let mut listing = day.listing.take().expect("a class is listed");
            let models = day
                .problems
                .iter()
                .flat_map(|problem| &problem.models)
                .collect_vec();
            listing.remove(|path| !day.has_pupils || models.iter().any(|model| model.path == path));
            let mut sitting = self.sitting(day, listing, &site)?;
            sitting.root = Some(
                if site.path.is_dir() {
                    ""
                } else {
                    site.store.wrapping()
                }
                .to_owned(),
            );
            if site.part.is_some() {
                sitting.fully_present.clear();
            }
            sittings.push(sitting);
        }
        Ok(sittings)
    }

    fn on_other_data(&self, path: &Path, data: &Path) -> Result<Vec<Sitting>> {
        let class_site = Site::at(path, Role::Class)?;
        let listing = || Listing::of_store(&class_site.store, &class_site.path);
        let first_listing = listing()?;
        let data_site = Site::around(data, Role::Data)?;
        let surveyor = Surveyor {
            site: &data_site,
            role: Role::Data,
            ignores_config: self.choices.ignores_config,
            sources: first_listing.sources().collect(),
            class_files: class_site.files().cloned().collect(),
            commanded: None,
        };
        let days = surveyor.days()?;
        let mut unused_listing = Some(first_listing);
        let mut sittings = Vec::new();
        for mut day in days {
            day.has_pupils = true;
            let listing = unused_listing.take().map_or_else(listing, Ok)?;
            let mut sitting = self.sitting(day, listing, &class_site)?;
            if data_site.owns_class(path) {
                sitting
                    .correcting
                    .extend(data_site.files().map(|file| file.identity()));
            }
            sittings.push(sitting);
        }
        Ok(sittings)
    }

    /// `site` is where the class lies.
    fn sitting(&self, day: Day, mut listing: Listing, site: &Site) -> Result<Sitting> {
        let mut data = day.problems.iter().flat_map(|problem| &problem.data);
        listing.roll = data.find_map(|data| data.package.pupils_folder);
        let mut attendance = Vec::new();
        if day.problems.iter().any(|problem| problem.is_wanted) {
            let names = names_of(&day, &listing);
            let has_pupils = day.has_pupils;
            for (day, listing) in listing.by_day(&day.name) {
                let class = if has_pupils {
                    self.class(&names, vec![listing])?
                } else {
                    Arc::default()
                };
                attendance.push(Attendance { day, class });
            }
        }
        let holding = site
            .files_for(&day.folder)
            .next()
            .map(|file| file.path.clone());
        let own_files = site.files().map(|file| file.identity()).collect_vec();
        Ok(Sitting {
            attendance,
            file: holding.unwrap_or(settings_path(&site.path)),
            zip: (!site.path.is_dir()).then(|| text::last_name(&site.path)),
            root: None,
            correcting: own_files.clone(),
            fully_present: own_files,
            day,
        })
    }

    pub(super) fn class(&self, names: &Names, listings: Vec<Listing>) -> Result<Arc<Class>> {
        let class = Class::find(names, listings, self.apart)?;
        require!(
            !class.pupils.is_empty(),
            "no solutions were found",
            "没有找到任何学生的代码"
        );
        Ok(Arc::new(class))
    }

    /// A setting that cannot be followed is an error. A doubt costs only its problem.
    fn planned(
        &self,
        column: Column,
        sitting: &Sitting,
        has_other_problems: bool,
    ) -> Result<PlannedProblem> {
        let named = NamedProblem::called(column.problem.name());
        let request = Request {
            named: &named,
            choices: self.choices,
            said: &column.problem.said,
            purpose: Purpose::Contest { has_other_problems },
        };
        let drafted = column.problem.data.and_then(|data| request.draft(data));
        let (settings, ready) = match drafted.and_then(|draft| self.ready(draft)) {
            Ok((settings, ready)) => (Some(settings), Ok(ready)),
            Err(error) if error.is::<Refused>() => return Err(error),
            Err(error) => (None, Err(files::describe(&error))),
        };
        interrupt::check()?;
        let problem = ready.as_ref().ok().map(|ready| &ready.problem);
        let mut marked = ClassProblem {
            name: column.heading,
            class: column.class,
            wanted: wanted(column.names, problem, column.is_one_of_several),
            advised_places: Vec::new(),
            corrections: HashMap::new(),
            models: column.problem.models,
            knowledge: None,
            checks: self.choices.checks,
            ready,
        };
        for claim in &column.claims {
            claim.apply(&mut marked)?;
        }
        let own_folder = column.problem.own_folder.as_ref();
        let data = own_folder.and_then(|folder| folder.strip_prefix(sitting.root.as_ref()?));
        let link = SettingsLink {
            file: sitting.file.clone(),
            zip: sitting.zip.clone(),
            key: column.key,
            root: sitting.root.clone(),
            data: data.map(|folder| folder.trim_end_matches('/').to_owned()),
        };
        Ok(PlannedProblem {
            column: marked,
            settings,
            link: Some(link),
        })
    }

    pub(super) fn ready(&self, draft: Draft) -> Result<(Settings, Ready)> {
        let settings = draft.settings.clone();
        Ok((settings, Ready::new((self.finish)(draft)?)?))
    }
}

impl PlannedProblem {
    fn withdrawn(&self) -> Vec<LeftOut> {
        let ready = self.column.ready.iter();
        ready
            .flat_map(|ready| ready.problem.description.left_out.clone())
            .collect()
    }
}

impl Sitting {
    /// Of its data, and of its class's work.
    fn left_out(self, wanted: &[Wanted]) -> Vec<LeftOut> {
        if self.attendance.is_empty() {
            return Vec::new();
        }
        // A checker or a model answer among the data is nobody's, and needs no word.
        let is_among_data = |file: &LeftOut| {
            file.reason == Unused::NoPupils && self.day.data_files.contains(&file.path)
        };
        let wanted = wanted.iter().collect_vec();
        let classes = self.attendance.iter();
        let of_pupils = classes.flat_map(|attendance| attendance.class.all_left_out(&wanted));
        let mut left_out = self.day.left_out.clone();
        left_out.extend(of_pupils.filter(|file| !is_among_data(file)));
        left_out
    }
}

/// The day's problems, and any others that the pupils' files show.
fn names_of(day: &Day, listing: &Listing) -> Names {
    let mut names = Names::of(day.problems.iter().map(|problem| &problem.names[0]));
    names.others = class::other_problems(&names, listing.sources());
    names
}

/// Takes the problems out of the days that were named, once the files' names for them are checked.
fn columns(sittings: &mut [Sitting]) -> Result<Vec<Column>> {
    let days = sittings.iter().map(|sitting| &sitting.day).collect_vec();
    corrections::ensure_all_known(&days)?;
    let mut claims = corrections::claims(&days);
    let attendance = sittings.iter().flat_map(|sitting| &sitting.attendance);
    let all = attendance.flat_map(|attendance| &attendance.class.pupils);
    let pupils = all.map(|pupil| pupil.name.as_str()).collect_vec();
    for (sitting, of_day) in zip(&*sittings, &mut claims) {
        for of_problem in of_day {
            of_problem.retain(|claim| sitting.correcting.contains(&claim.file().identity()));
            for claim in of_problem {
                let is_whole = sitting.fully_present.contains(&claim.file().identity());
                if is_whole
                    && !pupils.is_empty()
                    && !corrections::is_partly_elsewhere(claim.file(), &days)
                {
                    claim.ensure_among(&pupils)?;
                }
            }
        }
    }
    let all_problems = days.iter().flat_map(|day| &day.problems);
    let namesakes = all_problems.counts_by(|problem| plain_key(problem.name()));

    let mut columns: Vec<Column> = Vec::new();
    for (index, (sitting, of_day)) in zip(sittings, claims).enumerate() {
        let is_one_of_several = sitting.day.problems.len() > 1;
        for (problem, claims) in zip(std::mem::take(&mut sitting.day.problems), of_day) {
            if !problem.is_wanted {
                continue;
            }
            let name = problem.name().to_owned();
            let mut names = Names::of([&name]);
            names.others = sitting.attendance[0].class.problems.clone();
            let Attendance { day, class } =
                sitting.attendance_for(wanted(names.clone(), None, is_one_of_several));
            let is_taken = columns.iter().any(|column| column.heading == name);
            columns.push(Column {
                sitting: index,
                heading: if is_taken {
                    with_day(&name, day)
                } else {
                    name.clone()
                },
                key: if namesakes[&plain_key(&name)] > 1 {
                    with_day(&name, &sitting.day.name)
                } else {
                    name
                },
                class: Arc::clone(class),
                names,
                is_one_of_several,
                problem,
                claims,
            });
        }
    }
    Ok(columns)
}

impl Sitting {
    /// Of Arbiter's days, the one on which the problem was set.
    fn attendance_for(&self, wanted: Wanted) -> &Attendance {
        let absence = |attendance: &&Attendance| Reverse(attendance.class.count_handed_in(&wanted));
        self.attendance
            .iter()
            .min_by_key(absence)
            .expect("its day was named")
    }
}

/// For each column, whether it is marked. A problem that the command names is not skipped.
fn chosen(columns: &[Column], only: Option<&NamedProblem>) -> Result<Vec<bool>> {
    let Some(named) = only else {
        let chosen = columns
            .iter()
            .map(|column| !column.problem.is_skipped())
            .collect_vec();
        require!(
            chosen.contains(&true),
            "every problem is skipped",
            "所有题目都被跳过了"
        );
        return Ok(chosen);
    };
    let is_meant = |column: &Column| {
        named.is_among(&column.problem.names) || plain_key(&column.key) == plain_key(&named.name)
    };
    let meant = columns
        .iter()
        .filter(|column| is_meant(column))
        .map(|column| &column.key)
        .collect_vec();
    let keys = columns.iter().map(|column| column.key.as_str());
    ensure!(!meant.is_empty(), contest_file::unknown(&named.name, keys));
    let name = &named.name;
    let choices = one_of(meant.iter().map(|key| format!("\"{key}\"")));
    require!(
        meant.len() == 1,
        "{name} may be {choices}; name the one that you mean",
        "“{name}”可能是 {choices}，请写明是哪一道"
    );
    Ok(columns.iter().map(is_meant).collect())
}

/// Without the problem, any source that is called after it will do.
pub(super) fn wanted(names: Names, problem: Option<&Problem>, is_one_of_several: bool) -> Wanted {
    Wanted {
        names,
        input: problem
            .and_then(Problem::files)
            .map(|(input, _)| input.to_owned()),
        is_one_of_several,
        takes_any_case: problem.is_some_and(|problem| problem.judges[0].takes_any_case),
        is_place_declared: problem.is_some_and(|problem| problem.source_place.is_some()),
        places: problem.map_or(Vec::new(), places),
    }
}

/// It may be a spelling.
fn one_day_only(sittings: &[Sitting]) -> Vec<String> {
    let days = sittings
        .iter()
        .flat_map(|sitting| &sitting.attendance)
        .collect_vec();
    let pupils = days.iter().flat_map(|attendance| &attendance.class.pupils);
    let counts = pupils.counts_by(|pupil| &pupil.name);
    let note = |Attendance { day, class }: &&Attendance| {
        let names = class.pupils.iter().map(|pupil| &pupil.name);
        let names = all_of(names.filter(|name| counts[name] == 1));
        (days.len() > 1 && !names.is_empty()).then(|| {
            say!(
                "only on {day}: {names}; if that is a spelling, rename the folder",
                "只在 {day} 里出现的学生：{names}。如果是名字写得不一样，请改一下文件夹名。"
            )
        })
    };
    days.iter().filter_map(note).collect()
}

/// Where a contest looks for the source. A site takes it under any name.
fn places(problem: &Problem) -> Vec<String> {
    let is_ours = problem.description.is_ours;
    let by_files = problem
        .files()
        .and_then(|(input, _)| input.strip_suffix(".in"));
    let name = by_files.filter(|_| is_ours).unwrap_or(&problem.name);
    let flat = name.to_owned();
    let nested = format!("{name}/{name}");
    match &problem.source_place {
        _ if !matches!(problem.judges[..], [only] if only.collects_files) => Vec::new(),
        _ if is_ours => vec![nested],
        Some(place) => vec![place.clone()],
        None => vec![nested, flat],
    }
}
