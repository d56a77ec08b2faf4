//! One problem as a class is marked on it.

use super::model::ModelSource;
use super::results::{Column, Correction, Mark, Terms, Work};
use super::{Detail, Marker};
use crate::base::fingerprint::Fingerprint;
use crate::base::units::MIB;
use crate::base::words::{a_few_of, one_of};
use crate::base::{files, interrupt};
use crate::class::{Class, HandIn, Pupil, SourceFile, Wanted};
use crate::diagnosis::{Check, Knowledge, habits};
use crate::languages::Language;
use crate::problem::Problem;
use crate::problem::checking::CheckerFailure;
use crate::problem::scoring::Points;
use crate::run::source::Source;
use crate::run::{compilers, precompiled};
use anyhow::{Result, anyhow};
use itertools::{Itertools, chain};
use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, MutexGuard};

/// Of one problem; each takes a few MB of the temporary folder.
const MOST_KEPT: usize = 40;
/// Explaining holds several copies of a case, so with one as large as this it is done for one source at a time.
const LARGE_CASE: u64 = 16 * MIB;

pub struct ClassProblem {
    pub name: String,
    pub class: Arc<Class>,
    pub wanted: Wanted,
    /// Where a contest would want the source, if a source elsewhere is marked all the same.
    pub advised_places: Vec<String>,
    pub knowledge: Option<&'static dyn Knowledge>,
    /// To make on each case that passes.
    pub checks: &'static [Check],
    /// By the pupil's name.
    pub corrections: HashMap<String, Correction>,
    pub models: Vec<ModelSource>,
    /// Or else what is wrong with the data.
    pub ready: Result<Ready, String>,
}

pub struct Ready {
    pub problem: Problem,
    /// Of the data and the rules.
    pub(super) fingerprint: String,
    /// Sources that failed, by their paths, so that they are not built again to be explained.
    built: Mutex<HashMap<String, Source>>,
}

impl Ready {
    /// It is an error if a case cannot be read.
    pub fn new(problem: Problem) -> Result<Self> {
        Ok(Self {
            fingerprint: problem.fingerprint()?,
            problem,
            built: Mutex::default(),
        })
    }

    /// What to say if the data is no longer what the marks were made on.
    pub fn change(&self) -> Option<String> {
        let error = self.problem.cases.cases().find_map(Result::err)?;
        Some(files::describe(&error))
    }

    fn built(&self) -> MutexGuard<'_, HashMap<String, Source>> {
        self.built.lock().expect("no holder panics")
    }
}

pub struct Marked {
    pub mark: Mark,
    /// Any failure of the problem's checker on the way.
    pub fault: Option<String>,
}

/// Whatever goes wrong with one pupil is that pupil's alone.
pub(super) fn contained<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let failure = say!("the judge itself failed on it", "评测工具自己出错了");
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(anyhow!(failure)))
}

/// Such as "coin.cpp or coin/coin.cpp".
pub(super) fn spelt_out(places: &[String], file: &SourceFile) -> String {
    let (_, extension) = file.name().rsplit_once('.').unwrap_or_default();
    let extension = extension.to_lowercase();
    one_of(places.iter().map(|place| format!("{place}.{extension}")))
}

fn cpp_flags(problem: &Problem) -> Option<String> {
    let offer = problem
        .judges
        .iter()
        .exactly_one()
        .ok()?
        .offer(Language::Cpp)?;
    let standard = offer.standards.first().map(|standard| standard.flag);
    Some(chain(standard, offer.flags.split_whitespace()).join(" "))
}

impl ClassProblem {
    fn pupil(&self, name: &str) -> Option<&Pupil> {
        self.class.pupils.iter().find(|pupil| pupil.name == name)
    }

    fn marker<'a>(&'a self, ready: &'a Ready, detail: Detail) -> Marker<'a> {
        Marker {
            problem: &ready.problem,
            knowledge: self.knowledge,
            checks: self.checks,
            detail,
            patience: None,
        }
    }

