//! Looks at a source and changes it, token by token.

use super::tokens::tokens;
use crate::languages::{Language, Start};
use itertools::Itertools;
use std::ops::Range;

/// The source with each range replaced, if there is any. One that overlaps an earlier is left out.
pub fn edited(source: &str, edits: impl Iterator<Item = (Range<usize>, String)>) -> Option<String> {
    let (mut text, mut copied) = (String::new(), 0);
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
    let edits = tokens
        .iter()
        .tuple_windows()
        .filter_map(|(before, token, after)| {
            let wide = match (before.text, token.text, after.text) {
                ("long" | "short" | "define", "int", _) | (_, "int", "main" | "argc") => {
                    return None;
                }
                (_, "int", _) => "long long".to_owned(),
                (_, literal, _) if literal.starts_with('"') => literal.replace("%d", "%lld"),
                _ => return None,
            };
            Some((token.range.clone(), wide))
        });
    edited(source, edits.filter(|_| language.is_c_or_cpp()))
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
    if !matches!(language.facts().start, Start::Class(_)) {
        return None;
    }
    let tokens = tokens(source, language);
    let (mut depth, mut class, mut main_class, mut edits) = (0, None, None, Vec::new());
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
