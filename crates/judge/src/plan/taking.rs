//! Gives a problem the limits, the scoring and the files of its cases.

use super::resolve::Settings;
use crate::data::paths::file_of;
use crate::data::{CaseSet, saved};
use crate::judges::limits::Limits;
use crate::packages::Data;
use crate::problem::scoring::Scoring;
use crate::problem::{NamedFiles, Problem};
use anyhow::Result;
use itertools::iproduct;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

pub fn take_limits(settings: &Settings, cases: &CaseSet, problem: &mut Problem) {
    for pair in cases.pairs() {
        let (_, limits) = settings.cases[pair.listed];
        problem
            .case_limits
            .insert(pair.name.clone(), limits.values());
    }
    // The stack, and any run that is no case's, get as much as any case does.
    let all = || problem.case_limits.values();
    problem.limits = Limits {
        time: all().map(|limits| limits.time).max().unwrap_or_default(),
        memory: all().map(|limits| limits.memory).max().unwrap_or_default(),
    };
}

/// A part of the cases that lacks any that score has no score but its own share.
pub fn take_scoring(settings: &Settings, cases: &CaseSet, problem: &mut Problem) {
    problem.rescaled_to = settings.score.value;
    let Scoring::Subtasks(subtasks) = &settings.scoring.value else {
        problem.scoring = settings.scoring.value.clone();
        return;
    };
    let listed = cases.pairs().iter().map(|pair| pair.listed);
    let places: HashMap<usize, usize> = listed.zip(0..).collect();
    let is_missed = |&(case, worth): &(usize, f64)| worth > 0.0 && !places.contains_key(&case);
    if subtasks
        .iter()
        .flat_map(|subtask| &subtask.cases)
        .any(is_missed)
    {
        return;
    }
    let mut subtasks = subtasks.clone();
    let placed = |&(case, worth): &(usize, f64)| Some((*places.get(&case)?, worth));
    for subtask in &mut subtasks {
        subtask.cases = subtask.cases.iter().filter_map(placed).collect();
    }
    problem.scoring = Scoring::Subtasks(subtasks);
}

/// What only a package can say.
pub fn take_the_rest(data: &Data, cases: &CaseSet, problem: &mut Problem) -> Result<()> {
    let package = &data.package;
    problem.source_place = package.source_place.clone();
    problem.output_limit = package.output_limit.unwrap_or(problem.output_limit);
    let mut companions = Vec::new();
    for &file in &package.companions {
        let name = file_of(data.store.name_of(file)).to_owned();
        companions.push((name, data.store.read(file)?));
    }
    problem.companions = Arc::new(companions);
    let mut further_inputs: BTreeMap<String, NamedFiles> = BTreeMap::new();
    for (pair, further) in iproduct!(cases.pairs(), &package.further_inputs) {
        if further.beside == pair.input {
            let bytes = saved::as_meant(data.store.read(further.file)?);
            further_inputs
                .entry(pair.name.clone())
                .or_default()
                .push((further.name.clone(), bytes));
        }
    }
    problem.further_inputs = Arc::new(further_inputs);
    Ok(())
}
