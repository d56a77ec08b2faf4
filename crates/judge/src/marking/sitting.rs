//! Marks a class on its problems: all the marks first, and then the explanations.

use super::Detail;
use super::paper::{Marked, Paper};
use super::results::{Column, Mark, Pupil, Results, VERSION};
use crate::class::Class;
use crate::problem::scoring::Points;
use crate::words::Tongue;
use crate::{interrupt, parallel};
use anyhow::Result;
use itertools::{Itertools, chain};

pub struct Sitting<'a> {
    pub class: &'a Class,
    pub papers: &'a [Paper<'a>],
}

/// A pupil and a problem, by their indices.
pub type Place = (usize, usize);

impl Sitting<'_> {
    /// The results before any marking. They have the earlier marks, so that an interrupt loses none.
    pub fn start(&self, title: &str, earlier: Option<&Results>, again: &[String]) -> Results {
        let column = |paper: &Paper| {
            let problem = paper.marker.as_ref().ok().map(|(marker, _)| marker.problem);
            Column {
                name: paper.name.to_owned(),
                full: problem.map_or(Points(0.0), |problem| {
                    problem
                        .scoring
                        .score(&vec![0.0; problem.cases.names().len()])
                        .full
                }),
                fault: paper.marker.as_ref().err().cloned(),
                notes: problem.map_or(Vec::new(), |problem| {
                    let setting = problem
                        .setting
                        .iter()
                        .map(|setting| say!("{setting}", "{setting}。"));
                    chain!(setting, problem.notes.clone(), problem.cases.notes()).collect()
                }),
            }
        };
        let pupil = |name: &String| {
            let mark = |paper: &Paper| {
                let mut mark = earlier
                    .and_then(|earlier| earlier.mark(name, paper.name))
                    .cloned()
                    .unwrap_or_default();
                mark.fingerprint.take_if(|_| again.contains(name));
                mark
            };
            Pupil {
                name: name.clone(),
                marks: self.papers.iter().map(mark).collect(),
            }
        };
        let wanted = self.papers.iter().map(|paper| &paper.wanted).collect_vec();
        Results {
            version: VERSION,
            title: title.to_owned(),
            written: Vec::new(),
            problems: self.papers.iter().map(column).collect(),
            pupils: self
                .class
                .students
                .iter()
                .map(|student| pupil(&student.name))
                .collect(),
            notes: chain(self.class.notes.clone(), self.class.passed_over(&wanted)).collect(),
        }
    }

    pub fn places(&self) -> Vec<Place> {
        (0..self.class.students.len())
            .cartesian_product(0..self.papers.len())
            .collect()
    }

    /// Tells of each mark in order, with the one that it replaces.
    pub fn mark(
        &self,
        results: &mut Results,
        mut listen: impl FnMut(&Results, Place, &Mark) -> Result<()>,
    ) -> Result<()> {
        let before = results.clone();
        let old = |(pupil, problem): Place| &before.pupils[pupil].marks[problem];
        let work = |&place: &Place| {
            (
                place,
                self.papers[place.1].mark(&self.class.students[place.0], Some(old(place))),
            )
        };
        parallel::in_order(&self.places(), work, |(place, marked)| {
            let Marked(mark, fault) = marked?;
            results.pupils[place.0].marks[place.1] = mark;
            let column = &mut results.problems[place.1];
            column.fault = column.fault.take().or(fault);
            // The pupils who are under way would otherwise be waited for.
            listen(results, place, old(place)).inspect_err(|_| interrupt::raise())
        })
    }

    /// Those that have a source, and have not been explained in this language.
    pub fn unexplained(&self, results: &Results) -> Vec<Place> {
        let is_due = |&(pupil, problem): &Place| {
            let mark = &results.pupils[pupil].marks[problem];
            let is_flawless = mark.assessment().is_some_and(|result| result.is_accepted());
            mark.fingerprint.is_some()
                && !is_flawless
                && mark.explained_in != Some(Tongue::chosen())
        };
        self.places().into_iter().filter(is_due).collect()
    }

    pub fn explain(
        &self,
        results: &mut Results,
        detail: Detail,
        mut listen: impl FnMut(&Results) -> Result<()>,
    ) -> Result<()> {
        let before = results.clone();
        let work = |&(pupil, problem): &Place| {
            let (student, mark) = (
                &self.class.students[pupil],
                &before.pupils[pupil].marks[problem],
            );
            (
                pupil,
                problem,
                self.papers[problem].explain(student, mark, detail),
            )
        };
        parallel::in_order(
            &self.unexplained(&before),
            work,
            |(pupil, problem, mark)| {
                results.pupils[pupil].marks[problem] = mark?;
                listen(results).inspect_err(|_| interrupt::raise())
            },
        )
    }
}
