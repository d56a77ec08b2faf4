//! The verdict on one run of a solution.

use super::confine;
use super::launch::{Run, RunMode};
use super::reason::Reason;
use super::solution::Solution;
use super::system;
use crate::base::text;
use crate::data::Case;
use crate::judges::verdict::Verdict;
use crate::judges::{Difference, Io};
use crate::languages::Language;
use crate::problem::checking::{Checked, NearMiss, Submitted};
use anyhow::{Result, bail};
use sandbox::Cost;
use std::sync::Mutex;

#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    /// Of the case's score, from 0 to 1.
    pub share: f64,
    pub cost: Cost,
    /// Why the output was not checked.
    pub reason: Option<Reason>,
    pub difference: Option<Difference>,
    pub near_miss: Option<NearMiss>,
    /// A checker's own words.
    pub message: Option<String>,
    pub output: Vec<u8>,
    pub stderr: Vec<u8>,
    /// Whether it was seen to read standard input.
    pub read_stdin: bool,
    /// Whether it was still there when it was stopped.
    pub was_killed: bool,
    /// Whether it ended by itself, with status 0.
    pub ended_normally: bool,
    /// One other than 0, on a judge that checks the output all the same.
    pub forgiven_status: Option<i32>,
    pub is_near_limit: bool,
}

impl Outcome {
    /// In the place of a run that would pass again, or be stopped again.
    pub fn assumed(verdict: Verdict, case: &Case) -> Self {
        let has_passed = verdict == Verdict::Accepted;
        Self {
            verdict,
            share: f64::from(has_passed),
            cost: Cost::default(),
            reason: None,
            difference: None,
            near_miss: None,
            message: None,
            output: Vec::from(if has_passed { &case.answer[..] } else { &[] }),
            stderr: Vec::new(),
            read_stdin: false,
            was_killed: !has_passed,
            ended_normally: has_passed,
            forgiven_status: None,
            is_near_limit: false,
        }
    }

    pub fn has_bad_access(&self) -> bool {
        matches!(self.reason, Some(Reason::Crash { status, .. }) if sandbox::is_bad_access(status))
    }

    /// Whether the two have one verdict, or may differ only in the limit that came first: a recursion
    /// without end uses up memory, time and the stack together.
    pub fn ends_like(&self, other: &Self) -> bool {
        let is_race = |one: &Self, other: &Self| {
            one.verdict == Verdict::MemoryLimitExceeded
                && (other.verdict == Verdict::TimeLimitExceeded || other.has_bad_access())
        };
        self.verdict == other.verdict || is_race(self, other) || is_race(other, self)
    }

    /// Whether the two end alike, and have one output.
    pub fn is_like(&self, other: &Self) -> bool {
        self.ends_like(other) && self.output == other.output
    }

    /// Whether its global variables alone are over the limit.
    pub fn was_not_loaded(&self) -> bool {
        matches!(self.reason, Some(Reason::Declared(limit)) if self.cost.memory > limit)
    }

    pub fn was_stopped(&self) -> bool {
        self.verdict.is_stop()
    }

    /// Whether it ran to its end, and the output was found wanting.
    pub fn has_wrong_output(&self) -> bool {
        self.reason.is_none() && self.verdict != Verdict::Accepted
    }

    /// Whether it is accepted, or the real judge may accept it.
    pub fn is_right_in_substance(&self) -> bool {
        self.verdict == Verdict::Accepted || self.near_miss.is_some()
    }
}

