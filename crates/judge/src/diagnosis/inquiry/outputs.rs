//! The questions that a solution's outputs answer.

use super::Inquiry;
use crate::diagnosis::finding::{Finding, Weight, Witness, names_of};
use crate::diagnosis::shrink::Repetition;
use crate::diagnosis::{JudgedCase, Pattern, causes, patterns, sizes, unread};
use crate::languages::mistake::Mistake;
use anyhow::Result;
use itertools::{Itertools, chain};

/// Each kind once, with all the failures that show it.
pub fn causes(inquiry: &Inquiry) -> Result<Vec<Finding>> {
    let mut found: Vec<Finding> = Vec::new();
    for &failure in &inquiry.open {
        for (cause, weight) in causes::of_output(inquiry.examiner, failure) {
            let is_alike = |earlier: &&mut Finding| earlier.explanation.mistake == cause.mistake;
            match found.iter_mut().find(is_alike) {
                Some(earlier) => {
                    earlier.cases.extend(names_of(&[failure]));
                    earlier.weight = earlier.weight.min(weight);
                }
                None => {
                    found.push(Finding::new(cause, weight, names_of(&[failure])).seen_on(failure))
                }
            }
        }
    }
    Ok(found)
}

/// Where it passes a case, or something is known, the same output says little.
pub fn unread_input(inquiry: &Inquiry) -> Result<Vec<Finding>> {
    if inquiry.examiner.knowledge.is_some()
        || inquiry.runs.has_passed()
        || !inquiry.found.is_empty()
    {
        return Ok(Vec::new());
    }
    let pattern = unread::pattern(inquiry.solution(), &inquiry.open)?;
    let cases = names_of(&inquiry.wrong_outputs());
    Ok(pattern
        .map(|told| Finding::new(told, Weight::Describes, cases))
        .into_iter()
        .collect())
}

pub fn probes(inquiry: &Inquiry) -> Result<Vec<Finding>> {
    let ever_ends = inquiry.runs.has_passed()
        || inquiry
            .open
            .iter()
            .any(|failure| failure.outcome.ended_normally);
    // There is nothing to measure in a solution that, for a known cause, never gets to its end.
    let can_be_measured = (ever_ends || inquiry.found.is_empty())
        && inquiry.repetition != Repetition::SometimesPasses
        && inquiry.ended().iter().any(|failure| failure.is_sound);
    let Some(knowledge) = inquiry.examiner.knowledge.filter(|_| can_be_measured) else {
        return Ok(Vec::new());
    };
    let patterns = knowledge.patterns(inquiry.solution(), inquiry.runs)?;
    Ok(patterns
        .into_iter()
        .flat_map(|pattern| of_probe(inquiry, pattern))
        .collect())
}

fn of_probe(inquiry: &Inquiry, pattern: Pattern) -> Vec<Finding> {
    let Pattern {
        explanation,
        note,
        shows,
        example,
    } = pattern;
    let mut shown = inquiry.ended();
    shown.retain(|failure| failure.is_sound && shows.iter().any(|shows| shows(&failure.case)));
    // One that says only when it fails, or that may have measured garbage, leaves the cause to be found.
    let says_what_is_wrong = [Mistake::Miscount, Mistake::Reading].contains(&explanation.mistake);
    let is_whole = says_what_is_wrong
        && inquiry.repetition == Repetition::Same
        && !shown.is_empty()
        && shown
            .iter()
            .all(|failure| failure.outcome.has_wrong_output());
    let weight = if is_whole {
        Weight::Explains
    } else {
        Weight::Describes
    };
    let cases = if shown.is_empty() {
        names_of(&inquiry.ended())
    } else {
        names_of(&shown)
    };
    let mut finding = Finding::new(explanation, weight, cases);
    let drawn = example.map(|(case, outcome)| JudgedCase::drawn(case, outcome, None));
    let failure = shown.first().map(|&failure| failure.clone()).or(drawn);
    finding.witness = failure.map(|failure| Witness { failure, shows });
    chain([finding], note.map(Finding::aside)).collect_vec()
}

/// Where the problem is known, the probes say more.
pub fn patterns(inquiry: &Inquiry) -> Result<Vec<Finding>> {
    if inquiry.examiner.knowledge.is_some() || inquiry.wrong_outputs().is_empty() {
        return Ok(Vec::new());
    }
    let has_checker = inquiry.solution().problem.checking.has_checker();
    Ok(patterns::of_outputs(
        &inquiry.runs.observations,
        has_checker,
    ))
}

pub fn sizes(inquiry: &Inquiry) -> Result<Vec<Finding>> {
    let seen = &inquiry.runs.observations;
    let pattern = sizes::by_size(seen).filter(|_| inquiry.examiner.knowledge.is_none());
    let told = pattern
        .map(|(text, count)| patterns::counted(Mistake::LargeCases, text, count, seen.len()));
    Ok(told.map(Finding::aside).into_iter().collect())
}
