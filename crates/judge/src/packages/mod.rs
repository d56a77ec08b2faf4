//! The one survey of test data, and what a package declares. Each system has a small reader, and all give a `Package`.
//!
//! What is declared decides. Each reader lists the keys that it follows and those that are harmless, and
//! refuses any other. Only where nothing is declared do names decide.

mod amounts;
mod archives;
mod cena;
mod checker_search;
mod confirmed;
mod contest_files;
mod contest_folders;
mod data;
mod declarations;
pub(crate) mod directory;
mod division;
mod find;
pub(crate) mod hydro;
mod icpc;
mod labels;
mod lemon;
mod luogu;
mod merging;
mod pairing;
mod part;
pub(crate) mod programs;
mod refusals;
mod search;
mod survey;
#[cfg(test)]
mod tests;
mod uoj;
mod vijos;
pub(crate) mod yaml;

pub(crate) use confirmed::Confirmed;
pub(crate) use contest_folders::{data_folder, days, root};
pub(crate) use data::{Data, NoCases};
pub(crate) use declarations::{is_contest_file, is_lemons_file};
pub(crate) use find::Oracle;
pub use find::load;
pub(crate) use labels::{HANDOUTS, is_sample, labels, mentions};
use programs::CheckerFile;
pub(crate) use refusals::ensure_plain_file;
pub(crate) use search::{Basis, FoundProblem, Scope, Search};

use crate::data::layout::Pair;
use crate::data::left_out::Unused;
use crate::judges::Judge;
use crate::judges::limits::StatedLimits;
use crate::problem::checking::Method;
use crate::problem::scoring::{Rule, Subtask};

/// A file is known by its index in the store.
#[derive(Default)]
pub(crate) struct Package {
    /// The name of the file that gives each limit.
    pub time_origin: String,
    pub memory_origin: String,
    pub judge: Option<&'static Judge>,
    /// What the input and the output are called.
    pub files: Option<(String, String)>,
    /// The contest's folder that its program takes the pupils from.
    pub pupils_folder: Option<&'static str>,
    /// Such as `coin/coin` for `PUPIL/coin/coin.cpp`.
    pub source_place: Option<String>,
    /// The name of a set of compiler flags that is not known here.
    pub unknown_flags: Option<String>,
    pub further_inputs: Vec<FurtherInput>,
    pub cases: Vec<(Pair, StatedLimits)>,
    /// With indices into `cases`. None where these count equally.
    pub subtasks: Vec<Subtask>,
    pub method: Option<Method>,
    pub checker: Option<CheckerFile>,
    /// What to do about a program that may be its checker.
    pub unclear_checker: Option<String>,
    pub doubts: Vec<Doubt>,
    /// Why no score can be given, if none can.
    pub unscored: Option<String>,
    /// In bytes.
    pub output_limit: Option<u64>,
    /// To lie beside the source.
    pub companions: Vec<usize>,
    /// Where it lists no cases, the files that look like part of one and are not.
    pub unused: Vec<(usize, Unused)>,
    pub notes: Vec<String>,
}

/// A file that a case brings beside its input.
pub(crate) struct FurtherInput {
    /// The input of that case.
    pub beside: usize,
    /// What a solution opens.
    pub name: String,
    pub file: usize,
}

/// What could change a mark and cannot be told.
#[derive(Clone)]
pub(crate) struct Doubt {
    /// It is gone once any of these is withdrawn.
    pub inputs: Vec<usize>,
    /// With what to move, rename or write.
    pub sentence: String,
}

impl Package {
    pub fn pairs(&self) -> impl Iterator<Item = &Pair> {
        self.cases.iter().map(|(pair, _)| pair)
    }

    /// Those of its cases, and those that are in doubt.
    pub fn inputs(&self) -> impl Iterator<Item = usize> {
        let in_doubt = self.doubts.iter().flat_map(|doubt| &doubt.inputs);
        self.pairs().map(|pair| pair.input).chain(in_doubt.copied())
    }

    /// As a subtask of its own.
    fn add_scored(&mut self, pair: Pair, limits: StatedLimits, score: f64) {
        let number = self.subtasks.len() + 1;
        let case = self.add(pair, limits);
        self.subtasks
            .push(Subtask::new(number, Rule::Sum, [case], score));
    }

    /// Gives the case's index. One that is listed again is run once.
    fn add(&mut self, pair: Pair, limits: StatedLimits) -> usize {
        let is_same = |(earlier, earlier_limits): &(Pair, StatedLimits)| {
            earlier.files() == pair.files() && *earlier_limits == limits
        };
        if let Some(index) = self.cases.iter().position(is_same) {
            return index;
        }
        let listed = self.cases.len();
        self.cases.push((Pair { listed, ..pair }, limits));
        listed
    }
}
