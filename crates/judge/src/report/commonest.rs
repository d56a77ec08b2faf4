//! The leading findings that most pupils share, as text.

use crate::base::text::escaped;
use crate::diagnosis::Explanation;
use crate::marking::assessment::Assessment;
use itertools::Itertools;
use std::cmp::Reverse;

const SHOWN: usize = 10;

/// A kind is in the pupils' own sentence if they all got the same. Work that passes counts with any fault that did so by luck.
pub fn table<'a>(results: impl Iterator<Item = &'a Assessment>) -> String {
    let line = |alike: &Vec<&Explanation>| {
        let sentence = alike
            .iter()
            .map(|told| super::labelled(told.certainty, told.text.text()))
            .all_equal_value();
        let sentence = escaped(&sentence.unwrap_or(alike[0].mistake.title().to_string()));
        format!("{:5}  {sentence}\n", alike.len())
    };
    let leads = results.filter_map(|result| result.lead().or(result.faults().next()));
    let by_kind = leads.into_group_map_by(|told| told.mistake);
    let commonest = by_kind
        .values()
        .sorted_by_key(|alike| (Reverse(alike.len()), alike[0].mistake.title().text()));
    let lines = commonest.take(SHOWN).map(line).join("");
    if lines.is_empty() {
        return lines;
    }
    say!(
        "\nthe commonest explanations, and how many students share each:\n{lines}",
        "\n最常见的问题（左边是人数）：\n{lines}"
    )
}
