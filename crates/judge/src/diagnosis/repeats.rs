//! Says each thing once.

use super::{Certainty, Explanation, Role};
use crate::languages::mistake::Mistake;
use itertools::Itertools;

/// The lead, the next steps and then the surest, without those that only say one of them again.
pub fn each_once(mut all: Vec<Explanation>) -> Vec<Explanation> {
    all.sort_by_key(|told| (told.role == Role::Lesser).then_some(told.certainty));
    let mut kept: Vec<Explanation> = Vec::new();
    for told in &all {
        let is_repeat = all.iter().any(|other| is_told_with_place(told, other))
            || kept.iter().any(|earlier| repeats(told, earlier))
            || is_end_of_missing_return(told, &all);
        if is_repeat && told.role == Role::Lesser {
            continue;
        }
        match kept
            .iter_mut()
            .find(|earlier| is_same_elsewhere(told, earlier))
        {
            Some(earlier) => earlier.also.extend(told.lines()),
            None => kept.push(told.clone()),
        }
    }
    kept
}

/// One mistake on several lines is one finding.
fn is_same_elsewhere(told: &Explanation, earlier: &Explanation) -> bool {
    let is_alike = told.text == earlier.text;
    is_alike && told.role == Role::Lesser && told.place.is_some() && earlier.place.is_some()
}

fn is_minor(told: &Explanation) -> bool {
    told.certainty >= Certainty::Warning
}

fn is_told_with_place(told: &Explanation, other: &Explanation) -> bool {
    let is_same = told.certainty == other.certainty && told.text == other.text;
    is_same && told.place.is_none() && other.place.is_some()
}

fn repeats(told: &Explanation, earlier: &Explanation) -> bool {
    let is_less_sure = earlier.mistake == told.mistake && earlier.certainty != told.certainty;
    let follows_from_it = told.certainty == Certainty::Note
        || is_minor(told) && earlier.mistake == Mistake::WindowsOnly;
    let is_covered = is_less_sure || earlier.certainty == Certainty::Cause && follows_from_it;
    let is_there = told.line().map_or(earlier.place.is_none(), |line| {
        earlier.lines().contains(&line)
    });
    is_there && (earlier.text == told.text || told.place.is_some() && is_covered)
}

/// A missing return is found at its function's start, and warned of at its end.
fn is_end_of_missing_return(told: &Explanation, all: &[Explanation]) -> bool {
    let is_return = |other: &&Explanation| other.mistake == Mistake::MissingReturn;
    let found = all.iter().find(is_return).filter(|other| !is_minor(other));
    let Some(start) = found.and_then(Explanation::line) else {
        return false;
    };
    let lines = all.iter().filter(is_return).filter_map(Explanation::line);
    let end = lines.filter(|&line| line > start).min();
    is_minor(told) && is_return(&told) && end.is_some() && told.line() == end
}
