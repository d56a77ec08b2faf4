//! A class and the problems that it is marked on. One problem is a contest with one column.

pub use super::day::{Origin, is_contest, settings_path};

use super::day::{self, Day, DayProblem, Settings};
use super::{Choices, Draft, NamedProblem};
use crate::base::words::all_of;
use crate::base::{files, interrupt};
use crate::class::{self, Class, Listing, Wanted};
use crate::data::left_out::{LeftOut, Unused};
use crate::data::names::{Names, plain};
use crate::grids::check;
use crate::judges::CONTEST;
use crate::marking::class_problem::{ClassProblem, Ready};
use crate::marking::results;
use crate::packages::contest_file::{self, Correction};
use crate::packages::{Confirmed, Search};
use crate::problem::Problem;
use crate::problem::scoring::{HAIR, Points};
use anyhow::{Context, Result, ensure};
use itertools::{Itertools, chain};
use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

pub struct Contest {
    pub title: String,
    pub problems: Vec<ClassProblem>,
    /// One for each problem, in a contest that can have settings.
    pub origins: Vec<Origin>,
    pub left_out: Vec<LeftOut>,
    pub notes: Vec<String>,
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
    /// A source counts wherever it lies, unless the class is a contest that has its settings.
    pub fn one_problem(&self, named: &NamedProblem, class: &[PathBuf]) -> Result<Contest> {
        if let ([contest], None) = (class, named.ours)
            && day::has_settings(contest)
        {
            return self.whole(class, Some(&named.name));
        }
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
        Contest::new(&class[..1], vec![column], left_out)
    }

    /// Every problem of these contests, or only the one of this name, with one ranking over them all.
    pub fn whole(&self, paths: &[PathBuf], only: Option<&str>) -> Result<Contest> {
        ensure!(
            self.choices.case.is_none() || only.is_some(),
            say!("--case needs a problem's name", "用 --case 时要写上题目名")
        );
        let days: Vec<Day> = paths
            .iter()
            .map(|path| Day::all_at(path, self.choices))
            .flatten_ok()
            .try_collect()?;
        let mut contest = Contest::new(paths, Vec::new(), Vec::new())?;
        let mut files = BTreeMap::new();
        let has_several =
            only.is_none() && days.iter().map(|day| day.problems.len()).sum::<usize>() > 1;
        ensure!(
            self.choices.checker.is_none() || !has_several,
            say!(
                "--checker would judge every problem; give one problem its own with `checker` in contest.yaml, which --plan writes",
                "--checker 会用在所有题目上。只给一道题用的话，请在 contest.yaml 里写 `checker`（加上 --plan 可以生成这个文件）"
            )
        );
        let mut attendance = Vec::new();
        for day in days {
            files.insert(day.settings.path.clone(), Rc::clone(&day.settings));
            attendance.extend(self.add(day, has_several, &mut contest)?);
        }
        for settings in files.values() {
            contest
                .follow(settings)
                .with_context(|| settings.path.display().to_string())?;
        }
        contest.notes = one_day_only(&attendance);
        let is_wanted = |(_, origin): &(ClassProblem, Origin)| {
            !origin.is_skipped && only.is_none_or(|name| plain(name) == plain(&origin.name))
        };
        let names = contest
            .origins
            .iter()
            .map(|origin| origin.name.clone())
            .collect_vec();
        (contest.problems, contest.origins) = contest
            .problems
            .into_iter()
            .zip(contest.origins)
            .filter(is_wanted)
            .unzip();
        ensure!(
            !contest.problems.is_empty(),
            match only {
                Some(name) =>
                    contest_file::unknown(name, names.iter().map(String::as_str)).to_string(),
                None => say!("every problem is skipped", "所有题目都被跳过了"),
            }
        );
        Ok(contest)
    }

