//! Looks at a source and changes it, token by token.

use super::token::Token;
use super::tokens::tokens;
use crate::languages::{Language, Startup};
use itertools::Itertools;
use std::ops::Range;

/// The source with each range replaced, if there is any. One that overlaps an earlier is left out.
pub fn edited(source: &str, edits: impl Iterator<Item = (Range<usize>, String)>) -> Option<String> {
    let mut text = String::new();
    let mut copied = 0;
    for (range, new) in edits.sorted_by_key(|(range, _)| range.start) {
        if let Some(between) = source.get(copied..range.start) {
            text.extend([between, &new]);
            copied = range.end;
        }
    }
    (copied > 0).then(|| text + &source[copied..])
}

/// C or C++ with `long long` for each plain `int`.
pub fn widened(source: &str, language: Language) -> Option<String> {
    let tokens = tokens(source, language);
    let widen = |(before, token, after): (&Token, &Token, &Token)| {
        let wide = match (before.text, token.text, after.text) {
            ("long" | "short" | "define", "int", _) | (_, "int", "main" | "argc") => return None,
            (_, "int", _) => "long long".to_owned(),
            (_, literal, _) if literal.starts_with('"') => literal.replace("%d", "%lld"),
            _ => return None,
        };
        Some((token.range.clone(), wide))
    };
    edited(source, tokens.iter().tuple_windows().filter_map(widen))
        .filter(|_| language.is_c_or_cpp())
}

/// C++ with another name for each of these, other than where the library's or a method is meant.
pub fn renamed(source: &str, language: Language, names: &[&str]) -> Option<String> {
    let tokens = tokens(source, language);
    let rename = |(second_last, before, token, after): (&Token, &Token, &Token, &Token)| {
        let is_member = before.text == "." || [second_last.text, before.text] == ["-", ">"];
        let is_qualified = [second_last.text, before.text] == [":", ":"];
        let is_the_librarys = is_qualified || is_member && after.text == "(";
        let new = format!("{}_renamed", token.text);
        (names.contains(&token.text) && !is_the_librarys).then(|| (token.range.clone(), new))
    };
    edited(source, tokens.iter().tuple_windows().filter_map(rename))
}

/// With `right` for each whole word `wrong` within a literal, and the lines that change.
pub fn respelt(
    source: &str,
    language: Language,
    spellings: &[[&str; 2]],
) -> Option<(String, Vec<usize>)> {
    let mut edits = Vec::new();
    let mut lines = Vec::new();
    let tokens = tokens(source, language);
    let literals = tokens.iter().filter(|token| token.literal().is_some());
    for (token, [wrong, right]) in literals.cartesian_product(spellings) {
        for (at, _) in token.text.match_indices(wrong) {
            let before = token.text[..at].trim_end_matches("\\n");
            let after = &token.text[at + wrong.len()..];
            if !before.ends_with(|letter: char| letter.is_alphabetic() || "%\\".contains(letter))
                && !after.starts_with(char::is_alphabetic)
            {
                let start = token.range.start + at;
                edits.push((start..start + wrong.len(), right.to_string()));
                lines.push(token.line);
            }
        }
    }
    Some((edited(source, edits.into_iter())?, lines))
}

/// Whether nothing but comments stands before the `#include` of this header.
pub fn starts_with_header(source: &str, language: Language, header: &str) -> bool {
    match &tokens(source, language)[..] {
        [hash, include, name, ..] => {
            [hash.text, include.text, name.text] == ["#", "include", &format!("<{header}>")]
                // A backslash would carry a comment on into the next line.
                && !source[..hash.range.start].contains('\\')
        }
        _ => false,
    }
}

/// Java with the class that has `main` called `Main`, and no class `public`, if it is not so already.
pub fn with_main_class(source: &str, language: Language) -> Option<String> {
    if !matches!(language.facts().start, Startup::Class(_)) {
        return None;
    }
    let tokens = tokens(source, language);
    let mut depth = 0;
    let mut class = None;
    let mut main_class = None;
    let mut edits = Vec::new();
    for (token, next) in tokens.iter().tuple_windows() {
        match (depth, token.text, next.text) {
            (_, "{", _) => depth += 1,
            (_, "}", _) => depth -= 1,
            (0, "public", _) => edits.push((token.range.clone(), String::new())),
            (0, "class", name) => class = Some(name),
            (1, "void", "main") => main_class = main_class.or(class),
            _ => {}
        }
    }
    let main_class = main_class.filter(|&name| name != "Main")?;
    let uses = tokens.iter().filter(|token| token.text == main_class);
    edits.extend(uses.map(|token| (token.range.clone(), "Main".to_owned())));
    edited(source, edits.into_iter())
}
