//! The compiler's warnings that point to a bug, and not to a matter of style.

use super::{Certainty, Explanation};
use crate::languages::Topic;
use crate::run::flags;
use crate::run::solution::Solution;
use anyhow::Result;
use itertools::Itertools;

#[derive(Clone)]
pub struct Warning {
    pub topic: Topic,
    /// The name that it quotes.
    pub subject: Option<String>,
    pub explanation: Explanation,
}

pub fn of(solution: &Solution) -> Result<Vec<Warning>> {
    let Some(language) = solution.source.language() else {
        return Ok(Vec::new());
    };
    let facts = language.facts();
    let source = solution.source;
    let lint = || solution.checked(&flags::usable(language, facts.warning_flags), &[]);
    let mut linted = lint()?;
    if linted.is_none() {
        flags::learn(language, facts.warning_flags)?;
        linted = lint()?;
    }
    let Some(linted) = linted else {
        return Ok(Vec::new());
    };
    let messages = source.messages(&linted.program.log);
    let known = messages.iter().filter_map(|message| {
        let mut rows = facts.warnings.iter();
        Some((rows.find(|row| (row.matches)(&message.words))?, message))
    });
    let once = known.unique_by(|&(row, message)| (std::ptr::from_ref(row), message.line));
    let explained = once.map(|(row, message)| Warning {
        topic: row.topic,
        subject: message.subject().map(String::from),
        explanation: Explanation::new(Certainty::Warning, row.meaning.mistake, row.meaning.words)
            .at(source, message.line)
            .quoting(message.words.split(" [-W").next().map(String::from)),
    });
    Ok(explained.collect())
}
