//! Runs a problem's probes on a solution.

use crate::board::Board;
use crate::data::Case;
use crate::diagnosis::{Explanation, Kind};
use crate::parallel::side_by_side;
use crate::probes::{Lab, Trial};
use crate::problems::Problem;
use crate::run::solution::Solution;
use crate::text;
use crate::verdict::Verdict;
use anyhow::{Result, ensure};
use std::thread;

/// Runs that reach a limit are slow, so the probes end after so many.
const MOST_STOPPED: usize = 12;

pub fn find(problem: &Problem, solution: &Solution) -> Result<Vec<Explanation>> {
    let Some(probes) = problem.probes else {
        return Ok(Vec::new());
    };
    let judge = |(boards, text): &(Vec<Board>, String)| {
        solution.judge(&Case {
            input: text.clone().into(),
            ..problem.case(boards)
        })
    };
    let mut stopped = 0;
    let mut run = |inputs: Vec<(Vec<Board>, String)>| {
        let mut trials = Vec::new();
        for some in inputs.chunks(thread::available_parallelism().map_or(1, usize::from)) {
            for ((boards, _), outcome) in some.iter().zip(side_by_side(some, judge)?) {
                stopped += usize::from(
                    outcome.reason.is_some() && outcome.verdict > Verdict::RuntimeError,
                );
                let output = outcome
                    .reason
                    .is_none()
                    .then(|| text::decode(&outcome.output));
                let is_accepted = outcome.is_right_in_substance();
                let has_them = |output: &String| (probes.has_right_numbers)(boards, output);
                trials.push(Trial {
                    boards: boards.clone(),
                    has_right_numbers: is_accepted || output.as_ref().is_some_and(has_them),
                    output,
                    is_accepted,
                });
            }
            ensure!(stopped <= MOST_STOPPED, "too many runs were stopped");
        }
        Ok(trials)
    };
    let mut lab = Lab::new(
        problem.input,
        solution
            .source
            .language()
            .map(|language| language.facts().sound_reading),
        &mut run,
    );
    let result = (probes.run)(&mut lab);
    let patterns = lab.patterns;
    if stopped <= MOST_STOPPED {
        result?;
    }
    let explanations = patterns.into_iter().flat_map(|pattern| {
        let note = pattern
            .note
            .map(|note| Explanation::new(Kind::Note, note.text()));
        let pattern = Explanation {
            evidence: Some(pattern.evidence),
            ..Explanation::new(Kind::Pattern, pattern.text)
        };
        itertools::chain([pattern], note)
    });
    Ok(explanations.collect())
}
