//! A message that is kept in a result. It has both languages, so a report can be in either.

use super::words::{Phrase, Tongue};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Bilingual {
    Both {
        en: String,
        zh: String,
    },
    /// The same in both languages, or from version 1 of `results.json`, which kept only one.
    One(String),
}

/// As `say!`, but keeps both languages.
macro_rules! both {
    ($english:literal, $chinese:literal $(,)?) => {
        $crate::base::bilingual::Bilingual::of(|| say!($english, $chinese))
    };
}

impl Phrase {
    /// With `subject` in the place of each `{}`.
    pub fn about(self, subject: &str) -> Bilingual {
        Bilingual::of(|| self.text().replace("{}", subject))
    }
}

impl Bilingual {
    /// Calls `say` once in each language. A text that it only borrows stays in the language it has.
    pub fn of(say: impl Fn() -> String) -> Self {
        Self::new(Tongue::English.speak(&say), Tongue::Chinese.speak(&say))
    }

    /// The same for any number of messages.
    pub fn all<All: IntoIterator<Item = String>>(say: impl Fn() -> All) -> Vec<Self> {
        let in_tongue = |tongue: Tongue| tongue.speak(|| say().into_iter().collect_vec());
        let pairs = in_tongue(Tongue::English)
            .into_iter()
            .zip(in_tongue(Tongue::Chinese));
        pairs.map(|(en, zh)| Self::new(en, zh)).collect()
    }

    fn new(en: String, zh: String) -> Self {
        if en == zh {
            Self::One(en)
        } else {
            Self::Both { en, zh }
        }
    }

    pub fn text(&self) -> &str {
        match (self, Tongue::chosen()) {
            (Self::One(text), _) => text,
            (Self::Both { en, .. }, Tongue::English) => en,
            (Self::Both { zh, .. }, Tongue::Chinese) => zh,
        }
    }
}

/// Each in the user's language.
pub fn texts<'a>(all: impl IntoIterator<Item = &'a Bilingual>) -> impl Iterator<Item = String> {
    all.into_iter().map(Bilingual::to_string)
}

impl From<Phrase> for Bilingual {
    fn from(phrase: Phrase) -> Self {
        Self::of(|| phrase.to_string())
    }
}

impl fmt::Display for Bilingual {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.text())
    }
}
