//! What is known about each programming language, in a file of its own. Nothing here runs anything.

mod c;
mod damage;
mod java;
mod messages;
pub mod mistake;
mod pascal;
mod python;
mod rust;
mod sanitizers;

pub use damage::{Damage, Incident};
pub use messages::{Message, Topic};

use crate::base::files::has_extension;
use crate::base::words::Phrase;
use crate::languages::mistake::Advice;
use messages::{CommonError, WarningRule};
use sandbox::Halt;
use std::fmt;
use std::path::Path;

/// What a solution can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    Rust,
    C,
    Cpp,
    Java,
    Python,
    Pascal,
}

pub struct Facts {
    name: &'static str,
    pub extensions: &'static [&'static str],
    /// The name under which a judge saves the source.
    pub file_name: &'static str,
    /// A program that does nothing, to try the local tools on.
    pub empty_program: &'static str,
    /// What opens and closes a comment.
    pub comments: &'static [(&'static str, &'static str)],
    /// Whether a backslash has a meaning in a string.
    pub has_escapes: bool,

    pub compiler: CompilerLookup,
    /// Makes it say what it is.
    pub version_flag: &'static str,
    /// `FLAGS` stands for the judge's, and `EXECUTABLE` for the file to make.
    pub arguments: &'static str,
    /// The flags that choose a standard, from new to old. An older one can stand in for a newer.
    pub standards: &'static [&'static str],
    pub start: Startup,
    /// Whether it writes CRLF for a line end on Windows.
    pub has_text_mode: bool,

    /// Takes apart what the compiler printed about the file of this name.
    pub messages: fn(&str, &str) -> Vec<Message>,
    /// Whether a newer standard could be rid of the first error in this source.
    pub mending: fn(&Message, &str) -> Mending,
    /// The errors that beginners meet daily.
    pub common_errors: &'static [CommonError],
    /// The flags that bring out the warnings that point to a bug, and those warnings.
    pub warning_flags: &'static str,
    pub warnings: &'static [WarningRule],

    /// The exception or panic that ended a run, from its standard error.
    pub exception: fn(&str) -> Option<Exception>,
    /// What an exception means, by a part of its words.
    pub exceptions: &'static [(&'static str, Advice)],

    /// The ways to check indices and overflows, from best to worst.
    pub checked_builds: &'static [CheckedBuild],
    /// The faults that such a build reports, in order.
    pub incidents: fn(&str) -> Vec<Incident>,
    /// The flags that fill unset variables with garbage, and with zeros.
    pub garbage_flags: Option<&'static str>,
    pub zero_flags: Option<&'static str>,

    /// How to find out where a run is that does not end.
    pub halting: Option<Halting>,

    /// How to read without minding blanks and line ends.
    pub sound_reading: Phrase,
    /// Its integer of 64 bits, if it has narrower ones.
    pub wide_integer: Option<&'static str>,
}

pub enum CompilerLookup {
    /// The one that the variable names, or else the first of these that is found.
    Searched {
        variable: &'static str,
        names: [&'static str; 2],
    },
    Rustc,
    Python,
    OnPath(&'static str),
}

/// How what was compiled is started.
#[derive(PartialEq)]
pub enum Startup {
    Executable,
    /// By this command, before the folder and the class.
    Class(&'static str),
    Script,
}

pub enum Mending {
    Impossible,
    Possible,
    /// Only if its headers have this name.
    IfHeadersHave(String),
}

pub struct Halting {
    pub halt: Halt,
    pub environment: &'static [(&'static str, &'static str)],
    /// The lines of the source in the stack that the runtime then prints, from the innermost.
    pub lines: fn(&str) -> Vec<usize>,
}

pub struct Exception {
    pub line: Option<usize>,
    /// In the runtime's own words.
    pub words: String,
}

#[derive(Clone, Copy)]
pub struct CheckedBuild {
    pub flags: &'static str,
    /// Whether it can be made to go on after a fault, and be halted.
    pub can_go_on: bool,
    /// What it cannot find.
    pub gap: Option<Phrase>,
}

pub fn is_source(path: impl AsRef<Path>) -> bool {
    Language::of(path.as_ref()).is_some()
}

impl Language {
    pub const ALL: [Self; 6] = [
        Self::Rust,
        Self::C,
        Self::Cpp,
        Self::Java,
        Self::Python,
        Self::Pascal,
    ];

    pub fn facts(self) -> &'static Facts {
        match self {
            Self::Rust => &rust::RUST,
            Self::C => &c::C,
            Self::Cpp => &c::CPP,
            Self::Java => &java::JAVA,
            Self::Python => &python::PYTHON,
            Self::Pascal => &pascal::PASCAL,
        }
    }

    pub fn of(path: &Path) -> Option<Self> {
        let has_its_extension = |language: &Self| has_extension(path, language.facts().extensions);
        Self::ALL.into_iter().find(has_its_extension)
    }

    pub fn is_c_or_cpp(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    pub fn file_name(self) -> &'static str {
        self.facts().file_name
    }
}

impl fmt::Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.facts().name)
    }
}
