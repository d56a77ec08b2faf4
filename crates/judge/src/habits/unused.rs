//! Marks the C and C++ that plainly never runs.

use super::token::Token;
use itertools::Itertools;

pub fn mark(tokens: &mut [Token]) {
    let texts = tokens.iter().map(|token| token.text).collect_vec();
    let counts = texts.iter().copied().counts();
    let closers = closers(&texts);
    let text = |index: usize| texts.get(index).copied().unwrap_or("");
    let is_unused = |name: &str| {
        counts.get(name) == Some(&1)
            && name != "main"
            && name.starts_with(|character: char| character.is_alphabetic() || character == '_')
    };
    // The body of a function that is in use ends here.
    let mut index = 0;
    let mut outside_from = 0;
    while index < texts.len() {
        let after_brackets = closers.get(index + 1).map_or(0, |closer| closer + 1);
        let is_function =
            index >= outside_from && text(index + 1) == "(" && text(after_brackets) == "{";
        let mut end = index;
        if (text(index), text(index + 1)) == ("#", "define") && is_unused(text(index + 2)) {
            let goes_on = |at: usize| tokens[at + 1].line == tokens[at].line || text(at) == "\\";
            while end + 1 < tokens.len() && goes_on(end) {
                end += 1;
            }
            for token in &mut tokens[index..=end] {
                token.is_conditional = true;
            }
        } else if is_function && is_unused(text(index)) && text(index) != "operator" {
            end = closers[after_brackets];
            make_idle(&mut tokens[index..=end]);
        } else if let ["if", "(", "0" | "false", ")", first, ..] = texts[index..] {
            end = match first {
                "{" => closers[index + 4],
                _ => (index..texts.len())
                    .find(|&at| text(at) == ";")
                    .unwrap_or(index),
            };
            make_idle(&mut tokens[index..=end]);
        } else if text(index) == "{" {
            outside_from = outside_from.max(closers[index]);
        }
        index = end + 1;
    }
}

fn make_idle(tokens: &mut [Token]) {
    tokens.iter_mut().for_each(|token| token.is_idle = true);
}

/// For each opening bracket or brace, the index of the one that closes it. For any other token, its own.
pub fn closers(texts: &[&str]) -> Vec<usize> {
    let mut closers = (0..texts.len()).collect_vec();
    let mut open = Vec::new();
    for (index, &text) in texts.iter().enumerate() {
        match text {
            "(" | "{" => open.push(index),
            ")" | "}" => closers[open.pop().unwrap_or(index)] = index,
            _ => {}
        }
    }
    closers
}
