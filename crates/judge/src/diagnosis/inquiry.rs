//! Asks each question about a solution's failures in turn, the surest first.

use super::shrink::Repetition;
use super::{Certainty, Examiner, Explanation, Fault, JudgedCase, Origin, Pattern, Runs, Shows};
use super::{blanks, causes, endless, file_names, habits, overflow};
use crate::interrupt;
use crate::languages::Topic;
use crate::verdict::Verdict;
use anyhow::Result;
use itertools::Itertools;
use std::thread;

/// What can be said about a solution, beyond its verdicts.
#[derive(Default)]
pub struct Diagnosis {
    pub explanations: Vec<Explanation>,
    /// At most one for each verdict.
    pub witnesses: Vec<Witness>,
    pub repetition: Repetition,
}

/// A failure that shows the first mistake that is named for its verdict.
pub struct Witness {
    pub failure: JudgedCase,
    /// Which smaller cases would show it too, if that is known.
    pub shows: Option<Shows>,
}

impl Diagnosis {
    pub fn witness_of(&self, verdict: Verdict) -> Option<&Witness> {
        self.witnesses
            .iter()
            .find(|witness| witness.failure.outcome.verdict == verdict)
    }
}

struct Inquiry<'a, 'solution> {
    examiner: &'a Examiner<'solution>,
    runs: &'a Runs,
    /// Those that no cause accounts for yet, the best to show first.
    open: Vec<&'a JudgedCase>,
    found: Diagnosis,
    names_unset: bool,
}

impl Examiner<'_> {
    /// Explains each mistake once, within the source's budget. After an interrupt nothing is said.
    pub fn diagnose(&self, runs: &Runs) -> Result<Diagnosis> {
        if interrupt::has_come() {
            return Ok(Diagnosis::default());
        }
        self.solution.source.budget.start();
        let open = runs
            .failures_by_rank()
            .filter(|failure| !failure.is_in_doubt())
            .collect();
        let mut inquiry = Inquiry {
            examiner: self,
            runs,
            open,
            found: Diagnosis::default(),
            names_unset: false,
        };
        inquiry.run()?;
        let mut found = inquiry.found;
        let has_cause_there = |note: &Explanation| {
            found
                .explanations
                .iter()
                .any(|told| told.place == note.place && told.certainty == Certainty::Cause)
        };
        let notes = habits::notes(self.solution)
            .into_iter()
            .filter(|note| !has_cause_there(note))
            .collect_vec();
        found.explanations.extend(notes);
        found
            .explanations
            .sort_by_key(|explanation| explanation.certainty);
        found.explanations.dedup();
        Ok(found)
    }
}

impl Inquiry<'_, '_> {
    fn run(&mut self) -> Result<()> {
        self.ask(Self::about_steadiness)?;
        // A repair proves nothing about a solution that may pass without it.
        if self.found.repetition != Repetition::SometimesPasses {
            self.ask(Self::about_file_names)?;
            self.ask(Self::about_blanks)?;
            self.ask(Self::about_habits)?;
        }
        self.ask(Self::about_setting)?;
        self.ask(Self::about_output)?;
        let examiner = self.examiner;
        thread::scope(|scope| {
            if self
                .open
                .iter()
                .any(|failure| !failure.outcome.was_stopped())
            {
                scope.spawn(|| examiner.prepare());
            }
            self.ask(Self::about_endless_runs)?;
            self.ask(Self::about_patterns)?;
            self.ask(Self::about_faults)?;
            self.ask(Self::about_warnings)
        })
    }

    /// A question that the budget cuts short keeps what it had found.
    fn ask(&mut self, question: fn(&mut Self) -> Result<()>) -> Result<()> {
        if self.open.is_empty() {
            return Ok(());
        }
        let answered = question(self);
        self.examiner.solution.source.budget.forgive(answered)
    }

    fn tell(
        &mut self,
        explanations: impl IntoIterator<Item = Explanation>,
        failure: &JudgedCase,
        shows: Option<Shows>,
    ) {
        self.found.explanations.extend(explanations);
        if self.found.witness_of(failure.outcome.verdict).is_none() {
            self.found.witnesses.push(Witness {
                failure: failure.clone(),
                shows,
            });
        }
    }

    fn close(&mut self, explained: &[&JudgedCase]) {
        self.open
            .retain(|&open| !explained.iter().any(|&failure| std::ptr::eq(failure, open)));
    }

    fn about_steadiness(&mut self) -> Result<()> {
        self.found.repetition = Repetition::of(self.examiner.solution, &self.open)?;
        Ok(())
    }

    /// Without its input or its output nothing else about a solution can be seen.
    fn about_file_names(&mut self) -> Result<()> {
        let causes = file_names::causes(self.examiner.solution, &self.open)?;
        if !causes.is_empty() {
            self.found.explanations.extend(causes);
            self.open.clear();
        }
        Ok(())
    }

    fn about_habits(&mut self) -> Result<()> {
        for (habit, text) in habits::repairs(self.examiner.solution) {
            let mended = habits::mended_by(self.examiner.solution, &text, &self.open)?;
            if let Some(&first) = mended.first() {
                self.tell([habit], first, None);
                if mended.len() == self.open.len().min(habits::TRIED) {
                    self.open.clear();
                }
                self.close(&mended);
            }
        }
        Ok(())
    }

