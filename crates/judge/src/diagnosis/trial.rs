//! Advice is tried before it is given.

use super::JudgedCase;
use crate::run::solution::Solution;
use anyhow::Result;

/// A mend is tried on so many of the failing cases.
pub const TRIED: usize = 8;

/// What came of running the first few failures with another text in the place of the source.
#[derive(Default)]
pub struct MendTrial<'f> {
    pub mended: Vec<&'f JudgedCase>,
    /// Those that still fail, in another way.
    pub changed: Vec<&'f JudgedCase>,
    /// Those that fail just as they did.
    pub unchanged: Vec<&'f JudgedCase>,
}

impl<'f> MendTrial<'f> {
    pub fn of(solution: &Solution, text: &str, failures: &[&'f JudgedCase]) -> Result<Self> {
        let mut trial = Self::default();
        if failures.is_empty() {
            return Ok(trial);
        }
        let variant = solution.source.variant(text);
        let Some(variant) = solution.with_source(&variant)? else {
            return Ok(trial);
        };
        for &failure in failures.iter().take(TRIED) {
            // Hardly any mend makes it faster, and each such run takes the whole limit.
            if failure.was_stopped() && !trial.unchanged.is_empty() {
                break;
            }
            let outcome = variant.judge(&failure.case)?;
            if outcome.is_right_in_substance() {
                trial.mended.push(failure);
            } else if outcome.was_stopped() {
                break;
            } else if outcome.is_like(&failure.outcome) {
                trial.unchanged.push(failure);
            } else {
                trial.changed.push(failure);
            }
        }
        // The control: one that fails only now and then would pass without any mend.
        if let Some(first) = trial.mended.first()
            && solution.judge(&first.case)?.is_right_in_substance()
        {
            trial.mended.clear();
        }
        Ok(trial)
    }
}
