//! All that is known about a problem: its cases, their limits, how an output is checked, and how
//! the cases add up to a score.

pub mod checking;
pub mod convention;
pub mod description;
pub mod private;
pub mod scoring;

use crate::base::fingerprint::Fingerprint;
use crate::base::interrupt;
use crate::base::units::MIB;
use crate::data::CaseSet;
use crate::judges::Judge;
use crate::judges::limits::Limits;
use crate::languages::Language;
use anyhow::Result;
use checking::Checking;
use description::Description;
use private::Private;
use scoring::{Score, Scoring};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

/// The name and the contents of each.
pub type NamedFiles = Vec<(String, Vec<u8>)>;

#[derive(Clone)]
pub struct Problem {
    pub name: String,
    /// Of two that suit a solution equally, the earlier is followed.
    pub judges: Vec<&'static Judge>,
    /// Takes the place of any of those that lacks a solution's language.
    pub stand_in: Option<&'static Judge>,
    /// The input and the output on a judge that uses files.
    pub files: Option<(String, String)>,
    /// Such as `coin/coin` for `PUPIL/coin/coin.cpp`, if a source may lie only there.
    pub source_place: Option<String>,
    /// Whether memory that is never touched is free, even on a judge that counts it.
    pub forgives_declared_memory: bool,
    /// None where the inputs are drawn at random.
    pub cases: Arc<CaseSet>,
    /// For the stack, and for any run that is no case's.
    pub limits: Limits,
    /// For the cases that have their own, by name.
    pub case_limits: BTreeMap<String, Limits>,
    /// Whether the time holds as it is, even where a judge gives some language more.
    pub is_time_fixed: bool,
    /// The files that lie beside the source, when it is built and when it runs.
    pub companions: Arc<NamedFiles>,
    /// Those that a case brings beside its input, by the case's name.
    pub further_inputs: Arc<BTreeMap<String, NamedFiles>>,
    /// In bytes, beyond twice the answer.
    pub output_limit: u64,
    pub checking: Checking,
    pub scoring: Scoring,
    /// The full score, where it is not what the scoring adds up to.
    pub rescaled_to: Option<f64>,
    pub private: Arc<Private>,
    pub description: Description,
    /// On anything unusual in all this.
    pub notes: Vec<String>,
}

impl Problem {
    /// What holds for a problem of which only the name is known.
    pub fn new(name: &str, judges: &[&'static Judge]) -> Self {
        Self {
            name: name.to_owned(),
            judges: judges.to_vec(),
            stand_in: None,
            files: Some(Self::files_called(name)),
            source_place: None,
            forgives_declared_memory: false,
            cases: Arc::default(),
            limits: Limits::USUAL,
            case_limits: BTreeMap::new(),
            is_time_fixed: false,
            companions: Arc::default(),
            further_inputs: Arc::default(),
            output_limit: 16 * MIB,
            checking: Checking::default(),
            scoring: Scoring::default(),
            rescaled_to: None,
            private: Arc::default(),
            description: Description::default(),
            notes: Vec::new(),
        }
    }

    pub fn judges_for(&self, language: Option<Language>) -> Vec<&'static Judge> {
        let lacks_it =
            |judge: &Judge| language.is_some_and(|language| judge.offer(language).is_none());
        let or_stand_in = |&judge: &&'static Judge| match self.stand_in {
            Some(stand_in) if lacks_it(judge) => stand_in,
            _ => judge,
        };
        self.judges.iter().map(or_stand_in).collect()
    }

    pub fn files_called(name: &str) -> (String, String) {
        (format!("{name}.in"), format!("{name}.out"))
    }

    pub fn files(&self) -> Option<(&str, &str)> {
        self.files
            .as_ref()
            .map(|(input, output)| (input.as_str(), output.as_str()))
    }

    /// The names of the input and the output, if this judge uses files.
    pub fn files_on(&self, judge: &Judge) -> Option<(&str, &str)> {
        self.files().filter(|_| judge.uses_files())
    }

    /// All that a solution finds in its folder on this case, but for the input itself.
    pub fn files_beside(&self, case: &str) -> impl Iterator<Item = &(String, Vec<u8>)> {
        let further = self.further_inputs.get(case).into_iter().flatten();
        self.companions.iter().chain(further)
    }

    pub fn limits_for(&self, case: &str) -> Limits {
        self.case_limits.get(case).copied().unwrap_or(self.limits)
    }

    /// The full score of a case.
    pub fn worth_of(&self, case: &str) -> f64 {
        let index = self.cases.names().position(|name| name == case);
        index.and_then(|at| self.scoring.worth(at)).unwrap_or(100.0)
    }

    /// From the share that each of the first cases got. One that was not run scores nothing.
    pub fn score(&self, shares: impl IntoIterator<Item = f64>) -> Score {
        let mut all: Vec<f64> = shares.into_iter().collect();
        all.resize(self.cases.names().len(), 0.0);
        let mut score = self.scoring.score(&all);
        if let Some(full) = self.rescaled_to.filter(|_| score.full.0 > 0.0) {
            let factor = full / score.full.0;
            for part in &mut score.subtasks {
                part.points.0 *= factor;
                part.full.0 *= factor;
            }
            score.points.0 *= factor;
            score.full.0 *= factor;
        }
        score
    }

    /// Whether its limits and rules come from data, so that a report must say what they are.
    pub fn is_from_data(&self) -> bool {
        !self.description.is_ours && self.cases.names().len() > 0
    }

    /// It changes with the data, the rules and the judge's version. It is an error if a case cannot be read.
    pub fn fingerprint(&self) -> Result<String> {
        // A new field does not compile until it stands here.
        let Self {
            name,
            judges,
            stand_in,
            files,
            source_place,
            forgives_declared_memory,
            cases,
            limits,
            case_limits,
            is_time_fixed,
            companions,
            further_inputs,
            output_limit,
            checking,
            scoring,
            rescaled_to,
            // No mark may rest on where things lie.
            private: _,
            // These only tell of the rest, with paths and in the user's language.
            description: _,
            notes: _,
        } = self;
        let mut fingerprint = Fingerprint::default();
        fingerprint.add(env!("CARGO_PKG_VERSION"));
        fingerprint.add_whole((name, judges, stand_in, files, source_place));
        fingerprint.add_whole((limits, case_limits, is_time_fixed, output_limit));
        fingerprint.add_whole((forgives_declared_memory, checking, scoring, rescaled_to));
        for (name, bytes) in companions.iter().chain(further_inputs.values().flatten()) {
            fingerprint.add(name);
            fingerprint.add(bytes);
        }
        for case in cases.cases() {
            let case = case?;
            interrupt::check()?;
            fingerprint.add(case.name);
            fingerprint.add(case.input);
            fingerprint.add(case.answer);
        }
        Ok(fingerprint.finish())
    }

    /// Changes those of every case.
    pub fn change_limits(&mut self, change: impl Fn(&mut Limits)) {
        change(&mut self.limits);
        self.case_limits.values_mut().for_each(change);
    }

    pub fn fix_time(&mut self, time: Duration) {
        self.change_limits(|limits| limits.time = time);
        self.is_time_fixed = true;
    }
}