    fn about_blanks(&mut self) -> Result<()> {
        if let Some((cause, mended)) = blanks::cause(self.examiner.solution, &self.open)? {
            self.tell([cause], mended[0], None);
            self.close(&mended);
        }
        Ok(())
    }

    fn about_setting(&mut self) -> Result<()> {
        if let Some(cause) = causes::of_setting(self.examiner.solution, self.open[0], self.runs)? {
            self.found.explanations.push(cause);
            // One that prints to the right place without reading can still be looked at.
            if self.open[0].outcome.output.is_empty() || self.examiner.solution.files().is_some() {
                self.open.clear();
            }
        }
        Ok(())
    }

    fn about_output(&mut self) -> Result<()> {
        let mut verdicts = Vec::new();
        for failure in self.open.clone() {
            if verdicts.contains(&failure.outcome.verdict) {
                continue;
            }
            let causes = causes::of_output(self.examiner, failure);
            if !causes.is_empty() {
                verdicts.push(failure.outcome.verdict);
                self.tell(causes, failure, None);
            }
        }
        Ok(())
    }

    fn about_endless_runs(&mut self) -> Result<()> {
        if let Some(&failure) = self
            .open
            .iter()
            .find(|failure| failure.outcome.was_stopped())
            && let Some(cause) = endless::cause(self.examiner, failure)?
        {
            self.tell([cause], failure, None);
        }
        Ok(())
    }

    fn about_patterns(&mut self) -> Result<()> {
        let solution = self.examiner.solution;
        // There is nothing to measure in a solution that, for a known cause, never gets to its end.
        let is_dead = !self.runs.has_passed()
            && !self.found.explanations.is_empty()
            && self
                .open
                .iter()
                .all(|failure| !failure.outcome.ended_normally);
        let can_be_measured = self.found.repetition != Repetition::SometimesPasses
            && self
                .open
                .iter()
                .any(|failure| failure.is_sound && !failure.outcome.was_stopped());
        let Some(knowledge) = self
            .examiner
            .knowledge
            .filter(|_| can_be_measured && !is_dead)
        else {
            return Ok(());
        };
        let patterns = knowledge.patterns(solution, self.runs)?;
        self.found.explanations.extend(
            patterns
                .iter()
                .flat_map(|pattern| pattern.explanations.clone()),
        );
        for Pattern { shows, example, .. } in patterns {
            let is_shown_by = |failure: &&JudgedCase| {
                failure.is_sound && shows.as_ref().is_some_and(|shows| shows(&failure.case))
            };
            let mut witnesses = self
                .open
                .iter()
                .copied()
                .filter(is_shown_by)
                .cloned()
                .unique_by(|failure| failure.outcome.verdict)
                .collect_vec();
            if let (true, Some((case, outcome))) = (witnesses.is_empty(), example) {
                witnesses.push(JudgedCase {
                    is_sound: true,
                    case,
                    origin: Origin::Drawn,
                    outcome,
                    fault: None,
                });
            }
            for failure in &witnesses {
                self.tell([], failure, shows.clone());
            }
        }
        Ok(())
    }

    /// The first fault behind the failures of each verdict, and any use of unset memory.
    fn about_faults(&mut self) -> Result<()> {
        let (examiner, mut faults) = (self.examiner, Vec::<(Fault, &JudgedCase)>::new());
        let ended = self
            .open
            .iter()
            .copied()
            .filter(|failure| !failure.outcome.was_stopped())
            .collect_vec();
        let mut verdicts: Vec<Verdict> = Vec::new();
        for &failure in &ended {
            let JudgedCase { case, outcome, .. } = failure;
            if !verdicts.contains(&outcome.verdict)
                && let Some(fault) = examiner
                    .solution
                    .source
                    .budget
                    .forgive(examiner.sanitize(case, outcome))?
            {
                verdicts.push(outcome.verdict);
                faults.push((fault, failure));
            }
        }
        faults.sort_by_key(|(fault, _)| fault.explanation.certainty);
        let (mut faults, failures): (Vec<_>, Vec<_>) = faults
            .into_iter()
            .unique_by(|(fault, _)| fault.line)
            .unzip();
        let narrow = examiner.solution.source.budget.forgive(overflow::behind(
            examiner.solution,
            &ended,
            &mut faults,
        ))?;
        for (fault, failure) in faults.iter().zip(failures) {
            self.tell([fault.explanation.clone()], failure, None);
        }
        if let Some((cause, failure)) = narrow {
            self.tell([cause], failure, None);
        }
        if let Some((fault, failure)) = examiner.unset_memory_behind(&ended, !faults.is_empty())? {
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

    fn about_warnings(&mut self) -> Result<()> {
        for warning in self.examiner.warnings()? {
            let is_said = self
                .found
                .explanations
                .iter()
                .any(|told| told.quote == warning.explanation.quote);
            if !(is_said || self.names_unset && warning.topic == Topic::UnsetVariable) {
                self.found.explanations.push(warning.explanation.clone());
            }
        }
        Ok(())
    }
}
