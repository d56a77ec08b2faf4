//! How an output is told right from wrong.

use crate::base::bilingual::Bilingual;
use crate::base::words::Phrase;
use crate::data::Case;
use crate::judges::verdict::Verdict;
use crate::judges::{Comparison, Difference, Judge, Words};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::Arc;

#[derive(Clone, Default, Debug)]
pub struct Checking {
    pub method: Method,
    /// Whether blanks at the ends of lines and of the text are forgiven, unless a checker decides.
    pub is_lenient: bool,
}

#[derive(Clone, Default, Debug)]
pub enum Method {
    /// Text, compared as by the judge that is followed.
    #[default]
    AsTheJudge,
    /// The same, where the statement leaves open whether the comparison's near miss is right. With
    /// what to tell someone who prints it.
    AsTheJudgeWithNearMiss(Phrase),
    Text(Comparison),
    Words(Words),
    Program(Arc<dyn Checker>),
}

/// A program that tells whether an output is right. What `Debug` shows must change with the program.
pub trait Checker: fmt::Debug + Send + Sync {
    fn check(&self, submitted: &Submitted) -> Result<Checked>;
}

/// The error of a checker that crashed, hung or blamed the data.
#[derive(Debug)]
pub struct CheckerFailure(pub String);

impl fmt::Display for CheckerFailure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for CheckerFailure {}

/// An output, and all else that a checker may be given.
pub struct Submitted<'a> {
    pub case: &'a Case,
    pub output: &'a [u8],
    /// The solution's source.
    pub code: &'a [u8],
    /// What the problem calls its input and its output.
    pub files: Option<(&'a str, &'a str)>,
    /// The case's full score.
    pub worth: f64,
}

/// What checking says of one output.
#[derive(Clone)]
pub struct Checked {
    pub verdict: Verdict,
    /// Of the case's score, from 0 to 1.
    pub share: f64,
    /// Where the output parts from the answer, if the two were compared.
    pub difference: Option<Difference>,
    pub near_miss: Option<NearMiss>,
    /// A checker's own words.
    pub message: Option<String>,
}

/// Why the real judge may accept an output that fails here.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct NearMiss {
    /// All that is wrong with it.
    pub flaw: Bilingual,
    pub note: Bilingual,
}

impl Checked {
    /// With all the score if it is accepted, and otherwise none.
    pub fn plain(verdict: Verdict) -> Self {
        Self {
            verdict,
            share: f64::from(verdict == Verdict::Accepted),
            difference: None,
            near_miss: None,
            message: None,
        }
    }

    pub fn earning(share: f64) -> Self {
        match share {
            1.0.. => Self::plain(Verdict::Accepted),
            ..=0.0 => Self::plain(Verdict::WrongAnswer),
            _ => Self {
                share,
                ..Self::plain(Verdict::PartlyCorrect)
            },
        }
    }
}

impl Checking {
    /// Whether an output may be right that is quite unlike the answer.
    pub fn has_checker(&self) -> bool {
        matches!(self.method, Method::Program(_))
    }

    /// An error is no fault of the solution's.
    pub fn check(&self, judge: &Judge, submitted: &Submitted) -> Result<Checked> {
        let Submitted { case, output, .. } = submitted;
        let mut difference = match &self.method {
            Method::AsTheJudge | Method::AsTheJudgeWithNearMiss(_) => {
                judge.comparison.check(&case.answer, output)
            }
            Method::Text(comparison) => comparison.check(&case.answer, output),
            Method::Words(words) => words.check(&case.answer, output),
            Method::Program(checker) => return checker.check(submitted),
        };
        if self.is_lenient
            && let Some(strict) = difference
        {
            let lenient = Comparison::LENIENT.check(&case.answer, output);
            // A word that differs says more than its line.
            difference = lenient.map(|lenient| {
                if strict.word.is_some() {
                    strict
                } else {
                    lenient
                }
            });
        }
        let Some(difference) = difference else {
            return Ok(Checked::plain(Verdict::Accepted));
        };
        let near_miss = match (&self.method, difference.near_miss) {
            (Method::AsTheJudgeWithNearMiss(note), Some(flaw)) => Some(NearMiss {
                flaw: flaw.into(),
                note: (*note).into(),
            }),
            _ => None,
        };
        let verdict = difference.verdict;
        Ok(Checked {
            difference: Some(difference),
            near_miss,
            ..Checked::plain(verdict)
        })
    }
}
