//! The mistakes that most pupils share.

use crate::base::text::escaped;
use crate::diagnosis::{Certainty, Explanation};
use crate::languages::mistake::Mistake;
use crate::marking::result::Assessment;
use itertools::Itertools;
use std::cmp::Reverse;

const SHOWN: usize = 10;

/// Who made a mistake, by index, with the surest thing that was said of it.
type Makers<'a> = Vec<(usize, &'a Explanation)>;

/// The commonest kinds, and how many more there are. What changes no verdict is not counted.
pub fn ranked<'a>(
    results: impl Iterator<Item = Option<&'a Assessment>>,
) -> (Vec<(Mistake, Makers<'a>)>, usize) {
    let made = results.enumerate().flat_map(|(pupil, result)| {
        let all = result.into_iter().flat_map(Assessment::all_explanations);
        all.filter(|told| told.mistake != Mistake::None && told.certainty != Certainty::Note)
            .unique_by(|told| told.mistake)
            .map(move |told| (pupil, told))
    });
    let by_kind = made.into_group_map_by(|(_, told)| told.mistake);
    let left_out = by_kind.len().saturating_sub(SHOWN);
    let ranked = by_kind
        .into_iter()
        .sorted_by_key(|(mistake, makers)| (Reverse(makers.len()), mistake.title().text()));
    (ranked.take(SHOWN).collect(), left_out)
}

/// A kind is in the pupils' own sentence if they all got the same.
pub fn table<'a>(results: impl Iterator<Item = &'a Assessment>) -> String {
    let line = |(mistake, makers): &(Mistake, Makers)| {
        let sentence = makers
            .iter()
            .map(|(_, told)| super::labelled(told.certainty, told.text.text()))
            .all_equal_value();
        let sentence = escaped(&sentence.unwrap_or(mistake.title().to_string()));
        format!("{:5}  {sentence}\n", makers.len())
    };
    let lines = ranked(results.map(Some)).0.iter().map(line).join("");
    if lines.is_empty() {
        return lines;
    }
    say!(
        "\nthe commonest explanations, and how many students share each:\n{lines}",
        "\n最常见的问题（左边是人数）：\n{lines}"
    )
}
