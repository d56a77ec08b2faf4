//! The mistakes that most pupils share.

use crate::base::text::escaped;
use crate::diagnosis::Explanation;
use crate::languages::mistake::Mistake;
use crate::marking::result::Assessment;
use itertools::Itertools;

const SHOWN: usize = 10;

/// Each with how many made it. It is in the pupils' own sentence if they all got the same.
pub fn ranked<'a>(results: impl Iterator<Item = &'a Assessment>) -> Vec<(usize, String)> {
    let made = results.flat_map(|result| result.all_explanations().unique_by(|told| told.mistake));
    let by_type = made
        .filter(|told| told.mistake != Mistake::None)
        .into_group_map_by(|told| told.mistake);
    let counted = by_type
        .into_iter()
        .map(|(mistake, told): (Mistake, Vec<&Explanation>)| {
            let sentence = told
                .iter()
                .map(|told| told.certainty.label(&told.text))
                .all_equal_value();
            (told.len(), sentence.unwrap_or(mistake.title().to_string()))
        });
    counted
        .sorted_by(|a, b| b.0.cmp(&a.0).then(a.1.cmp(&b.1)))
        .take(SHOWN)
        .collect()
}

pub fn table<'a>(results: impl Iterator<Item = &'a Assessment>) -> String {
    let lines = ranked(results)
        .iter()
        .map(|(count, text)| format!("{count:5}  {}\n", escaped(text)))
        .join("");
    if lines.is_empty() {
        return lines;
    }
    say!(
        "\nthe commonest explanations, and how many students share each:\n{lines}",
        "\n最常见的问题（左边是人数）：\n{lines}"
    )
}
