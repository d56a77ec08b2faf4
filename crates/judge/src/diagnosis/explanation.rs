//! One thing that can be said about a solution.

use crate::languages::mistake::Mistake;
use crate::run::source::Source;
use serde::{Deserialize, Serialize};

/// In the order in which they are shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Certainty {
    /// What certainly makes a case fail.
    Cause,
    /// What was measured to hold on many inputs.
    Pattern,
    /// Something wrong that may be harmless.
    Fault,
    /// What the compiler finds suspect.
    Warning,
    Note,
}

impl Certainty {
    /// The text after the word for this.
    pub fn label(self, text: &str) -> String {
        match self {
            Self::Cause => say!("cause: {text}", "错因：{text}"),
            Self::Pattern => say!("pattern: {text}", "规律：{text}"),
            Self::Fault => say!("fault: {text}", "隐患：{text}"),
            Self::Warning => say!("warning: {text}", "警告：{text}"),
            Self::Note => say!("note: {text}", "提示：{text}"),
        }
    }
}

/// In the student's file.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub file: String,
    pub line: usize,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    pub certainty: Certainty,
    pub mistake: Mistake,
    pub place: Option<Place>,
    /// Other lines that need the same mend.
    #[serde(default)]
    pub also: Vec<usize>,
    pub text: String,
    /// What a pattern was measured on.
    pub evidence: Option<String>,
    /// A compiler's or a runtime's own words.
    pub quote: Option<String>,
}

impl Explanation {
    pub fn new(certainty: Certainty, mistake: Mistake, text: impl Into<String>) -> Self {
        Self {
            certainty,
            mistake,
            place: None,
            also: Vec::new(),
            text: text.into(),
            evidence: None,
            quote: None,
        }
    }

    pub fn cause(mistake: Mistake, text: impl Into<String>) -> Self {
        Self::new(Certainty::Cause, mistake, text)
    }

    pub fn at(self, source: &Source, line: Option<usize>) -> Self {
        let place = line.map(|line| Place {
            file: source.name.clone(),
            line,
        });
        Self { place, ..self }
    }

    pub fn quoting(self, quote: Option<String>) -> Self {
        Self { quote, ..self }
    }

    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }

    pub fn lines(&self) -> impl Iterator<Item = usize> {
        self.line().into_iter().chain(self.also.iter().copied())
    }

    /// Its certainty, its place and its text.
    pub fn sentence(&self) -> String {
        let mut text = self.text.clone();
        if let Some(Place { file, line }) = &self.place {
            text = say!("{file}:{line}: {text}", "{file} 第 {line} 行：{text}");
        }
        self.certainty.label(&text)
    }
}
