//! Accounts for the sources that no mark mentions.

use super::{Class, File, HandIn, Student, Wanted};
use crate::data::left_out::{LeftOut, Unused};
use itertools::Itertools;
use std::collections::HashSet;

impl Student {
    fn passed_over(&self, problems: &[&Wanted]) -> Vec<LeftOut> {
        let (mut marked, mut mentioned) = (Vec::new(), HashSet::new());
        for wanted in problems {
            match self.hand_in(wanted) {
                HandIn::Source(file) | HandIn::Misplaced(file) => marked.push(file),
                HandIn::Nothing(found) => mentioned.extend(found),
                HandIn::Several(tied) => mentioned.extend(tied.into_iter().map(File::place)),
                HandIn::Unclear(_) if self.doubt.is_some() => return Vec::new(),
                HandIn::Unclear(_) => {}
            }
        }
        let is_mentioned = |file: &File| {
            mentioned.contains(&file.place())
                || marked
                    .iter()
                    .any(|own| own.path == file.path || file.is_copy_of(own))
        };
        let left_out = |file: &File| match problems
            .iter()
            .any(|wanted| self.fitness(file, wanted).is_some())
        {
            true => Unused::WorseNamed.of(file.path.clone()),
            false => Unused::NotBeingMarked.of(file.path.clone()),
        };
        self.sources
            .iter()
            .filter(|file| !is_mentioned(file))
            .map(left_out)
            .collect_vec()
    }
}

impl Class {
    pub fn count_handed_in(&self, wanted: &Wanted) -> usize {
        self.students
            .iter()
            .filter(|student| !matches!(student.hand_in(wanted), HandIn::Nothing(_)))
            .count()
    }

    /// The files that are no pupil's, and the pupils' sources that are for none of these problems.
    pub fn all_left_out(&self, problems: &[&Wanted]) -> Vec<LeftOut> {
        let passed_over = self
            .students
            .iter()
            .flat_map(|student| student.passed_over(problems));
        self.left_out.iter().cloned().chain(passed_over).collect()
    }
}
