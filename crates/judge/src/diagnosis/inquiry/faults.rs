//! The questions that checked builds and the compiler's warnings answer.

use super::{Inquiry, Witness, overflow};
use crate::diagnosis::shrink::Repetition;
use crate::diagnosis::{Certainty, Explanation, Fault, JudgedCase, Origin};
use crate::languages::Topic;
use crate::languages::mistake::Mistake;
use anyhow::Result;
use std::collections::HashSet;
use std::time::Duration;

/// A checked build takes many times as long, so of the cases that took longer only one is checked.
const QUICK: Duration = Duration::from_millis(250);
const MOST_WARNINGS: usize = 5;

/// Of many failures, a few from the smallest to the largest, and the first of each verdict.
fn spread_of(mut failures: Vec<&JudgedCase>) -> Vec<&JudgedCase> {
    const GAPS: usize = 4;
    let (last, mut verdicts) = (failures.len().saturating_sub(1), HashSet::new());
    let mut are_spread = (0..).map(|index| (0..=GAPS).any(|step| step * last / GAPS == index));
    failures.retain(|own| are_spread.next().unwrap_or(false) | verdicts.insert(own.verdict()));
    failures
}

impl Inquiry<'_, '_> {
    /// The faults behind the failures of each verdict, and any use of unset memory.
    pub(super) fn about_faults(&mut self) -> Result<()> {
        let (examiner, budget) = (self.examiner, &self.examiner.solution.source.budget);
        let mut ended = self.open.clone();
        ended.retain(|failure| !failure.was_stopped());
        if self.examiner.knowledge.is_none() {
            ended = spread_of(ended);
        }
        let mut faults = Vec::<(Fault, &JudgedCase)>::new();
        // The smallest failure of each verdict, where a checked run of it found nothing.
        let mut clean: Vec<&JudgedCase> = Vec::new();
        for (index, &failure) in ended.iter().enumerate() {
            let is_alike = |other: &JudgedCase| other.verdict() == failure.verdict();
            let is_first = !ended[..index].iter().any(|other| is_alike(other));
            if faults.iter().any(|(_, other)| is_alike(other))
                || !is_first && failure.outcome.cost.cpu > QUICK
            {
                continue;
            }
            let found = budget.forgive(examiner.faults_behind(failure).map(Some))?;
            if is_first && found.as_ref().is_some_and(Vec::is_empty) {
                clean.push(failure);
            }
            faults.extend(found.into_iter().flatten().map(|fault| (fault, failure)));
        }
        let unset = budget.forgive(examiner.unset_memory_behind(&ended, !faults.is_empty()))?;
        let rests_on_layout = unset.is_some() || self.found.repetition != Repetition::Same;
        let narrow =
            budget.forgive(overflow::behind(self, &ended, &mut faults, rests_on_layout))?;
        let told = faults
            .into_iter()
            .map(|(own, case)| (own.explanation, case));
        for (explanation, failure) in told.chain(narrow) {
            self.tell_fault(explanation, failure, &clean);
        }
        if let Some((fault, failure)) = unset {
            self.names_unset = true;
            let found = &mut self.found;
            if fault.explanation.certainty == Certainty::Cause
                && found.repetition != Repetition::Same
            {
                // The probes have then measured only garbage.
                let is_from_data =
                    |own: &Witness| own.failure.origin != Origin::Drawn && own.shows.is_none();
                found.witnesses.retain(is_from_data);
                found
                    .explanations
                    .retain(|told| told.certainty != Certainty::Pattern);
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
        let smallest = clean.iter().find(|own| own.verdict() == failure.verdict());
        let can_be_named = explanation.place.is_some() && !failure.case.name.is_empty();
        match smallest.filter(|&&own| can_be_named && !std::ptr::eq(own, failure)) {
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
        let (source, all) = (self.examiner.solution.source, self.examiner.warnings()?);
        let shown = all.iter().filter(|own| own.topic != Topic::Narrowing);
        for warning in shown.take(MOST_WARNINGS) {
            let (told, said) = (&warning.explanation, &mut self.found.explanations);
            let line = told.line().and_then(|number| source.line(number));
            let is_known = match warning.topic {
                _ if said.iter().any(|earlier| earlier.quote == told.quote) => true,
                Topic::UnsetVariable => self.names_unset,
                // The compiler takes `%I64d` for a format that does not fit, and the habit has its own words.
                Topic::Other if told.mistake == Mistake::FormatString => {
                    line.is_some_and(|line| line.contains("%I64"))
                }
                _ => false,
            };
            said.extend((!is_known).then(|| told.clone()));
        }
        Ok(())
    }
}
