//! Picks one problem's files out of data that may have those of several.

use crate::names::{Names, plain};
use itertools::Itertools;

/// What a case or a folder may be called without being another problem's.
const NEUTRAL: &str = "sample samples example ex test tests testdata testcase case cases data in input out output \
    ans subtask sub group set down seed big large small max min edge extra hack hand random 样例 数据 测试";

/// The word before the number of a file or a folder: `coin` for `coin3.in`, unless it is neutral.
fn label(name: &str) -> Option<String> {
    let stem = plain(name.split('.').next()?);
    let word = stem.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
    let is_neutral = word
        .split('-')
        .all(|part| NEUTRAL.split_whitespace().contains(part) || part.is_empty());
    (!is_neutral).then(|| word.to_owned())
}

/// The folders of a path, and its file.
fn parts(path: &str) -> (impl Iterator<Item = &str>, &str) {
    let (folders, file) = path.rsplit_once('/').unwrap_or(("", path));
    (folders.split('/').filter(|folder| !folder.is_empty()), file)
}

/// Such as `coin3.in`, `ex_coin1.in` or `P1001_2.in`.
fn is_file_of(names: &[String], file: &str) -> bool {
    let stem = format!("-{}", plain(file.split('.').next().unwrap_or_default()));
    names.iter().any(|name| {
        let after = stem.split_once(&format!("-{name}")).map(|(_, after)| after);
        after.is_some_and(|after| !after.starts_with(char::is_alphabetic))
    })
}

fn is_in_folder_of(names: &[String], path: &str) -> bool {
    parts(path).0.any(|folder| names.contains(&plain(folder)))
}

/// How sure it is that the data holds this problem at all.
#[derive(Clone, Copy, PartialEq)]
pub enum Trust {
    /// Only the problems that are known by name are told from it.
    AllButKnown,
    /// The user named it, or it is called after the problem.
    Named,
    /// It is the folder `data`, which may be wholly another problem's.
    Usual,
    /// It just lies beside the source.
    Nearby,
}

/// Tells whether a file may belong to the problem, given the paths of all the inputs.
pub fn filter<'a>(
    names: &'a Names,
    inputs: &[&str],
    trust: Trust,
) -> impl Fn(&str) -> bool + use<'a> {
    let has_folder = inputs.iter().any(|path| is_in_folder_of(&names.own, path));
    let has_file = inputs
        .iter()
        .any(|path| is_file_of(&names.own, parts(path).1));
    let is_for_others = inputs.iter().all(|path| problem_of(path).is_some());
    let others = names
        .others
        .iter()
        .filter(|other| !names.is_own(other))
        .cloned()
        .collect_vec();
    move |path: &str| {
        let (mut folders, file) = parts(path);
        match trust {
            Trust::AllButKnown if has_folder || has_file => {
                !is_in_folder_of(&others, path) && !is_file_of(&others, file)
            }
            Trust::AllButKnown => true,
            _ if has_folder => is_in_folder_of(&names.own, path),
            Trust::Named if !has_file => true,
            Trust::Usual if !has_file => !is_for_others,
            _ => {
                is_file_of(&names.own, file)
                    || label(file).is_none() && folders.all(|folder| label(folder).is_none())
            }
        }
    }
}

/// The problem that an input seems to be named for, as `sum1.in` and `sum/1.in` are.
pub fn problem_of(path: &str) -> Option<String> {
    let (folders, file) = parts(path);
    let is_numbered = file
        .split('.')
        .next()?
        .ends_with(|c: char| c.is_ascii_digit());
    label(file)
        .filter(|_| is_numbered)
        .or_else(|| folders.filter_map(label).last())
}

pub fn labels(inputs: &[&str]) -> Vec<String> {
    inputs
        .iter()
        .copied()
        .filter_map(problem_of)
        .sorted()
        .dedup()
        .collect()
}

/// The problems that lie here as a contest's do: `coin/coin1.in`.
pub fn contest_tasks(inputs: &[&str]) -> Vec<String> {
    let of = |path: &&str| {
        label(parts(path).1).filter(|label| is_in_folder_of(std::slice::from_ref(label), path))
    };
    inputs.iter().filter_map(of).sorted().dedup().collect()
}
