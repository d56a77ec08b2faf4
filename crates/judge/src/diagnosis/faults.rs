//! Tells which of the faults on a failing case are what makes it fail.

use super::{Certainty, Examiner, Fault, JudgedCase};
use crate::languages::Damage;
use crate::run::launch::RunMode;
use anyhow::Result;
use itertools::Itertools;

const MOST_NAMED: usize = 4;

fn is_overflow(fault: &Fault) -> bool {
    matches!(fault.damage, Some(Damage::Overflow { .. }))
}

fn is_overrun(fault: &Fault) -> bool {
    fault.damage.as_ref().is_some_and(Damage::is_overrun)
}

impl Examiner<'_> {
    /// The first fault may be harmless, so where that matters the run is repeated and let go on.
    pub(super) fn faults_behind(&self, failure: &JudgedCase) -> Result<Vec<Fault>> {
        let JudgedCase { case, outcome, .. } = failure;
        let Some(first) = self.sanitize(case, outcome)? else {
            return Ok(Vec::new());
        };
        let mut all = vec![first];
        let may_hide_others = is_overflow(&all[0])
            || all[0].explanation.certainty != Certainty::Cause && !outcome.ended_normally;
        if may_hide_others && let Some(going_on) = self.going_on(outcome)? {
            let later = going_on
                .run(case, RunMode::Halted)
                .and_then(|run| self.faults_in(&run.ending, outcome));
            all.extend(self.solution.source.budget.forgive(later)?);
        }
        Ok(weighed(all, outcome.has_bad_access()))
    }
}

/// The faults of one run, in their order, less what only follows from an overrun.
fn weighed(mut faults: Vec<Fault>, has_bad_access: bool) -> Vec<Fault> {
    let kind = |fault: &Fault| (fault.line, fault.explanation.mistake);
    if let Some(first_overrun) = faults.iter().position(is_overrun) {
        // Memory may be damaged from here on, so nothing later is certain.
        let later = faults.split_off(first_overrun + 1);
        let is_wild = |fault: &Fault| matches!(fault.damage, Some(Damage::WildAddress));
        let is_cause = |fault: &Fault| fault.explanation.certainty == Certainty::Cause;
        let crash_line = later
            .iter()
            .find(|fault| is_wild(fault))
            .and_then(|fault| fault.line);
        let has_other_end = later.iter().any(|fault| !is_wild(fault) && is_cause(fault));
        for mut fault in later {
            if is_overrun(&fault) || has_other_end && is_cause(&fault) {
                fault.explanation.certainty = Certainty::Fault;
                faults.push(fault);
            }
        }
        let is_alone = faults
            .iter()
            .filter(|fault| is_overrun(fault))
            .map(kind)
            .all_equal();
        let crashes = |fault: &Fault| {
            is_overrun(fault) && (is_alone || crash_line.is_some() && fault.line == crash_line)
        };
        if has_bad_access
            && !has_other_end
            && let Some(index) = faults.iter().position(crashes)
        {
            faults[index].explanation.certainty = Certainty::Cause;
        }
    }
    let once = faults.into_iter().unique_by(kind);
    let surest = once.sorted_by_key(|fault| fault.explanation.certainty);
    surest.take(MOST_NAMED).collect()
}
