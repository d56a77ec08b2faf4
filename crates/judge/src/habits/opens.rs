//! Finds the files that a source opens, and mends the calls that are wrong.

use super::rewrites::edited;
use super::table::MISCASED;
use super::token::Token;
use super::tokens::tokens;
use crate::base::bilingual::Bilingual;
use crate::base::words::phrase;
use crate::languages::Language;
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
    pub(super) range: Range<usize>,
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
    let opening_at = |index: usize| {
        wrong_mode_at(&tokens, index).or_else(|| file_name_at(&tokens, index, language))
    };
    (0..tokens.len()).filter_map(opening_at).collect()
}

/// If this token is the mode of a `freopen`, does not suit its stream, and is all that is known to be wrong there.
fn wrong_mode_at(tokens: &[Token], index: usize) -> Option<Opening> {
    let [call, _, name, _, token, _, stream] = tokens.get(index.checked_sub(4)?..index + 3)? else {
        return None;
    };
    let mode = token.literal()?;
    if call.text != "freopen" || !["stdin", "stdout"].contains(&stream.text) {
        return None;
    }
    let is_input = stream.text == "stdin";
    let is_no_mode = !mode.starts_with(['r', 'w', 'a']);
    // Where the name is spelt out, `file_name_at` mends the whole call.
    let is_crossed = name.literal().is_none() && mode.starts_with('r') != is_input;
    (is_no_mode || is_crossed).then(|| Opening {
        line: token.line,
        name: mode.to_owned(),
        is_input,
        has_wrong_mode: true,
        has_wrong_stream: false,
        form: CallForm::Mode,
        range: token.range.clone(),
        is_live: token.is_live(),
    })
}

/// If this token is a literal that names an input or an output.
fn file_name_at(tokens: &[Token], index: usize, language: Language) -> Option<Opening> {
    let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let token = &tokens[index];
    let name = token.literal()?;
    let quote = token.text.chars().next()?;
    let call = index.checked_sub(2).map_or("", text);
    let is_mode = |mode: &&str| mode.len() <= 3 && mode.starts_with(['r', 'w', 'a']);
    let next_argument = tokens.get(index + 2).filter(|_| text(index + 1) == ",");
    let mode = next_argument.and_then(Token::literal).filter(is_mode);
    let mode_reads = mode.map(|mode| mode.starts_with('r'));

    let is_freopen = call == "freopen" && mode.is_some() && text(index + 5) == ")";
    let is_stdin = match text(index + 4) {
        "stdin" if is_freopen => Some(true),
        "stdout" if is_freopen => Some(false),
        _ if call == "freopen" => return None,
        _ => None,
    };
    // A name and a mode that agree outweigh the stream.
    let agreed = is_input_name(name).filter(|&is_input| mode_reads == Some(is_input));
    let is_input = agreed.or(is_stdin).or(is_input_name(name))?;

    let reads_by_default = language == Language::Python && call == "open" && text(index + 1) == ")";
    let (form, first, last) = if is_freopen {
        (CallForm::Freopen, index - 2, index + 5)
    } else if mode.is_some() {
        (CallForm::NameAndMode(quote), index, index + 2)
    } else if reads_by_default {
        (CallForm::NameAndMode(quote), index, index)
    } else {
        (CallForm::Name(quote), index, index)
    };
    let reads = mode_reads.or(reads_by_default.then_some(true));
    Some(Opening {
        line: token.line,
        name: name.to_owned(),
        is_input,
        has_wrong_mode: reads == Some(!is_input),
        has_wrong_stream: is_stdin == Some(!is_input),
        form,
        range: tokens[first].range.start..tokens[last].range.end,
        is_live: token.is_live(),
    })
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
    let opens_it =
        |opening: &Opening| opening.is_live && opening.name.trim_start_matches("./") == file;
    match language.filter(|_| is_quoted) {
        Some(language) if find(source, language).iter().any(opens_it) => Use::Opens,
        Some(_) => Use::OnlyNames,
        None => Use::None,
    }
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

    pub(super) fn is_right_freopen(&self, files: (&str, &str)) -> bool {
        self.form == CallForm::Freopen && self.mended(Some(files)).is_none()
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

pub(super) fn call_for(name: &str, is_input: bool) -> String {
    if is_input {
        format!(r#"freopen("{name}", "r", stdin)"#)
    } else {
        format!(r#"freopen("{name}", "w", stdout)"#)
    }
}