impl Solution<'_> {
    /// Runs one case and judges it.
    pub fn judge(&self, case: &Case) -> Result<Outcome> {
        self.outcome_of(case, self.run(case, RunMode::Real)?)
    }

    /// For one of the problem's own cases. A slip and its explanation try the same mend, and must agree on its score.
    pub fn judge_and_note(&self, case: &Case) -> Result<Outcome> {
        let outcome = self.judge(case)?;
        if outcome.was_stopped() || outcome.verdict == Verdict::Accepted {
            let mut settled = self.program.settled.lock().expect("no holder panics");
            settled.insert(case.name.clone(), outcome.verdict);
        }
        Ok(outcome)
    }

    /// What [`Self::judge_and_note`] noted for this case.
    pub fn noted(&self, case: &Case) -> Option<Outcome> {
        let settled = self.program.settled.lock().expect("no holder panics");
        Some(Outcome::assumed(*settled.get(&case.name)?, case))
    }

    pub fn check(&self, case: &Case, output: &[u8]) -> Result<Checked> {
        let submitted = Submitted {
            case,
            output,
            code: &self.source.bytes,
            files: self.problem.files(),
            worth: self.problem.worth_of(&case.name),
        };
        self.problem.checking.check(self.judge, &submitted)
    }

    /// Whether this output is known to be right.
    pub fn is_right(&self, case: &Case, output: &[u8]) -> bool {
        self.check(case, output)
            .is_ok_and(|checked| checked.verdict == Verdict::Accepted)
    }

    pub fn outcome_of(&self, case: &Case, run: Run) -> Result<Outcome> {
        let ending = run.ending;
        let was_killed = ending.status().is_none();
        let output_file = run.output_file;
        let mut abnormal_end = run.abnormal_end;
        let ended_normally = abnormal_end.is_none();
        let mut forgiven_status = None;
        if let Some((_, Reason::Exit(status))) = abnormal_end
            && self.judge.forgives_exit_status
            && output_file.is_some()
        {
            forgiven_status = Some(status);
            abnormal_end = None;
        }
        let output = match (self.judge.io, self.files()) {
            (Io::Files { without_output }, Some((_, name))) => {
                if output_file.is_none() && abnormal_end.is_none() {
                    abnormal_end = Some((without_output, Reason::NoOutputFile(name.to_owned())));
                }
                output_file.unwrap_or_default()
            }
            _ => ending.stdout,
        };
        let output = if self.source.facts().is_none_or(|facts| facts.has_text_mode) {
            system::as_on_linux(output)
        } else {
            output
        };
        let (checked, reason) = match abnormal_end {
            Some((verdict, reason)) => (Checked::plain(verdict), Some(reason)),
            None => (self.check(case, &output)?, None),
        };
        if checked.verdict == Verdict::RuntimeError {
            self.ensure_language_runs()?;
        }
        Ok(Outcome {
            verdict: checked.verdict,
            share: checked.share,
            cost: ending.cost,
            reason,
            difference: checked.difference,
            near_miss: checked.near_miss,
            message: checked.message,
            output,
            stderr: ending.stderr,
            read_stdin: ending.read_stdin,
            was_killed,
            ended_normally,
            forgiven_status,
            is_near_limit: run.is_near_limit,
        })
    }

    /// A crash is the solution's only if an empty program runs.
    fn ensure_language_runs(&self) -> Result<()> {
        static RUNNING: Mutex<Vec<Language>> = Mutex::new(Vec::new());
        let mut running = RUNNING.lock().expect("no holder panics");
        let Some(language) = self.source.language().filter(|new| !running.contains(new)) else {
            return Ok(());
        };
        let source = self.source.variant(language.facts().empty_program);
        if let Some(empty) = self.with_source(&source)?
            && let run = empty.run(&Case::default(), RunMode::Real)?
            && let Some((Verdict::RuntimeError, reason)) = run.abnormal_end
        {
            let printed =
                text::decode([run.ending.stdout, run.ending.stderr].concat().trim_ascii());
            bail!(
                say!(
                    "even an empty {language} program fails here ({reason}): {printed}",
                    "在这台电脑上，连空的 {language} 程序都运行不了（{reason}）：{printed}"
                ) + &confine::hint()
            );
        }
        running.push(language);
        Ok(())
    }
}
