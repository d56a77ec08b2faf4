//! What a name says of who wrote a file.

use crate::base::text::is_digit;
use crate::data::names::{Names, SEPARATORS, plain, without_copy_mark};
use crate::data::paths::without_extension;
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::HashSet;

/// Whether this says nothing of who wrote a file, or of which problem it solves.
pub fn is_nondescript(name: &str) -> bool {
    const NAMES: &str = "main untitled project src source code homework hw work solution sol solve answer program prog my test \
        new old final backup bak day desktop out output bin build obj debug release data testdata feedback tmp temp pycache \
        未命名 无标题 新建文件夹 新文件 源 项目 作业 代码 源代码 程序 答案 备份 桌面";
    let name = plain(name);
    let parts =
        name.split(|character: char| character.is_ascii_digit() || " -".contains(character));
    let mut words = parts.filter(|word| !word.is_empty()).peekable();
    words.peek().is_some() && words.all(|word| NAMES.split_whitespace().any(|known| known == word))
}

/// Such as `std` or `coin_标程`.
pub fn is_model_answer(name: &str) -> bool {
    let name = plain(name);
    let words = || name.split(SEPARATORS);
    words().any(|word| ["std", "标程", "标准程序"].contains(&word))
        && !words().any(|word| word.starts_with(is_digit))
}

/// Such as `3班`, `class 2` or `第一考场`.
pub fn is_group(name: &str) -> bool {
    let name = plain(name);
    let word = name
        .trim_end_matches(|character: char| character.is_ascii_digit() || " -".contains(character));
    let endings = ["班", "组", "年级", "考场", "学校", "中学", "小学"];
    let first = name
        .split(|character: char| !character.is_alphabetic())
        .next();
    endings.iter().any(|ending| word.ends_with(ending))
        || matches!(first, Some("class" | "group" | "room" | "school"))
}

/// Whether a file's stem or a folder could be called so after a person.
pub fn is_personal(problems: &Names, name: &str) -> bool {
    let name = without_copy_mark(name);
    !problems.is_own(name) && !problems.is_another(name) && !is_nondescript(name)
}

/// The two halves of `王芳_mine`, `mine-li`, `王芳扫雷` or a site's `U12_P1001_R5e1210`.
pub struct Signature<'a> {
    /// Empty for a problem's name alone.
    pub person: String,
    pub problem: &'a str,
}

/// By the longest problem's name that the stem has.
pub fn signature<'a>(problems: &'a Names, stem: &str) -> Option<Signature<'a>> {
    let stem = without_copy_mark(stem);
    // Unlike `plain`, this keeps each character in its place.
    let lower = stem.to_ascii_lowercase().replace('_', "-");
    let mut readings = Vec::new();
    for problem in problems.own.iter().chain(&problems.others) {
        for (start, _) in lower.match_indices(problem.as_str()) {
            let (before, rest) = stem.split_at(start);
            let (middle, after) = rest.split_at(problem.len());
            let is_whole_word = !runs_into(before, rest)
                && !runs_into(middle, after)
                && !after.starts_with(is_digit);
            if is_whole_word && let Some(person) = person_around(before, after) {
                readings.push(Signature { person, problem });
            }
        }
    }
    readings
        .into_iter()
        .min_by_key(|reading| (Reverse(reading.problem.len()), reading.person.len()))
}

/// As `mine` does into `sweeper`.
fn runs_into(before: &str, after: &str) -> bool {
    before.ends_with(|last: char| last.is_ascii_alphabetic())
        && after.starts_with(|first: char| first.is_ascii_alphanumeric())
}

/// From what stands before and after a problem's name.
fn person_around(before: &str, after: &str) -> Option<String> {
    let first = before.trim_matches(SEPARATORS);
    let last = after.trim_matches(SEPARATORS);
    if before.is_empty() || after.is_empty() {
        return Some(format!("{first}{last}"));
    }
    let is_remark = last.starts_with(['(', '（']);
    let is_record_number = last.len() >= 6 && last.is_ascii() && last.contains(is_digit);
    let is_set_off = before.ends_with(SEPARATORS) && (after.starts_with(SEPARATORS) || is_remark);
    if !is_set_off {
        None
    } else if is_remark || is_record_number {
        Some(first.to_owned())
    } else {
        Some(format!("{before}{last}"))
    }
}

/// The pupil whom a loose source is called after.
pub fn author(problems: &Names, stem: &str) -> Option<String> {
    let person = signature(problems, stem).map_or(stem.to_owned(), |signature| signature.person);
    (!person.is_empty() && is_personal(problems, &person)).then_some(person)
}

/// `tree`, if two who have handed in `li_coin.cpp` and `wu_coin.cpp` also have `li_tree.cpp` and `wu_tree.cpp`.
pub fn other_problems<'a>(
    problems: &Names,
    sources: impl Iterator<Item = &'a [String]>,
) -> Vec<String> {
    let stems = sources.filter_map(|parts| Some(plain(without_extension(parts.last()?))));
    let mut people = HashSet::new();
    let mut unsigned = Vec::new();
    for stem in stems.unique() {
        if let Some(signature) = signature(problems, &stem) {
            people.insert(signature.person);
        } else {
            unsigned.push(stem);
        }
    }
    let other_half = |stem: &String| match stem.rsplit_once(SEPARATORS)? {
        (person, word) | (word, person)
            if people.contains(person) && word.contains(char::is_alphabetic) =>
        {
            Some(word.to_owned())
        }
        _ => None,
    };
    unsigned
        .iter()
        .filter_map(other_half)
        .duplicates()
        .collect()
}
