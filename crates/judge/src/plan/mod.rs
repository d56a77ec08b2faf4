//! Turns the folders, `contest.yaml` and the options into one plan: each problem's cases, and every setting
//! with its origin. All the commands get their problems from here, and nothing here runs a solution.

mod case_names;
mod cases;
mod choices;
mod contest;
pub mod contest_file;
mod corrections;
mod day;
mod draft;
pub mod guard;
mod models;
mod named;
mod one_problem;
mod package_layer;
mod planner;
mod resolve;
mod shown;
mod site;
mod sitting;
mod taking;
mod wanted;

pub use choices::{Choices, hosts};
pub use draft::Draft;
pub use named::{NamedProblem, our_problems};
pub use planner::Planner;
pub use site::{contest_at, is_contest, is_lemons_file, settings_path};

use crate::data::left_out::LeftOut;
use crate::marking::class_problem::ClassProblem;
use itertools::Itertools;
use resolve::Settings;
use std::path::PathBuf;

/// A class and the problems that it is marked on. One problem is a contest with one column.
pub struct Plan {
    pub title: String,
    pub problems: Vec<PlannedProblem>,
    pub left_out: Vec<LeftOut>,
    pub notes: Vec<String>,
}

pub struct PlannedProblem {
    pub column: ClassProblem,
    /// `None` where it is in doubt.
    settings: Option<Settings>,
    /// `None` for one problem outside a contest.
    link: Option<SettingsLink>,
}

/// Where a contest's problem has its settings, or would have them.
struct SettingsLink {
    file: PathBuf,
    /// The name of its zip, if the file belongs beside that.
    zip: Option<String>,
    /// What the file calls it.
    key: String,
    /// What the file's paths start from in the store of its data, if that is the contest's own.
    root: Option<String>,
    /// The folder of its cases, as the file would name it.
    data: Option<String>,
}

impl Plan {
    pub fn class_problems(&self) -> Vec<&ClassProblem> {
        self.problems
            .iter()
            .map(|problem| &problem.column)
            .collect()
    }

    /// The files on the disk that its data is read from.
    pub fn data_files(&self) -> Vec<PathBuf> {
        let ready = self
            .problems
            .iter()
            .flat_map(|problem| &problem.column.ready);
        let files = ready.flat_map(|ready| ready.problem.cases.files_on_disk());
        files.unique().cloned().collect()
    }
}
