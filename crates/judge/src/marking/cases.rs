//! Judges a source on the problem's own cases.

use super::assessment::{Assessment, CaseResult, Unfit};
use super::example::{Example, Length};
use super::{Admitted, Detail, Marker, Progress};
use crate::base::bilingual::Bilingual;
use crate::base::words::plural;
use crate::data::{Case, Paths};
use crate::diagnosis::{Examiner, Fault, InputOrigin, JudgedCase, Runs};
use crate::judges::verdict::Verdict;
use crate::run::outcome::Outcome;
use crate::run::source::Source;
use anyhow::Result;
use itertools::{Itertools, chain};
use std::sync::Arc;

type Listener<'a> = &'a mut dyn FnMut(Progress) -> Result<()>;

/// A whole class's are held until it is explained. A crash's words name the folder of that build.
fn is_worth_keeping(outcome: &Outcome) -> bool {
    const MOST_BYTES: usize = 16 * 1024;
    let right_line = outcome
        .difference
        .iter()
        .flat_map(|difference| &difference.expected);
    let mut texts = right_line.chain([&outcome.output]);
    outcome.verdict != Verdict::Accepted
        && outcome.stderr.is_empty()
        && texts.all(|text| text.len() <= MOST_BYTES)
}

/// What an earlier result shows of a case, if running it again would show no more.
fn recalled(old: &CaseResult, case: &Case, runs: &Runs) -> Option<Outcome> {
    if let Some(outcome) = &old.outcome {
        return Some(Outcome::clone(outcome));
    }
    let is_smaller =
        |run: &JudgedCase| run.verdict() == old.verdict && run.case.input.len() <= case.input.len();
    let was_smaller_stopped = old.verdict.is_stop() && runs.failures().iter().any(is_smaller);
    (old.verdict == Verdict::Accepted || was_smaller_stopped)
        .then(|| Outcome::assumed(old.verdict, case))
}

