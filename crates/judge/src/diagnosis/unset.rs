//! Shows that a solution uses memory that it never set, by changing what that memory holds.

use super::shrink::FailingInput;
use super::warnings::Warning;
use super::{Check, Examiner, Explanation, Fault, Kind};
use crate::data::Case;
use crate::languages::Topic;
use crate::run::build::Build;
use crate::run::solution::{Outcome, Solution};
use crate::verdict::Verdict;
use anyhow::Result;

impl Examiner<'_> {
    pub(super) fn unset_memory_behind(
        &self,
        failures: &[&FailingInput],
        has_other_fault: bool,
    ) -> Result<Option<Fault>> {
        let is_suspect = self.unset_variable()?.is_some();
        // What lies outside an array changes with the garbage too, so then only a warning tells.
        if failures.is_empty() || has_other_fault && !is_suspect {
            return Ok(None);
        }
        let mut tried = failures
            .iter()
            .map(|failure| self.fill_with_garbage(&failure.case, &failure.outcome));
        let fault = tried.find_map(Result::transpose).transpose()?;
        if (fault.is_some() || is_suspect) && self.passes_with_zeros(failures)? {
            return self.unset_memory(Kind::Cause).map(Some);
        }
        Ok(fault)
    }

    fn passes_with_zeros(&self, failures: &[&FailingInput]) -> Result<bool> {
        let Some(flags) = self
            .solution
            .source
            .language()
            .and_then(|language| language.facts().zero_flags)
        else {
            return Ok(false);
        };
        let Build::Ready(zeroed) = self.solution.checked(flags, &[])? else {
            return Ok(false);
        };
        let Some(garbled) = self.garbled()? else {
            return Ok(false);
        };
        for failure in failures
            .iter()
            .filter(|failure| failure.outcome.ended_normally && !failure.is_minor())
        {
            let passes = |built: &Solution| {
                built
                    .judge(&failure.case)
                    .map(|outcome| outcome.is_right_in_substance())
            };
            if passes(&zeroed)? && !passes(garbled)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn unset_memory(&self, kind: Kind) -> Result<Fault> {
        let warning = self.unset_variable()?;
        let text = match warning.and_then(|warning| warning.subject.as_ref()) {
            Some(name) => say!(
                "it uses memory that it never set, in `{name}`; give that a first value",
                "`{name}` 未初始化就被使用了，它的值会影响输出。定义时先给它赋初值。"
            ),
            None => say!(
                "it uses memory that it never set; give each variable and array a first value",
                "有变量或数组未初始化就被使用了，它的值会影响输出。定义时先赋初值。"
            ),
        };
        let line = warning.and_then(|warning| warning.explanation.line());
        Ok(Fault {
            check: Check::Garbage,
            damage: None,
            line: None,
            explanation: Explanation::new(kind, text).at(self.solution.source, line),
        })
    }

    /// The first variable that the compiler takes for unset.
    fn unset_variable(&self) -> Result<Option<&Warning>> {
        Ok(self
            .warnings()?
            .iter()
            .find(|warning| warning.topic == Topic::UnsetVariable))
    }

    pub(super) fn fill_with_garbage(&self, case: &Case, plain: &Outcome) -> Result<Option<Fault>> {
        let Some(garbled) = self.garbled()? else {
            return Ok(None);
        };
        let outcome = garbled.judge(case)?;
        let is_only_slow = matches!(
            outcome.verdict,
            Verdict::TimeLimitExceeded | Verdict::MemoryLimitExceeded
        );
        let is_same = if plain.is_right_in_substance() {
            outcome.is_right_in_substance()
        } else {
            // An output that changes even with the same garbage says nothing about it.
            outcome.output == plain.output || outcome.output != garbled.judge(case)?.output
        };
        if is_same || is_only_slow {
            return Ok(None);
        }
        self.unset_memory(Kind::Fault).map(Some)
    }
}