    pub fn column(&self) -> Column {
        let problem = self.ready.as_ref().ok().map(|ready| &ready.problem);
        Column {
            name: self.name.clone(),
            full: problem.map_or(Points(0.0), |problem| problem.score([]).full),
            fault: self.ready.as_ref().err().cloned(),
            notes: problem.map_or(Vec::new(), |problem| {
                [problem.notes.clone(), problem.cases.notes()].concat()
            }),
            models: Vec::new(),
            plan: problem.map(|problem| self.plan(problem)),
        }
    }

    fn plan(&self, problem: &Problem) -> Terms {
        let uses_files = || problem.judges.iter().map(|judge| judge.uses_files());
        Terms {
            cases: problem.cases.names().map_into().collect(),
            description: problem.description.clone(),
            files: problem
                .files
                .clone()
                .filter(|_| uses_files().contains(&true)),
            takes_streams: uses_files().contains(&false),
            judges: problem
                .judges
                .iter()
                .map(|judge| judge.name.into())
                .collect(),
            handed_in: self.class.count_handed_in(&self.wanted),
            flags: cpp_flags(problem),
            subtasks: problem
                .score([])
                .subtasks
                .iter()
                .map(|subtask| subtask.full)
                .collect(),
        }
    }

    /// An earlier mark stands if nothing has changed. Only an interrupt is an error.
    pub fn mark(&self, name: &str, earlier: &Mark, is_confined: bool) -> Result<Marked> {
        // A mark that was made unconfined may be a cheat's.
        let earlier = if is_confined && !earlier.was_confined {
            &Mark::default()
        } else {
            earlier
        };
        let mut marked = self.mark_work(name, earlier)?;
        if marked.mark.fingerprint != earlier.fingerprint {
            marked.mark.was_confined = is_confined;
        }
        marked.mark.folder = self.pupil(name).map(|pupil| pupil.folder.clone());
        Ok(marked)
    }

    fn mark_work(&self, name: &str, earlier: &Mark) -> Result<Marked> {
        let without_source = |work: Work| {
            let mark = Mark {
                work,
                ..Mark::default()
            };
            Ok(Marked { mark, fault: None })
        };
        let Ok(ready) = &self.ready else {
            return without_source(Work::in_doubt());
        };
        let Some(pupil) = self.pupil(name) else {
            return without_source(Work::NotHandedIn(Vec::new()));
        };
        let (file, is_placed) = match pupil.hand_in(&self.wanted) {
            HandIn::Source(file) => (file, true),
            HandIn::Misplaced(file) => (file, false),
            HandIn::Nothing(found) => return without_source(Work::NotHandedIn(found)),
            HandIn::Several(tied) => {
                let files = a_few_of(tied.iter().map(|file| &file.path));
                return without_source(Work::NotMarked(say!(
                    "several sources: {files}",
                    "有多份代码，不知道该评哪一份：{files}"
                )));
            }
            HandIn::Unclear(reason) => return without_source(Work::NotMarked(reason)),
        };
        let mut mark = Mark::default();
        let mut fault = None;
        match contained(|| self.mark_file(ready, file, is_placed, earlier)) {
            Ok(marked) => {
                mark = marked;
                mark.has_other_sources = pupil.sources.len() > 1;
                mark.remarks = self.remarks(pupil, file);
            }
            Err(error) => {
                interrupt::check()?;
                let reason = files::describe(&error);
                fault = error.is::<CheckerFailure>().then(|| reason.clone());
                mark.work = Work::NotMarked(reason);
            }
        }
        mark.file = Some(file.path.clone());
        Ok(Marked { mark, fault })
    }

    /// Of all that the mark of this file rests on.
    fn fingerprint(&self, ready: &Ready, file: &SourceFile, is_placed: bool) -> Result<String> {
        let mut fingerprint = Fingerprint::default();
        fingerprint.add(&ready.fingerprint);
        fingerprint.add_whole(Language::of(file.name().as_ref()).map(compilers::identity));
        fingerprint.add_whole((
            file.place(),
            is_placed,
            &self.wanted.places,
            self.checks.len(),
        ));
        fingerprint.add(file.bytes()?);
        Ok(fingerprint.finish())
    }

