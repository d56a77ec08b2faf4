//! What can be wrong with an input.

use std::{error, fmt, io};

/// A line and a column, from 1.
pub type Place = (u64, u64);

/// Bad input. It travels inside an [`io::Error`] of the kind `InvalidData`, from which
/// `get_ref` and `downcast_ref` get it back.
#[derive(Debug)]
pub enum InputError {
    /// The source could not be opened or read.
    Unreadable(io::Error),
    /// The text breaks the format.
    Unexpected {
        /// Where the fault starts.
        place: Place,
        /// What should stand there.
        expected: String,
        /// What does.
        found: String,
    },
}

impl fmt::Display for InputError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            InputError::Unreadable(cause) => cause.fmt(formatter),
            InputError::Unexpected {
                place: (line, column),
                expected,
                found,
            } => write!(
                formatter,
                "line {}, column {}: expected {}, found {}",
                line, column, expected, found
            ),
        }
    }
}

impl error::Error for InputError {}

impl From<InputError> for io::Error {
    fn from(error: InputError) -> Self {
        io::Error::new(io::ErrorKind::InvalidData, error)
    }
}

/// The error for text that breaks the format.
pub fn fault(place: Place, expected: &str, found: &str) -> io::Error {
    io::Error::from(InputError::Unexpected {
        place,
        expected: expected.into(),
        found: found.into(),
    })
}
