//! The questions that checked builds and the compiler's warnings answer.

use super::{Inquiry, overflow};
use crate::diagnosis::shrink::Repetition;
use crate::diagnosis::{Certainty, Explanation, Fault, JudgedCase, Origin};
use crate::languages::Topic;
use crate::languages::mistake::Mistake;
use anyhow::Result;
use std::time::Duration;

/// A checked build takes many times as long, so of the cases that took longer only one is checked.
const QUICK: Duration = Duration::from_millis(250);
const MOST_WARNINGS: usize = 5;

/// Of many failures, a few from the smallest to the largest, and the first of each verdict.
fn spread_of(failures: Vec<&JudgedCase>) -> Vec<&JudgedCase> {
    const GAPS: usize = 4;
    let last = failures.len().saturating_sub(1);
    let is_taken = |&(index, failure): &(usize, &&JudgedCase)| {
        (0..=GAPS).any(|step| step * last / GAPS == index)
            || failures[..index]
                .iter()
                .all(|other| other.outcome.verdict != failure.outcome.verdict)
    };
    failures
        .iter()
        .enumerate()
        .filter(is_taken)
        .map(|(_, failure)| *failure)
        .collect()
}

impl Inquiry<'_, '_> {
    /// The faults behind the failures of each verdict, and any use of unset memory.
    pub(super) fn about_faults(&mut self) -> Result<()> {
        let (examiner, budget) = (self.examiner, &self.examiner.solution.source.budget);
        let mut ended = self.open.clone();
        ended.retain(|failure| !failure.outcome.was_stopped());
        if self.examiner.knowledge.is_none() {
            ended = spread_of(ended);
        }
        let mut faults = Vec::<(Fault, &JudgedCase)>::new();
        // The smallest failure of each verdict, where a checked run of it found nothing.
        let mut clean: Vec<&JudgedCase> = Vec::new();
        for (index, &failure) in ended.iter().enumerate() {
            let is_alike = |other: &JudgedCase| other.outcome.verdict == failure.outcome.verdict;
            let is_first = !ended[..index].iter().any(|other| is_alike(other));
            if faults.iter().any(|(_, other)| is_alike(other))
                || !is_first && failure.outcome.cost.cpu > QUICK
            {
                continue;
            }
            let found = budget.forgive(examiner.faults_behind(failure).map(Some))?;
            clean.extend(
                found
                    .as_ref()
                    .filter(|found| found.is_empty() && is_first)
                    .map(|_| failure),
            );
            faults.extend(found.into_iter().flatten().map(|fault| (fault, failure)));
        }
        let unset = budget.forgive(examiner.unset_memory_behind(&ended, !faults.is_empty()))?;
        let rests_on_layout = unset.is_some() || self.found.repetition != Repetition::Same;
        let narrow =
            budget.forgive(overflow::behind(self, &ended, &mut faults, rests_on_layout))?;
        let told = faults
            .iter()
            .map(|(fault, failure)| (fault.explanation.clone(), *failure));
        for (explanation, failure) in told.chain(narrow) {
            self.tell_fault(explanation, failure, &clean);
        }
        if let Some((fault, failure)) = unset {
            self.names_unset = true;
            if fault.explanation.certainty == Certainty::Cause
                && self.found.repetition != Repetition::Same
            {
                // The probes have then measured only garbage.
                self.found
                    .explanations
                    .retain(|told| told.certainty != Certainty::Pattern);
                self.found.witnesses.retain(|example| {
                    example.failure.origin != Origin::Drawn && example.shows.is_none()
                });
            }
            self.tell([fault.explanation], failure, None);
        }
        Ok(())
    }

    /// A smaller failure that has no fault is still the one to show.
    fn tell_fault(
        &mut self,
        mut explanation: Explanation,
        failure: &JudgedCase,
        clean: &[&JudgedCase],
    ) {
        let is_smaller = |other: &&&JudgedCase| {
            other.outcome.verdict == failure.outcome.verdict && !std::ptr::eq(**other, failure)
        };
        let has_place = explanation.place.is_some();
        match clean
            .iter()
            .find(is_smaller)
            .filter(|_| has_place && !failure.case.name.is_empty())
        {
            Some(smaller) => {
                let (case, smaller) = (&failure.case.name, &smaller.case.name);
                explanation.evidence = Some(both!(
                    "on case {case}; case {smaller} fails without it, so mending this will not be enough",
                    "出现在测试点 {case}；测试点 {smaller} 没有这个问题也错了，所以只改这里还不够"
                ));
                self.found.explanations.push(explanation);
            }
            None => self.tell([explanation], failure, None),
        }
    }

    pub(super) fn about_warnings(&mut self) -> Result<()> {
        let all = self.examiner.warnings()?.iter();
        for warning in all
            .filter(|warning| warning.topic != Topic::Narrowing)
            .take(MOST_WARNINGS)
        {
            let is_said = self
                .found
                .explanations
                .iter()
                .any(|told| told.quote == warning.explanation.quote);
            // The compiler takes `%I64d` for a format that does not fit, and the habit has its own words.
            let line = warning.explanation.line().and_then(|line| {
                self.examiner
                    .solution
                    .source
                    .text
                    .lines()
                    .nth(line.checked_sub(1)?)
            });
            let is_habit = warning.explanation.mistake == Mistake::FormatString
                && warning.topic == Topic::Other
                && line.is_some_and(|line| line.contains("%I64"));
            if !(is_said || is_habit || self.names_unset && warning.topic == Topic::UnsetVariable) {
                self.found.explanations.push(warning.explanation.clone());
            }
        }
        Ok(())
    }
}
