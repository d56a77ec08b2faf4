//! Shows that a solution uses memory that it never set, by changing what that memory holds.

use super::warnings::Warning;
use super::{Certainty, Check, Examiner, Explanation, Fault, JudgedCase};
use crate::data::Case;
use crate::judges::verdict::Verdict::{MemoryLimitExceeded, TimeLimitExceeded};
use crate::languages::Topic;
use crate::languages::mistake::Mistake;
use crate::run::outcome::Outcome;
use crate::run::solution::Solution;
use anyhow::Result;

/// How often each of the two builds must do the same again, in turns, for a difference between them
/// to be the memory's doing.
const CONTROLS: usize = 8;

impl Examiner<'_> {
    pub(super) fn unset_memory_behind<'f>(
        &self,
        failures: &[&'f JudgedCase],
        has_other_fault: bool,
    ) -> Result<Option<(Fault, &'f JudgedCase)>> {
        let is_suspect = self.unset_variable()?.is_some();
        // What lies outside an array changes with the garbage too, so then only a warning tells.
        if has_other_fault && !is_suspect {
            return Ok(None);
        }
        for &failure in failures {
            if let Some(fault) =
                self.fill_with_garbage(&failure.case, &failure.outcome, is_suspect)?
            {
                return Ok(Some((fault, failure)));
            }
        }
        Ok(None)
    }

    /// Unless the compiler suspects a variable, garbage must first change the plain outcome.
    pub(super) fn fill_with_garbage(
        &self,
        case: &Case,
        plain: &Outcome,
        is_suspect: bool,
    ) -> Result<Option<Fault>> {
        let Some(garbled) = self.garbled()? else {
            return Ok(None);
        };
        let dirty = garbled.judge(case)?;
        let is_only_slow = matches!(dirty.verdict, TimeLimitExceeded | MemoryLimitExceeded);
        if is_only_slow || !is_suspect && is_same(&dirty, plain) {
            return Ok(None);
        }
        // The plain build may differ from itself, for just this reason, so it is no control.
        let control: &Solution = self.zeroed()?.as_ref().unwrap_or(self.solution);
        let clean = control.judge(case)?;
        if is_same(&clean, &dirty) {
            return Ok(None);
        }
        for (build, first) in [(control, &clean), (garbled, &dirty)].repeat(CONTROLS) {
            if !is_same(&build.judge(case)?, first) {
                return Ok(None);
            }
        }
        let certainty = if clean.is_right_in_substance() && !plain.is_right_in_substance() {
            Certainty::Cause
        } else {
            Certainty::Fault
        };
        self.unset_memory(certainty).map(Some)
    }

    fn unset_memory(&self, certainty: Certainty) -> Result<Fault> {
        let warning = self.unset_variable()?;
        let text = match warning.and_then(|warning| warning.subject.as_ref()) {
            Some(name) => both!(
                "it uses memory that it never set, in `{name}`; give that a first value",
                "`{name}` 未初始化就被使用了，它的值会影响输出。定义时先给它赋初值。"
            ),
            None => both!(
                "it uses memory that it never set; give each variable and array a first value",
                "有变量或数组未初始化就被使用了，它的值会影响输出。定义时先赋初值。"
            ),
        };
        let line = warning.and_then(|warning| warning.explanation.line());
        let explanation =
            Explanation::new(certainty, Mistake::UnsetMemory, text).at(self.solution.source, line);
        Ok(Fault::unplaced(Check::Garbage, explanation))
    }

    /// The first variable that the compiler takes for unset.
    fn unset_variable(&self) -> Result<Option<&Warning>> {
        let mut warnings = self.warnings()?.iter();
        Ok(warnings.find(|warning| warning.topic == Topic::UnsetVariable))
    }
}

fn is_same(one: &Outcome, other: &Outcome) -> bool {
    one.is_right_in_substance() && other.is_right_in_substance() || one.is_like(other)
}
