//! The marks of a class on some problems. This is what `results.json` holds, as `scripts/docs/results.md` says.

use super::assessment::Assessment;
use super::model::ModelResult;
use crate::base::bilingual::Bilingual;
use crate::data::left_out::LeftOut;
use crate::diagnosis::Explanation;
use crate::problem::description::Description;
use crate::problem::scoring::{HAIR, Points};
use anyhow::Result;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub const VERSION: u64 = 3;

#[derive(Clone, Serialize, Deserialize)]
pub struct Results {
    pub version: u64,
    pub title: String,
    pub problems: Vec<Column>,
    pub pupils: Vec<PupilMarks>,
    #[serde(default)]
    pub left_out: Vec<LeftOut>,
    /// On the run as a whole.
    pub notes: Vec<String>,
    /// The fingerprints of the sheet and the pages as they were last written. Any other has been edited.
    pub written: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    pub full: Points,
    /// What is wrong with its data or its checker.
    pub fault: Option<String>,
    pub notes: Vec<String>,
    /// `None` where the data is at fault.
    #[serde(default)]
    pub plan: Option<Terms>,
    #[serde(default)]
    pub models: Vec<ModelResult>,
}

/// How a problem is marked.
#[derive(Clone, Serialize, Deserialize)]
pub struct Terms {
    pub cases: Vec<String>,
    #[serde(rename = "setting")]
    pub description: Description,
    /// The input and the output, if any of its judges uses files.
    pub files: Option<(String, String)>,
    /// Whether any uses the streams.
    pub takes_streams: bool,
    /// Their names in a row of marks.
    pub judges: Vec<String>,
    pub handed_in: usize,
    /// For C++, where one set of rules holds.
    #[serde(default)]
    pub flags: Option<String>,
    /// The full score of each, where the cases do not count equally.
    #[serde(default)]
    pub subtasks: Vec<Points>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PupilMarks {
    pub name: String,
    /// One for each problem, in their order.
    pub marks: Vec<Mark>,
}

pub struct Ranked<'a> {
    /// Ties share one. An entry without any known mark, which may be no pupil at all, has none.
    pub rank: Option<usize>,
    /// Among the pupils.
    pub index: usize,
    pub pupil: &'a PupilMarks,
}

/// What came of one pupil's work on one problem.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Mark {
    pub work: Work,
    /// The source that was marked, or that the rules did not find.
    pub file: Option<String>,
    pub source: Option<String>,
    /// The pupil's folder or zip, as messages give it. A page leaves it out of them.
    #[serde(default)]
    pub folder: Option<String>,
    pub has_other_sources: bool,
    /// What the teacher should know about the files.
    pub remarks: Vec<String>,
    /// Whether a slip was plain as soon as it had scored 0. What that cost is found later.
    #[serde(default)]
    pub has_plain_slip: bool,
    pub slip: Option<Slip>,
    #[serde(default)]
    pub correction: Option<Correction>,
    /// Of the source, the data and the rules. A mark without one is made again.
    pub fingerprint: Option<String>,
    /// Whether its slips and mistakes have been looked for.
    #[serde(default)]
    pub is_explained: bool,
    /// Whether its source was run confined.
    #[serde(default)]
    pub was_confined: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Work {
    /// The run ended before its turn.
    #[default]
    Pending,
    Judged(Box<Assessment>),
    /// It scores 0. With what lies there instead.
    NotHandedIn(Vec<String>),
    /// Its score is not known, for this reason.
    NotMarked(String),
}

/// A mark that the teacher set.
#[derive(Clone, Serialize, Deserialize)]
pub struct Correction {
    pub points: Points,
    pub reason: String,
}

/// What the work scored when it was run with small things mended.
#[derive(Clone, Serialize, Deserialize)]
pub struct Slip {
    pub points: Points,
    /// Such as "with the freopen restored".
    pub mends: Vec<Bilingual>,
}

impl Work {
    /// For everybody, on a problem that cannot be marked.
    pub fn in_doubt() -> Self {
        Self::NotMarked(say!(
            "the problem's data or settings are in doubt",
            "这道题的数据或设置有疑问"
        ))
    }
}

impl Mark {
    pub fn assessment(&self) -> Option<&Assessment> {
        match &self.work {
            Work::Judged(result) => Some(result),
            _ => None,
        }
    }

    pub fn explanations(&self) -> impl Iterator<Item = &Explanation> {
        let result = self.assessment().into_iter();
        result.flat_map(Assessment::all_explanations)
    }

