//! Which cases a word of `contest.yaml` means: a name, a number or a range of numbers.

use crate::base::text::is_digit;
use crate::base::words::a_few_of;
use anyhow::{Result, bail};
use itertools::Itertools;
use std::ops::RangeInclusive;

/// The words that a Chinese keyboard, or a list without brackets, has run together.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split([',', '，', '、']).map(str::trim);
    parts.filter(|word| !word.is_empty())
}

/// The places among `names` of the cases that one word means. Each name has its folders.
pub fn meant(word: &str, names: &[&str]) -> Result<Vec<usize>> {
    let word = word.trim_end_matches(".in");
    let is_called_so = |name: &str| name == word || name.ends_with(&format!("/{word}"));
    if word.parse::<usize>().is_err() && names.iter().any(|name| is_called_so(name)) {
        return Ok(vec![the_one(word, names, is_called_so)?]);
    }
    let Some(numbers) = range(word) else {
        bail!(no_such_case(word));
    };
    let numbered = |number: usize| {
        the_one(&number.to_string(), names, |name| {
            number_of(name) == Some(number)
        })
    };
    numbers.map(numbered).collect()
}

/// `3..=3` for `3`, and `1..=5` for `1-5`.
fn range(word: &str) -> Option<RangeInclusive<usize>> {
    let (first, last) = word
        .split_once(['-', '~', '－', '～'])
        .unwrap_or((word, word));
    let numbers = first.trim().parse().ok()?..=last.trim().parse().ok()?;
    Some(numbers).filter(|numbers| !numbers.is_empty())
}

fn number_of(name: &str) -> Option<usize> {
    let start = name.trim_end_matches(is_digit);
    name[start.len()..].parse().ok()
}

/// One in a subfolder gives way to one above it.
fn the_one(word: &str, names: &[&str], fits: impl Fn(&str) -> bool) -> Result<usize> {
    let places = names.iter().positions(|name| fits(name));
    match places.min_set_by_key(|&place| names[place].matches('/').count())[..] {
        [] => bail!(no_such_case(word)),
        [only] => Ok(only),
        ref several => {
            let several = a_few_of(several.iter().map(|&place| names[place]));
            bail!(say!(
                "{word} may be {several}; write the name that you mean",
                "分不清 {word} 是 {several} 中的哪一个，请写上完整的名字"
            ))
        }
    }
}

fn no_such_case(word: &str) -> String {
    say!(
        "there is no case {word}; take it out of this list",
        "没有测试点 {word}，请把它从这里删掉"
    )
}

#[cfg(test)]
mod tests {
    use super::meant;

    #[test]
    fn a_word_is_a_name_a_number_or_a_range() {
        let names = ["a/a01", "a/a2", "a/a3", "a/a13", "a/old/a3", "a/7-8"];
        for (word, wanted) in [
            ("a2.in", &[1][..]),
            ("3", &[2]),
            ("old/a3", &[4]),
            ("1-3", &[0, 1, 2]),
            ("2～3", &[1, 2]),
            ("7-8", &[5]),
        ] {
            assert_eq!(meant(word, &names).unwrap(), wanted, "{word}");
        }
        for word in ["4", "3-1", "1-99999999999", "b2"] {
            assert!(meant(word, &names).is_err(), "{word}");
        }
        assert!(meant("1", &["x/1", "y/1"]).is_err());
    }
}
