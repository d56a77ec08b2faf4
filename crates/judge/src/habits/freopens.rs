//! Supplies the `freopen` that a source lacks, has commented out, or runs too late.

use super::opens::{Opening, call_for, find};
use super::rewrites::edited;
use super::token::Token;
use super::tokens::tokens;
use crate::base::text::contains_any;
use crate::languages::Language;
use itertools::Itertools;

/// Why a `freopen` has to be supplied.
#[derive(Clone, Copy, PartialEq)]
pub enum Lack {
    Missing,
    CommentedOut,
    /// Or never reached.
    Late,
}

/// C or C++ whose `main` starts with some calls of `freopen`.
pub struct Supplied {
    pub text: String,
    pub calls: Vec<String>,
    pub lack: Lack,
    /// Where they stood, or else that of `main`.
    pub lines: Vec<usize>,
}

/// The index of the brace that opens `main`.
fn start_of_main(tokens: &[Token]) -> Option<usize> {
    let is_main = |pair: &[Token]| pair[0].text == "main" && pair[1].text == "(";
    let main = tokens.windows(2).position(is_main)?;
    (main..tokens.len()).find(|&index| tokens[index].text == "{")
}

fn without_blanks(text: &str) -> String {
    text.split_whitespace().collect()
}

/// With a `freopen` for each file that it does not open, if there is any.
pub fn supplied(
    source: &str,
    language: Language,
    (input, output): (&str, &str),
) -> Option<Supplied> {
    let openings = find(source, language);
    let tokens = tokens(source, language);
    let is_lacking = |&(name, is_input): &(&str, bool)| {
        let opens = |opening: &Opening| opening.is_input == is_input && opening.is_live;
        !openings.iter().any(opens) && !tokens.iter().any(|token| token.literal() == Some(name))
    };
    let lacking = [(input, true), (output, false)]
        .into_iter()
        .filter(is_lacking);
    let calls = lacking
        .map(|(name, is_input)| call_for(name, is_input))
        .collect_vec();
    if !language.is_c_or_cpp() || calls.is_empty() {
        return None;
    }
    let brace = &tokens[start_of_main(&tokens)?];
    let line_of = |call: &String| {
        let has_it = |line: &str| without_blanks(line).contains(&without_blanks(call));
        Some(source.lines().position(has_it)? + 1)
    };
    let commented_out: Option<Vec<usize>> = calls.iter().map(line_of).collect();
    let header = if contains_any(
        &without_blanks(source),
        &["<cstdio>", "<stdio.h>", "stdc++.h"],
    ) {
        ""
    } else {
        "#include <stdio.h>\n#line 1\n"
    };
    let (before, body) = source.split_at(brace.range.end);
    Some(Supplied {
        text: format!("{header}{before}{};{body}", calls.join(";")),
        calls,
        lack: if commented_out.is_some() {
            Lack::CommentedOut
        } else {
            Lack::Missing
        },
        lines: commented_out.unwrap_or(vec![brace.line]),
    })
}

/// With each `freopen` that is not plainly run first moved to the start of `main`, if there is any.
pub fn hoisted(source: &str, language: Language, files: (&str, &str)) -> Option<Supplied> {
    const STREAM_USERS: &str = "scanf cin getchar gets getline read printf cout puts putchar";
    let tokens = tokens(source, language);
    let main = &tokens[start_of_main(&tokens)?..];
    let uses_stream = |pair: &[Token]| {
        STREAM_USERS.split(' ').contains(pair[0].text) && ["(", "<", ">"].contains(&pair[1].text)
    };
    let first_use = main.windows(2).find(|pair| uses_stream(pair));
    let first_use = first_use.map_or(usize::MAX, |pair| pair[0].range.start);
    let mut late = find(source, language);
    late.retain(|opening| {
        opening.is_right_freopen(files) && (!opening.is_live || opening.range.start > first_use)
    });
    let calls = late
        .iter()
        .map(|opening| call_for(&opening.name, opening.is_input));
    let calls = calls.unique().collect_vec();
    let start = main[0].range.end;
    let removals = late
        .iter()
        .map(|opening| (opening.range.clone(), "stdin".to_owned()));
    let insertion = (start..start, calls.join(";") + ";");
    Some(Supplied {
        text: edited(source, removals.chain([insertion])).filter(|_| !late.is_empty())?,
        calls,
        lack: Lack::Late,
        lines: late.iter().map(|opening| opening.line).collect(),
    })
}
