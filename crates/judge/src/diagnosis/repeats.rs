//! Says each thing once.

use super::{Certainty, Explanation};
use crate::languages::mistake::Mistake;
use itertools::Itertools;

/// The surest first, without those that only say one of them again.
pub fn each_once(mut all: Vec<Explanation>) -> Vec<Explanation> {
    all.sort_by_key(|told| told.certainty);
    let placed = all
        .iter()
        .filter(|told| told.place.is_some())
        .map(|told| (told.certainty, told.text.clone()))
        .collect_vec();
    all.retain(|told| {
        told.place.is_some() || !placed.contains(&(told.certainty, told.text.clone()))
    });
    let mut kept: Vec<Explanation> = Vec::new();
    // A missing return is found at its function's start, and warned of at its end.
    let is_return = |told: &&Explanation| told.mistake == Mistake::MissingReturn;
    let start = all
        .iter()
        .find(is_return)
        .filter(|told| told.certainty < Certainty::Warning)
        .and_then(Explanation::line);
    let end = all
        .iter()
        .filter(is_return)
        .filter_map(Explanation::line)
        .filter(|&line| start.is_some_and(|start| line > start))
        .min();
    for told in all {
        let is_minor = told.certainty >= Certainty::Warning;
        let repeats = |earlier: &Explanation| {
            let is_same_place = earlier.place == told.place && told.place.is_some();
            let is_covered = earlier.certainty == Certainty::Cause
                && (told.certainty == Certainty::Note
                    || is_minor && earlier.mistake == Mistake::WindowsOnly);
            is_same_place
                && (earlier.mistake == told.mistake && earlier.certainty != told.certainty
                    || is_covered)
                || (&earlier.text, &earlier.place) == (&told.text, &told.place)
        };
        if !(kept.iter().any(repeats)
            || is_minor && is_return(&&told) && end.is_some() && told.line() == end)
        {
            kept.push(told);
        }
    }
    kept
}
