//! Tells a checker from a generator or a solution, by what a source does with its arguments.

use super::tokens::tokens;
use crate::languages::Language;
use itertools::Itertools;

/// One place where the arguments are used.
#[derive(PartialEq)]
enum Argument {
    /// From 1, after the program's own name.
    Numbered(usize),
    /// They are handed on, sliced or gone through.
    Any,
}

pub struct SourceWords<'a> {
    language: Language,
    words: Vec<&'a str>,
}

fn is_literal(word: &str) -> bool {
    word.starts_with(['"', '\''])
}

fn is_writing_mode(word: &str) -> bool {
    is_literal(word) && word.len() <= 5 && word[1..].starts_with(['w', 'a'])
}

impl<'a> SourceWords<'a> {
    pub fn of(source: &'a str, language: Language) -> Self {
        let words = tokens(source, language).into_iter().map(|token| token.text);
        Self {
            language,
            words: words.collect(),
        }
    }

    /// Whether it reads a file that its arguments name, beyond the input that a solution may be given so.
    pub fn is_checker(&self) -> bool {
        let is_registered = self.has("registerTestlibCmd") || self.has("registerLemonChecker");
        let arguments = self.arguments_read();
        let takes_second = |argument: &Argument| !matches!(argument, Argument::Numbered(..=1));
        // ICPC's has the output on standard input, and may need no answer.
        let replies_as_icpc = !arguments.is_empty() && self.has("42") && self.has("43");
        let takes_output = arguments.iter().any(takes_second) || replies_as_icpc;
        is_registered || self.opens_syzojs_output() || takes_output && self.reads_any_named_file()
    }

    /// A generator does not.
    pub fn may_read_input(&self) -> bool {
        const READERS: &str = "scanf fscanf cin getchar getc fread gets fgets getline ifstream stdin input read readln in";
        READERS.split(' ').any(|reader| self.has(reader))
    }

    /// Only Lemon's convention has a fifth argument.
    pub fn writes_lemons_score(&self) -> bool {
        let mut uses = self.uses().into_iter();
        uses.any(|at| self.argument_at(at) == Argument::Numbered(5))
    }

    pub fn opens_syzojs_output(&self) -> bool {
        self.has("\"user_out\"") || self.has("'user_out'")
    }

    fn has(&self, word: &str) -> bool {
        self.words
            .iter()
            .any(|written| written.eq_ignore_ascii_case(word))
    }

    fn word(&self, at: usize) -> &str {
        self.words.get(at).copied().unwrap_or_default()
    }

    /// The words after a call's opening bracket, up to the one that closes it.
    fn call_at(&self, name: usize) -> &[&'a str] {
        if self.word(name + 1) != "(" {
            return &[];
        }
        let rest = &self.words[name + 2..];
        let mut depth = 1;
        for (at, &word) in rest.iter().enumerate() {
            match word {
                "(" => depth += 1,
                ")" if depth == 1 => return &rest[..at],
                ")" => depth -= 1,
                _ => {}
            }
        }
        rest
    }

    /// Where the name of the arguments stands, other than in `main`'s heading.
    fn uses(&self) -> Vec<usize> {
        let (name, start) = match self.language {
            Language::Python => ("argv", 0),
            Language::Pascal => ("paramstr", 0),
            Language::Rust => ("args", 0),
            Language::C | Language::Cpp | Language::Java => {
                let mut mains = self.words.iter().positions(|&word| word == "main");
                let Some(main) = mains.rfind(|&main| !self.call_at(main).is_empty()) else {
                    return Vec::new();
                };
                let parameters = self.call_at(main);
                let is_name = |word: &&&str| word.starts_with(char::is_alphabetic);
                let name = parameters
                    .iter()
                    .rfind(is_name)
                    .filter(|_| parameters.len() > 2);
                (name.map_or("", |name| name), main + 2 + parameters.len())
            }
        };
        let is_use = |&at: &usize| self.words[at].eq_ignore_ascii_case(name);
        (start..self.words.len()).filter(is_use).collect()
    }

    fn argument_at(&self, at: usize) -> Argument {
        let is_index = matches!(
            (self.word(at + 1), self.word(at + 3)),
            ("[", "]") | ("(", ")")
        );
        match self.word(at + 2).parse::<usize>() {
            Ok(index) if is_index => Argument::Numbered(
                index.saturating_add(usize::from(self.language == Language::Java)),
            ),
            _ => Argument::Any,
        }
    }

    /// Without those that are plainly the name of a file to write.
    fn arguments_read(&self) -> Vec<Argument> {
        let is_written = |at: usize| {
            let has_mode = self.word(at + 4) == "," && is_writing_mode(self.word(at + 5));
            has_mode || self.word(at.saturating_sub(3)) == "ofstream"
        };
        let read = self.uses().into_iter().filter(|&at| !is_written(at));
        read.map(|at| self.argument_at(at)).collect()
    }

    /// Whether it opens a file to read it, under a name that is not spelt out there.
    fn reads_any_named_file(&self) -> bool {
        const OPENERS: &str =
            "fopen freopen open read_to_string Path File FileReader FileInputStream Paths";
        let opens_to_read = |at: usize| {
            let call = self.call_at(at);
            OPENERS.split(' ').contains(self.words[at])
                && call.first().is_some_and(|name| !is_literal(name))
                && !call.iter().skip(1).any(|word| is_writing_mode(word))
        };
        // These are declared, or opened, apart from the name.
        let has_reader = self.has("ifstream")
            || self.language == Language::Pascal && self.has("reset")
            || self.language == Language::Java && self.has("Files");
        has_reader || (0..self.words.len()).any(opens_to_read)
    }
}

#[cfg(test)]
mod tests {
    use super::SourceWords;
    use crate::languages::Language::{Cpp, Java, Pascal, Python};

    #[test]
    fn a_checker_reads_what_its_arguments_name() {
        for (language, source) in [
            (Cpp, r#"int main(int c, char **v) { fopen(v[2], "r"); }"#),
            (
                Cpp,
                "int main(int n, char *a[]) { string out = a[2]; ifstream in(out); }",
            ),
            (
                Cpp,
                "int main(int c, char **v) { registerTestlibCmd(c, v); }",
            ),
            (Cpp, r#"int main() { fopen("user_out", "r"); }"#),
            (
                Python,
                "given, printed = sys.argv[1:3]\nopen(printed).read()",
            ),
            (Pascal, "begin Assign(f, ParamStr(2)); Reset(f) end."),
            (
                Java,
                "void main(String[] words) { new FileReader(words[1]); }",
            ),
        ] {
            assert!(SourceWords::of(source, language).is_checker(), "{source}");
        }
    }

    #[test]
    fn a_generator_or_a_solution_is_none() {
        for (language, source) in [
            (
                Cpp,
                r#"int main(int c, char **v) { srand(atoi(v[2])); freopen(name, "w", stdout); }"#,
            ),
            (Cpp, "int main(int c, char **v) { registerGen(c, v, 1); }"),
            (
                Cpp,
                r#"int main(int c, char **v) { freopen(v[1], "r", stdin); freopen(v[2], "w", stdout); }"#,
            ),
            (
                Cpp,
                r#"int v[9]; int main() { freopen(name, "r", stdin); return v[2]; }"#,
            ),
            (
                Cpp,
                r#"int main(int c, char **v) { /* fopen(v[2], "r"); */ }"#,
            ),
            (Python, "open(f'{sys.argv[2]}.in', 'w').write(sys.argv[3])"),
        ] {
            assert!(!SourceWords::of(source, language).is_checker(), "{source}");
        }
    }
}
