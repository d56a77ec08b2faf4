//! Cuts a source into tokens, just well enough to tell code from comments and strings.

use super::token::Token;
use crate::languages::Language;

pub fn tokens(source: &str, language: Language) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut start = 0;
    let mut line = 1;
    let mut open_conditions = 0_usize;
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        let last = tokens.last().map_or("", |last| last.text);
        let mut comments = language.facts().comments.iter();
        let comment = comments.find(|(open, _)| rest.starts_with(open));
        let is_word = |character: char| character == '_' || character.is_ascii_alphanumeric();
        let length = match (comment, first) {
            (Some((open, close)), _) => rest[open.len()..]
                .find(close)
                .map(|at| open.len() + at + close.len()),
            (_, '"' | '\'') => literal_length(rest, first, language.facts().has_escapes),
            (_, '<') if last == "include" => literal_length(rest, '>', false),
            _ if is_word(first) => rest.find(|character| !is_word(character)),
            _ => Some(first.len_utf8()),
        };
        let text = &rest[..length.unwrap_or(rest.len())];
        match (last, text) {
            ("#", "if" | "ifdef" | "ifndef") => open_conditions += 1,
            ("#", "endif") => open_conditions = open_conditions.saturating_sub(1),
            _ => {}
        }
        if comment.is_none() && !first.is_ascii_whitespace() {
            tokens.push(Token {
                text,
                range: start..start + text.len(),
                line,
                is_conditional: open_conditions > 0,
                is_idle: false,
            });
        }
        start += text.len();
        line += text.matches('\n').count();
    }
    if language.is_c_or_cpp() {
        super::unused::mark(&mut tokens);
    }
    tokens
}

/// One that is not closed ends with its line.
fn literal_length(text: &str, close: char, has_escapes: bool) -> Option<usize> {
    let mut characters = text.char_indices().skip(1);
    loop {
        match characters.next()? {
            (_, '\\') if has_escapes => {
                characters.next();
            }
            (at, '\n') => return Some(at),
            (at, character) if character == close => return Some(at + 1),
            _ => {}
        }
    }
}
