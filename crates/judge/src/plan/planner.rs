//! What all the problems of one run share.

use super::{Choices, Draft};
use crate::problem::Problem;
use anyhow::Result;
use std::path::PathBuf;

pub struct Planner<'a> {
    pub choices: &'a Choices,
    /// The folders that results go to.
    pub apart: &'a [PathBuf],
    /// Builds a problem's checker.
    pub finish: &'a dyn Fn(Draft) -> Result<Problem>,
}
