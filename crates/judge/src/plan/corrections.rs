//! Checks the names that the files of settings use, and takes over their corrections.

use super::contest_file::{self, ListedCorrection, LocatedFile, with_day};
use super::day::Day;
use crate::marking::class_problem::ClassProblem;
use crate::marking::results::Correction;
use crate::problem::scoring::{HAIR, Points};
use anyhow::{Result, anyhow};
use itertools::Itertools;
use std::collections::HashSet;
use std::rc::Rc;

/// A correction of a file's, which claims a mark of some problem.
pub struct Claim {
    file: Rc<LocatedFile>,
    /// Among the file's.
    index: usize,
}

/// Whether it is for zips that are not among these days', whose problems and pupils it may name.
pub fn is_partly_elsewhere(file: &LocatedFile, days: &[&Day]) -> bool {
    let files = days.iter().flat_map(|day| &day.files);
    let same = files.filter(|other| other.identity() == file.identity());
    let zips = same.map(|other| &other.contest).unique().count();
    !file.contest.is_dir() && zips < file.file.zips.len()
}

/// It is an error if a file names a problem, or a folder of data, that none of its days has.
pub fn ensure_all_known(days: &[&Day]) -> Result<()> {
    let files = days.iter().flat_map(|day| &day.files);
    for file in files.clone().unique_by(|file| file.identity()) {
        if is_partly_elsewhere(file, days) {
            continue;
        }
        let is_same_file = |other: &Rc<LocatedFile>| other.identity() == file.identity();
        let its_days = days
            .iter()
            .copied()
            .filter(|day| day.files.iter().any(is_same_file))
            .collect_vec();
        for entry in &file.file.problems {
            let mut lack = unknown_problem(&entry.key, &its_days);
            if let Some(data) = &entry.data {
                let has_it = |file: &Rc<LocatedFile>| {
                    matches!(file.open(&file.folder_called(data)), Ok(Some(_)))
                };
                if !files
                    .clone()
                    .filter(|other| is_same_file(other))
                    .any(has_it)
                {
                    lack = Some(anyhow!(say!("there is no {data}", "找不到 {data}")));
                }
            }
            if let Some(lack) = lack {
                let key = &entry.key;
                let advice = anyhow!(say!(
                    "{lack}\nif {key} has gone, delete its lines, or delete this file and run --plan again",
                    "{lack}\n如果已经没有 {key} 这道题了，请删掉它的那几行，或者删掉这个文件后再用 --plan 生成"
                ));
                return Err(file.refusal(&entry.place, advice));
            }
        }
        for correction in &file.file.corrections {
            if let Some(lack) = unknown_problem(&correction.problem, &its_days) {
                return Err(file.refusal(&correction.place, lack));
            }
        }
    }
    Ok(())
}

fn unknown_problem(key: &str, days: &[&Day]) -> Option<anyhow::Error> {
    let mut known = Vec::new();
    for day in days {
        for problem in &day.problems {
            if day.is_meant(key, problem) {
                return None;
            }
            known.push(if known.iter().contains(&problem.name().to_owned()) {
                with_day(problem.name(), &day.name)
            } else {
                problem.name().to_owned()
            });
        }
    }
    Some(contest_file::unknown(key, known.iter().map(String::as_str)))
}

/// For each problem of each day, the corrections that mean it. A name without a day is the first of that name.
pub fn claims(days: &[&Day]) -> Vec<Vec<Vec<Claim>>> {
    let mut taken = HashSet::new();
    let mut all = Vec::new();
    for day in days {
        let mut of_day = Vec::new();
        for problem in &day.problems {
            let mut claims = Vec::new();
            for file in &day.files {
                for (index, correction) in file.file.corrections.iter().enumerate() {
                    if !day.is_meant(&correction.problem, problem) {
                        continue;
                    }
                    let is_new = taken.insert((file.identity(), index));
                    if is_new {
                        claims.push(Claim {
                            file: Rc::clone(file),
                            index,
                        });
                    }
                }
            }
            of_day.push(claims);
        }
        all.push(of_day);
    }
    all
}

impl Claim {
    pub fn file(&self) -> &LocatedFile {
        &self.file
    }

    fn listed(&self) -> &ListedCorrection {
        &self.file.file.corrections[self.index]
    }

    /// It is an error if its pupil is none of these.
    pub fn ensure_among(&self, pupils: &[&str]) -> Result<()> {
        let ListedCorrection { pupil, place, .. } = self.listed();
        if pupils.contains(&pupil.as_str()) {
            return Ok(());
        }
        Err(self
            .file
            .refusal(place, contest_file::unknown(pupil, pupils.iter().copied())))
    }

    pub fn apply(&self, problem: &mut ClassProblem) -> Result<()> {
        let listed = self.listed();
        correct(listed, problem).map_err(|error| self.file.refusal(&listed.place, error))
    }
}

fn correct(listed: &ListedCorrection, problem: &mut ClassProblem) -> Result<()> {
    let mark = listed.mark;
    if let Ok(ready) = &problem.ready {
        let full = ready.problem.score([]).full;
        require!(
            mark <= full.0 + HAIR,
            "{mark} is over the full score of {full}",
            "{mark} 分超过了满分 {full}"
        );
    }
    let correction = Correction {
        points: Points(mark),
        reason: listed.reason.clone(),
    };
    let earlier = problem.corrections.insert(listed.pupil.clone(), correction);
    require!(
        earlier.is_none(),
        "this mark is corrected twice",
        "这个成绩更正了两次"
    );
    Ok(())
}
