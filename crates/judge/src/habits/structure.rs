//! Finds the function and the loops that a line stands in.

use super::tokens::tokens;
use super::unused::closers;
use crate::languages::Language;
use itertools::Itertools;

#[derive(Default, PartialEq, Debug)]
pub struct Enclosure {
    /// Its name, and its first line.
    pub function: Option<(String, usize)>,
    /// The first line of each loop, from the innermost.
    pub loops: Vec<usize>,
}

pub fn enclosure(source: &str, language: Language, line: usize) -> Enclosure {
    if language == Language::Python {
        by_indentation(source, line)
    } else {
        by_braces(source, language, line)
    }
}

/// The line of the first array of this name, or else where the name first stands.
pub fn declaration(source: &str, language: Language, name: &str) -> Option<usize> {
    let tokens = tokens(source, language);
    let uses = tokens
        .iter()
        .tuple_windows()
        .filter(|(token, _)| token.text == name);
    let (first, _) = uses.min_by_key(|(_, next)| next.text != "[")?;
    Some(first.line)
}

fn by_indentation(source: &str, line: usize) -> Enclosure {
    let mut found = Enclosure::default();
    let mut depth = usize::MAX;
    let above = source.lines().take(line).collect_vec();
    for (index, text) in above.into_iter().enumerate().rev() {
        let code = text.trim_start();
        if code.is_empty() || code.starts_with('#') || text.len() - code.len() >= depth {
            continue;
        }
        depth = text.len() - code.len();
        match code.split([' ', '(']).next_tuple() {
            Some(("for" | "while", _)) => found.loops.push(index + 1),
            Some(("def", name)) => {
                found.function = Some((name.to_owned(), index + 1));
                break;
            }
            _ => {}
        }
    }
    found
}

fn by_braces(source: &str, language: Language, line: usize) -> Enclosure {
    let tokens = tokens(source, language);
    let texts = tokens.iter().map(|token| token.text).collect_vec();
    let closers = closers(&texts);
    // Such as `#define rep(i, n) for (...)`.
    let is_loop_macro = |&at: &usize| {
        at > 0
            && texts[at - 1] == "define"
            && texts.get(closers.get(at + 1).map_or(0, |end| end + 1)) == Some(&"for")
    };
    let macros = (0..texts.len()).filter(is_loop_macro).map(|at| texts[at]);
    let loop_words = macros.chain(["for", "while"]).collect_vec();
    let code = Statements {
        texts: &texts,
        closers: &closers,
        loop_words: &loop_words,
    };
    let is_defined_there = |at: usize| {
        let before = tokens[..at].iter().rev();
        let mut on_its_line = before.take_while(|token| token.line == tokens[at].line);
        on_its_line.any(|token| token.text == "define")
    };
    let mut found = Enclosure::default();
    for (at, token) in tokens
        .iter()
        .take_while(|token| token.line <= line)
        .enumerate()
    {
        let is_loop =
            token.text == "do" || loop_words.contains(&token.text) && code.text(at + 1) == "(";
        let body = code.after_brackets(at);
        let is_function = code.text(at + 1) == "("
            && code.text(body) == "{"
            && !["if", "switch", "catch", "]"].contains(&token.text);
        if is_loop && !is_defined_there(at) && tokens[code.statement_end(at)].line >= line {
            found.loops.insert(0, token.line);
        } else if !is_loop && is_function && tokens[closers[body]].line >= line {
            found = Enclosure {
                function: Some((token.text.to_owned(), token.line)),
                loops: Vec::new(),
            };
        }
    }
    found
}

struct Statements<'a> {
    texts: &'a [&'a str],
    closers: &'a [usize],
    loop_words: &'a [&'a str],
}

impl Statements<'_> {
    fn text(&self, at: usize) -> &str {
        self.texts.get(at).copied().unwrap_or("")
    }

    /// Of the word at this index.
    fn after_brackets(&self, at: usize) -> usize {
        self.closers.get(at + 1).map_or(at + 1, |closer| closer + 1)
    }

    /// The index of the last token of the statement that starts here.
    fn statement_end(&self, at: usize) -> usize {
        match self.text(at) {
            "{" => self.closers[at],
            "do" => self.statement_end(self.statement_end(at + 1) + 1),
            "if" => match self.statement_end(self.after_brackets(at)) {
                end if self.text(end + 1) == "else" => self.statement_end(end + 2),
                end => end,
            },
            word if word == "switch" || self.loop_words.contains(&word) => {
                self.statement_end(self.after_brackets(at))
            }
            _ => (at..self.texts.len())
                .find(|&end| self.texts[end] == ";")
                .unwrap_or(self.texts.len() - 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::languages::Language::{Cpp, Python};

    #[test]
    fn a_line_is_placed_in_its_function_and_its_loops() {
        let cpp = "#define rep(i) for (int i = 0; i < 9; i++)\nint f(int n)\n{\nrep(i)\nif (n) n--;\nelse n++;\nreturn n; }\n\
                   int main() { while (1) {\ndo\nf(1);\nwhile (0);\nf(2); } }";
        let python = "def f(n):\n    for i in n:\n        if i:\n\n            g()\n    return 1\nwhile 1: f(2)";
        for (source, language, line, function, loops) in [
            (cpp, Cpp, 6, Some(("f", 2)), vec![4]),
            (cpp, Cpp, 7, Some(("f", 2)), vec![]),
            (cpp, Cpp, 10, Some(("main", 8)), vec![9, 8]),
            (cpp, Cpp, 12, Some(("main", 8)), vec![8]),
            (python, Python, 5, Some(("f", 1)), vec![2]),
            (python, Python, 6, Some(("f", 1)), vec![]),
            (python, Python, 7, None, vec![7]),
        ] {
            let function = function.map(|(name, line)| (name.to_owned(), line));
            assert_eq!(
                super::enclosure(source, language, line),
                super::Enclosure { function, loops },
                "{line}"
            );
        }
    }
}
