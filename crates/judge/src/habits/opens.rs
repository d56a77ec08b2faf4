//! Finds the files that a source opens, and mends the calls that are wrong.

use super::rewrites::edited;
use super::table::MISCASED;
use super::tokens::{Token, tokens};
use crate::base::bilingual::Bilingual;
use crate::base::text::contains_any;
use crate::languages::{Language, Start};
use itertools::{Itertools, iproduct};
use std::ops::Range;

pub struct Opening {
    pub line: usize,
    pub name: String,
    pub is_input: bool,
    has_wrong_mode: bool,
    form: CallForm,
    /// What is replaced to mend it.
    range: Range<usize>,
    pub is_live: bool,
}

#[derive(PartialEq)]
enum CallForm {
    Freopen,
    /// A literal that looks like a file's name, with the mode that follows it or is missing.
    NameAndMode(char),
    Name(char),
    /// The mode of a `freopen`, where that alone is known to be wrong.
    Mode,
}

pub fn find(source: &str, language: Language) -> Vec<Opening> {
    let tokens = tokens(source, language);
    let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let opening = |(index, token): (usize, &Token)| {
        let name = token.literal()?;
        let call = index.checked_sub(2).map_or("", text);
        let quote = token.text.chars().next()?;
        if let Some(is_input) = stream_of_wrong_mode(&tokens, index) {
            let (line, range) = (token.line, token.range.clone());
            return Some(Opening {
                line,
                name: name.to_owned(),
                is_input,
                has_wrong_mode: true,
                form: CallForm::Mode,
                range,
                is_live: token.is_live(),
            });
        }
        let is_mode = |mode: &&str| mode.len() <= 3 && mode.starts_with(['r', 'w', 'a']);
        let next_argument = tokens.get(index + 2).filter(|_| text(index + 1) == ",");
        let mode = next_argument.and_then(Token::literal).filter(is_mode);
        let is_freopen = call == "freopen" && mode.is_some() && text(index + 5) == ")";
        let is_input = match text(index + 4) {
            "stdin" if is_freopen => true,
            "stdout" if is_freopen => false,
            _ if call == "freopen" => return None,
            _ => is_input_name(name)?,
        };
        let reads_by_default =
            language.facts().start == Start::Script && call == "open" && text(index + 1) == ")";
        let (form, first, last) = match mode {
            _ if is_freopen => (CallForm::Freopen, index - 2, index + 5),
            Some(_) => (CallForm::NameAndMode(quote), index, index + 2),
            None if reads_by_default => (CallForm::NameAndMode(quote), index, index),
            None => (CallForm::Name(quote), index, index),
        };
        let reads = mode
            .map(|mode| mode.starts_with('r'))
            .or(reads_by_default.then_some(true));
        Some(Opening {
            line: token.line,
            name: name.to_owned(),
            is_input,
            has_wrong_mode: reads.is_some_and(|reads| reads != is_input),
            form,
            range: tokens[first].range.start..tokens[last].range.end,
            is_live: token.is_live(),
        })
    };
    tokens.iter().enumerate().filter_map(opening).collect()
}

#[derive(PartialEq)]
pub enum Use {
    /// In code that runs.
    Opens,
    /// As in a `freopen` that is commented out.
    OnlyNames,
    None,
}

/// What a source does with the file of this name.
pub fn use_of(file: &str, source: &str, language: Option<Language>) -> Use {
    let is_quoted = iproduct!(['"', '\''], ["", "./"])
        .any(|(quote, start)| source.contains(&format!("{quote}{start}{file}{quote}")));
    let is_it =
        |opening: &Opening| opening.is_live && opening.name.trim_start_matches("./") == file;
    match language.filter(|_| is_quoted) {
        Some(language) if find(source, language).iter().any(is_it) => Use::Opens,
        Some(_) => Use::OnlyNames,
        None => Use::None,
    }
}

/// Whether the stream is `stdin`, if this token is no mode for it and its call has no other finding.
fn stream_of_wrong_mode(tokens: &[Token], index: usize) -> Option<bool> {
    let [call, _, name, _, mode, _, stream] = tokens.get(index.checked_sub(4)?..index + 3)? else {
        return None;
    };
    let is_input = stream.text == "stdin";
    let mode = mode.literal().filter(|_| call.text == "freopen")?;
    let is_none = !mode.starts_with(['r', 'w', 'a']);
    (["stdin", "stdout"].contains(&stream.text)
        && (is_none || name.literal().is_none() && mode.starts_with('r') != is_input))
        .then_some(is_input)
}

/// `None` if it is no name of an input or an output.
fn is_input_name(name: &str) -> Option<bool> {
    let name = name.to_lowercase();
    let (stem, extension) = name.rsplit(['/', '\\']).next()?.rsplit_once('.')?;
    match extension {
        _ if stem.is_empty() || stem.contains(' ') => None,
        "in" => Some(true),
        "out" | "ans" => Some(false),
        "txt" if stem.contains("out") || stem.contains("ans") => Some(false),
        "txt" if stem.contains("in") => Some(true),
        _ => None,
    }
}

