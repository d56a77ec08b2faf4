//! What a survey is asked for, and each thing that it finds.

use super::Package;
use super::confirmed::Confirmed;
use anyhow::Result;

/// What the folder or the zip is taken for.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// All the problems of a contest.
    Contest,
    /// It holds the command's problem: the user named it, or it is called so.
    Named,
    /// It is the folder `data`, which may be wholly another problem's.
    Usual,
    /// It is just the folder of the source.
    Nearby,
}

/// What is known before the data is looked at.
#[derive(Default)]
pub struct Search {
    pub confirmed: Confirmed,
    /// Whether marks rest on it, so that what is unclear is an error and never a note.
    pub is_for_marks: bool,
    /// Whether the command's problem is one of ours, whose neighbours are all known by name.
    pub is_ours: bool,
    pub ignores_config: bool,
}

pub struct FoundProblem {
    /// What it may be called. The first is its source's name.
    pub names: Vec<String>,
    /// Empty, or ending in a slash.
    pub folder: String,
    pub basis: Basis,
    pub package: Result<Package>,
}

/// What makes it a problem.
#[derive(Clone, Copy, PartialEq)]
pub enum Basis {
    Declaration,
    Folder,
    FileNames,
}
