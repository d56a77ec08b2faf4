//! All that came of judging one source. The reports only render this.

use super::example::Example;
use crate::base::bilingual::Bilingual;
use crate::data::CaseSet;
use crate::diagnosis::{Explanation, InputOrigin, Role};
use crate::judges::verdict::Verdict;
use crate::problem::checking::NearMiss;
use crate::problem::scoring::Score;
use crate::run::outcome::Outcome;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Serialize, Deserialize)]
pub struct Assessment {
    pub problem: String,
    /// The judge that was followed.
    pub judge: String,
    /// Whether that was the one of several that suits the source.
    pub was_judge_chosen: bool,
    pub compile_error: Option<CompileError>,
    /// Those that were run.
    pub cases: Vec<CaseResult>,
    pub score: Score,
    /// A failure of each verdict.
    pub examples: Vec<Example>,
    pub explanations: Vec<Explanation>,
    /// The checks that could not be made on this machine.
    pub unchecked: Vec<Bilingual>,
    /// A clause on which judge was followed, and where else it would pass.
    #[serde(default)]
    pub standing: Option<Bilingual>,
    /// What would go otherwise in today's contest.
    #[serde(default)]
    pub unfit_today: Option<Unfit>,
    /// On this source. Those on the problem are the problem's.
    pub notes: Vec<Bilingual>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Unfit {
    Language(String),
    /// It compiles only under this old one.
    Standard(String),
    /// Some code, and its line.
    WindowsOnly(String, usize),
    /// The last line of a function that should return a value, and never does.
    NoReturn(usize),
    /// It ended with this one, which was forgiven.
    ExitStatus(i32),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CompileError {
    pub reason: Bilingual,
    /// The first lines of the compiler's own words.
    pub log: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: String,
    /// Where its input is.
    pub input: String,
    pub verdict: Verdict,
    /// CPU time.
    pub time_ms: u64,
    pub memory_bytes: u64,
    /// Whether a run of it was only just over its time.
    #[serde(default)]
    pub is_near_limit: bool,
    /// Of the case's score, from 0 to 1.
    pub share: f64,
    #[serde(rename = "doubt")]
    pub near_miss: Option<NearMiss>,
    /// A checker's own words.
    pub message: Option<String>,
    /// Those that passed by luck, and showed on no earlier case.
    pub faults: Vec<Explanation>,
    /// Why the case itself is wrong.
    pub data_fault: Option<Bilingual>,
    /// Of a failure that printed little, so that it is explained without being run again.
    #[serde(skip)]
    pub outcome: Option<Arc<Outcome>>,
    /// The case as it is, if that was asked for.
    pub shown: Option<Example>,
}

impl Assessment {
    /// Those that passed by luck.
    pub fn faults(&self) -> impl Iterator<Item = &Explanation> {
        self.cases.iter().flat_map(|case| &case.faults)
    }

    /// The one finding that its lost marks are put down to.
    pub fn lead(&self) -> Option<&Explanation> {
        self.explanations
            .iter()
            .find(|told| told.role == Role::Lead)
    }

    pub fn all_explanations(&self) -> impl Iterator<Item = &Explanation> {
        self.explanations.iter().chain(self.faults())
    }

    /// One for each case that the real judge may accept.
    pub fn near_misses(&self) -> impl Iterator<Item = &NearMiss> {
        self.cases.iter().flat_map(|case| &case.near_miss)
    }

    /// The data may have been moved since. Gives whether a case is blamed under its old path.
    pub fn point_at(&mut self, cases: &CaseSet) -> bool {
        let mut is_stale = false;
        // A result that stands has the same cases, in the same order.
        for (case, paths) in self.cases.iter_mut().zip(cases.paths()) {
            let old = InputOrigin::File(case.input.clone());
            for example in self
                .examples
                .iter_mut()
                .filter(|example| example.origin == old)
            {
                example.origin = InputOrigin::File(paths.input.clone());
            }
            is_stale |= case.data_fault.is_some() && case.input != paths.input;
            case.input = paths.input;
        }
        is_stale
    }

    pub fn has(&self, verdict: Verdict) -> bool {
        self.cases.iter().any(|case| case.verdict == verdict)
    }

    pub fn is_accepted(&self) -> bool {
        let has_passed = |case: &CaseResult| case.verdict == Verdict::Accepted;
        self.compile_error.is_none() && self.cases.iter().all(has_passed)
    }
}
