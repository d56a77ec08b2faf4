//! Finds an assignment in a condition, and what may have been meant.

use super::rewrites::edited;
use super::token::Token;
use super::tokens::tokens;
use crate::languages::Language;
use itertools::Itertools;
use std::ops::Range;

const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

/// An `=` in an `if` or a `while` that has no brackets of its own.
pub struct Assignment {
    pub line: usize,
    /// The one that follows it. Without one, it may be meant for `==`.
    pub comparison: Option<String>,
    /// The condition, as it may be meant.
    pub mended: String,
    /// The whole source with that.
    pub text: String,
}

/// The first in C or C++ that runs.
pub fn assignment_in_condition(source: &str, language: Language) -> Option<Assignment> {
    if !language.is_c_or_cpp() {
        return None;
    }
    let tokens = tokens(source, language);
    let is_keyword = |token: &Token| token.is_live() && ["if", "while"].contains(&token.text);
    let mut keywords = tokens.iter().positions(is_keyword);
    keywords.find_map(|at| {
        Condition::at_start_of(&tokens[at + 1..])?.assignment(source, tokens[at].line)
    })
}

/// By the bytes of the source.
struct Condition {
    /// Without its brackets.
    whole: Range<usize>,
    /// Those that stand in no further brackets.
    operators: Vec<Range<usize>>,
}

impl Condition {
    fn at_start_of(tokens: &[Token]) -> Option<Self> {
        let (bracket, within) = tokens.split_first()?;
        if bracket.text != "(" {
            return None;
        }
        let mut whole: Option<Range<usize>> = None;
        let mut operators: Vec<Range<usize>> = Vec::new();
        let mut depth = 0;
        for token in within {
            match token.text {
                "(" | "[" => depth += 1,
                ")" | "]" if depth == 0 => break,
                ")" | "]" => depth -= 1,
                // An operator is a token for each of its characters.
                sign if depth == 0 && "=<>!+-*/%&|^".contains(sign) => match operators.last_mut() {
                    Some(last) if last.end == token.range.start => last.end = token.range.end,
                    _ => operators.push(token.range.clone()),
                },
                _ => {}
            }
            whole.get_or_insert(token.range.clone()).end = token.range.end;
        }
        Some(Self {
            whole: whole?,
            operators,
        })
    }

    fn assignment(self, source: &str, line: usize) -> Option<Assignment> {
        let spelling = |operator: &Range<usize>| &source[operator.clone()];
        let (first, later) = self.operators.split_first()?;
        if spelling(first) != "=" {
            return None;
        }
        let mut in_first_clause = later
            .iter()
            .take_while(|operator| !["&&", "||"].contains(&spelling(operator)));
        let comparison = in_first_clause.find(|operator| COMPARISONS.contains(&spelling(operator)));
        let split = comparison.map_or(first.end, |operator| operator.start);
        let before = &source[self.whole.start..split];
        let after = &source[split..self.whole.end];
        let mended = match comparison {
            Some(_) => format!("({}) {after}", before.trim_end()),
            None => format!("{before}={after}"),
        };
        Some(Assignment {
            line,
            comparison: comparison.map(|operator| spelling(operator).to_owned()),
            text: edited(source, [(self.whole, mended.clone())].into_iter())?,
            mended,
        })
    }
}
