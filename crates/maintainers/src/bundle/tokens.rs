//! Rust source as a flat list of tokens, and the edits that need no more than that.

use anyhow::{Result, anyhow};
use itertools::Itertools;
use proc_macro2::{Span, TokenStream, TokenTree};
use std::ops::Range;

pub struct Token<'a> {
    pub text: &'a str,
    pub range: Range<usize>,
    /// How many brackets stand open around it.
    pub depth: usize,
}

/// The tokens of `source`, without its comments. `::` is one token.
pub fn lex(source: &str) -> Result<Vec<Token<'_>>> {
    let stream: TokenStream = source.parse().map_err(|error: proc_macro2::LexError| {
        anyhow!("line {} is not Rust", error.span().start().line)
    })?;
    let mut tokens = Vec::new();
    flatten(source, stream, 0, &mut tokens);
    Ok(tokens)
}

fn flatten<'a>(source: &'a str, stream: TokenStream, depth: usize, tokens: &mut Vec<Token<'a>>) {
    let token = |span: Span| Token {
        text: &source[span.byte_range()],
        range: span.byte_range(),
        depth,
    };
    for tree in stream {
        let whole = token(tree.span());
        // A doc comment comes as an attribute whose every token spans the comment.
        if whole.text.starts_with("//") || whole.text.starts_with("/*") {
            continue;
        }
        match (tree, tokens.last_mut()) {
            (TokenTree::Group(group), _) => {
                tokens.push(token(group.span_open()));
                flatten(source, group.stream(), depth + 1, tokens);
                tokens.push(token(group.span_close()));
            }
            (_, Some(last))
                if (last.text, whole.text) == (":", ":") && last.range.end == whole.range.start =>
            {
                (last.text, last.range.end) = ("::", whole.range.end);
            }
            _ => tokens.push(whole),
        }
    }
}

/// A token with the texts of its neighbours, which are empty at the ends.
pub struct Context<'a> {
    pub before_that: &'a str,
    pub before: &'a str,
    pub text: &'a str,
    pub after: &'a str,
    pub range: Range<usize>,
}

impl Context<'_> {
    /// Whether this is an identifier or a keyword.
    pub fn is_name(&self) -> bool {
        let is_word = self
            .text
            .chars()
            .all(|character| character.is_alphanumeric() || character == '_');
        is_word && !self.text.starts_with(char::is_numeric)
    }
}

pub fn in_context(source: &str) -> Result<Vec<Context<'_>>> {
    let tokens = lex(source)?;
    let text_at = |index: Option<usize>| {
        let token = index.and_then(|index| tokens.get(index));
        token.map_or("", |token| token.text)
    };
    let context = |(index, token): (usize, &Token<'_>)| Context {
        before_that: text_at(index.checked_sub(2)),
        before: text_at(index.checked_sub(1)),
        text: text_at(Some(index)),
        after: text_at(Some(index + 1)),
        range: token.range.clone(),
    };
    Ok(tokens.iter().enumerate().map(context).collect())
}

/// The tokens within `#[...]` and `#![...]`.
pub fn in_attributes(source: &str) -> Result<Vec<&str>> {
    let tokens = lex(source)?;
    let mut inside = Vec::new();
    for start in tokens.iter().positions(|token| token.text == "#") {
        let after_bracket = tokens[start..].iter().skip_while(|token| token.text != "[");
        let contents = after_bracket
            .skip(1)
            .take_while(|token| token.depth > tokens[start].depth);
        inside.extend(contents.map(|token| token.text));
    }
    Ok(inside)
}

/// Puts `root` in the place of `name` wherever a path starts with that.
pub fn reroot(source: &str, name: &str, root: &str) -> Result<String> {
    let mut edited = source.to_owned();
    for token in in_context(source)?.into_iter().rev() {
        if token.text == name && token.after == "::" && token.before != "::" {
            edited.replace_range(token.range, root);
        }
    }
    Ok(edited)
}

/// Drops `pub` and the modules from paths, for a file that has no modules.
pub fn unqualify(source: &str, modules: &[String]) -> Result<String> {
    let mut edited = source.to_owned();
    for token in in_context(source)?.into_iter().rev() {
        let Range { start, end } = token.range;
        let is_module = modules.iter().any(|module| module == token.text);
        if token.text == "pub" && token.after != "(" {
            edited.replace_range(start..=end, "");
        } else if is_module && token.after == "::" && token.before_that != "std" {
            edited.replace_range(start..end + "::".len(), "");
        }
    }
    Ok(edited)
}

/// The same code on one line, with a blank only where two would run together.
pub fn minify(source: &str) -> Result<String> {
    const JOINED: &str = "&& || << >> <- -> => == != <= >= :: .. // /* += -= *= /= %= ^= &= |=";
    let is_word = |character: char| character.is_alphanumeric() || "_\"'".contains(character);
    let mut tokens = lex(source)?;
    // A comma before a brace says nothing, and in one file `pub(crate)` says no more than `pub`.
    for at in (0..tokens.len()).rev() {
        let texts = tokens[at..].iter().take(4).map(|token| token.text);
        match texts.collect_vec()[..] {
            [",", "}", ..] => drop(tokens.remove(at)),
            ["pub", "(", "crate" | "super", ")"] => drop(tokens.drain(at + 1..at + 4)),
            _ => {}
        }
    }
    let mut line = tokens.first().map_or("", |token| token.text).to_owned();
    for (left, right) in tokens.iter().tuple_windows() {
        let seam: String = left
            .text
            .chars()
            .tail(1)
            .chain(right.text.chars().take(1))
            .collect();
        let would_join = seam.chars().all(is_word) || JOINED.split(' ').contains(seam.as_str());
        if would_join && left.range.end < right.range.start {
            line.push(' ');
        }
        line += right.text;
    }
    Ok(line)
}
