//! Puts problems and contests together, from their names, their data and the user's choices.

pub mod contest;
mod day;
mod draft;
mod helper;
pub mod likelier_mistake;
mod named;
pub mod settings_file;
pub mod supply;

pub use draft::Draft;
pub use named::{NamedProblem, our_problems};

use crate::base::words::one_of;
use crate::diagnosis::Check;
use crate::grids::problems::GridProblem;
use crate::judges::limits::StatedLimits;
use crate::judges::{CONTEST, HYDRO, HYDRO_FILES, HYDRO_STREAMS, Io, Judge, NOIP};
use crate::languages::Language;
use crate::problem::Problem;
use crate::problem::convention::Convention;
use anyhow::Result;
use itertools::Itertools;
use std::path::PathBuf;

/// What the user says about a problem. It comes before what the data declares.
#[derive(Clone, Default)]
pub struct Choices {
    pub data: Option<PathBuf>,
    /// The only one to run.
    pub case: Option<String>,
    pub ignores_config: bool,
    pub judge: Option<&'static Judge>,
    pub limits: StatedLimits,
    pub is_lenient: bool,
    pub checker: Option<PathBuf>,
    pub checker_type: Option<&'static Convention>,
    pub tolerance: Option<f64>,
    pub uses_files: Option<bool>,
    /// What the input and the output are called, without their extensions.
    pub filename: Option<String>,
    /// For C++, after the judge's own.
    pub flags: Option<String>,
    pub full_score: Option<f64>,
    /// To make on each case that passes.
    pub checks: &'static [Check],
}

impl Choices {
    /// `package_has_files` matters to a site that offers both ways.
    fn judge_for_any_problem(&self, package_has_files: bool) -> Option<&'static Judge> {
        self.judge.map(|judge| match judge.key {
            key if key == NOIP.key => &CONTEST,
            key if key == HYDRO.key && package_has_files => &HYDRO_FILES,
            key if key == HYDRO.key => &HYDRO_STREAMS,
            _ => judge,
        })
    }

    /// The judge with the chosen files or streams, and flags.
    fn vary(&self, judge: &'static Judge) -> &'static Judge {
        judge.varied(|judge, offers| {
            match (self.uses_files, judge.uses_files()) {
                (Some(true), false) => (judge.io, judge.folder_is_read_only) = (CONTEST.io, false),
                (Some(false), true) => judge.io = Io::Streams,
                _ => {}
            }
            let cpp = offers.iter_mut().find(|own| own.language == Language::Cpp);
            if let (Some(more), Some(offer)) = (&self.flags, cpp) {
                offer.flags = format!("{} {more}", offer.flags).leak();
            }
        })
    }

    /// All but those on the data, the judge and the checker.
    pub fn apply(&self, problem: &mut Problem) {
        if self.uses_files.is_some() || self.flags.is_some() {
            for judge in &mut problem.judges {
                *judge = self.vary(judge);
            }
        }
        if let Some(name) = &self.filename {
            problem.files = Some(Problem::files_called(name));
        }
        problem.rescaled_to = self.full_score;
        problem.change_limits(|limits| *limits = self.limits.over(*limits));
        problem.is_time_fixed |= self.limits.time.is_some();
        problem.checking.is_lenient = self.is_lenient;
    }
}

/// The problem's judges, or the chosen one if it is among them.
pub fn hosts(problem: &GridProblem, chosen: Option<&'static Judge>) -> Result<Vec<&'static Judge>> {
    let Some(chosen) = chosen else {
        return Ok(problem.judges.to_vec());
    };
    let hosts = problem.judges.iter().map(|judge| judge.key).collect_vec();
    let (judge, name, choices) = (chosen.title(), problem.name, one_of(&hosts));
    require!(
        hosts.contains(&chosen.key),
        "{judge} does not host {name}; choose {choices}",
        "{judge}上没有 {name} 这道题，可以选 {choices}"
    );
    Ok(vec![chosen])
}
