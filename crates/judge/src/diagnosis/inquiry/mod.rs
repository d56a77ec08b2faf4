//! Asks each question about a solution's failures in turn, the surest first.

mod faults;
mod overflow;

use super::habits;
use super::shrink::Repetition;
use super::trial::{self, MendTrial};
use super::{Certainty, Examiner, Explanation, JudgedCase, Runs, Shows};
use super::{blanks, causes, endless, file_names, patterns, repeats, unread};
use crate::base::bilingual::Bilingual;
use crate::base::interrupt;
use crate::judges::verdict::Verdict;
use crate::languages::mistake::Mistake;
use anyhow::Result;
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
            .find(|witness| witness.failure.verdict() == verdict)
    }
}

struct Inquiry<'a, 'solution> {
    examiner: &'a Examiner<'solution>,
    runs: &'a Runs,
    /// Those that no cause accounts for yet, the best to show first.
    open: Vec<&'a JudgedCase>,
    found: Diagnosis,
    names_unset: bool,
    /// Whether a cause accounts for what it prints, so that the outputs show nothing more.
    are_outputs_explained: bool,
}

impl Examiner<'_> {
    /// Explains each mistake once, within the source's budget. After an interrupt nothing is said.
    pub fn diagnose(&self, runs: &Runs) -> Result<Diagnosis> {
        if interrupt::has_come() {
            return Ok(Diagnosis::default());
        }
        self.solution.source.budget.start();
        let failures = runs.failures_by_rank();
        let mut inquiry = Inquiry {
            examiner: self,
            runs,
            open: failures.filter(|own| !own.is_in_doubt()).collect(),
            found: Diagnosis::default(),
            names_unset: false,
            are_outputs_explained: false,
        };
        inquiry.run()?;
        let mut found = inquiry.found;
        found.explanations.extend(habits::notes(self.solution));
        found.explanations = repeats::each_once(found.explanations);
        Ok(found)
    }
}

fn not_enough(case: &str) -> Explanation {
    let text = both!(
        "mending that will not be enough: case {case} still fails with it mended",
        "只改这一处还不够：改了以后，测试点 {case} 仍然通不过。"
    );
    Explanation::new(Certainty::Note, Mistake::None, text)
}

