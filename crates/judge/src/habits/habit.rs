//! What is known of one habit: how it shows, what it does and how it is repaired.

use crate::base::text::contains_any;
use crate::languages::mistake::Advice;
use crate::languages::{Language, Message};
use crate::problem::Problem;

/// Gives what to write in a habit's place, from its subject.
pub(super) type Edit = fn(&str) -> String;

pub struct Habit {
    pub(super) languages: &'static [Language],
    pub(super) sign: Sign,
    /// Says what to change. `{}` stands for the subject.
    pub(super) advice: Advice,
    /// A further test of the subject.
    pub(super) only_if: fn(&str, &Problem) -> bool,
    /// Code that must also run. Of each list, one pattern will do.
    pub(super) beside: &'static [&'static [&'static str]],
    pub(super) error_sign: ErrorSign,
    /// If a case passes after this, the habit was the cause.
    pub(super) repair: Option<Edit>,
    /// Whether it is worth a note where it does no harm.
    pub(super) is_noted: bool,
    pub(super) on_linux: OnLinux,
}

/// What it takes to give the Linux judge's verdict on another system.
pub(super) enum OnLinux {
    Same,
    /// It does not compile there.
    Missing,
    /// It does not compile there from C++14 on.
    Removed,
    /// It acts as this does.
    ActsAs(Edit),
}

pub(super) enum Sign {
    /// Tokens in a row. `a|b` is either, `_` is any, and the subject stands in brackets.
    Code(&'static str),
    /// Any of these words of a compiler.
    Message(&'static [&'static str]),
}

impl Sign {
    pub(super) fn is_in(&self, message: &Message) -> bool {
        matches!(self, Self::Message(marks) if contains_any(&message.words, marks))
    }
}

/// How a compiler's error shows that the habit is its cause.
pub(super) enum ErrorSign {
    Never,
    /// An error on its line names the subject, and has these words.
    Naming(&'static str),
    /// Any error on its line.
    OnItsLine,
    /// Any error on its line or, if the preprocessor cannot leave it out, after that.
    FromItsLine,
    /// The message that is its sign is an error.
    ItsMessage,
}
