//! The arguments that several scripts take.

use crate::bundle::{self, Form};
use crate::checkout;
use crate::data::CaseSet;
use crate::diagnosis::Check;
use crate::judges::{JUDGES, Judge, Language};
use crate::problems::{self, PROBLEMS, Problem};
use crate::run::solution::Terms;
use crate::run::source::Source;
use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub fn problem_parser() -> impl TypedValueParser<Value = &'static Problem> {
    let names = PossibleValuesParser::new(PROBLEMS.iter().map(|problem| problem.name));
    names.try_map(|name| problems::named(&name).ok_or("unknown program"))
}

pub fn judge_parser() -> impl TypedValueParser<Value = &'static Judge> {
    let keys = PossibleValuesParser::new(JUDGES.map(|judge| judge.key));
    keys.try_map(|key| {
        JUDGES
            .into_iter()
            .find(|judge| judge.key == key)
            .ok_or("unknown judge")
    })
}

/// Which cases to run.
#[derive(clap::Args)]
pub struct Data {
    /// A folder, a zip or a single input file [default: our cases]
    #[arg(long = "data", value_name = "DATA", requires = "program")]
    path: Option<PathBuf>,
    /// Run only this case
    #[arg(long, value_name = "NAME", requires = "program")]
    case: Option<String>,
}

impl Data {
    pub fn open(&self, problem: &Problem) -> Result<CaseSet> {
        let mut set = match &self.path {
            Some(path) => CaseSet::open(path, Some(problem))?,
            None => CaseSet::ours(problem)?,
        };
        if let Some(name) = &self.case {
            set.select(name)?;
        }
        Ok(set)
    }

    pub fn names_one_case(&self) -> bool {
        self.case.is_some()
    }
}

/// What the user may choose about how a solution is judged.
#[derive(clap::Args)]
pub struct Rules {
    /// Follow only this judge [default: the one that suits the solution]
    #[arg(long, value_parser = judge_parser())]
    judge: Option<&'static Judge>,
    /// Ignore whitespace at the ends of lines and of the file, whatever the judge does
    #[arg(long)]
    lenient: bool,
    /// CPU time allowed for each case, in milliseconds
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    time_limit: Option<u32>,
    /// Also look for faults that pass by luck: out-of-bounds or unset memory, and CRLF input
    #[arg(long)]
    thorough: bool,
}

impl Rules {
    /// The judges to try, or an error if the chosen one does not host the problem.
    pub fn judges(&self, problem: &Problem) -> Result<Vec<&'static Judge>> {
        hosts(problem, self.judge)
    }

    pub fn terms(&self, problem: &'static Problem) -> Terms {
        Terms {
            problem,
            lenient: self.lenient,
            time_limit: self.time_limit.map(|ms| Duration::from_millis(ms.into())),
        }
    }

    /// The checks to make on each case that passes.
    pub fn checks(&self) -> &'static [Check] {
        if self.thorough { &Check::ALL } else { &[] }
    }

    /// What to tell a user whose own solution passed.
    pub fn advice(&self) -> Option<String> {
        let advice = "--thorough also looks for faults that pass by luck";
        (!self.thorough).then(|| advice.to_owned())
    }

    /// The words that give these rules on a command line.
    pub fn arguments(&self) -> Vec<String> {
        let mut words = Vec::new();
        words.extend(self.judge.map(|judge| format!("--judge {}", judge.key)));
        words.extend(self.lenient.then(|| "--lenient".to_owned()));
        words.extend(self.time_limit.map(|ms| format!("--time-limit {ms}")));
        words.extend(self.thorough.then(|| "--thorough".to_owned()));
        words
    }
}

/// The user's solution, or else our submission. A crate without one has its whole bundle.
pub fn source(problem: &Problem, path: Option<&Path>) -> Result<Source> {
    if let Some(path) = path {
        return Source::read(path);
    }
    let root = checkout::needed_for("without a SOURCE, our own solution is judged, and that")?;
    let submission = bundle::submission(&root, problem.name);
    if submission.exists() {
        return Source::read(&submission);
    }
    Source::written(
        "bundle.rs",
        Language::Rust,
        &bundle::make(&root, problem, Form::Whole)?,
    )
}

/// The problem's judges, or the chosen one if it is among them.
pub fn hosts(problem: &Problem, chosen: Option<&'static Judge>) -> Result<Vec<&'static Judge>> {
    let Some(chosen) = chosen else {
        return Ok(problem.judges.to_vec());
    };
    let hosts = problem.judges.iter().map(|judge| judge.key).collect_vec();
    ensure!(
        hosts.contains(&chosen.key),
        "{} does not host {}; choose {}",
        chosen.name,
        problem.name,
        hosts.join(" or ")
    );
    Ok(vec![chosen])
}
