//! What a judge can say about a run.

use anstyle::AnsiColor;
use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    PresentationError,
    RuntimeError,
    TimeLimitExceeded,
    MemoryLimitExceeded,
    OutputLimitExceeded,
    CompileError,
}

/// Always coloured; `anstream` strips the colour where it is not wanted.
impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (code, colour) = match self {
            Self::Accepted => ("AC", AnsiColor::Green),
            Self::WrongAnswer => ("WA", AnsiColor::Red),
            Self::PresentationError => ("PE", AnsiColor::Yellow),
            Self::RuntimeError => ("RE", AnsiColor::Magenta),
            Self::TimeLimitExceeded => ("TLE", AnsiColor::Blue),
            Self::MemoryLimitExceeded => ("MLE", AnsiColor::Blue),
            Self::OutputLimitExceeded => ("OLE", AnsiColor::Blue),
            Self::CompileError => ("CE", AnsiColor::Yellow),
        };
        let style = colour.on_default().bold();
        write!(formatter, "{style}")?;
        formatter.pad(code)?;
        write!(formatter, "{style:#}")
    }
}
