//! Renders results. Nothing here runs a solution, and only the commands print.

pub mod assessment;
pub mod commonest;
mod difference;
pub mod example;
pub mod invocation;
pub mod layout;
pub mod marks;
pub mod page;
pub mod plan;
pub mod pupil;
pub mod ranking;
pub mod sheet;
pub mod stress;

use crate::base::text::escaped;
use crate::base::words::all_of;
use crate::diagnosis::{Certainty, Explanation};
use itertools::chain;
use layout::indented;

pub fn explanations<'a>(all: impl IntoIterator<Item = &'a Explanation>) -> String {
    let shown = |explanation: &Explanation| {
        let mut line = explanation.sentence();
        for aside in chain(also(explanation), explanation.evidence.clone()) {
            line += &say!(" ({aside})", "（{aside}）");
        }
        format!(
            "{}\n{}",
            escaped(&line),
            indented(explanation.quote.as_deref().map(escaped))
        )
    };
    all.into_iter().map(shown).collect()
}

fn also(explanation: &Explanation) -> Option<String> {
    const MOST: usize = 8;
    let (file, lines) = (
        &explanation.place.as_ref()?.file,
        explanation.also.iter().take(MOST),
    );
    let (numbers, places) = (
        all_of(lines.clone()),
        all_of(lines.map(|line| format!("{file}:{line}"))),
    );
    (!numbers.is_empty()).then(|| say!("also at {places}", "第 {numbers} 行也是"))
}

/// Remarks on a whole run, a line each.
pub fn notes(notes: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let line = |note: &str| escaped(&Certainty::Note.label(note)) + "\n";
    notes.into_iter().map(|note| line(note.as_ref())).collect()
}
