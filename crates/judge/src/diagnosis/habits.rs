//! Tells a habit that is the cause of a failure from one that is only worth a note.

use super::shrink::FailingInput;
use super::{Explanation, Kind};
use crate::habits::{self, Sighting};
use crate::judges::Judge;
use crate::problems::Problem;
use crate::run::build::Build;
use crate::run::flags;
use crate::run::solution::Solution;
use crate::run::source::Source;
use anyhow::Result;
use itertools::Itertools;
use std::ptr;

const MAY_BE_NEWER: &str = "your compiler lacks part of a standard that the judge offers; \
                            if the error is about a newer feature, the judge may accept the source";

/// A repair is tried on so many of the failing cases.
const TRIED: usize = 8;

fn sightings(source: &Source, problem: &Problem, log: &str) -> Vec<Sighting> {
    let language = source.language();
    language.map_or(Vec::new(), |language| {
        habits::find(&source.text, language, problem, &source.name, log)
    })
}

/// Each habit once: where it is a cause, or else where it first stands.
fn explained(
    source: &Source,
    found: &[Sighting],
    is_cause: impl Fn(&Sighting) -> bool,
) -> Vec<Explanation> {
    let told = found
        .iter()
        .filter(|sighting| is_cause(sighting) || sighting.is_worth_a_note());
    let told = told.sorted_by_key(|sighting| (!is_cause(sighting), sighting.line));
    let explanation = |sighting: &Sighting| {
        let kind = if is_cause(sighting) {
            Kind::Cause
        } else {
            Kind::Note
        };
        Explanation::new(kind, sighting.advice()).at(source.place(Some(sighting.line)))
    };
    told.unique_by(|sighting| ptr::from_ref(sighting.habit))
        .map(explanation)
        .collect()
}

/// For a source that got CE with this complaint.
pub fn when_refused(
    source: &Source,
    problem: &Problem,
    judge: &Judge,
    complaint: &str,
) -> Result<Vec<Explanation>> {
    let found = sightings(source, problem, complaint);
    let mut told = explained(source, &found, |sighting| sighting.is_refused_in(complaint));
    if let Some(offer) = source.language().and_then(|language| judge.offer(language))
        && complaint.contains("error")
        && told.iter().all(|told| told.kind != Kind::Cause)
        && flags::is_older_than(offer)?
    {
        told.push(Explanation::new(Kind::Note, MAY_BE_NEWER));
    }
    Ok(told)
}

/// For a solution that runs. A habit is a cause if repairing it makes a failing case pass.
pub fn when_run(solution: &Solution, failures: &[FailingInput]) -> Result<Vec<Explanation>> {
    let source = solution.source;
    let found = sightings(source, solution.terms.problem, &solution.program.log);
    let failures = failures
        .iter()
        .filter(|failure| !failure.outcome.is_right_in_substance());
    let failures = failures.take(TRIED).collect_vec();
    let mut causes = Vec::new();
    for (habit, places) in &found
        .iter()
        .chunk_by(|sighting| ptr::from_ref(sighting.habit))
    {
        let text =
            habits::repaired(&source.text, &places.collect_vec()).filter(|_| !failures.is_empty());
        let (Some(text), Some(language)) = (text, source.language()) else {
            continue;
        };
        let repaired = Source::written(&source.name, language, &text)?;
        let Build::Ready(repaired) = Solution::build(&repaired, solution.judge, solution.terms)?
        else {
            continue;
        };
        for FailingInput { case, .. } in &failures {
            // One that fails only now and then would pass without any repair.
            if repaired.judge(case)?.is_right_in_substance()
                && !solution.judge(case)?.is_right_in_substance()
            {
                causes.push(habit);
                break;
            }
        }
    }
    Ok(explained(source, &found, |sighting| {
        causes.contains(&ptr::from_ref(sighting.habit))
    }))
}
