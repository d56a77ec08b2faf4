//! Runs the teacher's own solutions, which show whether the data, the limits and the checker are right.

use super::assessment::Assessment;
use super::class_problem::{Ready, contained};
use super::model::{ModelFailure, ModelResult, ModelRun, ModelSource, TimedCase};
use super::{Detail, Marker};
use crate::base::fingerprint::Fingerprint;
use crate::base::{files, interrupt};
use crate::habits::opens;
use crate::judges::verdict::Verdict;
use crate::judges::{CONTEST, Io, Judge, LEMON};
use crate::languages::Language;
use crate::problem::Problem;
use crate::run::source::{Code, Source};
use crate::run::{compilers, precompiled};
use anyhow::Result;

impl Ready {
    /// One of `earlier` stands if nothing has changed. Only an interrupt is an error.
    pub fn mark_model(&self, model: &ModelSource, earlier: &[ModelResult]) -> Result<ModelResult> {
        let compiler = compilers::identity(model.language);
        let fingerprint = Fingerprint::of([
            self.fingerprint.as_bytes(),
            compiler.as_bytes(),
            &model.bytes,
        ]);
        // A failure may be the machine's, and the teacher will want it tried again.
        let stands =
            |result: &&ModelResult| result.fingerprint == fingerprint && result.has_passed();
        let run = match earlier.iter().find(stands) {
            Some(result) => result.run.clone(),
            None => contained(|| run(model, &self.problem))
                .unwrap_or_else(|error| ModelRun::NotMarked(files::describe(&error))),
        };
        interrupt::check()?;
        Ok(ModelResult {
            file: model.path.clone(),
            fingerprint,
            run,
        })
    }
}

fn run(model: &ModelSource, problem: &Problem) -> Result<ModelRun> {
    let problem = &either_way(problem, model.language);
    let mut source = Source::new(&model.name, Code::Text(model.language), model.bytes.clone())?;
    // It may still open the case that it last made an answer for.
    let openings = opens::find(&source.text, model.language);
    if let Some(text) = opens::mended(&source.text, &openings, problem.files()) {
        source = source.variant(&text);
    }
    let marker = Marker {
        problem,
        knowledge: None,
        checks: &[],
        detail: Detail::Verdicts,
        patience: None,
    };
    let result = marker.assess(&source, &mut |_| Ok(()))?;
    precompiled::fill(&source);
    Ok(summary(&result, problem, model.language))
}

/// The problem on its own terms, but with the streams or with files, and in this language.
fn either_way(problem: &Problem, language: Language) -> Problem {
    let own_judge = Some(problem.judges[0]).filter(|judge| judge.offer(language).is_some());
    let with = |io: Io| -> &'static Judge {
        own_judge.unwrap_or(&LEMON).varied(|judge, _| {
            judge.io = io;
            judge.comparison = problem.judges[0].comparison;
            judge.folder_is_read_only = false;
        })
    };
    Problem {
        judges: vec![with(Io::Streams), with(CONTEST.io)],
        ..problem.clone()
    }
}

fn summary(result: &Assessment, problem: &Problem, language: Language) -> ModelRun {
    let factor = match problem.judges[0].offer(language) {
        Some(offer) if !problem.is_time_fixed => offer.time_factor,
        _ => 1.0,
    };
    let timed = result.cases.iter().map(|case| TimedCase {
        case: case.name.clone(),
        time_ms: case.time_ms,
        limit_ms: problem
            .limits_for(&case.name)
            .time
            .mul_f64(factor)
            .as_millis() as u64,
    });
    let Some(slowest) = timed.max_by_key(|timed| timed.time_ms * 1000 / timed.limit_ms.max(1))
    else {
        return ModelRun::Refused(first_error(result));
    };
    let failed = result
        .cases
        .iter()
        .filter(|case| case.verdict != Verdict::Accepted);
    let failures = failed.map(|case| ModelFailure {
        case: case.name.clone(),
        verdict: case.verdict,
    });
    ModelRun::Judged {
        points: (!result.score.is_unknown).then_some(result.score.points),
        failures: failures.collect(),
        slowest,
    }
}

fn first_error(result: &Assessment) -> String {
    let Some(error) = &result.compile_error else {
        return String::new();
    };
    let line = error
        .log
        .iter()
        .find(|line| line.to_lowercase().contains("error"));
    line.cloned().unwrap_or_else(|| error.reason.to_string())
}
