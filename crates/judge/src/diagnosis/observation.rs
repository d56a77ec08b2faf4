//! The little that is kept of every case, for the patterns across them.

use super::JudgedCase;
use super::forms::{self, Form};
use crate::base::fingerprint::Fingerprint;
use crate::base::text;
use crate::judges::verdict::Verdict;
use itertools::Itertools;

/// A longer text is known only by its fingerprint.
const LONGEST_READ: usize = 256 * 1024;
/// So many numbers at the start of an input may give its size.
const SIZES: usize = 3;

pub struct Observation {
    pub name: String,
    /// Whether it passed, or the real judge may accept it.
    pub is_right: bool,
    pub verdict: Verdict,
    /// Whether it ran to its end, and its output was checked.
    pub was_checked: bool,
    pub read_stdin: bool,
    pub input_bytes: usize,
    pub first_numbers: Vec<i128>,
    pub answer: TextSummary,
    pub output: TextSummary,
    pub form: Option<Form>,
}

#[derive(Default)]
pub struct TextSummary {
    pub fingerprint: String,
    pub is_blank: bool,
    /// `None` if it was too long to read.
    pub reading: Option<Reading>,
}

pub struct Reading {
    /// All of it, if it is one short line.
    pub line: Option<String>,
    /// The different ones that have letters and no digits.
    pub words: Vec<String>,
    pub first_negative: Option<String>,
}

impl TextSummary {
    fn of(bytes: &[u8]) -> Self {
        const SHORT: usize = 40;
        const MOST_WORDS: usize = 8;
        let bytes = bytes.trim_ascii();
        let read = |text: String| {
            let is_word =
                |word: &&str| word.contains(char::is_alphabetic) && !word.contains(text::is_digit);
            let is_negative = |word: &&str| {
                word.starts_with('-') && word.parse().is_ok_and(|number: f64| number < 0.0)
            };
            let all = text.split_ascii_whitespace();
            let short = |word| text::cut(word, SHORT);
            let words = all.clone().filter(is_word).unique().take(MOST_WORDS);
            Reading {
                words: words.map(short).collect(),
                first_negative: all.clone().find(is_negative).map(short),
                line: Some(text).filter(|text| text.len() <= SHORT && !text.contains('\n')),
            }
        };
        Self {
            fingerprint: Fingerprint::of([bytes]),
            is_blank: bytes.is_empty(),
            reading: (bytes.len() <= LONGEST_READ).then(|| read(text::decode(bytes))),
        }
    }

    pub fn line(&self) -> Option<&str> {
        self.reading.as_ref()?.line.as_deref()
    }

    pub fn number(&self) -> Option<i128> {
        self.line()?.parse().ok()
    }

    /// `None` if that is not known.
    pub fn has_word(&self, word: &str) -> Option<bool> {
        let words = &self.reading.as_ref()?.words;
        Some(words.iter().any(|seen| seen.eq_ignore_ascii_case(word)))
    }

    /// Whether that is known.
    pub fn has_no_negative(&self) -> bool {
        matches!(&self.reading, Some(reading) if reading.first_negative.is_none())
    }
}

impl Observation {
    pub fn of(JudgedCase { case, outcome, .. }: &JudgedCase) -> Self {
        let start = String::from_utf8_lossy(&case.input[..case.input.len().min(256)]);
        let first_line = start.lines().next().unwrap_or_default().split_whitespace();
        let numbers = first_line.map_while(|word| word.parse().ok());
        let is_short = case.answer.len().max(outcome.output.len()) <= LONGEST_READ;
        Self {
            name: case.name.clone(),
            is_right: outcome.is_right_in_substance(),
            verdict: outcome.verdict,
            was_checked: outcome.reason.is_none() && outcome.ended_normally,
            read_stdin: outcome.read_stdin,
            input_bytes: case.input.len(),
            first_numbers: numbers.take(SIZES).collect(),
            answer: TextSummary::of(&case.answer),
            output: if outcome.reason.is_none() {
                TextSummary::of(&outcome.output)
            } else {
                TextSummary::default()
            },
            form: (outcome.difference.is_some() && is_short)
                .then(|| forms::form(&text::decode(&case.answer), &text::decode(&outcome.output)))
                .flatten(),
        }
    }
}
