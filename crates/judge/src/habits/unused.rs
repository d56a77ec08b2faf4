//! Marks the C and C++ that plainly never runs.

use super::token::Token;
use itertools::Itertools;

pub fn mark(tokens: &mut [Token]) {
    let texts = tokens.iter().map(|token| token.text).collect_vec();
    let counts = texts.iter().copied().counts();
    let closers = closers(&texts);
    let text = |index: usize| texts.get(index).copied().unwrap_or("");
    let is_unused = |name: &str| {
        let is_name = name.starts_with(|first: char| first.is_alphabetic() || first == '_');
        is_name && name != "main" && counts.get(name) == Some(&1)
    };
    let mut index = 0;
    let mut end_of_outermost_block = 0;
    while index < texts.len() {
        let after_brackets = closers.get(index + 1).map_or(0, |closer| closer + 1);
        let is_function = index >= end_of_outermost_block
            && text(index + 1) == "("
            && text(after_brackets) == "{";
        let is_macro = text(index) == "#" && text(index + 1) == "define";
        let mut end = index;
        if is_macro && is_unused(text(index + 2)) {
            end = end_of_directive(tokens, index);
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
            end_of_outermost_block = end_of_outermost_block.max(closers[index]);
        }
        index = end + 1;
    }
}

/// The index of its last token. A backslash carries it on into the next line.
fn end_of_directive(tokens: &[Token], start: usize) -> usize {
    let goes_on = |pair: &&[Token]| pair[0].line == pair[1].line || pair[0].text == "\\";
    start + tokens[start..].windows(2).take_while(goes_on).count()
}

fn make_idle(tokens: &mut [Token]) {
    for token in tokens {
        token.is_idle = true;
    }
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