impl Inquiry<'_, '_> {
    fn run(&mut self) -> Result<()> {
        if let Some(cause) = habits::emptiness(self.examiner.solution.source) {
            self.found.explanations.push(cause);
            return Ok(());
        }
        self.ask(Self::about_declared_memory)?;
        self.ask(Self::about_steadiness)?;
        // A repair proves nothing about a solution that may pass without it.
        if self.found.repetition != Repetition::SometimesPasses {
            self.ask(Self::about_file_names)?;
            self.ask(Self::about_blanks)?;
            self.ask(Self::about_habits)?;
        }
        self.ask(Self::about_setting)?;
        self.ask(Self::about_output)?;
        self.ask(Self::about_all_cases)?;
        self.ask(Self::about_unread_input)?;
        let examiner = self.examiner;
        thread::scope(|scope| {
            if self.open.iter().any(|failure| !failure.was_stopped()) {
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
        if self.found.witness_of(failure.verdict()).is_none() {
            self.found.witnesses.push(Witness {
                failure: failure.clone(),
                shows,
            });
        }
    }

    /// Of what no one failure shows.
    fn add(&mut self, explanations: impl IntoIterator<Item = Explanation>) {
        self.found.explanations.extend(explanations);
    }

    fn close(&mut self, explained: &[&JudgedCase]) {
        self.open
            .retain(|&open| !explained.iter().any(|&failure| std::ptr::eq(failure, open)));
    }

    /// Such a case was never run, so there is nothing else to see in it.
    fn about_declared_memory(&mut self) -> Result<()> {
        let solution = self.examiner.solution;
        let cause = |failure: &JudgedCase| causes::of_declared_memory(solution, failure);
        self.add(self.open.iter().find_map(|failure| cause(failure)));
        self.open.retain(|failure| cause(failure).is_none());
        Ok(())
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
        let solution = self.examiner.solution;
        for repair in habits::repairs(solution) {
            let trial = MendTrial::of(solution, &repair.text, &self.open)?;
            let (mut cause, mended) = (repair.cause, trial.mended);
            let unmended = if let Some(&first) = mended.first() {
                cause.evidence = self.score_of(&repair.text)?;
                self.tell([cause], first, None);
                if mended.len() == self.open.len().min(trial::TRIED) {
                    self.open.clear();
                }
                self.close(&mended);
                self.are_outputs_explained = true;
                // They were tried in order, so the first that is left was tried too.
                self.open.first().copied()
            } else if repair.is_always_due
                && self.found.repetition == Repetition::Same
                && let Some(&first) = trial.changed.first()
            {
                // A second mistake hides that this one would be a cause.
                cause.certainty = Certainty::Fault;
                cause.evidence = Some(both!("it changes what is printed", "它改变了程序的输出"));
                self.tell([cause], first, None);
                Some(first)
            } else {
                None
            };
            let name = unmended.map_or("", |failure| &failure.case.name);
            self.add((!name.is_empty()).then(|| not_enough(name)));
        }
        Ok(())
    }

    /// Only where the runs were those of the problem's cases, and none had to be stopped.
    fn score_of(&self, mended: &str) -> Result<Option<Bilingual>> {
        let (solution, seen) = (self.examiner.solution, &self.runs.observations);
        if seen.len() != solution.problem.cases.names().len()
            || seen.iter().any(|run| run.verdict.is_stop())
        {
            return Ok(None);
        }
        let score = trial::score(solution, mended);
        solution.source.budget.forgive(score)
    }

    /// Where it passes a case, or something is known, the same output says little.
    fn about_unread_input(&mut self) -> Result<()> {
        if self.examiner.knowledge.is_none()
            && !self.runs.has_passed()
            && self.found.explanations.is_empty()
        {
            self.add(unread::pattern(self.examiner.solution, &self.open)?);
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
            self.are_outputs_explained = true;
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
            let is_tainted = self.are_outputs_explained
                && failure.outcome.has_wrong_output()
                && self.examiner.knowledge.is_none();
            if is_tainted || verdicts.contains(&failure.verdict()) {
                continue;
            }
            let causes = causes::of_output(self.examiner, failure);
            if !causes.is_empty() {
                verdicts.push(failure.verdict());
                self.tell(causes, failure, None);
            }
        }
        self.are_outputs_explained |= verdicts.iter().any(|&own| own != Verdict::RuntimeError);
        Ok(())
    }

    /// Where the problem is known, the probes say more.
    fn about_all_cases(&mut self) -> Result<()> {
        if self.examiner.knowledge.is_none() {
            let has_checker = self.examiner.solution.problem.checking.has_checker();
            let (seen, are_explained) = (&self.runs.observations, self.are_outputs_explained);
            self.add(patterns::find(seen, has_checker, are_explained));
        }
        Ok(())
    }

    fn ever_ends(&self) -> bool {
        self.runs.has_passed() || self.open.iter().any(|own| own.outcome.ended_normally)
    }

    fn about_endless_runs(&mut self) -> Result<()> {
        if let Some(&failure) = self.open.iter().find(|failure| failure.was_stopped()) {
            let told = endless::explanations(self.examiner, failure, self.ever_ends())?;
            if !told.is_empty() {
                self.tell(told, failure, None);
            }
        }
        Ok(())
    }

    fn about_patterns(&mut self) -> Result<()> {
        // There is nothing to measure in a solution that, for a known cause, never gets to its end.
        let can_be_measured = (self.ever_ends() || self.found.explanations.is_empty())
            && self.found.repetition != Repetition::SometimesPasses
            && self
                .open
                .iter()
                .any(|own| own.is_sound && !own.was_stopped());
        let Some(knowledge) = self.examiner.knowledge.filter(|_| can_be_measured) else {
            return Ok(());
        };
        for pattern in knowledge.patterns(self.examiner.solution, self.runs)? {
            let shows = pattern.shows;
            self.add(pattern.explanations);
            let mut witnesses = self.open.clone();
            witnesses.retain(|own| own.is_sound && shows.iter().any(|shows| shows(&own.case)));
            if witnesses.is_empty()
                && let Some((case, outcome)) = pattern.example
            {
                self.tell([], &JudgedCase::drawn(case, outcome, None), shows.clone());
            }
            for failure in witnesses {
                self.tell([], failure, shows.clone());
            }
        }
        Ok(())
    }
}
