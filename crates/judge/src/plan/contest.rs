//! The plan for every problem of some contests, with one ranking over them all.

use super::contest_file::LocatedFile;
use super::contest_file::{self, Refused, plain_key, with_day};
use super::corrections::{self, Claim};
use super::day::DayProblem;
use super::draft::{Purpose, Request};
use super::planner::Planner;
use super::resolve::Settings;
use super::site;
use super::sitting::{Attendance, Sitting, one_day_only};
use super::wanted::wanted;
use super::{Draft, NamedProblem, Plan, PlannedProblem, SettingsLink};
use crate::base::words::one_of;
use crate::base::{files, interrupt};
use crate::class::{Class, Wanted};
use crate::data::left_out::LeftOut;
use crate::data::names::Names;
use crate::marking::class_problem::{ClassProblem, Ready};
use anyhow::{Result, ensure};
use itertools::Itertools;
use std::collections::HashMap;
use std::iter::zip;
use std::path::PathBuf;
use std::sync::Arc;

/// A problem of a sitting, with what it is called in the run.
struct Slot {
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
        let slots = slots(&mut sittings)?;
        let mut passed_over: Vec<Vec<Wanted>> = sittings.iter().map(|_| Vec::new()).collect();
        let chosen = chosen(&slots, only)?;
        let has_other_problems = chosen.iter().filter(|&&is_chosen| is_chosen).count() > 1;
        require!(
            self.choices.checker.is_none() || !has_other_problems,
            "--checker would judge every problem; give one problem its own with `checker` in contest.yaml, which --plan writes",
            "--checker 会用在所有题目上。只给一道题用的话，请在 contest.yaml 里写 `checker`（加上 --plan 可以生成这个文件）"
        );
        for (slot, is_chosen) in zip(slots, chosen) {
            let index = slot.sitting;
            if !is_chosen {
                passed_over[index].push(wanted(slot.names, None, slot.is_one_of_several));
                continue;
            }
            let planned = self.planned(slot, &sittings[index], has_other_problems)?;
            passed_over[index].push(planned.column.wanted.clone());
            plan.left_out.extend(planned.withdrawn());
            plan.problems.push(planned);
        }
        for (sitting, wanted) in zip(sittings, passed_over) {
            plan.left_out.extend(sitting.left_out(&wanted));
        }
        Ok(plan)
    }

    /// A setting that cannot be followed is an error. A doubt costs only its problem.
    fn planned(
        &self,
        slot: Slot,
        sitting: &Sitting,
        has_other_problems: bool,
    ) -> Result<PlannedProblem> {
        let named = NamedProblem::called(slot.problem.name());
        let request = Request {
            named: &named,
            choices: self.choices,
            said: &slot.problem.said,
            purpose: Purpose::Contest { has_other_problems },
        };
        let drafted = slot.problem.data.and_then(|data| request.draft(data));
        let (settings, ready) = match drafted.and_then(|draft| self.ready(draft)) {
            Ok((settings, ready)) => (Some(settings), Ok(ready)),
            Err(error) if error.is::<Refused>() => return Err(error),
            Err(error) => (None, Err(files::describe(&error))),
        };
        interrupt::check()?;
        let problem = ready.as_ref().ok().map(|ready| &ready.problem);
        let mut marked = ClassProblem {
            name: slot.heading,
            class: slot.class,
            wanted: wanted(slot.names, problem, slot.is_one_of_several),
            advised_places: Vec::new(),
            corrections: HashMap::new(),
            models: slot.problem.models,
            knowledge: None,
            checks: self.choices.checks,
            ready,
        };
        for claim in &slot.claims {
            claim.apply(&mut marked)?;
        }
        let own_folder = slot.problem.own_folder.as_ref();
        let data = own_folder.and_then(|folder| folder.strip_prefix(sitting.root.as_ref()?));
        let link = SettingsLink {
            file: sitting.file.clone(),
            zip: sitting.zip.clone(),
            key: slot.key,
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

/// Takes the problems out of the days that were named, once the files' names for them are checked.
fn slots(sittings: &mut [Sitting]) -> Result<Vec<Slot>> {
    let days = sittings.iter().map(|sitting| &sitting.day).collect_vec();
    corrections::ensure_all_known(&days)?;
    let mut claims = corrections::claims(&days);
    keep_only_own(&mut claims, sittings)?;

    let all_problems = days.iter().flat_map(|day| &day.problems);
    let namesakes = all_problems.counts_by(|problem| plain_key(problem.name()));

    let mut slots: Vec<Slot> = Vec::new();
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
            let is_taken = slots.iter().any(|slot| slot.heading == name);
            slots.push(Slot {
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
    Ok(slots)
}

/// Corrections hold only for the contest's own class. It is an error if one names nobody, where everybody is here.
fn keep_only_own(claims: &mut [Vec<Vec<Claim>>], sittings: &[Sitting]) -> Result<()> {
    let days = sittings.iter().map(|sitting| &sitting.day).collect_vec();
    let pupils = sittings
        .iter()
        .flat_map(|sitting| &sitting.attendance)
        .flat_map(|attendance| &attendance.class.pupils)
        .map(|pupil| pupil.name.as_str())
        .collect_vec();
    for (sitting, of_day) in zip(sittings, claims) {
        let is_everybody_here = |file: &LocatedFile| {
            !pupils.is_empty()
                && sitting.fully_present.contains(&file.identity())
                && !corrections::is_partly_elsewhere(file, &days)
        };
        for of_problem in of_day {
            of_problem.retain(|claim| sitting.correcting.contains(&claim.file().identity()));
            for claim in of_problem
                .iter()
                .filter(|claim| is_everybody_here(claim.file()))
            {
                claim.ensure_among(&pupils)?;
            }
        }
    }
    Ok(())
}

/// For each slot, whether it is marked. A problem that the command names is not skipped.
fn chosen(slots: &[Slot], only: Option<&NamedProblem>) -> Result<Vec<bool>> {
    let Some(named) = only else {
        let chosen = slots
            .iter()
            .map(|slot| !slot.problem.is_skipped())
            .collect_vec();
        require!(
            chosen.contains(&true),
            "every problem is skipped",
            "所有题目都被跳过了"
        );
        return Ok(chosen);
    };
    let is_meant = |slot: &Slot| {
        named.is_among(&slot.problem.names) || plain_key(&slot.key) == plain_key(&named.name)
    };
    let meant = slots
        .iter()
        .filter(|slot| is_meant(slot))
        .map(|slot| &slot.key)
        .collect_vec();
    let keys = slots.iter().map(|slot| slot.key.as_str());
    ensure!(!meant.is_empty(), contest_file::unknown(&named.name, keys));
    let name = &named.name;
    let choices = one_of(meant.iter().map(|key| format!("\"{key}\"")));
    require!(
        meant.len() == 1,
        "{name} may be {choices}; name the one that you mean",
        "“{name}”可能是 {choices}，请写明是哪一道"
    );
    Ok(slots.iter().map(is_meant).collect())
}
