//! Marks a class on its problems: all the marks first, and then the explanations.

use super::Detail;
use super::class_problem::{ClassProblem, Marked, Ready};
use super::results::{Mark, PupilMarks, Results, VERSION, Work};
use crate::base::{interrupt, parallel};
use crate::data::left_out::LeftOut;
use anyhow::Result;
use itertools::{Itertools, iproduct};

pub struct ClassMarker<'a> {
    pub problems: Vec<&'a ClassProblem>,
    /// Whether the programs are kept from all the contest's files.
    pub is_confined: bool,
}

/// A pupil and a problem, by their indices.
pub type Cell = (usize, usize);

/// The pupils who are under way would otherwise be waited for.
fn interrupt_on_error(result: Result<()>) -> Result<()> {
    if result.is_err() {
        interrupt::raise();
    }
    result
}

impl ClassMarker<'_> {
    /// The results before any marking.
    pub fn start(&self, title: &str, left_out: &[LeftOut], notes: &[String]) -> Results {
        let all = self
            .problems
            .iter()
            .flat_map(|problem| &problem.class.pupils);
        let mut names = all.map(|pupil| &pupil.name).unique().collect_vec();
        names.sort_by(|one, other| natord::compare(one, other));
        let pupil = |name: &String| PupilMarks {
            name: name.clone(),
            marks: vec![Mark::default(); self.problems.len()],
        };
        Results {
            version: VERSION,
            title: title.to_owned(),
            problems: self
                .problems
                .iter()
                .map(|problem| problem.column())
                .collect(),
            pupils: names.into_iter().map(pupil).collect(),
            left_out: left_out.to_vec(),
            notes: notes.to_vec(),
            written: Vec::new(),
        }
    }

    pub fn mark_models(&self, results: &mut Results) -> Result<()> {
        let mut due = Vec::new();
        for (index, problem) in self.problems.iter().enumerate() {
            due.extend(
                iproduct!(&problem.ready, &problem.models)
                    .map(|(ready, model)| (index, ready, model)),
            );
        }
        let marked = parallel::side_by_side(&due, |&(index, ready, model)| {
            let earlier = &results.problems[index].models;
            Ok((index, ready.mark_model(model, earlier)?))
        })?;
        let mut by_problem = marked.into_iter().into_group_map();
        for (index, column) in results.problems.iter_mut().enumerate() {
            column.models = by_problem.remove(&index).unwrap_or_default();
        }
        Ok(())
    }

    /// Tells of each mark in order.
    pub fn mark(
        &self,
        results: &mut Results,
        mut listen: impl FnMut(&Results, Cell) -> Result<()>,
    ) -> Result<()> {
        let before = results.pupils.clone();
        let work = |&(pupil, problem): &Cell| {
            let PupilMarks { name, marks } = &before[pupil];
            (
                pupil,
                problem,
                self.problems[problem].mark(name, &marks[problem], self.is_confined),
            )
        };
        parallel::in_order(&results.cells(), work, |(pupil, problem, marked)| {
            let Marked { mut mark, fault } = marked?;
            let old = &before[pupil];
            mark.correction = self.problems[problem].corrections.get(&old.name).cloned();
            results.pupils[pupil].marks[problem] = mark;
            let column = &mut results.problems[problem];
            column.fault = column.fault.take().or(fault);
            interrupt_on_error(listen(results, (pupil, problem)))
        })
    }

    /// Takes back the marks of each problem whose data has changed since the run began.
    pub fn withhold_changed(&self, results: &mut Results) {
        for (index, problem) in self.problems.iter().enumerate() {
            if let Some(change) = problem.ready.as_ref().ok().and_then(Ready::change) {
                results.withhold(index, change);
            }
        }
    }

    pub fn explain(
        &self,
        results: &mut Results,
        detail: Detail,
        mut listen: impl FnMut(&Results) -> Result<()>,
    ) -> Result<()> {
        let before = results.pupils.clone();
        let work = |&(pupil, problem): &Cell| {
            let PupilMarks { name, marks } = &before[pupil];
            let mark = self.problems[problem].explain(name, &marks[problem], detail);
            (pupil, problem, mark)
        };
        parallel::in_order(&results.unexplained(), work, |(pupil, problem, mark)| {
            results.pupils[pupil].marks[problem] = mark?;
            interrupt_on_error(listen(results))
        })
    }
}

impl Results {
    /// Starts from the earlier marks, so that an interrupt loses none. Those of the pupils in `again` will not stand.
    pub fn take_over(&mut self, earlier: &Self, again: &[String]) {
        for column in &mut self.problems {
            let old = earlier.problems.iter().find(|old| old.name == column.name);
            column.models = old.map_or(Vec::new(), |old| old.models.clone());
        }
        for PupilMarks { name, marks } in &mut self.pupils {
            for (mark, column) in marks.iter_mut().zip(&self.problems) {
                let old = earlier.mark(name, &column.name);
                *mark = old.cloned().unwrap_or_default();
                if again.contains(name) {
                    mark.fingerprint = None;
                }
            }
        }
    }

    /// Nobody's mark on this problem is known any more, unless it is corrected.
    pub fn withhold(&mut self, problem: usize, fault: String) {
        self.problems[problem].fault = Some(fault);
        for pupil in &mut self.pupils {
            let mark = &mut pupil.marks[problem];
            *mark = Mark {
                work: Work::in_doubt(),
                correction: mark.correction.take(),
                ..Mark::default()
            };
        }
    }

    pub fn cells(&self) -> Vec<Cell> {
        (0..self.pupils.len())
            .cartesian_product(0..self.problems.len())
            .collect()
    }

    /// Those that have a source, and have not been explained.
    pub fn unexplained(&self) -> Vec<Cell> {
        let is_due = |&(pupil, problem): &Cell| {
            let mark = &self.pupils[pupil].marks[problem];
            let is_flawless = mark.assessment().is_some_and(|result| result.is_accepted());
            mark.fingerprint.is_some() && !is_flawless && !mark.is_explained
        };
        self.cells().into_iter().filter(is_due).collect()
    }
}
