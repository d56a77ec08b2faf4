//! One thing that can be said about a solution.

use std::fmt;

/// In the order in which they are shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// What certainly makes a case fail.
    Cause,
    /// What was measured to hold on many inputs.
    Pattern,
    /// Something wrong that may be harmless.
    Fault,
    Note,
}

#[derive(Clone, PartialEq)]
pub struct Explanation {
    pub kind: Kind,
    /// The student's file and line.
    pub place: Option<String>,
    /// The same for every solution that has this mistake.
    pub text: String,
    /// What a pattern was measured on.
    pub evidence: Option<String>,
}

impl Explanation {
    pub fn new(kind: Kind, text: impl Into<String>) -> Self {
        Self {
            kind,
            place: None,
            text: text.into(),
            evidence: None,
        }
    }

    /// The same for one mistake as it shows in different cases, where only numbers differ.
    pub fn mistake(&self) -> (Option<String>, String) {
        let is_kept = |c: &char| self.kind == Kind::Pattern || !c.is_ascii_digit() && *c != '-';
        (
            self.place.clone(),
            self.text.chars().filter(is_kept).collect(),
        )
    }

    pub fn at(self, place: String) -> Self {
        Self {
            place: Some(place),
            ..self
        }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self.kind {
            Kind::Cause => "cause: ",
            Kind::Pattern => "pattern: ",
            Kind::Fault => "fault: ",
            Kind::Note => "note: ",
        })?;
        if let Some(place) = &self.place {
            write!(formatter, "{place}: ")?;
        }
        formatter.write_str(&self.text)?;
        self.evidence
            .iter()
            .try_for_each(|evidence| write!(formatter, " ({evidence})"))
    }
}
