//! The compiler's warnings that point to a bug, and not to a matter of style.

use super::{Certainty, Explanation};
use crate::languages::Topic;
use crate::run::build::Build;
use crate::run::flags;
use crate::run::solution::Solution;
use anyhow::Result;
use itertools::Itertools;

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
    let (facts, source) = (language.facts(), solution.source);
    let lint = || solution.checked(&flags::usable(language, facts.warning_flags), &[]);
    let mut linted = lint()?;
    if let Build::Refused(_) = linted {
        flags::learn(language, facts.warning_flags)?;
        linted = lint()?;
    }
    let Build::Ready(linted) = linted else {
        return Ok(Vec::new());
    };
    let messages = source.messages(&linted.program.log).into_iter();
    let warnings = messages.filter_map(|message| {
        let row = facts
            .warnings
            .iter()
            .position(|row| (row.is_it)(&message.words))?;
        Some((row, message))
    });
    let warnings = warnings.unique_by(|(row, message)| (*row, message.line));
    let explained = warnings.map(|(row, message)| Warning {
        topic: facts.warnings[row].topic,
        subject: message.subject().map(String::from),
        explanation: Explanation::new(
            Certainty::Warning,
            facts.warnings[row].meaning.mistake,
            facts.warnings[row].meaning.words,
        )
        .at(source, message.line)
        .quoting(message.words.split(" [-W").next().map(String::from)),
    });
    Ok(explained.collect())
}
