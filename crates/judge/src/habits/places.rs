//! Finds the lines of a source that a cause is about.

use super::token::Token;
use super::tokens::tokens;
use crate::languages::Language;
use itertools::Itertools;

/// Those with a literal that has this text in it.
pub fn lines_quoting(source: &str, language: Language, text: &str) -> Vec<usize> {
    let tokens = tokens(source, language);
    let quotes = |token: &&Token| {
        token
            .literal()
            .is_some_and(|literal| literal.contains(text))
    };
    let live = tokens.iter().filter(|token| token.is_live());
    live.filter(quotes).map(|token| token.line).collect()
}

/// Those that skip a single character of the input, or else those that read without skipping blanks.
pub fn raw_reads(source: &str, language: Language) -> Vec<usize> {
    let mut tokens = tokens(source, language);
    tokens.retain(Token::is_live);
    let mut skipping = Vec::new();
    let mut reading = Vec::new();
    for (before, call, bracket, argument, after) in tokens.iter().tuple_windows() {
        let is_bare = argument.text == ")" && after.text == ";" && before.text != "=";
        let has_raw_format =
            argument.text.matches("%c").count() > argument.text.matches(" %c").count();
        match call.text {
            _ if bracket.text != "(" => {}
            "getchar" | "ignore" | "get" if is_bare => skipping.push(call.line),
            "getchar" | "getline" | "gets" | "fgets" => reading.push(call.line),
            "scanf" if has_raw_format => reading.push(call.line),
            _ => {}
        }
    }
    if skipping.is_empty() {
        reading
    } else {
        skipping
    }
}
