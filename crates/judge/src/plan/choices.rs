//! What the command line says about a problem.

use super::resolve::{CheckerSource, Decider, Layer, Origin};
use crate::base::words::one_of;
use crate::diagnosis;
use crate::grids::problems::GridProblem;
use crate::judges::Judge;
use crate::judges::limits::StatedLimits;
use crate::problem::convention::Convention;
use anyhow::Result;
use itertools::Itertools;
use std::path::PathBuf;

#[derive(Clone, Default)]
pub struct Choices {
    pub data: Option<PathBuf>,
    /// What no program may read, besides the cases.
    pub private: Vec<PathBuf>,
    /// The only one to run.
    pub case: Option<String>,
    pub ignores_config: bool,
    pub judge: Option<&'static Judge>,
    pub limits: StatedLimits,
    pub is_lenient: bool,
    pub checker: Option<PathBuf>,
    pub checker_type: Option<&'static Convention>,
    pub tolerance: Option<f64>,
    /// To make on each case that passes.
    pub checks: &'static [diagnosis::Check],
}

impl Choices {
    pub(super) fn layer(&self) -> Layer {
        let checker = self.checker.clone().map(CheckerSource::OnDisk);
        Layer {
            origin: Origin::Option,
            rules: self.judge,
            limits: self.limits,
            check: self
                .tolerance
                .map(Decider::within)
                .or(checker.map(Decider::Program)),
            checker_type: self.checker_type,
            ..Layer::default()
        }
    }
}

/// The problem's judges, or the chosen one if it is among them.
pub fn hosts(problem: &GridProblem, chosen: Option<&'static Judge>) -> Result<Vec<&'static Judge>> {
    let Some(chosen) = chosen else {
        return Ok(problem.judges.to_vec());
    };
    let hosts = problem.judges.iter().map(|judge| judge.key).collect_vec();
    let judge = chosen.title();
    let name = problem.name;
    let choices = one_of(&hosts);
    require!(
        hosts.contains(&chosen.key),
        "{judge} does not host {name}; choose {choices}",
        "{judge}上没有 {name} 这道题，可以选 {choices}"
    );
    Ok(vec![chosen])
}
