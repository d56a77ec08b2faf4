//! How an output is told right from wrong.

use crate::data::Case;
use crate::judges::{Comparison, Difference, Judge};
use crate::verdict::Verdict;
use crate::words::Phrase;
use anyhow::Result;

#[derive(Clone, Default)]
pub struct Checking {
    pub method: Method,
    /// Whether blanks at the ends of lines and of the text are forgiven, whatever the method.
    pub is_lenient: bool,
}

#[derive(Clone, Default)]
pub enum Method {
    /// Text, compared as by the judge that is followed.
    #[default]
    AsTheJudge,
    /// The same, where the statement leaves open whether the comparison's near miss is right. With
    /// what to tell someone who prints it.
    AsTheJudgeInDoubt(Phrase),
}

/// What checking says of one output.
#[derive(Clone)]
pub struct Checked {
    pub verdict: Verdict,
    /// Of the case's score, from 0 to 1.
    pub share: f64,
    /// Where the output parts from the answer, if the two were compared.
    pub difference: Option<Difference>,
    pub doubt: Option<Doubt>,
}

/// Why the real judge may accept an output that fails here.
#[derive(Clone, PartialEq)]
pub struct Doubt {
    /// All that is wrong with it.
    pub flaw: String,
    pub note: String,
}

impl Checked {
    /// With all the score if it is accepted, and otherwise none.
    pub fn plain(verdict: Verdict) -> Self {
        Self {
            verdict,
            share: f64::from(verdict == Verdict::Accepted),
            difference: None,
            doubt: None,
        }
    }
}

impl Checking {
    /// An error is no fault of the solution's.
    pub fn check(&self, judge: &Judge, case: &Case, output: &[u8]) -> Result<Checked> {
        let mut difference = judge.comparison.check(&case.answer, output);
        if self.is_lenient && difference.is_some() {
            difference = Comparison::LENIENT.check(&case.answer, output);
        }
        let Some(difference) = difference else {
            return Ok(Checked::plain(Verdict::Accepted));
        };
        let doubt = match (&self.method, difference.near_miss) {
            (Method::AsTheJudgeInDoubt(note), Some(flaw)) => Some(Doubt {
                flaw: flaw.to_string(),
                note: note.to_string(),
            }),
            _ => None,
        };
        let verdict = difference.verdict;
        Ok(Checked {
            difference: Some(difference),
            doubt,
            ..Checked::plain(verdict)
        })
    }
}
