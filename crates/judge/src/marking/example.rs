//! One case as it is shown: what went in, what came out, and why.

use crate::base::bilingual::Bilingual;
use crate::base::text::{printable, readable};
use crate::diagnosis::shrink::{Likeness, Repetition, Shrinking};
use crate::diagnosis::{Diagnosis, Examiner, InputOrigin, JudgedCase, Picture, Runs};
use crate::judges::Difference;
use crate::judges::verdict::Verdict;
use anyhow::Result;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// A text is small if it has at most so many lines, of at most so many characters.
const SMALL_LINES: usize = 24;
const SMALL_WIDTH: usize = 64;
/// Of any other, so many lines are kept.
const START: usize = 4;
const STDERR_LINES: usize = 10;
/// Of a line that differs, about so many bytes are kept on each side of the place.
const AROUND: usize = 256;
/// For all the failures of one solution together.
const SHRINKING: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Length {
    /// Whole if it is small, and otherwise only around the wrong place.
    Brief,
    Full,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Example {
    pub verdict: Verdict,
    /// The case that it is, or was shrunk from. `None` for an input that was made up.
    pub case: Option<String>,
    pub origin: InputOrigin,
    pub length: Length,
    /// Why the output was not checked.
    pub reason: Option<Bilingual>,
    pub mismatch: Option<Mismatch>,
    /// A checker's own words.
    pub message: Option<String>,
    /// What in the input the wrong place stands for.
    pub surroundings: Vec<Bilingual>,
    pub input: Excerpt,
    pub pictures: Vec<Picture>,
    pub outputs: Option<Outputs>,
    /// All of it in a full example, and otherwise its end.
    pub stderr: Vec<String>,
}

/// The first lines of a text.
#[derive(Clone, Serialize, Deserialize)]
pub struct Excerpt {
    pub lines: Vec<String>,
    /// How many more it has.
    pub hidden: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Outputs {
    pub expected: Excerpt,
    /// Whether a checker decides, so that others may be right too.
    pub is_one_of_many: bool,
    pub actual: Excerpt,
}

/// The first pair of lines that differ. `None` is a line past the end of its text.
#[derive(Clone, Serialize, Deserialize)]
pub struct Mismatch {
    /// From 1.
    pub line: usize,
    /// Which word of that line, from 1, if the two texts are words.
    pub word: Option<usize>,
    /// How many bytes are left out at the start of both.
    pub skipped: usize,
    pub expected: Option<String>,
    pub actual: Option<String>,
}

impl Mismatch {
    /// A line may have megabytes, so only the part round the difference is decoded.
    fn of(difference: &Difference) -> Self {
        let column = difference.column();
        let line = difference.expected.as_deref().unwrap_or_default();
        let before = &line[..column.saturating_sub(AROUND)];
        let skipped = before.iter().rposition(u8::is_ascii).map_or(0, |at| at + 1);
        let part = |line: &[u8]| readable(&line[skipped..line.len().min(column + 2 * AROUND)]);
        Self {
            line: difference.line,
            word: difference.word,
            skipped,
            expected: difference.expected.as_deref().map(part),
            actual: difference.actual.as_deref().map(part),
        }
    }
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

impl Length {
    fn takes_all_of(self, text: &[u8]) -> bool {
        let fits = |(index, line): (usize, &[u8])| index < SMALL_LINES && line.len() <= SMALL_WIDTH;
        self == Self::Full || lines(text).enumerate().all(fits)
    }

    fn excerpt(self, text: &[u8]) -> Excerpt {
        let is_whole = self.takes_all_of(text);
        let kept = if is_whole { usize::MAX } else { START };
        let shown = printable(text).take(kept).collect_vec();
        Excerpt {
            hidden: lines(text).count() - shown.len(),
            lines: shown,
        }
    }
}

impl Example {
    pub fn of(examiner: &Examiner, run: &JudgedCase, length: Length) -> Self {
        let solution = examiner.solution;
        let JudgedCase { case, outcome, .. } = run;
        let knowledge = examiner.knowledge.filter(|_| run.is_sound);
        let is_whole = length.takes_all_of(&case.input);
        let surroundings = match (knowledge, &outcome.difference) {
            (Some(knowledge), Some(difference))
                if outcome.verdict == Verdict::WrongAnswer && difference.actual.is_some() =>
            {
                knowledge.surroundings(case, difference.line, difference.column())
            }
            _ => Vec::new(),
        };
        let folder = solution.program.folder.path();
        let reason = outcome.reason.as_ref();
        let stderr = solution.source.in_own_terms(&outcome.stderr, folder);
        let stderr = printable(stderr.as_bytes());
        Self {
            verdict: outcome.verdict,
            case: Some(case.name.clone()).filter(|_| matches!(run.origin, InputOrigin::File(_))),
            origin: run.origin.clone(),
            length,
            reason: reason.map(|reason| Bilingual::of(|| reason.to_string())),
            mismatch: outcome.difference.as_ref().map(Mismatch::of),
            message: outcome.message.clone(),
            surroundings,
            input: length.excerpt(&case.input),
            pictures: knowledge.map_or(Vec::new(), |knowledge| knowledge.pictures(case, is_whole)),
            outputs: (is_whole && run.fault.is_none()).then(|| Outputs {
                expected: length.excerpt(&case.answer),
                is_one_of_many: solution.problem.checking.has_checker(),
                actual: length.excerpt(&outcome.output),
            }),
            stderr: match length {
                Length::Full => stderr.collect(),
                Length::Brief => stderr.tail(STDERR_LINES).collect(),
            },
        }
    }

    /// A failure of each verdict, as small as it gets in the time. Where a mistake is named, it is one
    /// that shows that mistake.
    pub fn of_each_verdict(
        examiner: &Examiner,
        runs: &Runs,
        diagnosis: &Diagnosis,
    ) -> Result<Vec<Self>> {
        let smallest = runs.smallest_of_each_verdict();
        let example = |&failure: &&JudgedCase| {
            let witness = diagnosis.witness_of(failure.verdict());
            let start = witness.map_or(failure, |witness| &witness.failure);
            let shows = witness.and_then(|witness| witness.shows.clone());
            let may_shrink = (witness.is_none() || shows.is_some()) && !start.was_stopped();
            let mut shrinking = Shrinking::new(start.clone());
            if may_shrink && diagnosis.repetition != Repetition::SometimesPasses {
                let time = SHRINKING / smallest.len() as u32;
                shrinking.shrink(examiner, &Likeness::Verdict(shows), time)?;
            }
            Ok(Self {
                case: (start.origin != InputOrigin::Drawn).then(|| start.case.name.clone()),
                ..Self::of(examiner, shrinking.smallest(), Length::Brief)
            })
        };
        smallest.iter().map(example).collect()
    }
}