/// The problem's input and output, or `None` on a judge that has only the streams.
type Files<'a> = Option<(&'a str, &'a str)>;

impl Opening {
    fn right_name<'a>(&self, (input, output): (&'a str, &'a str)) -> &'a str {
        if self.is_input { input } else { output }
    }

    /// What should stand in its place, if it is wrong and that is known.
    fn mended(&self, files: Files) -> Option<String> {
        let Some(name) = files.map(|files| self.right_name(files)) else {
            return (self.form == CallForm::Freopen).then(|| "stdin".to_owned());
        };
        let (mode, stream) = if self.is_input {
            ("r", "stdin")
        } else {
            ("w", "stdout")
        };
        (name != self.name.trim_start_matches("./") || self.has_wrong_mode).then(|| {
            match self.form {
                CallForm::Freopen => format!(r#"freopen("{name}", "{mode}", {stream})"#),
                CallForm::NameAndMode(quote) => {
                    format!("{quote}{name}{quote}, {quote}{mode}{quote}")
                }
                CallForm::Mode => format!(r#""{mode}""#),
                CallForm::Name(quote) => format!("{quote}{name}{quote}"),
            }
        })
    }

    /// What to change, if anything.
    pub fn advice(&self, files: Files) -> Option<Bilingual> {
        let (mended, name) = (self.mended(files)?, &self.name);
        Some(match files.map(|files| self.right_name(files)) {
            None => both!(
                "the judge has no use for {name}; remove this freopen",
                "评测时不用 {name} 这个文件，直接用键盘和屏幕。删掉这句 freopen。"
            ),
            Some(_) if self.form == CallForm::Mode && !name.starts_with(['r', 'w', 'a']) => both!(
                "\"{name}\" is no file mode; write {mended}",
                "没有 \"{name}\" 这种打开文件的方式。改成 {mended}。"
            ),
            Some(_) if self.form == CallForm::Mode => both!(
                "\"{name}\" opens this file the wrong way round; write {mended}",
                "这个文件不该用 \"{name}\" 的方式打开，读和写弄反了。改成 {mended}。"
            ),
            Some(right)
                if right != name && right == name.to_lowercase() && !self.has_wrong_mode =>
            {
                MISCASED.words.about(name)
            }
            Some(right) if right != name && self.is_input => both!(
                "it opens {name}, but the input is in {right}; write {mended}",
                "程序打开的是 {name}，而输入文件叫 {right}。改成 {mended}。"
            ),
            Some(right) if right != name => both!(
                "it writes to {name}, but the answer belongs in {right}; write {mended}",
                "程序把答案写到了 {name}，题目要求的是 {right}。改成 {mended}。"
            ),
            Some(_) if self.is_input => both!(
                "it opens {name} for writing, not for reading; write {mended}",
                "输入文件 {name} 是用写的方式打开的，应该用读的方式。改成 {mended}。"
            ),
            Some(_) => both!(
                "it opens {name} for reading, not for writing; write {mended}",
                "输出文件 {name} 是用读的方式打开的，应该用写的方式。改成 {mended}。"
            ),
        })
    }
}

/// The source with every wrong one mended, if any is.
pub fn mended(source: &str, openings: &[Opening], files: Files) -> Option<String> {
    let edits = openings
        .iter()
        .filter_map(|opening| Some((opening.range.clone(), opening.mended(files)?)));
    edited(source, edits)
}

pub fn has_both_ways(openings: &[Opening]) -> bool {
    !openings.iter().map(|opening| opening.is_input).all_equal()
}

/// C or C++ with a `freopen` for each file that it does not open, if any. Also whether the right
/// ones stand there already, in a comment.
pub fn supplied(
    source: &str,
    language: Language,
    (input, output): (&str, &str),
) -> Option<(String, bool)> {
    let (openings, tokens) = (find(source, language), tokens(source, language));
    let mut calls = Vec::new();
    for (name, mode, stream) in [(input, "r", "stdin"), (output, "w", "stdout")] {
        let opens = |own: &Opening| own.is_input == (mode == "r") && own.is_live;
        if !openings.iter().any(opens) && !tokens.iter().any(|own| own.literal() == Some(name)) {
            calls.push(format!(r#"freopen("{name}","{mode}",{stream})"#));
        }
    }
    let is_main = |pair: &[Token]| pair[0].text == "main" && pair[1].text == "(";
    let main = &tokens[tokens.windows(2).position(is_main)?..];
    let (before, body) = source.split_at(main.iter().find(|own| own.text == "{")?.range.end);
    let packed: String = source.split_whitespace().collect();
    let header = match contains_any(&packed, &["<cstdio>", "<stdio.h>", "stdc++.h"]) {
        true => "",
        false => "#include <stdio.h>\n#line 1\n",
    };
    let text = format!("{header}{before}{};{body}", calls.join(";"));
    let was_there = calls.iter().all(|call| packed.contains(call));
    (language.is_c_or_cpp() && !calls.is_empty()).then_some((text, was_there))
}
