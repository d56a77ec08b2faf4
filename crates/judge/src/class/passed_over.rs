//! Accounts for the sources that no mark mentions.

use super::{Class, HandIn, Pupil, SourceFile, Wanted};
use crate::data::left_out::{LeftOut, Unused};
use std::collections::HashSet;

impl Pupil {
    fn passed_over(&self, problems: &[&Wanted]) -> Vec<LeftOut> {
        let mut marked = Vec::new();
        let mut mentioned = HashSet::new();
        for wanted in problems {
            match self.hand_in(wanted) {
                HandIn::Source(file) | HandIn::Misplaced(file) => marked.push(file),
                HandIn::Nothing(found) => mentioned.extend(found),
                HandIn::Several(tied) => mentioned.extend(tied.into_iter().map(SourceFile::place)),
                HandIn::Unclear(_) if self.doubt.is_some() => return Vec::new(),
                HandIn::Unclear(_) => {}
            }
        }
        let mut left_out = Vec::new();
        for file in &self.sources {
            let is_marked =
                |marked: &&SourceFile| marked.path == file.path || file.is_copy_of(marked);
            let could_be = |wanted: &&Wanted| self.fitness(file, wanted).is_some();
            if mentioned.contains(&file.place()) || marked.iter().any(is_marked) {
                continue;
            } else if problems.iter().any(could_be) {
                left_out.push(Unused::WorseNamed.of(file.path.clone()));
            } else {
                left_out.push(Unused::NotBeingMarked.of(file.path.clone()));
            }
        }
        left_out
    }
}

impl Class {
    pub fn count_handed_in(&self, wanted: &Wanted) -> usize {
        self.pupils
            .iter()
            .filter(|pupil| !matches!(pupil.hand_in(wanted), HandIn::Nothing(_)))
            .count()
    }

    /// The files that are no pupil's, and the pupils' sources that are for none of these problems.
    pub fn all_left_out(&self, problems: &[&Wanted]) -> Vec<LeftOut> {
        let of_pupils = self
            .pupils
            .iter()
            .flat_map(|pupil| pupil.passed_over(problems));
        self.left_out.iter().cloned().chain(of_pupils).collect()
    }
}
