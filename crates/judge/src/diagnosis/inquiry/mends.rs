//! Runs a mended solution on every case, and asks what is still wrong with it.

use super::{Inquiry, inquire};
use crate::base::bilingual::Bilingual;
use crate::data::Case;
use crate::diagnosis::finding::{Finding, Weight, names_of};
use crate::diagnosis::warnings::Warning;
use crate::diagnosis::{Examiner, Explanation, JudgedCase, Runs};
use crate::problem::scoring::Score;
use crate::run::solution::Solution;
use crate::run::source::Source;
use anyhow::Result;
use itertools::{Itertools, chain};

/// After so many mends, one upon another, only the score is given.
const MOST_STEPS: usize = 3;

/// Takes out of an input what a solution trips over.
pub type Cleaning = fn(&Case) -> Case;

/// How the solution that is looked at came from the one that was handed in.
#[derive(Clone)]
pub struct History<'a> {
    steps: usize,
    cleanings: Vec<Cleaning>,
    /// As it was handed in.
    pub source: &'a Source,
    /// Those of that source, since a mend may bring its own.
    pub warnings: &'a dyn Fn() -> Result<Vec<Warning>>,
}

impl<'a> History<'a> {
    pub fn new(source: &'a Source, warnings: &'a dyn Fn() -> Result<Vec<Warning>>) -> Self {
        Self {
            steps: 0,
            cleanings: Vec::new(),
            source,
            warnings,
        }
    }

    fn then(&self, cleaning: Option<Cleaning>) -> Self {
        Self {
            steps: self.steps + 1,
            cleanings: chain(self.cleanings.clone(), cleaning).collect(),
            ..*self
        }
    }

    fn cleaned(&self, case: Case) -> Case {
        self.cleanings.iter().fold(case, |case, clean| clean(&case))
    }
}

/// A change that has helped on some failures.
pub struct Mend<'a> {
    /// Its evidence, if any, says what was changed.
    pub cause: Explanation,
    pub solution: &'a Solution<'a>,
    pub cleaning: Option<Cleaning>,
    pub helped: &'a [&'a JudgedCase],
}

struct Rerun {
    runs: Runs,
    /// `None` if not every case was run, or the real judge may differ.
    score: Option<Score>,
}

impl Inquiry<'_, '_> {
    /// As [`Self::followed`], with another text in the place of the source.
    pub(super) fn followed_as(
        &self,
        text: &str,
        cause: Explanation,
        helped: &[&JudgedCase],
    ) -> Result<Finding> {
        let variant = self.solution().source.variant(text);
        let Some(solution) = self.solution().with_source(&variant)? else {
            return Ok(Finding::aside(cause));
        };
        self.followed(Mend {
            cause,
            solution: &solution,
            cleaning: None,
            helped,
        })
    }

    /// The cause with its score, and the mended solution's own findings as its sequel.
    pub(super) fn followed(&self, mend: Mend) -> Result<Finding> {
        let mut finding = Finding::new(mend.cause, Weight::Explains, names_of(mend.helped));
        let history = self.history.then(mend.cleaning);
        let rerun = self
            .budget()
            .patiently(|| self.rerun(mend.solution, &history));
        let Some(Rerun { runs, score }) = self.budget().forgive(rerun.map(Some))? else {
            return Ok(finding);
        };
        if let Some(score) = score {
            let evidence = with_score(finding.explanation.evidence.take(), &score, &runs);
            finding.explanation.evidence = Some(evidence);
        }
        let lost = self.runs.lost().map(|(name, _)| name).collect_vec();
        // What the mend itself breaks, as wider arrays may, is no mistake of the pupil's.
        let does_harm = runs.lost().any(|(name, _)| !lost.contains(&name));
        if !does_harm && history.steps <= MOST_STEPS {
            let examiner = Examiner::new(mend.solution, self.examiner.knowledge);
            finding.sequel = inquire(&examiner, &runs, &history)?.explanations;
            finding.weight = Weight::Mends;
            finding.cases = lost.into_iter().cloned().collect();
        }
        Ok(finding)
    }

    /// On the problem's cases if all of those were run, and otherwise on the failures that are at hand.
    fn rerun(&self, mended: &Solution, history: &History) -> Result<Rerun> {
        let problem = mended.problem;
        let kept = self.runs.failures();
        let count = problem.cases.names().len();
        let is_whole = count > 0 && self.runs.observations.len() == count;
        let cases: Box<dyn Iterator<Item = Result<Case>>> = if is_whole {
            Box::new(problem.cases.cases())
        } else {
            Box::new(kept.iter().map(|failure| Ok(failure.case.clone())))
        };
        let mut runs = Runs::default();
        let mut shares = Vec::new();
        let mut is_sure = is_whole;
        for case in cases {
            let case = history.cleaned(case?);
            let noted = mended
                .noted(&case)
                .filter(|_| is_whole && history.cleanings.is_empty());
            let outcome = match noted {
                Some(outcome) => outcome,
                None => mended.judge(&case)?,
            };
            shares.push(outcome.share);
            is_sure &= outcome.near_miss.is_none();
            let is_unsound =
                |failure: &JudgedCase| !failure.is_sound && failure.case.name == case.name;
            let run = JudgedCase {
                is_sound: !kept.iter().any(is_unsound),
                ..JudgedCase::drawn(case, outcome, None)
            };
            if is_whole {
                runs.add(run);
            } else if run.outcome.is_right_in_substance() {
                runs.add_passed(run.case);
            } else {
                runs.add_failure(run);
            }
        }
        let score = Some(problem.score(shares)).filter(|score| is_sure && !score.is_unknown);
        Ok(Rerun { runs, score })
    }
}

fn with_score(change: Option<Bilingual>, score: &Score, runs: &Runs) -> Bilingual {
    let mut scored = score.once_mended();
    let total = runs.observations.len();
    if let failing @ 1.. = runs.observations.iter().filter(|run| !run.is_right).count() {
        scored = both!(
            "{scored}; that is not enough, as it still fails {failing} of {total}",
            "{scored}；只改这里还不够，{total} 个测试点里还有 {failing} 个通不过"
        );
    }
    match change {
        Some(change) => both!("{change}; {scored}", "{change}，{scored}"),
        None => scored,
    }
}
