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
    let tokens = tokens(source, language);
    let look = |start: usize| {
        let mut depth = 0;
        let nested = tokens[start + 1..].iter().map(|token| {
            depth += i32::from(["(", "["].contains(&token.text))
                - i32::from([")", "]"].contains(&token.text));
            (token, depth)
        });
        let condition = nested
            .take_while(|&(_, depth)| depth > 0)
            .skip(1)
            .collect_vec();
        let whole = condition.first()?.0.range.start..condition.last()?.0.range.end;
        // An operator is a token for each of its characters.
        let is_sign =
            |(token, depth): &(&Token, i32)| *depth == 1 && "=<>!+-*/%&|^".contains(token.text);
        let operators = condition.chunk_by(|one, next| {
            is_sign(one) && is_sign(next) && one.0.range.end == next.0.range.start
        });
        let mut operators = operators
            .filter(|run| is_sign(&run[0]))
            .map(|run| run[0].0.range.start..run[run.len() - 1].0.range.end);
        let equals = operators
            .next()
            .filter(|first| &source[first.clone()] == "=")?;
        let next = operators.find(|sign| {
            ["==", "!=", "<", "<=", ">", ">=", "&&", "||"].contains(&&source[sign.clone()])
        });
        let comparison = next.filter(|sign| !source[sign.clone()].starts_with(['&', '|']));
        let split_at = |at: usize| (&source[whole.start..at], &source[at..whole.end]);
        let mended = match comparison.as_ref().map(|sign| split_at(sign.start)) {
            Some((assignment, rest)) => format!("({}) {rest}", assignment.trim_end()),
            None => <[&str; 2]>::from(split_at(equals.end)).join("="),
        };
        Some(Assignment {
            line: tokens[start].line,
            comparison: comparison.map(|sign| source[sign].to_owned()),
            text: edited(source, [(whole, mended.clone())].into_iter())?,
            mended,
        })
    };
    let is_condition = |token: &Token| {
        language.is_c_or_cpp() && token.is_live() && ["if", "while"].contains(&token.text)
    };
    tokens.iter().positions(is_condition).find_map(look)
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

/// A source as it has to be on Linux to do what it did under an old compiler on Windows.
pub struct FromWindows {
    pub text: String,
    /// The first thing that was changed in code that runs, and its line.
    pub first: Option<(String, usize)>,
}

const GETS: &str = r#"#include <stdio.h>
static char *gets_on_windows(char *line) {
    int c, n = 0;
    while ((c = getchar()) != EOF && c != '\n') if (c != '\r') line[n++] = c;
    if (c == EOF && !n) return 0;
    line[n] = 0;
    return line;
}
#line 1
"#;

/// Each header of C's that an old C++ library brought in with its own, and what is commonly used of it.
const ONCE_INCLUDED: [(&str, &str); 2] = [
    (
        "<string.h>",
        "memset memcpy memmove memcmp strlen strcmp strcpy strcat strstr",
    ),
    (
        "<limits.h>",
        "INT_MAX INT_MIN LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN",
    ),
];

/// With the headers that it relies on without naming them, if there are any.
pub fn with_old_headers(source: &str, language: Language) -> Option<FromWindows> {
    let tokens = tokens(source, language);
    let includes = |header: &str| tokens.iter().any(|token| token.text == header);
    if !includes("<iostream>") && !includes("<algorithm>") {
        return None;
    }
    let mut lines = String::new();
    let mut first = None;
    for (header, names) in ONCE_INCLUDED {
        let is_named = includes(header) || includes(&header.replace('<', "<c").replace(".h", ""));
        let used = tokens
            .iter()
            .find(|token| names.split(' ').contains(token.text));
        if let Some(token) = used.filter(|_| !is_named) {
            lines += &format!("#include {header}\n");
            first.get_or_insert((token.text.to_owned(), token.line));
        }
    }
    first.is_some().then(|| FromWindows {
        text: format!("{lines}#line 1\n{}", source.trim_start_matches('\u{feff}')),
        first,
    })
}

/// `None` if it needs no change. Names are changed only in one that `is_refused`, since most uses of them are harmless.
pub fn from_windows(
    source: &str,
    language: Language,
    files: Option<(&str, &str)>,
    is_refused: bool,
) -> Option<FromWindows> {
    let names = || files.into_iter().flat_map(<[&str; 2]>::from);
    let own_file =
        |name: &str| names().find(|file| file.eq_ignore_ascii_case(name) && *file != name);
    let tokens = tokens(source, language);
    let change = |(before, token): (&Token, &Token)| match (token.text, token.literal()) {
        (text, Some(name)) if own_file(name).is_some() => Some(text.replace(name, own_file(name)?)),
        _ if !language.is_c_or_cpp() => None,
        (text, Some(_)) if text.contains("%I64") => Some(text.replace("%I64", "%ll")),
        _ if !is_refused => None,
        ("__int64", _) => Some("long long".to_owned()),
        (name @ ("gets" | "index" | "y0" | "y1" | "yn" | "j0" | "j1" | "jn"), _) => {
            Some(format!("{name}_on_windows"))
        }
        (header, _) if before.text == "include" => {
            Some(header.to_lowercase().replace('\\', "/")).filter(|plain| plain != header)
        }
        _ => None,
    };
    let mut edits = Vec::new();
    let mut live = Vec::new();
    for (before, token) in tokens.iter().tuple_windows() {
        if let Some(new) = change((before, token)) {
            edits.push((token.range.clone(), new));
            live.extend(token.is_live().then_some(token));
        }
    }
    let mut text = edited(source, edits.into_iter())?;
    if text.contains("gets_on_windows") {
        text.insert_str(0, GETS);
    }
    // No literal is what a compiler refuses.
    live.sort_by_key(|token| is_refused && token.literal().is_some());
    let first = live
        .first()
        .map(|token| (token.text.to_owned(), token.line));
    Some(FromWindows { text, first })
}
