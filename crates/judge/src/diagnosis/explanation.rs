//! One thing that can be said about a solution.

use std::fmt;

/// In the order in which they are shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// What certainly makes a case fail.
    Cause,
    /// Something wrong that may be harmless.
    Fault,
}

#[derive(Clone, PartialEq)]
pub struct Explanation {
    pub kind: Kind,
    /// The student's file and line.
    pub place: Option<String>,
    /// The same for every solution that has this mistake.
    pub text: String,
}

impl Explanation {
    pub fn new(kind: Kind, text: impl Into<String>) -> Self {
        Self {
            kind,
            place: None,
            text: text.into(),
        }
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
            Kind::Fault => "fault: ",
        })?;
        if let Some(place) = &self.place {
            write!(formatter, "{place}: ")?;
        }
        formatter.write_str(&self.text)
    }
}
