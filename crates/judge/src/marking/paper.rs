//! One problem as a class is marked on it.

use super::results::{Mark, Work};
use super::{Detail, Marker};
use crate::class::{File, HandIn, Student, Wanted};
use crate::diagnosis::habits;
use crate::fingerprint::Fingerprint;
use crate::problem::checking::CheckerFailure;
use crate::run::{confine, precompiled};
use crate::words::{Tongue, one_of};
use crate::{files, interrupt, text};
use anyhow::{Result, anyhow};
use itertools::Itertools;
use std::panic::{self, AssertUnwindSafe};

pub struct Paper<'a> {
    pub name: &'a str,
    pub wanted: Wanted,
    /// Where a contest would want the source, if a source elsewhere is marked all the same.
    pub advised_places: Vec<String>,
    /// With the fingerprint of the data and the rules. Or else what is wrong with the data.
    pub marker: Result<(Marker<'a>, String), String>,
}

/// A mark, and any failure of the problem's checker on the way.
pub struct Marked(pub Mark, pub Option<String>);

/// Whatever goes wrong with one pupil is that pupil's alone.
fn contained<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        Err(anyhow!(say!(
            "the judge itself failed on it",
            "评测工具自己出错了"
        )))
    })
}

/// Such as "coin.cpp or coin/coin.cpp".
pub(super) fn spelt_out(places: &[String], file: &File) -> String {
    let extension = file
        .name()
        .rsplit('.')
        .next()
        .unwrap_or_default()
        .to_lowercase();
    one_of(places.iter().map(|place| format!("{place}.{extension}")))
}

impl Paper<'_> {
    /// An earlier mark stands if nothing has changed. Only an interrupt is an error.
    pub fn mark(&self, student: &Student, earlier: Option<&Mark>) -> Result<Marked> {
        let without_source = |work: Work| {
            Ok(Marked(
                Mark {
                    work,
                    ..Mark::default()
                },
                None,
            ))
        };
        let (marker, rules) = match &self.marker {
            Ok(ready) => ready,
            Err(_) => {
                return without_source(Work::NotMarked(say!("the data is at fault", "数据有问题")));
            }
        };
        let (file, is_placed) = match student.hand_in(&self.wanted) {
            HandIn::Source(file) => (file, true),
            HandIn::Misplaced(file) => (file, false),
            HandIn::Nothing(found) => return without_source(Work::NotHandedIn(found)),
            HandIn::Several(tied) => {
                let files = tied.iter().map(|file| &file.path).join(", ");
                return without_source(Work::NotMarked(say!(
                    "several sources: {files}",
                    "有多份代码，不知道该评哪一份：{files}"
                )));
            }
            HandIn::Unclear(reason) => return without_source(Work::NotMarked(reason)),
        };
        let made = contained(|| {
            let (bytes, place) = (
                file.bytes()?,
                format!("{} {is_placed} {}", file.place(), marker.checks.len()),
            );
            let fingerprint = Some(Fingerprint::of([
                rules.as_bytes(),
                place.as_bytes(),
                &bytes,
            ]));
            let was_confined = confine::gap()?.is_none();
            // A mark that was made unconfined may be a cheat's.
            let stands = |earlier: &&Mark| {
                earlier.fingerprint == fingerprint && (earlier.was_confined || !was_confined)
            };
            if let Some(same) = earlier.filter(stands) {
                return Ok(same.clone());
            }
            let source = file.read()?;
            let work = if is_placed {
                let mut result = marker.assess(&source, &mut |_| Ok(()))?;
                // Work that passes gets no second look.
                result.explanations.extend(
                    result
                        .is_accepted()
                        .then(|| habits::notes_on(&source, marker.problem))
                        .into_iter()
                        .flatten(),
                );
                Work::Judged(Box::new(result))
            } else {
                Work::NotHandedIn(vec![file.place()])
            };
            precompiled::fill(&source);
            Ok(Mark {
                work,
                source: source.language().map(|_| text::decode(&bytes)),
                fingerprint,
                was_confined,
                ..Mark::default()
            })
        });
        let file_name = Some(file.path.clone());
        match made {
            Ok(mark) => {
                let (has_other_sources, remarks) =
                    (student.sources.len() > 1, self.remarks(student, file));
                Ok(Marked(
                    Mark {
                        file: file_name,
                        has_other_sources,
                        remarks,
                        ..mark
                    },
                    None,
                ))
            }
            Err(error) => {
                interrupt::check()?;
                let reason = files::describe(&error);
                let fault = error.is::<CheckerFailure>().then(|| reason.clone());
                Ok(Marked(
                    Mark {
                        work: Work::NotMarked(reason),
                        file: file_name,
                        ..Mark::default()
                    },
                    fault,
                ))
            }
        }
    }

    fn remarks(&self, student: &Student, file: &File) -> Vec<String> {
        let mut remarks = student.remarks(file);
        if let Some(place) = self
            .advised_places
            .first()
            .filter(|_| !student.has_at(file, &self.advised_places))
        {
            remarks.insert(
                0,
                say!(
                    "it is not at {place}.EXT, so the contest would score it 0",
                    "代码没有存成 {place}.cpp（或 .c、.pas），正式比赛会得 0 分"
                ),
            );
        }
        remarks
    }

    /// The same mark, with what its slips cost and, if wanted, its explanations. No verdict changes.
    pub fn explain(&self, student: &Student, mark: &Mark, detail: Detail) -> Result<Mark> {
        let (Ok((marker, _)), HandIn::Source(file) | HandIn::Misplaced(file)) =
            (&self.marker, student.hand_in(&self.wanted))
        else {
            return Ok(mark.clone());
        };
        let explained = contained(|| {
            let mut mark = mark.clone();
            mark.slip = marker.slip(file, &self.wanted.places, mark.assessment())?;
            if detail != Detail::Verdicts {
                if let Work::Judged(result) = &mut mark.work {
                    let source = file.read()?;
                    Marker {
                        detail,
                        checks: &[],
                        ..*marker
                    }
                    .explain_again(&source, result)?;
                    precompiled::fill(&source);
                }
                mark.explained_in = Some(Tongue::chosen());
            }
            Ok(mark)
        });
        interrupt::check()?;
        explained.or_else(|error| {
            let (mut mark, reason) = (mark.clone(), files::describe(&error));
            mark.remarks.push(say!(
                "it could not be explained: {reason}",
                "没能分析错因：{reason}"
            ));
            Ok(mark)
        })
    }
}
