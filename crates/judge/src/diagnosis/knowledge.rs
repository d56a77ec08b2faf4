//! What may be known about a problem's input, beyond its cases.

use super::{Explanation, Runs};
use crate::base::bilingual::Bilingual;
use crate::data::{Case, Paths};
use crate::run::outcome::Outcome;
use crate::run::solution::Solution;
use anyhow::Result;
use proptest::strategy::ValueTree;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Whether a case, if it fails, shows some mistake.
pub type Shows = Rc<dyn Fn(&Case) -> bool>;

/// A mistake that experiments have shown.
pub struct Pattern {
    pub explanation: Explanation,
    pub note: Option<Explanation>,
    /// `None` if only its own example is known to show it.
    pub shows: Option<Shows>,
    pub example: Option<(Case, Outcome)>,
}

/// A heading and the lines under it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Picture {
    pub title: Bilingual,
    pub lines: Vec<String>,
}

pub trait Knowledge: Sync {
    /// Whether a case is itself at fault, and in which file.
    fn blame(&self, solution: &Solution, case: &Case, paths: &Paths) -> Option<Bilingual>;

    /// Ever smaller cases, if there are any.
    fn smaller(&self, case: &Case) -> Option<Box<dyn ValueTree<Value = Case> + '_>>;

    /// What in the input a line and a column of the output stand for, both from 1.
    fn surroundings(&self, case: &Case, line: usize, column: usize) -> Vec<Bilingual>;

    /// What is hard to see in the input's text: all of it, or only the part that matters.
    fn pictures(&self, case: &Case, is_whole: bool) -> Vec<Picture>;

    /// What experiments show about a wrong solution, as far as it agrees with the runs so far.
    fn patterns(&self, solution: &Solution, runs: &Runs) -> Result<Vec<Pattern>>;
}
