//! Makes a source do on Linux what it did under an old compiler on Windows.

use super::rewrites::edited;
use super::token::Token;
use super::tokens::tokens;
use crate::languages::Language;
use itertools::Itertools;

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

/// A source as it has to be on Linux to do what it did under an old compiler on Windows.
pub struct FromWindows {
    pub text: String,
    /// The first thing that was changed in code that runs, and its line.
    pub first: Option<(String, usize)>,
}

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
