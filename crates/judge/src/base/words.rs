//! Our messages, each written in English and Chinese side by side.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::fmt;
use std::sync::OnceLock;

/// A language of people.
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
pub enum Tongue {
    English,
    Chinese,
}

static CHOSEN: OnceLock<Tongue> = OnceLock::new();

thread_local! {
    /// Takes the place of the user's within [`Tongue::speak`].
    static SPOKEN: Cell<Option<Tongue>> = const { Cell::new(None) };
}

impl Tongue {
    /// For a tag such as `zh-TW` or `en_GB.UTF-8`.
    pub fn of_locale(tag: &str) -> Self {
        let language = tag.split(['-', '_', '.']).next().unwrap_or_default();
        if language.eq_ignore_ascii_case("zh") {
            Self::Chinese
        } else {
            Self::English
        }
    }

    /// The first choice holds for the whole process.
    pub fn choose(self) {
        CHOSEN.get_or_init(|| self);
    }

    pub fn chosen() -> Self {
        SPOKEN
            .get()
            .or(CHOSEN.get().copied())
            .unwrap_or(Self::English)
    }

    pub(super) fn speak<T>(self, say: impl FnOnce() -> T) -> T {
        let outer = SPOKEN.replace(Some(self));
        let said = say();
        SPOKEN.set(outer);
        said
    }
}

/// Formats the English or the Chinese. Both name their values in braces.
macro_rules! say {
    ($english:literal, $chinese:literal $(,)?) => {
        match $crate::base::words::Tongue::chosen() {
            $crate::base::words::Tongue::English => ::std::fmt::format(format_args!($english)),
            $crate::base::words::Tongue::Chinese => ::std::fmt::format(format_args!($chinese)),
        }
    };
}

/// Unless the condition holds, returns what `say!` makes of the rest as an error.
macro_rules! require {
    ($condition:expr, $english:literal, $chinese:literal $(,)?) => {
        ::anyhow::ensure!($condition, say!($english, $chinese))
    };
}

/// A message in a table.
#[derive(Clone, Copy, Debug)]
pub struct Phrase {
    pub english: &'static str,
    pub chinese: &'static str,
}

pub const fn phrase(english: &'static str, chinese: &'static str) -> Phrase {
    Phrase { english, chinese }
}

impl Phrase {
    pub fn text(self) -> &'static str {
        match Tongue::chosen() {
            Tongue::English => self.english,
            Tongue::Chinese => self.chinese,
        }
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.text())
    }
}

/// "A", "A and B", or "A, B and C".
pub fn all_of(items: impl IntoIterator<Item = impl ToString>) -> String {
    listed(items, phrase(" and ", "、"))
}

/// As [`all_of`], or "A, B, C and 9 more".
pub fn a_few_of(items: impl IntoIterator<Item = impl ToString>) -> String {
    const NAMED: usize = 3;
    let items = items.into_iter().map(|item| item.to_string()).collect_vec();
    if items.len() <= NAMED {
        return all_of(items);
    }
    let first = items[..NAMED].join(phrase(", ", "、").text());
    let count = items.len();
    let more = items.len() - NAMED;
    say!("{first} and {more} more", "{first} 等 {count} 个")
}

/// "A", "A or B", or "A, B or C".
pub fn one_of(items: impl IntoIterator<Item = impl ToString>) -> String {
    listed(items, phrase(" or ", " 或 "))
}

/// The same after a "not", where Chinese has no word for the "or".
pub fn none_of(items: impl IntoIterator<Item = impl ToString>) -> String {
    listed(items, phrase(" or ", "、"))
}

fn listed(items: impl IntoIterator<Item = impl ToString>, before_last: Phrase) -> String {
    let items = items.into_iter().map(|item| item.to_string()).collect_vec();
    match &items[..] {
        [first @ .., last] if !first.is_empty() => {
            let first = first.join(phrase(", ", "、").text());
            format!("{first}{before_last}{last}")
        }
        few => few.concat(),
    }
}

/// Whole sentences on one line.
pub fn in_turn(sentences: impl IntoIterator<Item = String>) -> String {
    sentences.into_iter().join(phrase("; ", "；").text())
}

/// A clause as a whole sentence, which in Chinese has a full stop.
pub fn sentence(clause: impl fmt::Display) -> String {
    say!("{clause}", "{clause}。")
}

/// The ending of an English noun after this number.
pub fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

#[cfg(test)]
mod tests {
    use super::Tongue::{self, Chinese, English};

    #[test]
    fn any_chinese_locale_is_chinese_and_any_other_english() {
        for tag in ["zh", "zh-CN", "zh_TW.UTF-8", "zh-Hant-HK", "ZH-sg"] {
            assert_eq!(Tongue::of_locale(tag), Chinese);
        }
        for tag in ["", "C", "en-US", "ja-JP", "zha", "ug-CN"] {
            assert_eq!(Tongue::of_locale(tag), English);
        }
    }
}