    /// Gives its classes, each with the name of its day.
    fn add(
        &self,
        day: Day,
        has_several: bool,
        contest: &mut Contest,
    ) -> Result<Vec<(String, Arc<Class>)>> {
        let Day {
            name: title,
            listing,
            problems,
            settings,
            left_out,
            data_files,
        } = day;
        let mut all = Names {
            own: problems
                .iter()
                .map(|problem| plain(&problem.origin.name))
                .collect(),
            others: Vec::new(),
        };
        all.others = class::other_problems(&all, listing.sources());
        let class_of = |(day, listing): (String, Listing)| {
            Ok((
                if day.is_empty() { title.clone() } else { day },
                self.class(&all, vec![listing])?,
            ))
        };
        let classes: Vec<(String, Arc<Class>)> = listing
            .by_day()
            .into_iter()
            .map(class_of)
            .collect::<Result<_>>()?;
        let first = contest.problems.len();
        for DayProblem {
            origin,
            data,
            mut choices,
        } in problems
        {
            let named = NamedProblem {
                name: origin.name.clone(),
                ..NamedProblem::default()
            };
            let ready = data.and_then(|mut data| {
                // One set of rules holds for everybody, even on a problem that has a name of ours.
                data.package.judge.get_or_insert(&CONTEST);
                choices.checker_type.take_if(|_| {
                    has_several
                        && self.choices.checker_type.is_some()
                        && choices.checker.is_none()
                        && data.package.checker.is_none()
                });
                choices
                    .case
                    .iter()
                    .try_for_each(|name| data.cases.select(name))?;
                Ready::new((self.finish)(Draft::of(&named, data, &choices)?)?)
            });
            interrupt::check()?;
            let names = Names {
                others: all.of_all().own,
                ..named.names()
            };
            let mut column = self.column(
                &named,
                names,
                &classes[0].1,
                ready.map_err(|error| files::describe(&error)),
            );
            column.wanted.is_one_of_several = all.own.len() > 1;
            // Arbiter's days share their data.
            let (day, class) = classes
                .iter()
                .rev()
                .max_by_key(|(_, class)| class.count_handed_in(&column.wanted))
                .expect("there is a class");
            column.class = Arc::clone(class);
            if contest
                .problems
                .iter()
                .any(|other| other.name == column.name)
            {
                column.name = format!("{} ({day})", column.name);
            }
            contest.problems.push(column);
            contest.origins.push(Origin {
                file: settings.path.clone(),
                ..origin
            });
        }
        let wanted = contest.problems[first..]
            .iter()
            .map(|problem| &problem.wanted)
            .collect_vec();
        // A checker or a model answer among the data is nobody's, and needs no word.
        let of_classes = classes
            .iter()
            .flat_map(|(_, class)| class.all_left_out(&wanted));
        let is_apart =
            |file: &LeftOut| file.reason != Unused::NoPupils || !data_files.contains(&file.path);
        contest
            .left_out
            .extend(chain(left_out, of_classes.filter(is_apart)));
        Ok(classes)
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
                takes_any_case: problem.is_some_and(|problem| problem.judges[0].takes_any_case),
                places: problem.map_or(Vec::new(), places),
            },
            advised_places: Vec::new(),
            corrections: HashMap::new(),
            knowledge: problem.and_then(|problem| named.knowledge(problem)),
            checks: self.choices.checks,
            ready,
        }
    }
}

impl Contest {
    fn new(paths: &[PathBuf], problems: Vec<ClassProblem>, left_out: Vec<LeftOut>) -> Result<Self> {
        let title = paths
            .iter()
            .map(|path| day::title(path))
            .collect::<Result<Vec<_>>>()?
            .join(" + ");
        Ok(Self {
            title,
            problems,
            origins: Vec::new(),
            left_out,
            notes: Vec::new(),
        })
    }

    /// Checks the names in one file of settings, and takes over its corrections.
    fn follow(&mut self, settings: &Settings) -> Result<()> {
        let own = self
            .origins
            .iter()
            .positions(|origin| origin.file == settings.path)
            .collect_vec();
        let column = |name: &str| {
            let is_it = |&&index: &&usize| plain(&self.problems[index].name) == plain(name);
            let found = own.iter().find(is_it).or(own
                .iter()
                .find(|&&index| plain(&self.origins[index].name) == plain(name)));
            found.copied().ok_or_else(|| {
                contest_file::unknown(
                    name,
                    own.iter().map(|&index| self.origins[index].name.as_str()),
                )
            })
        };
        for problem in &settings.file.problems {
            column(&problem.name).with_context(|| problem.place.clone())?;
        }
        let pupils = self
            .problems
            .iter()
            .flat_map(|problem| &problem.class.students)
            .map(|student| student.name.clone())
            .unique()
            .collect_vec();
        let columns: Vec<usize> = settings
            .file
            .corrections
            .iter()
            .map(|own| column(&own.problem).with_context(|| own.place.clone()))
            .try_collect()?;
        for (
            Correction {
                place,
                pupil,
                mark,
                reason,
                ..
            },
            index,
        ) in settings.file.corrections.iter().zip(columns)
        {
            let problem = &mut self.problems[index];
            let full = problem
                .ready
                .as_ref()
                .map_or(Points(*mark), |ready| ready.problem.score([]).full);
            ensure!(
                pupils.contains(pupil),
                contest_file::unknown(pupil, pupils.iter().map(String::as_str))
                    .context(place.clone())
            );
            ensure!(
                *mark <= full.0 + HAIR,
                say!(
                    "{place}: {mark} is over the full score of {full}",
                    "{place}：{mark} 分超过了满分 {full}"
                )
            );
            let earlier = problem.corrections.insert(
                pupil.clone(),
                results::Correction {
                    points: Points(*mark),
                    reason: reason.clone(),
                },
            );
            ensure!(
                earlier.is_none(),
                say!(
                    "{place}: this mark is corrected twice",
                    "{place}：这个成绩更正了两次"
                )
            );
        }
        Ok(())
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

/// It may be a spelling.
fn one_day_only(days: &[(String, Arc<Class>)]) -> Vec<String> {
    let counts = days
        .iter()
        .flat_map(|(_, class)| &class.students)
        .map(|student| &student.name)
        .counts();
    let note = |(day, class): &(String, Arc<Class>)| {
        let names = all_of(
            class
                .students
                .iter()
                .map(|student| &student.name)
                .filter(|name| counts[name] == 1),
        );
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
