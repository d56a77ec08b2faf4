//! Runs a problem's probes on a solution.

use super::board::Board;
use super::probes::{self, Lab, Probes, Trial};
use super::problems::GridProblem;
use crate::base::parallel;
use crate::base::text;
use crate::data::Case;
use crate::diagnosis::{Certainty, Explanation, Pattern, Runs, Shows};
use crate::run::outcome::Outcome;
use crate::run::solution::Solution;
use anyhow::Result;
use std::rc::Rc;

/// Runs that have to be stopped are slow, so the probes end after so many.
const MOST_STOPPED: usize = 2;

pub fn find(
    problem: &'static GridProblem,
    solution: &Solution,
    runs: &Runs,
) -> Result<Vec<Pattern>> {
    let (Some(probes), budget) = (problem.probes, &solution.source.budget) else {
        return Ok(Vec::new());
    };
    let judge = |(boards, text): &(Vec<Board>, String)| {
        let case = problem.case(boards).with_input(text.clone().into());
        anyhow::Ok((boards.clone(), solution.judge(&case)?))
    };
    let mut stopped = 0;
    let mut run = |inputs: Vec<(Vec<Board>, String)>| {
        let mut trials = Vec::new();
        parallel::in_order(&inputs, judge, |result| {
            let (boards, outcome) = result?;
            stopped += usize::from(outcome.was_stopped());
            trials.push(trial(probes, boards, outcome));
            if stopped > MOST_STOPPED {
                budget.cut_short()
            } else {
                Ok(())
            }
        })?;
        Ok(trials)
    };
    let sound_reading = solution.source.facts().map(|facts| facts.sound_reading);
    let history = history(problem, probes, runs);
    let mut lab = Lab::new(problem.input, sound_reading, history, &mut run);
    budget.forgive((probes.run)(&mut lab))?;
    Ok(lab
        .conclude()
        .map(|hypothesis| pattern(problem, hypothesis))
        .collect())
}

fn trial(probes: Probes, boards: Vec<Board>, outcome: Outcome) -> Trial {
    let output = Some(text::decode(&outcome.output)).filter(|_| outcome.reason.is_none());
    let is_accepted = outcome.is_right_in_substance();
    let is_right = |output: &String| (probes.has_right_numbers)(&boards, output);
    let has_right_numbers = is_accepted || output.as_ref().is_some_and(is_right);
    Trial {
        boards,
        output,
        is_accepted,
        has_right_numbers,
        outcome: Some(outcome),
    }
}

/// The cases that were judged, as trials.
fn history(problem: &GridProblem, probes: Probes, runs: &Runs) -> Vec<Trial> {
    let passed = runs.passed().iter().filter_map(|case| {
        let boards = problem.boards(case).ok()?;
        // An answer that is not the oracle's shows nothing.
        let output = Some(String::from_utf8_lossy(&case.answer).into_owned())
            .filter(|answer| (probes.has_right_numbers)(&boards, answer))?;
        Some(Trial {
            boards,
            output: Some(output),
            is_accepted: true,
            has_right_numbers: true,
            outcome: None,
        })
    });
    let failures = runs.failures().iter().filter(|failure| failure.is_sound);
    let failed = failures.filter_map(|failure| {
        let boards = problem.boards(&failure.case).ok()?;
        Some(trial(probes, boards, failure.outcome.clone()))
    });
    passed.chain(failed).collect()
}

fn pattern(problem: &'static GridProblem, hypothesis: probes::Hypothesis) -> Pattern {
    let told = Explanation::new(Certainty::Pattern, hypothesis.mistake, hypothesis.text)
        .shown_by(hypothesis.evidence);
    let note = hypothesis
        .note
        .map(|note| Explanation::new(Certainty::Note, hypothesis.mistake, note));
    let on_case = |shows: probes::Test| {
        Rc::new(move |case: &Case| problem.boards(case).is_ok_and(|boards| shows(&boards))) as Shows
    };
    Pattern {
        explanation: told,
        note,
        shows: hypothesis.shows.map(on_case),
        example: hypothesis
            .example
            .and_then(|trial| Some((problem.case(&trial.boards), trial.outcome?))),
    }
}