    /// Whether there is neither work nor a corrected mark.
    pub fn is_absent(&self) -> bool {
        matches!(self.work, Work::NotHandedIn(_))
            && self.file.is_none()
            && self.correction.is_none()
    }

    pub fn has_compile_error(&self) -> bool {
        self.assessment()
            .is_some_and(|result| result.compile_error.is_some())
    }

    pub fn shows_slip(&self) -> bool {
        self.has_plain_slip || self.slip.is_some()
    }

    /// `None` if they are not known.
    pub fn points(&self) -> Option<Points> {
        let corrected = self.correction.as_ref().map(|correction| correction.points);
        corrected.or(self.judged_points())
    }

    /// Those of work that was judged, or of a correction.
    pub fn awarded_points(&self) -> Option<Points> {
        self.points()
            .filter(|_| self.assessment().is_some() || self.correction.is_some())
    }

    /// Before any correction.
    pub fn judged_points(&self) -> Option<Points> {
        match &self.work {
            Work::Judged(result) => (!result.score.is_unknown).then_some(result.score.points),
            Work::NotHandedIn(_) => Some(Points(0.0)),
            Work::Pending | Work::NotMarked(_) => None,
        }
    }
}

impl PupilMarks {
    fn has_known_mark(&self) -> bool {
        self.marks.iter().any(|mark| mark.points().is_some())
    }

    /// Of the marks that are known, before any is rounded.
    pub fn total(&self) -> Points {
        let known = self.marks.iter().flat_map(Mark::points);
        Points(known.fold(0.0, |sum, points| sum + points.0))
    }
}

impl Results {
    /// `None` if the bytes are no such file. One from a later release is an error.
    pub fn parse(bytes: &[u8]) -> Result<Option<Self>> {
        #[derive(Deserialize)]
        struct Head {
            version: u64,
        }
        let text = crate::base::text::decode(bytes);
        let Ok(Head { version }) = serde_json::from_str(&text) else {
            return Ok(None);
        };
        require!(
            version <= VERSION,
            "it has version {version} of the format, from a later release; use that, or another folder",
            "它的格式版本是 {version}，是更新的评测工具生成的。请用新版，或者换一个文件夹"
        );
        let is_whole = |all: &Self| {
            all.pupils
                .iter()
                .all(|pupil| pupil.marks.len() == all.problems.len())
        };
        Ok(serde_json::from_str(&text).ok().filter(is_whole))
    }

    pub fn mark(&self, pupil: &str, problem: &str) -> Option<&Mark> {
        let column = self
            .problems
            .iter()
            .position(|column| column.name == problem)?;
        Some(&self.pupils.iter().find(|entry| entry.name == pupil)?.marks[column])
    }

    /// Whether it has each pupil and each problem that the other has.
    pub fn covers(&self, other: &Self) -> bool {
        let mut places = other.pupils.iter().cartesian_product(&other.problems);
        places.all(|(pupil, column)| self.mark(&pupil.name, &column.name).is_some())
    }

    /// Whether any mark that the other knows is different here.
    pub fn changes(&self, other: &Self) -> bool {
        let mut cells = other.pupils.iter().cartesian_product(&other.problems);
        cells.any(|(pupil, column)| {
            let points = |results: &Self| results.mark(&pupil.name, &column.name)?.points();
            points(other).is_some() && points(self) != points(other)
        })
    }

    /// The best first.
    pub fn ranking(&self) -> Vec<Ranked<'_>> {
        let totals = self
            .pupils
            .iter()
            .map(|pupil| pupil.total().0)
            .collect_vec();
        let ahead_of = |total: f64| totals.iter().filter(|&&other| other > total + HAIR).count();
        let ranked = self.pupils.iter().enumerate().map(|(index, pupil)| Ranked {
            rank: pupil.has_known_mark().then(|| 1 + ahead_of(totals[index])),
            index,
            pupil,
        });
        ranked
            .sorted_by_key(|ranked| ranked.rank.unwrap_or(usize::MAX))
            .collect()
    }

    pub fn has_unconfined_marks(&self) -> bool {
        self.marks()
            .any(|mark| mark.assessment().is_some() && !mark.was_confined)
    }

    pub fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.pupils.iter().flat_map(|pupil| &pupil.marks)
    }

    pub fn column(&self, problem: usize) -> impl Iterator<Item = &Mark> {
        self.pupils.iter().map(move |pupil| &pupil.marks[problem])
    }
}
