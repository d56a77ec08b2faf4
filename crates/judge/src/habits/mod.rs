//! Finds a beginner's habits in a source. What each one means is a row of `table.rs`.

mod rewrites;
mod table;
mod tokens;

pub use rewrites::{widened, with_main_class};
pub use table::NOT_MAIN;

use crate::languages::{Language, Message};
use crate::terms::Terms;
use crate::words::Phrase;
use itertools::Itertools;
use std::ops::Range;
use tokens::Token;

/// Gives what to write in a habit's place, from its subject.
type Edit = fn(&str) -> String;

pub struct Habit {
    languages: &'static [Language],
    sign: Sign,
    /// Says what to change. `{}` stands for the subject.
    advice: Phrase,
    /// A further test of the subject.
    only_if: fn(&str, &Terms) -> bool,
    /// Tokens that must each stand somewhere else in the source.
    beside: &'static [&'static str],
    refusal: Refusal,
    /// If a case passes after this, the habit was the cause.
    repair: Option<Edit>,
    /// Whether it is worth a note where it does no harm.
    is_noted: bool,
    on_linux: OnLinux,
}

/// What it takes to give the Linux judge's verdict on another system.
enum OnLinux {
    Same,
    /// It does not compile there.
    Missing,
    /// It does not compile there from C++14 on.
    Removed,
    /// It acts as this does.
    ActsAs(Edit),
}

enum Sign {
    /// Tokens in a row. `a|b` is either, `_` is any, and the subject stands in brackets.
    Code(&'static str),
    /// Any of these words of a compiler.
    Message(&'static [&'static str]),
}

/// How a compiler's error shows that the habit is its cause.
enum Refusal {
    Never,
    /// An error on its line names the subject, and has these words.
    Naming(&'static str),
    /// Any error on its line.
    OnItsLine,
    /// The message that is its sign is an error.
    ItsMessage,
}

/// A habit at one place in a source.
pub struct Sighting {
    pub habit: &'static Habit,
    pub line: usize,
    subject: String,
    range: Range<usize>,
    is_conditional: bool,
}

impl Sighting {
    pub fn advice(&self) -> String {
        self.habit.advice.about(self.name())
    }

    pub fn is_worth_a_note(&self) -> bool {
        self.habit.is_noted && !self.is_conditional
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
            match self.habit.refusal {
                Refusal::Never => false,
                Refusal::Naming(words) => {
                    (is_here || error.line.is_none())
                        && error.words.contains(words)
                        && error.names(self.name())
                }
                Refusal::OnItsLine => is_here,
                Refusal::ItsMessage => is_here && self.habit.sign.is_in(error),
            }
        })
    }
}

impl Sign {
    fn is_in(&self, message: &Message) -> bool {
        matches!(self, Self::Message(marks) if marks.iter().any(|mark| message.words.contains(mark)))
    }
}

/// Every sighting, in the order of the table. `messages` are the compiler's.
pub fn find(
    source: &str,
    language: Language,
    terms: &Terms,
    messages: &[Message],
) -> Vec<Sighting> {
    let tokens = tokens::tokens(source, language);
    let mut found = Vec::new();
    for habit in table::HABITS
        .iter()
        .filter(|habit| habit.languages.contains(&language))
    {
        match habit.sign {
            Sign::Code(pattern) => {
                let is_there = |wanted: &&str| tokens.iter().any(|token| fits(wanted, token));
                if habit.beside.iter().all(is_there) {
                    let sightings = in_code(habit, pattern, &tokens);
                    found.extend(
                        sightings.filter(|sighting| (habit.only_if)(&sighting.subject, terms)),
                    );
                }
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
                }));
            }
        }
    }
    found
}

fn in_code<'a>(
    habit: &'static Habit,
    pattern: &'a str,
    tokens: &'a [Token],
) -> impl Iterator<Item = Sighting> + 'a {
    let wanted = pattern.split(' ').collect_vec();
    let subject = wanted
        .iter()
        .position(|word| word.starts_with('['))
        .unwrap_or(0);
    tokens.windows(wanted.len()).filter_map(move |row| {
        let is_match = wanted
            .iter()
            .zip(row)
            .all(|(wanted, token)| fits(wanted, token));
        let subject = &row[subject];
        (is_match && !is_own(subject.text, tokens)).then(|| Sighting {
            habit,
            line: subject.line,
            subject: subject.text.to_owned(),
            range: row[0].range.start..row[row.len() - 1].range.end,
            is_conditional: subject.is_conditional,
        })
    })
}

/// Windows takes a header or a command in any letter case.
fn fits(wanted: &str, token: &Token) -> bool {
    let is_loose = token.text.starts_with(['<', '"']);
    let mut choices = wanted.trim_matches(['[', ']']).split('|');
    choices.any(|choice| {
        choice == "_" || choice == token.text || is_loose && choice.eq_ignore_ascii_case(token.text)
    })
}

/// Whether the source has a function or a macro of its own by this name.
fn is_own(name: &str, tokens: &[Token]) -> bool {
    let is_type = |text: &str| {
        text == "*"
            || text.starts_with(char::is_alphabetic) && !["return", "else", "do"].contains(&text)
    };
    let declares = |(before, token, after): (&Token, &Token, &Token)| {
        let is_function = is_type(before.text) && before.line == token.line && after.text == "(";
        token.text == name && (before.text == "define" || is_function)
    };
    name != "main" && tokens.iter().tuple_windows().any(declares)
}

/// The source with the repair of each sighting.
pub fn repaired(source: &str, sightings: &[&Sighting]) -> Option<String> {
    replace(
        source,
        sightings
            .iter()
            .filter_map(|&sighting| Some((sighting, sighting.habit.repair?))),
    )
}

/// A source that does on any system what this one does on Linux, if that is another.
pub fn as_on_linux(source: &str, sightings: &[Sighting]) -> Option<String> {
    replace(
        source,
        sightings
            .iter()
            .filter_map(|sighting| match sighting.habit.on_linux {
                OnLinux::ActsAs(edit) => Some((sighting, edit)),
                _ => None,
            }),
    )
}

fn replace<'a>(source: &str, edits: impl Iterator<Item = (&'a Sighting, Edit)>) -> Option<String> {
    let edits = edits.map(|(sighting, edit)| (sighting.range.clone(), edit(&sighting.subject)));
    rewrites::edited(source, edits)
}
