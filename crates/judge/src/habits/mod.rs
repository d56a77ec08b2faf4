//! Finds a beginner's habits in a source. What each one means is a row of `table.rs`.

pub mod arguments;
mod assignments;
pub mod freopens;
mod habit;
mod old_windows;
pub mod opens;
mod places;
pub mod remainders;
mod rewrites;
pub mod structure;
mod table;
mod token;
mod tokens;
mod unused;

pub use assignments::assignment_in_condition;
pub use old_windows::{FromWindows, from_windows, with_old_headers};
pub use places::{lines_quoting, raw_reads};
pub use rewrites::{renamed, respelt, starts_with_header, widened, with_main_class};
pub use table::NOT_MAIN;

use crate::base::bilingual::Bilingual;
use crate::languages::mistake::Mistake;
use crate::languages::{Language, Message};
use crate::problem::Problem;
use habit::{Edit, ErrorSign, Habit, OnLinux, Sign};
use itertools::Itertools;
use std::collections::HashSet;
use std::iter::zip;
use std::ops::Range;
use token::Token;

/// A habit at one place in a source.
#[derive(Clone)]
pub struct Sighting {
    pub habit: &'static Habit,
    pub line: usize,
    subject: String,
    range: Range<usize>,
    is_conditional: bool,
    is_idle: bool,
}

impl Sighting {
    pub fn advice(&self) -> Bilingual {
        self.habit.advice.words.about(self.name())
    }

    pub fn mistake(&self) -> Mistake {
        self.habit.advice.mistake
    }

    pub fn is_live(&self) -> bool {
        !self.is_conditional && !self.is_idle
    }

    pub fn is_worth_a_note(&self) -> bool {
        self.habit.is_noted && self.is_live()
    }

    pub fn differs_on_linux(&self) -> bool {
        matches!(self.habit.on_linux, OnLinux::Missing | OnLinux::Removed)
    }

    /// Whether the judge's compiler certainly refuses it under these flags.
    pub fn is_refused_on_linux(&self, flags: &str) -> bool {
        let is_refused = match self.habit.on_linux {
            OnLinux::Missing => true,
            OnLinux::Removed => flags.contains("-std=c++") && !flags.contains("-std=c++11"),
            OnLinux::Same | OnLinux::ActsAs(_) => false,
        };
        is_refused && !self.is_conditional
    }

    fn name(&self) -> &str {
        self.subject.trim_matches(['<', '>', '"', '\''])
    }

    /// Whether a compiler refused the source for this.
    pub fn is_refused_in(&self, messages: &[Message]) -> bool {
        let mut errors = messages.iter().filter(|message| message.is_error);
        errors.any(|error| {
            let is_here = error.line == Some(self.line);
            match self.habit.error_sign {
                ErrorSign::Never => false,
                ErrorSign::Naming(words) => {
                    (is_here || error.line.is_none())
                        && error.words.contains(words)
                        && error.names(self.name())
                }
                ErrorSign::OnItsLine => is_here,
                ErrorSign::FromItsLine => {
                    is_here || !self.is_conditional && error.line > Some(self.line)
                }
                ErrorSign::ItsMessage => is_here && self.habit.sign.is_in(error),
            }
        })
    }
}

/// Every sighting, in the order of the table. `messages` are the compiler's.
pub fn find(
    source: &str,
    language: Language,
    problem: &Problem,
    messages: &[Message],
) -> Vec<Sighting> {
    let tokens = tokens::tokens(source, language);
    let mut found = Vec::new();
    let declared = own_names(&tokens);
    let idle = tokens.iter().filter(|token| token.is_idle);
    let idle_lines: HashSet<usize> = idle.map(|token| token.line).collect();
    let runs = |pattern: &&str| matches(pattern, &tokens).any(|(_, subject)| subject.is_live());
    for habit in table::HABITS {
        let has_its_company = || {
            habit
                .beside
                .iter()
                .all(|patterns| patterns.iter().any(runs))
        };
        if !habit.languages.contains(&language) || !has_its_company() {
            continue;
        }
        match habit.sign {
            Sign::Code(pattern) => {
                let places = matches(pattern, &tokens).filter(|(_, subject)| {
                    !declared.contains(subject.text) && (habit.only_if)(subject.text, problem)
                });
                found.extend(places.map(|(range, subject)| Sighting {
                    habit,
                    line: subject.line,
                    subject: subject.text.to_owned(),
                    range,
                    is_conditional: subject.is_conditional,
                    is_idle: subject.is_idle,
                }));
            }
            Sign::Message(_) => {
                let signs = messages.iter().filter(|message| habit.sign.is_in(message));
                let numbers = signs.filter_map(|message| message.line);
                found.extend(numbers.map(|line| Sighting {
                    habit,
                    line,
                    subject: String::new(),
                    range: 0..0,
                    is_conditional: false,
                    is_idle: idle_lines.contains(&line),
                }));
            }
        }
    }
    found
}

