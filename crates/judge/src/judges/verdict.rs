//! What a judge can say about a run.

use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Verdict {
    #[serde(rename = "AC")]
    Accepted,
    #[serde(rename = "WA")]
    WrongAnswer,
    #[serde(rename = "PC")]
    PartlyCorrect,
    #[serde(rename = "PE")]
    PresentationError,
    #[serde(rename = "RE")]
    RuntimeError,
    #[serde(rename = "TLE")]
    TimeLimitExceeded,
    #[serde(rename = "MLE")]
    MemoryLimitExceeded,
    #[serde(rename = "OLE")]
    OutputLimitExceeded,
    #[serde(rename = "CE")]
    CompileError,
}

impl Verdict {
    /// Whether the run hit a limit, so that running it again is slow and shows little.
    pub fn is_stop(self) -> bool {
        matches!(self, Self::TimeLimitExceeded | Self::OutputLimitExceeded)
    }

    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::PartlyCorrect => "PC",
            Self::PresentationError => "PE",
            Self::RuntimeError => "RE",
            Self::TimeLimitExceeded => "TLE",
            Self::MemoryLimitExceeded => "MLE",
            Self::OutputLimitExceeded => "OLE",
            Self::CompileError => "CE",
        }
    }
}

/// Always coloured; `anstream` strips the colour where it is not wanted.
impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        use anstyle::AnsiColor::{Blue, Cyan, Green, Magenta, Red, Yellow};
        let colour = match self {
            Self::Accepted => Green,
            Self::WrongAnswer => Red,
            Self::PartlyCorrect => Cyan,
            Self::PresentationError | Self::CompileError => Yellow,
            Self::RuntimeError => Magenta,
            Self::TimeLimitExceeded | Self::MemoryLimitExceeded | Self::OutputLimitExceeded => Blue,
        };
        let style = colour.on_default().bold();
        write!(formatter, "{style}")?;
        formatter.pad(self.code())?;
        write!(formatter, "{style:#}")
    }
}
