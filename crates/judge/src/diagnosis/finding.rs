//! What a question about a solution's failures gives, and what is made of all the answers.

use super::shrink::Repetition;
use super::{Explanation, JudgedCase, Shows};
use crate::judges::verdict::Verdict;
use std::collections::BTreeSet;

/// Of failing cases. The inputs that are made up share the empty name.
pub type CaseNames = BTreeSet<String>;

/// How much a finding says of its cases. The greater is the stronger.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// It may have nothing to do with them, and never leads.
    Aside,
    /// It says how they fail, and the search for why goes on.
    Describes,
    /// It says why they fail.
    Explains,
    /// Its mend was run on them, and what is still wrong is in its sequel.
    Mends,
}

pub struct Finding {
    pub explanation: Explanation,
    pub weight: Weight,
    pub cases: CaseNames,
    pub witness: Option<Witness>,
    /// What is said of the mended program, its own lead first.
    pub sequel: Vec<Explanation>,
}

/// A failure that shows a mistake.
pub struct Witness {
    pub failure: JudgedCase,
    /// Which smaller cases would show it too, if that is known.
    pub shows: Option<Shows>,
}

/// What can be said about a solution, beyond its verdicts.
#[derive(Default)]
pub struct Diagnosis {
    /// The leading one first.
    pub explanations: Vec<Explanation>,
    /// For each verdict, that of the first finding that has one.
    pub witnesses: Vec<Witness>,
    pub repetition: Repetition,
}

pub fn names_of(failures: &[&JudgedCase]) -> CaseNames {
    let names = failures.iter().map(|failure| failure.case.name.clone());
    names.collect()
}

impl Finding {
    pub fn new(explanation: Explanation, weight: Weight, cases: CaseNames) -> Self {
        Self {
            explanation,
            weight,
            cases,
            witness: None,
            sequel: Vec::new(),
        }
    }

    pub fn aside(explanation: Explanation) -> Self {
        Self::new(explanation, Weight::Aside, CaseNames::new())
    }

    pub fn seen_on(self, failure: &JudgedCase) -> Self {
        let witness = Some(Witness {
            failure: failure.clone(),
            shows: None,
        });
        Self { witness, ..self }
    }

    pub fn explains(&self, case: &str) -> bool {
        self.weight >= Weight::Explains && self.cases.contains(case)
    }
}

impl Diagnosis {
    pub fn witness_of(&self, verdict: Verdict) -> Option<&Witness> {
        self.witnesses
            .iter()
            .find(|witness| witness.failure.verdict() == verdict)
    }
}
