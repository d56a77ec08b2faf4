//! A model solution, and what came of it.

use crate::judges::verdict::Verdict;
use crate::languages::Language;
use crate::problem::scoring::Points;
use serde::{Deserialize, Serialize};

pub struct ModelSource {
    /// For a message.
    pub path: String,
    pub name: String,
    pub language: Language,
    pub bytes: Vec<u8>,
}

/// What came of one. It is the teacher's alone, and stands on no page.
#[derive(Clone, Serialize, Deserialize)]
pub struct ModelResult {
    pub file: String,
    /// As a mark's.
    pub fingerprint: String,
    pub run: ModelRun,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ModelRun {
    Judged {
        /// `None` where the problem has no scores.
        points: Option<Points>,
        failures: Vec<ModelFailure>,
        /// The case that comes nearest to its limit.
        slowest: TimedCase,
    },
    /// With the compiler's first error.
    Refused(String),
    /// With the reason.
    NotMarked(String),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ModelFailure {
    pub case: String,
    pub verdict: Verdict,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TimedCase {
    pub case: String,
    pub time_ms: u64,
    pub limit_ms: u64,
}

impl ModelResult {
    pub fn has_passed(&self) -> bool {
        matches!(&self.run, ModelRun::Judged { failures, .. } if failures.is_empty())
    }
}
