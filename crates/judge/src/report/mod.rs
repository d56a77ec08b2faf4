//! Renders results. Nothing here runs a solution, and only the commands print.

pub mod assessment;
pub mod columns;
pub mod commonest;
mod difference;
pub mod example;
pub mod invocation;
mod loss;
pub mod marks;
pub mod models;
pub mod page;
pub mod plan;
pub mod pupil;
pub mod ranking;
pub mod sheet;
pub mod stress;

use crate::base::bilingual::texts;
use crate::base::text::escaped;
use crate::base::words::all_of;
use crate::diagnosis::{Certainty, Explanation, Place, Role};
use columns::indented;
use itertools::chain;

fn labelled(certainty: Certainty, text: &str) -> String {
    match certainty {
        Certainty::Cause => say!("cause: {text}", "错因：{text}"),
        Certainty::Pattern => say!("pattern: {text}", "规律：{text}"),
        Certainty::Fault => say!("fault: {text}", "隐患：{text}"),
        Certainty::Warning => say!("warning: {text}", "警告：{text}"),
        Certainty::Note => say!("note: {text}", "提示：{text}"),
    }
}

/// Its certainty, its place and its text.
fn headline(explanation: &Explanation) -> String {
    let mut text = explanation.text.to_string();
    if let Some(Place { file, line }) = &explanation.place {
        text = say!("{file}:{line}: {text}", "{file} 第 {line} 行：{text}");
    }
    labelled(explanation.certainty, &text)
}

pub fn explanations<'a>(all: impl IntoIterator<Item = &'a Explanation>) -> String {
    let shown = |explanation: &Explanation| {
        let mut line = headline(explanation);
        for aside in chain(also(explanation), texts(&explanation.evidence)) {
            line += &say!(" ({aside})", "（{aside}）");
        }
        let heading = match explanation.role {
            Role::NextStep => say!("next step, once that is mended:\n", "改好以后，下一步：\n"),
            _ => String::new(),
        };
        heading + &escaped(&line) + "\n" + &indented(explanation.quote.as_deref().map(escaped))
    };
    all.into_iter().map(shown).collect()
}

fn also(explanation: &Explanation) -> Option<String> {
    const MOST: usize = 8;
    let file = &explanation.place.as_ref()?.file;
    let lines = explanation.also.iter().take(MOST);
    let numbers = all_of(lines.clone());
    let places = all_of(lines.map(|line| format!("{file}:{line}")));
    (!numbers.is_empty()).then(|| say!("also at {places}", "第 {numbers} 行也是"))
}

/// Remarks on a whole run, a line each.
pub fn notes(notes: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let line = |note: &str| escaped(&labelled(Certainty::Note, note)) + "\n";
    notes.into_iter().map(|note| line(note.as_ref())).collect()
}
