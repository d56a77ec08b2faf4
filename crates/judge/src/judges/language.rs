//! The languages, and the terms on which a judge takes one.

use std::fmt;
use std::path::Path;

/// What a solution can be written in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Language {
    Rust,
    C,
    Cpp,
    Java,
    Python,
    Pascal,
}

impl Language {
    pub const EXTENSIONS: [(&str, Self); 9] = [
        ("rs", Self::Rust),
        ("c", Self::C),
        ("cpp", Self::Cpp),
        ("cc", Self::Cpp),
        ("cxx", Self::Cpp),
        ("java", Self::Java),
        ("py", Self::Python),
        ("pas", Self::Pascal),
        ("pp", Self::Pascal),
    ];

    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        let row = Self::EXTENSIONS
            .iter()
            .find(|(known, _)| extension.eq_ignore_ascii_case(known));
        row.map(|&(_, language)| language)
    }

    pub fn is_c_or_cpp(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// A program that does nothing, to try the local tools on.
    pub fn empty_program(self) -> &'static str {
        match self {
            Self::Rust => "fn main() {}",
            Self::C | Self::Cpp => "#include <stdio.h>\nint main(void) { return 0; }",
            Self::Java => "public class Main { public static void main(String[] a) {} }",
            Self::Python => "",
            Self::Pascal => "begin end.",
        }
    }

    /// The name under which a judge saves the source.
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Rust => "main.rs",
            Self::C => "main.c",
            Self::Cpp => "main.cpp",
            Self::Java => "Main.java",
            Self::Python => "main.py",
            Self::Pascal => "main.pas",
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Rust => "Rust",
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Java => "Java",
            Self::Python => "Python",
            Self::Pascal => "Pascal",
        })
    }
}

/// How one judge builds and runs one language.
pub(crate) struct Offer {
    pub language: Language,
    /// For the compiler. Each word is a flag of its own.
    pub flags: &'static str,
    /// The default, then the newer ones that a contestant may choose.
    pub standards: &'static [Standard],
    /// For the interpreter.
    pub run_flags: &'static str,
    /// How many times the problem's time limit it gets.
    pub time_factor: u32,
}

impl Offer {
    pub const fn new(language: Language, flags: &'static str) -> Self {
        Self {
            language,
            flags,
            standards: &[],
            run_flags: "",
            time_factor: 1,
        }
    }
}

/// A version of a language.
pub(crate) struct Standard {
    pub name: &'static str,
    pub flag: &'static str,
}

impl Standard {
    pub const fn new(name: &'static str, flag: &'static str) -> Self {
        Self { name, flag }
    }
}
