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
use crate::diagnosis::{Certainty, Explanation};
use layout::indented;

pub fn explanations<'a>(all: impl IntoIterator<Item = &'a Explanation>) -> String {
    let shown = |explanation: &Explanation| {
        let mut line = explanation.sentence();
        if let Some(evidence) = &explanation.evidence {
            line += &say!(" ({evidence})", "（{evidence}）");
        }
        format!(
            "{}\n{}",
            escaped(&line),
            indented(explanation.quote.as_deref().map(escaped))
        )
    };
    all.into_iter().map(shown).collect()
}

/// Remarks on a whole run, a line each.
pub fn notes(notes: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let line = |note: &str| escaped(&Certainty::Note.label(note)) + "\n";
    notes.into_iter().map(|note| line(note.as_ref())).collect()
}
