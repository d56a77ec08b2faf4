//! The questions that checked builds and the compiler's warnings answer.

use super::{Inquiry, overflow};
use crate::diagnosis::finding::{Finding, Weight};
use crate::diagnosis::shrink::Repetition;
use crate::diagnosis::{Certainty, Explanation, Fault, JudgedCase};
use crate::languages::Topic;
use crate::languages::mistake::Mistake;
use anyhow::Result;
use itertools::Itertools;
use std::ptr;
use std::time::Duration;

/// A checked build takes many times as long, so of the cases that took longer only one is checked.
const QUICK: Duration = Duration::from_millis(250);
const MOST_WARNINGS: usize = 5;

/// What the checked runs of some failures found.
#[derive(Default)]
pub struct CheckedRuns<'a> {
    /// Each with the failure that it was found on.
    pub faults: Vec<(Fault, &'a JudgedCase)>,
    /// The smallest failure of each verdict, where nothing was found.
    clean: Vec<&'a JudgedCase>,
}

/// Of many failures, a few from the smallest to the largest, and the first of each verdict.
fn spread_of<'a>(failures: &[&'a JudgedCase]) -> Vec<&'a JudgedCase> {
    const GAPS: usize = 4;
    let last = failures.len().saturating_sub(1);
    let is_wanted = |&(index, _): &(usize, &&JudgedCase)| {
        (0..=GAPS).any(|step| step * last / GAPS == index)
            || is_first_of_its_verdict(failures, index)
    };
    failures
        .iter()
        .enumerate()
        .filter(is_wanted)
        .map(|(_, &failure)| failure)
        .collect()
}

fn is_first_of_its_verdict(failures: &[&JudgedCase], index: usize) -> bool {
    let verdict = failures[index].verdict();
    failures[..index]
        .iter()
        .all(|earlier| earlier.verdict() != verdict)
}

fn check<'a>(inquiry: &Inquiry, failures: &[&'a JudgedCase]) -> Result<CheckedRuns<'a>> {
    let mut checked = CheckedRuns::default();
    for (index, &failure) in failures.iter().enumerate() {
        let is_first = is_first_of_its_verdict(failures, index);
        let has_fault = checked
            .faults
            .iter()
            .any(|(_, other)| other.verdict() == failure.verdict());
        if has_fault || !is_first && failure.outcome.cost.cpu > QUICK {
            continue;
        }
        let found = inquiry.examiner.faults_behind(failure).map(Some);
        let Some(found) = inquiry.budget().forgive(found)? else {
            continue;
        };
        if is_first && found.is_empty() {
            checked.clean.push(failure);
        }
        checked
            .faults
            .extend(found.into_iter().map(|fault| (fault, failure)));
    }
    Ok(checked)
}

/// The faults behind the failures of each verdict, too narrow integers, and any use of unset memory.
pub fn faults(inquiry: &Inquiry) -> Result<Vec<Finding>> {
    let budget = inquiry.budget();
    let mut ended = inquiry.ended();
    if inquiry.examiner.knowledge.is_none() {
        ended = spread_of(&ended);
    }
    if ended.is_empty() {
        return Ok(Vec::new());
    }
    let mut checked = check(inquiry, &ended)?;
    let unset = inquiry
        .examiner
        .unset_memory_behind(&ended, !checked.faults.is_empty());
    let unset = budget.forgive(unset)?;
    let rests_on_layout = unset.is_some() || inquiry.repetition != Repetition::Same;
    let narrow = budget.forgive(overflow::behind(
        inquiry,
        &mut checked.faults,
        rests_on_layout,
    ))?;
    let finding = |(fault, failure): &(Fault, &JudgedCase)| {
        finding(inquiry, fault.explanation.clone(), failure, &checked.clean)
    };
    let others = checked.faults.iter().chain(&unset).map(finding);
    Ok(narrow.into_iter().chain(others).collect())
}

/// A cause is taken to stand for the failures of its verdict, but for one that was seen to fail without it.
fn finding(
    inquiry: &Inquiry,
    mut told: Explanation,
    failure: &JudgedCase,
    clean: &[&JudgedCase],
) -> Finding {
    let is_of_sanitizers = told.place.is_some() && told.mistake != Mistake::UnsetMemory;
    let smaller = clean
        .iter()
        .find(|smaller| smaller.verdict() == failure.verdict() && !ptr::eq(**smaller, failure))
        .filter(|_| is_of_sanitizers && !failure.case.name.is_empty());
    let mut cases = inquiry.unexplained(|verdict| verdict == failure.verdict());
    if let Some(smaller) = smaller {
        let case = &failure.case.name;
        let smaller = &smaller.case.name;
        told.evidence = Some(both!(
            "on case {case}; case {smaller} fails without it, so mending this will not be enough",
            "出现在测试点 {case}；测试点 {smaller} 没有这个问题也错了，所以只改这里还不够"
        ));
        cases.remove(smaller);
    }
    let finding = match told.certainty {
        Certainty::Cause => Finding::new(told, Weight::Explains, cases),
        _ => Finding::aside(told),
    };
    // A smaller failure that has no fault is still the one to show.
    if smaller.is_some() {
        finding
    } else {
        finding.seen_on(failure)
    }
}

pub fn warnings(inquiry: &Inquiry) -> Result<Vec<Finding>> {
    let source = inquiry.history.source;
    let said = inquiry
        .found
        .iter()
        .map(|finding| &finding.explanation)
        .collect_vec();
    let mut warnings = (inquiry.history.warnings)()?;
    warnings.retain(|warning| {
        let told = &warning.explanation;
        let line = told.line().and_then(|number| source.line(number));
        match warning.topic {
            _ if said.iter().any(|earlier| earlier.quote == told.quote) => false,
            Topic::Narrowing => false,
            Topic::UnsetVariable => said
                .iter()
                .all(|earlier| earlier.mistake != Mistake::UnsetMemory),
            // The compiler takes `%I64d` for a format that does not fit, and the habit has its own words.
            Topic::Other if told.mistake == Mistake::FormatString => {
                !line.is_some_and(|line| line.contains("%I64"))
            }
            _ => true,
        }
    });
    let shown = warnings.into_iter().take(MOST_WARNINGS);
    Ok(shown
        .map(|warning| Finding::aside(warning.explanation))
        .collect())
}
