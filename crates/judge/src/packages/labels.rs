//! What the names of a case's file and folders suggest of its problem, where nothing confirms one.

use crate::base::files::has_extension;
use crate::base::text::is_digit;
use crate::data::layout;
use crate::data::names::{SEPARATORS, plain};
use crate::data::paths::{file_of, folder_of, without_extension};
use crate::languages::is_source;
use itertools::Itertools;

/// What a case or a folder may be called without being another problem's.
const NEUTRAL: &str = "sample samples example examples ex test tests testdata testcase testcases case cases data in input out \
    output ans subtask subtasks sub group set seed big large small max min edge corner special extra hack hand random rand \
    easy hard secret pretest 样例 大样例 数据 测试 测试数据 测试点";
/// Folders of what is handed to the contestants.
pub const HANDOUTS: [&str; 4] = ["down", "download", "下发", "下发文件"];

/// Whether it has nothing but numbers and neutral words. A letter may follow a number, as in `2a`.
pub fn is_neutral(text: &str) -> bool {
    let is_neutral_part = |part: &str| {
        let mut words = part.split(is_digit).enumerate();
        words.all(|(index, word)| {
            word.is_empty()
                || index > 0 && word.len() == 1
                || NEUTRAL.split_whitespace().chain(HANDOUTS).contains(word)
        })
    };
    plain(text).split(SEPARATORS).all(is_neutral_part)
}

/// Whether a folder or the file on this path is called so.
pub fn is_sample(path: &str) -> bool {
    let path = plain(path);
    let mut words = path.split(|character: char| !character.is_alphabetic());
    let is_sign = |word: &str| {
        ["sample", "samples", "example", "examples", "ex"].contains(&word)
            || HANDOUTS.contains(&word)
    };
    path.contains("样例") || words.any(is_sign)
}

/// As in `spj/pile.cpp`, `pile_spj.cpp` or `pilecheck.cpp`.
pub fn mentions(path: &str, problem: &str) -> bool {
    let path = plain(without_extension(path));
    let problem = plain(problem);
    let mut words = path.split(|character: char| !character.is_alphanumeric());
    words.contains(&problem.as_str()) || problem.len() > 3 && path.contains(&problem)
}

pub fn stem(path: &str) -> String {
    plain(file_of(path).split('.').next().unwrap_or_default())
}

pub fn folders(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    folder_of(path).split_terminator('/')
}

/// The folders that could be called after a problem.
pub fn named_folders(path: &str) -> impl Iterator<Item = &str> {
    folders(path).filter(|folder| !is_neutral(folder))
}

/// The problem that a numbered file is called after: `coin` for `ex_coin3.in`, and `P1001` for `P1001_2.in`.
pub fn file_label(path: &str) -> Option<String> {
    let name = layout::case_name(file_of(path));
    let start = name.trim_end_matches(is_digit).trim_end_matches(SEPARATORS);
    let word = start
        .trim_end_matches(|character: char| is_digit(character) || SEPARATORS.contains(&character));
    let number = &start[word.len()..];
    let is_problem_number = number.len() >= 3 && !number.contains(SEPARATORS);
    let label = if is_problem_number { start } else { word };
    let label = label.strip_prefix("ex_").unwrap_or(label);
    // The letter of `test_a1` only sorts the cases.
    let is_sorted = label
        .rsplit_once(SEPARATORS)
        .is_some_and(|(start, letter)| letter.len() == 1 && is_neutral(start));
    (name.ends_with(is_digit) && !is_neutral(label) && !is_sorted).then(|| label.to_owned())
}

/// The problem that an input seems to be named for, as `sum1.in` and `sum/1.in` are.
pub fn label(input: &str) -> Option<String> {
    file_label(input).or_else(|| named_folders(input).last().map(String::from))
}

/// The different ones of these inputs.
pub fn labels<'a>(inputs: impl Iterator<Item = &'a str>) -> Vec<String> {
    inputs
        .filter_map(label)
        .sorted()
        .unique_by(|label| plain(label))
        .collect()
}

/// The problems that the inputs are plainly divided among, by their folders or else by their names.
pub fn problems(inputs: &[&str]) -> Vec<String> {
    let folders_at = |level: usize| {
        let folders = inputs
            .iter()
            .filter_map(|path| named_folders(path).nth(level));
        folders.unique().map(String::from).collect_vec()
    };
    let mut levels = (0..).map(folders_at).take_while(|names| !names.is_empty());
    let mut problems = levels.find(|names| names.len() > 1).unwrap_or_else(|| {
        let named = inputs.iter().filter(|path| !is_neutral(&stem(path)));
        let labels: Option<Vec<String>> = named.map(|path| file_label(path)).collect();
        let labels = labels.into_iter().flatten();
        labels.unique_by(|label| plain(label)).collect()
    });
    problems.sort_by(|one, other| natord::compare(one, other));
    problems
}

/// A source, or what may be an executable.
pub fn is_program(path: &str) -> bool {
    is_source(path) || has_extension(path, &["", "exe"])
}

/// The path in lower case and without its extension, if the file could be a program.
pub fn program_stem(path: &str) -> Option<String> {
    let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
    is_program(path).then(|| stem.to_lowercase())
}