    fn mark_file(
        &self,
        ready: &Ready,
        file: &SourceFile,
        is_placed: bool,
        earlier: &Mark,
    ) -> Result<Mark> {
        let fingerprint = Some(self.fingerprint(ready, file, is_placed)?);
        if earlier.fingerprint == fingerprint {
            let mut mark = earlier.clone();
            if let Work::Judged(result) = &mut mark.work {
                let is_stale = result.point_at(&ready.problem.cases);
                mark.is_explained &= !is_stale;
            }
            return Ok(mark);
        }
        let source = file.read()?;
        let marker = self.marker(ready, Detail::Verdicts);
        let mut mark = Mark {
            work: Work::NotHandedIn(vec![file.place()]),
            source: source.language().map(|_| source.text.clone()),
            has_plain_slip: true,
            fingerprint,
            ..Mark::default()
        };
        if !is_placed {
            return Ok(mark);
        }
        let mut result = marker.assess(&source, &mut |_| Ok(()))?;
        precompiled::fill(&source);
        if result.is_accepted() {
            // Work that passes gets no second look.
            result.explanations = habits::notes_on(&source, &ready.problem);
        } else if cfg!(unix) && ready.built().len() < MOST_KEPT {
            // Not on Windows, where another pupil's program could read what is kept.
            let kept = source.afresh().map(|source| (file.path.clone(), source));
            ready.built().extend(kept);
        }
        mark.has_plain_slip = marker.has_plain_slip(&source, &result);
        mark.work = Work::Judged(Box::new(result));
        Ok(mark)
    }

    fn remarks(&self, pupil: &Pupil, file: &SourceFile) -> Vec<String> {
        let is_placed = pupil.has_at(file, &self.advised_places, &self.wanted);
        let advice = self
            .advised_places
            .first()
            .filter(|_| !is_placed)
            .map(|place| {
                say!(
                    "it is not at {place}.EXT, so the contest would score it 0",
                    "代码没有存成 {place}.cpp（或 .c、.pas），正式比赛会得 0 分"
                )
            });
        advice.into_iter().chain(pupil.remarks(file)).collect()
    }

    /// The same mark, with what its slips cost and, if wanted, its explanations. No verdict changes.
    pub fn explain(&self, name: &str, mark: &Mark, detail: Detail) -> Result<Mark> {
        let hand_in = self.pupil(name).map(|pupil| pupil.hand_in(&self.wanted));
        let (Ok(ready), Some(HandIn::Source(file) | HandIn::Misplaced(file))) =
            (&self.ready, hand_in)
        else {
            return Ok(mark.clone());
        };
        let marker = Marker {
            checks: &[],
            ..self.marker(ready, detail)
        };
        static LARGE: Mutex<()> = Mutex::new(());
        let _turn = (ready.problem.cases.largest() > LARGE_CASE).then(|| LARGE.lock());
        let explained = contained(|| {
            let mut mark = mark.clone();
            let kept = ready.built().remove(&file.path);
            let source = match kept {
                Some(source) => source,
                None => file.read()?,
            };
            mark.slip = marker.slip(file, &source, &self.wanted.places, mark.assessment())?;
            // What looked like one has now been tried.
            mark.has_plain_slip = mark.slip.is_some();
            if detail != Detail::Verdicts {
                if let Work::Judged(result) = &mut mark.work {
                    marker.explain_result(&source, result)?;
                    precompiled::fill(&source);
                }
                mark.is_explained = true;
            }
            Ok(mark)
        });
        interrupt::check()?;
        explained.or_else(|error| {
            let mut mark = mark.clone();
            let reason = files::describe(&error);
            mark.remarks.push(say!(
                "it could not be explained: {reason}",
                "没能分析错因：{reason}"
            ));
            Ok(mark)
        })
    }
}