/// Each place where the pattern stands, with its subject.
fn matches<'a>(
    pattern: &'a str,
    tokens: &'a [Token],
) -> impl Iterator<Item = (Range<usize>, &'a Token<'a>)> {
    let words = || pattern.split(' ');
    let subject = words().position(|word| word.starts_with('[')).unwrap_or(0);
    let choices = words().map(|word| word.trim_matches(['[', ']']).split('|').collect_vec());
    let wanted = choices.collect_vec();
    // Windows takes a header in any letter case.
    let fits = |choice: &str, text: &str| {
        choice == "_"
            || choice == text
            || text.starts_with(['<', '"']) && choice.eq_ignore_ascii_case(text)
    };
    tokens.windows(wanted.len()).filter_map(move |row| {
        let is_match =
            zip(&wanted, row).all(|(all, token)| all.iter().any(|choice| fits(choice, token.text)));
        let range = row[0].range.start..row[row.len() - 1].range.end;
        is_match.then_some((range, &row[subject]))
    })
}

/// The names of the source's own functions and macros.
fn own_names<'a>(tokens: &[Token<'a>]) -> HashSet<&'a str> {
    let is_type = |text: &str| {
        text == "*"
            || text.starts_with(char::is_alphabetic) && !["return", "else", "do"].contains(&text)
    };
    let declared = |(before, token, after): (&Token, &Token<'a>, &Token)| {
        let is_function = is_type(before.text) && before.line == token.line && after.text == "(";
        (token.text != "main" && (before.text == "define" || is_function)).then_some(token.text)
    };
    tokens.iter().tuple_windows().filter_map(declared).collect()
}

/// The source with the repair of each sighting.
pub fn repaired(source: &str, sightings: &[Sighting]) -> Option<String> {
    replace(source, sightings, |habit| habit.repair)
}

/// For each habit that is worth a note and can be repaired, its first sighting and the repaired source.
pub fn noted_repairs(
    source: &str,
    language: Language,
    problem: &Problem,
) -> Vec<(Sighting, String)> {
    let mut found = find(source, language, problem, &[]);
    found.retain(Sighting::is_worth_a_note);
    let repair = |places: &[Sighting]| Some((places[0].clone(), repaired(source, places)?));
    found
        .chunk_by(|one, next| std::ptr::eq(one.habit, next.habit))
        .filter_map(repair)
        .collect()
}

/// A source that does on any system what this one does on Linux, if that is another.
pub fn as_on_linux(source: &str, sightings: &[Sighting]) -> Option<String> {
    replace(source, sightings, |habit| match habit.on_linux {
        OnLinux::ActsAs(edit) => Some(edit),
        _ => None,
    })
}

fn replace(source: &str, all: &[Sighting], edit: fn(&Habit) -> Option<Edit>) -> Option<String> {
    let edit = |sighting: &Sighting| {
        Some((
            sighting.range.clone(),
            edit(sighting.habit)?(&sighting.subject),
        ))
    };
    rewrites::edited(source, all.iter().filter_map(edit))
}

#[cfg(test)]
mod tests {
    use crate::languages::Language::Cpp;
    use crate::problem::Problem;

    /// The lines of the habits that get a note.
    fn noted(source: &str) -> Vec<usize> {
        let found = super::find(source, Cpp, &Problem::new("a", &[]), &[]);
        let noted = found.iter().filter(|habit| habit.is_worth_a_note());
        noted.map(|habit| habit.line).collect()
    }

    #[test]
    fn a_habit_is_noted_only_in_code_that_runs() {
        let unsynced = |rest: &str| format!("int main() {{ ios::sync_with_stdio(0); {rest} }}");
        for (source, lines) in [
            (unsynced("cout << 1; printf(\"2\");"), &[1][..]),
            (unsynced("cout.tie(0); printf(\"2\");"), &[]),
            (unsynced("cin.tie(0); scanf(\"%d\", &n);"), &[]),
            (unsynced("cout << 1; fclose(stdout);"), &[1]),
            (unsynced("cout << 1; fclose(stdin);"), &[]),
            (
                unsynced("cout << 1;") + "\nvoid debug() { printf(\"2\"); }",
                &[],
            ),
            ("#define P system(\"pause\")\nint main() {}".into(), &[]),
            (
                "#define P system(\"pause\")\nint main() { P; }".into(),
                &[1],
            ),
            ("void f() { getch(); }\nint main() {}".into(), &[]),
            ("void f() { getch(); }\nint main() { f(); }".into(), &[1]),
            (
                "int main() { if (0) { getch(); } if (false) getch();\ngetch(); }".into(),
                &[2],
            ),
            (
                "int main() { system(\"chcp 65001\");\nsystem(\"ls\"); }".into(),
                &[1],
            ),
        ] {
            assert_eq!(noted(&source), lines, "{source}");
        }
    }

    #[test]
    fn what_only_windows_takes_is_refused_on_linux() {
        for (header, is_refused) in [
            (r"<bits\stdc++.h>", true),
            ("<Stdio.h>", true),
            ("<stdio.h>", false),
            ("<GL/gl.h>", false),
        ] {
            let source = format!("#include {header}");
            let found = super::find(&source, Cpp, &Problem::new("a", &[]), &[]);
            let is_found = found.iter().any(|habit| habit.is_refused_on_linux(""));
            assert_eq!(is_found, is_refused, "{header}");
        }
    }
}
