//! One thing that can be said about a solution.

use crate::base::bilingual::Bilingual;
use crate::languages::mistake::Mistake;
use crate::run::source::Source;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// In the order in which they are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Certainty {
    /// What certainly makes a case fail.
    Cause,
    /// What was measured to hold on many inputs.
    Pattern,
    /// Something wrong that may be harmless.
    Fault,
    /// What the compiler finds suspect.
    Warning,
    /// What is only worth knowing.
    Note,
}

/// Where an explanation stands among those of one solution.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Role {
    /// The one that the lost marks are put down to. It comes first.
    Lead,
    /// What leads once all before it is mended.
    NextStep,
    #[default]
    Lesser,
}

/// In the pupil's file.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub file: String,
    pub line: usize,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    #[serde(default)]
    pub role: Role,
    pub certainty: Certainty,
    pub mistake: Mistake,
    pub place: Option<Place>,
    /// Other lines that need the same mend.
    #[serde(default)]
    pub also: Vec<usize>,
    pub text: Bilingual,
    /// What a pattern was measured on.
    pub evidence: Option<Bilingual>,
    /// A compiler's or a runtime's own words.
    pub quote: Option<String>,
}

impl Explanation {
    pub fn new(certainty: Certainty, mistake: Mistake, text: impl Into<Bilingual>) -> Self {
        Self {
            role: Role::Lesser,
            certainty,
            mistake,
            place: None,
            also: Vec::new(),
            text: text.into(),
            evidence: None,
            quote: None,
        }
    }

    pub fn cause(mistake: Mistake, text: impl Into<Bilingual>) -> Self {
        Self::new(Certainty::Cause, mistake, text)
    }

    pub fn at(self, source: &Source, line: Option<usize>) -> Self {
        let place = line.map(|line| Place {
            file: source.name.clone(),
            line,
        });
        Self { place, ..self }
    }

    /// At the first of them, and at the others too.
    pub fn on_lines(self, source: &Source, lines: impl IntoIterator<Item = usize>) -> Self {
        let mut lines = lines.into_iter().unique();
        self.at(source, lines.next()).also_at(lines.collect())
    }

    pub fn also_at(self, also: Vec<usize>) -> Self {
        Self { also, ..self }
    }

    pub fn taken_for(self, certainty: Certainty) -> Self {
        Self { certainty, ..self }
    }

    pub fn quoting(self, quote: Option<String>) -> Self {
        Self { quote, ..self }
    }

    pub fn shown_by(self, evidence: impl Into<Option<Bilingual>>) -> Self {
        let evidence = evidence.into();
        Self { evidence, ..self }
    }

    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }

    pub fn lines(&self) -> impl Iterator<Item = usize> {
        self.line().into_iter().chain(self.also.iter().copied())
    }
}