impl Marker<'_> {
    pub fn assess(&self, source: &Source, listen: Listener) -> Result<Assessment> {
        self.assess_knowing(source, &[], listen)
    }

    /// Runs an input that has no answer. There is no run after a CE.
    pub fn try_out(
        &self,
        source: &Source,
        input: Vec<u8>,
    ) -> Result<(Assessment, Option<Example>)> {
        let case = Case::of(input);
        let (result, admitted) = self.admit(source, || [Ok(case.clone())].into_iter(), false)?;
        let Some(Admitted { solution, .. }) = admitted else {
            return Ok((result, None));
        };
        let outcome = solution.judge(&case)?;
        let run = JudgedCase::drawn(case, outcome, None);
        let example = Example::of(&Examiner::new(&solution, None), &run, Length::Full);
        Ok((result, Some(example)))
    }

    /// Adds the examples and explanations to a result that has only verdicts. No verdict changes.
    pub fn explain_result(&self, source: &Source, result: &mut Assessment) -> Result<()> {
        // A compile error is explained when it is met.
        if result.compile_error.is_some() {
            return Ok(());
        }
        let again = self.assess_knowing(source, &result.cases, &mut |_| Ok(()))?;
        for (case, again) in result.cases.iter_mut().zip(again.cases) {
            case.data_fault = again.data_fault;
        }
        result.examples = again.examples;
        result.explanations = again.explanations;
        result.notes = again.notes;
        let unchecked = chain(result.unchecked.clone(), again.unchecked);
        result.unchecked = unchecked.unique().collect();
        Ok(())
    }

    /// `earlier` are the cases of an earlier result for the same source.
    fn assess_knowing(
        &self,
        source: &Source,
        earlier: &[CaseResult],
        listen: Listener,
    ) -> Result<Assessment> {
        let set = &self.problem.cases;
        let (mut result, admitted) = self.admit(source, || set.cases(), true)?;
        let Some(Admitted { solution, outcomes }) = admitted else {
            if self.detail != Detail::Verdicts {
                self.score_refusal(source, &mut result)?;
            }
            return Ok(result);
        };
        let examiner = Examiner::new(&solution, self.knowledge);
        let mut known = outcomes.into_iter();
        let mut runs = Runs::default();
        let mut faults = Vec::new();
        for (case, paths) in set.cases().zip(set.paths()) {
            if let Some(note) = self.loss_of_patience(&result.cases) {
                result.notes.push(note);
                break;
            }
            let case = case?;
            let old = earlier.get(result.cases.len());
            let outcome = match known.next().or_else(|| recalled(old?, &case, &runs)) {
                Some(outcome) => outcome,
                None => solution.judge_and_note(&case)?,
            };
            if let Some(status) = outcome.forgiven_status {
                result.unfit_today.get_or_insert(Unfit::ExitStatus(status));
            }
            let (judged, run) = self.record(&examiner, case, paths, outcome, &mut faults)?;
            listen(Progress::Judged(&judged))?;
            result.cases.push(judged);
            if self.detail != Detail::Verdicts {
                runs.add(run);
            }
        }
        let shares = result.cases.iter().map(|case| case.share);
        result.score = self.problem.score(shares);
        if self.detail != Detail::Verdicts {
            if !runs.failures().is_empty() {
                listen(Progress::LookingForCause)?;
            }
            self.explain(&examiner, &runs, &mut result)?;
        }
        let near_miss = result
            .near_misses()
            .next()
            .map(|near_miss| near_miss.note.clone());
        result.notes.extend(near_miss);
        result.unchecked = examiner.gaps();
        Ok(result)
    }

    /// The note, if no more cases are to be run after these.
    fn loss_of_patience(&self, cases: &[CaseResult]) -> Option<Bilingual> {
        let stopped = cases.iter().filter(|case| case.verdict.is_stop()).count();
        let left = self.problem.cases.names().len() - cases.len();
        let s = plural(left);
        (self.patience == Some(stopped)).then(|| both!(
            "stopped after {stopped} cases of TLE or OLE, with {left} case{s} not run; --all runs every one",
            "已有 {stopped} 个测试点超时或输出太多，剩下的 {left} 个没有运行。加上 --all 可以全部运行。"
        ))
    }

    /// `faults` are those that earlier cases have shown.
    fn record(
        &self,
        examiner: &Examiner,
        case: Case,
        paths: Paths,
        outcome: Outcome,
        faults: &mut Vec<Fault>,
    ) -> Result<(CaseResult, JudgedCase)> {
        let new_faults = examiner.new_faults(self.checks, &case, &outcome, faults)?;
        let is_looked_into =
            self.detail != Detail::Verdicts && outcome.verdict != Verdict::Accepted;
        let data_fault = is_looked_into
            .then(|| examiner.knowledge?.blame(examiner.solution, &case, &paths))
            .flatten();
        let run = JudgedCase {
            is_sound: data_fault.is_none(),
            case,
            origin: InputOrigin::File(paths.input.clone()),
            outcome,
            fault: None,
        };
        let judged = CaseResult {
            name: run.case.name.clone(),
            input: paths.input,
            verdict: run.verdict(),
            time_ms: run.outcome.cost.cpu.as_millis().try_into()?,
            memory_bytes: run.outcome.cost.memory,
            is_near_limit: run.outcome.is_near_limit,
            share: run.outcome.share,
            near_miss: run.outcome.near_miss.clone(),
            message: run.outcome.message.clone(),
            faults: new_faults
                .iter()
                .map(|fault| fault.explanation.clone())
                .collect_vec(),
            data_fault,
            outcome: is_worth_keeping(&run.outcome).then(|| Arc::new(run.outcome.clone())),
            shown: (self.detail == Detail::InFull)
                .then(|| Example::of(examiner, &run, Length::Full)),
        };
        Ok((judged, run))
    }

    fn explain(&self, examiner: &Examiner, runs: &Runs, result: &mut Assessment) -> Result<()> {
        let diagnosis = examiner.diagnose(runs)?;
        if self.detail == Detail::Explained {
            result.examples = Example::of_each_verdict(examiner, runs, &diagnosis)?;
        }
        result.notes.extend(diagnosis.repetition.note());
        result.notes.extend(examiner.solution.source.budget.note());
        result.explanations = diagnosis.explanations;
        Ok(())
    }
}
