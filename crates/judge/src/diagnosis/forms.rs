//! Sees when an output has the answer in it, in the wrong form.

use crate::base::text::after;
use itertools::Itertools;
use std::iter::zip;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Form {
    /// More stands before it or after it.
    Surrounded,
    /// Only its first words are there.
    CutShort,
    /// Nothing stands between this word and the next, where the answer has a line end or else a blank.
    Joined {
        word: String,
        is_line_end: bool,
    },
    Decimals {
        printed: usize,
        wanted: usize,
    },
}

pub fn form(answer: &str, output: &str) -> Option<Form> {
    let [right, given] = [answer, output].map(|text| text.split_ascii_whitespace().collect_vec());
    if right.is_empty() || given.is_empty() || right == given {
        return None;
    }
    let mut differing = zip(&right, &given).filter(|(right, given)| right != given);
    if right.concat() == given.concat() {
        let (&word, next) = differing.next()?;
        let end = word.as_ptr() as usize - answer.as_ptr() as usize + word.len();
        let is_line_end = answer[end..].trim_start_matches(' ').starts_with('\n');
        return next.starts_with(word).then(|| Form::Joined {
            word: word.to_owned(),
            is_line_end,
        });
    }
    if given.starts_with(&right) || given.ends_with(&right) {
        return Some(Form::Surrounded);
    }
    if right.starts_with(&given) {
        return Some(Form::CutShort);
    }
    let forms: Option<Vec<Form>> = differing.map(|(one, other)| decimals(one, other)).collect();
    forms?
        .first()
        .filter(|_| right.len() == given.len())
        .cloned()
}

/// If the two are the same number, as far as the shorter goes.
fn decimals(right: &str, given: &str) -> Option<Form> {
    let is_number = |word: &str| !word.contains(char::is_alphabetic);
    let value = |word: &str| word.parse::<f64>().ok().filter(|_| is_number(word));
    let wanted = after(right, ".").len();
    let printed = after(given, ".").len();
    let half_a_unit = 0.5 * 0.1_f64.powi(wanted.min(printed) as i32);
    // A whole number near a fraction may as well come of dividing integers.
    let allowed = if wanted.min(printed) == 0 {
        0.0
    } else {
        half_a_unit * (1.0 + 1e-9)
    };
    (wanted != printed && (value(right)? - value(given)?).abs() <= allowed)
        .then_some(Form::Decimals { printed, wanted })
}
