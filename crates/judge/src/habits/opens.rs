//! Finds the files that a source opens, and mends the calls that are wrong.

use super::rewrites::edited;
use super::table::MISCASED;
use super::token::Token;
use super::tokens::tokens;
use crate::base::bilingual::Bilingual;
use crate::base::text::contains_any;
use crate::base::words::phrase;
use crate::languages::{Language, Startup};
use itertools::{Itertools, iproduct};
use std::ops::Range;

pub struct Opening {
    pub line: usize,
    pub name: String,
    pub is_input: bool,
    has_wrong_mode: bool,
    has_wrong_stream: bool,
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
            let line = token.line;
            let range = token.range.clone();
            return Some(Opening {
                line,
                name: name.to_owned(),
                is_input,
                has_wrong_mode: true,
                has_wrong_stream: false,
                form: CallForm::Mode,
                range,
                is_live: token.is_live(),
            });
        }
        let is_mode = |mode: &&str| mode.len() <= 3 && mode.starts_with(['r', 'w', 'a']);
        let next_argument = tokens.get(index + 2).filter(|_| text(index + 1) == ",");
        let mode = next_argument.and_then(Token::literal).filter(is_mode);
        let is_freopen = call == "freopen" && mode.is_some() && text(index + 5) == ")";
        let is_stdin = match text(index + 4) {
            "stdin" if is_freopen => Some(true),
            "stdout" if is_freopen => Some(false),
            _ if call == "freopen" => return None,
            _ => None,
        };
        // A name and a mode that agree outweigh the stream.
        let agreed = is_input_name(name)
            .filter(|&is_input| mode.is_some_and(|mode| mode.starts_with('r') == is_input));
        let is_input = agreed.or(is_stdin).or(is_input_name(name))?;
        let reads_by_default =
            language.facts().start == Startup::Script && call == "open" && text(index + 1) == ")";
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
            has_wrong_stream: is_stdin == Some(!is_input),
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
        let mode = if self.is_input { "r" } else { "w" };
        (name != self.name.trim_start_matches("./") || self.has_wrong_mode || self.has_wrong_stream)
            .then(|| match self.form {
                CallForm::Freopen => call_for(name, self.is_input),
                CallForm::NameAndMode(quote) => {
                    format!("{quote}{name}{quote}, {quote}{mode}{quote}")
                }
                CallForm::Mode => format!(r#""{mode}""#),
                CallForm::Name(quote) => format!("{quote}{name}{quote}"),
            })
    }

    /// What to change, if anything.
    pub fn advice(&self, files: Files) -> Option<Bilingual> {
        let mended = self.mended(files)?;
        let name = &self.name;
        let side = if name.ends_with(' ') {
            phrase("at its end", "的末尾")
        } else {
            phrase("in it", "里")
        };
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
            Some(_) if self.has_wrong_stream => both!(
                "stdin is the input and stdout the output; write {mended}",
                "stdin 是输入，stdout 是输出，这里写反了。改成 {mended}。"
            ),
            Some(right)
                if right != name && right == name.to_lowercase() && !self.has_wrong_mode =>
            {
                MISCASED.words.about(name)
            }
            Some(right) if right != name && right == name.replace(' ', "") => both!(
                "the name \"{name}\" has a blank {side}, so it is not {right}; write {mended}",
                "文件名 \"{name}\" {side}多了空格，这就不是 {right} 了。改成 {mended}。"
            ),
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

fn call_for(name: &str, is_input: bool) -> String {
    if is_input {
        format!(r#"freopen("{name}", "r", stdin)"#)
    } else {
        format!(r#"freopen("{name}", "w", stdout)"#)
    }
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
        let is_right = opening.form == CallForm::Freopen && opening.mended(Some(files)).is_none();
        is_right && (!opening.is_live || opening.range.start > first_use)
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
