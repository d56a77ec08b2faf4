//! Reads an output as its author meant it, so that a fault of layout hides no other.

use crate::base::words::{in_turn, one_of};
use itertools::Itertools;

/// Whether a line has a word, as a heading or a prompt does.
pub fn has_word(line: &str) -> bool {
    last_word_end(line).is_some()
}

fn last_word_end(line: &str) -> Option<usize> {
    let is_word_end = |&(at, character): &(usize, char)| {
        let follows_letter = line[..at].ends_with(|before: char| before.is_ascii_alphabetic());
        !character.is_ascii() || character.is_ascii_alphabetic() && follows_letter
    };
    let (at, last) = line.char_indices().rfind(is_word_end)?;
    Some(at + last.len_utf8())
}

/// The lines, without any heading or prompt at their start. One that has nothing else is left out.
pub fn without_words(output: &str) -> Vec<&str> {
    let lines = output.lines().filter_map(|line| {
        let Some(end) = last_word_end(line) else {
            return Some(line);
        };
        let rest = match line[end..].rsplit_once(':') {
            Some((_, rest)) => rest,
            None if line[end..].starts_with([' ', '#']) => "",
            None => &line[end..],
        };
        Some(rest.trim_start()).filter(|rest| !rest.is_empty())
    });
    lines.collect()
}

/// So many values: the words if there are that many, or else the characters, perhaps with a minus.
pub fn values(output: &str, count: usize) -> Option<Vec<String>> {
    let text = without_words(output).join("\n");
    let words: Vec<String> = text.split_ascii_whitespace().map_into().collect();
    let joined = words.concat();
    let characters = joined.chars().map(String::from).collect();
    let signed = joined
        .split_inclusive(|character| character != '-')
        .map_into()
        .collect();
    let mut readings = [words, characters, signed].into_iter();
    readings.find(|values| values.len() == count)
}

/// Puts into words what is printed for each right value.
pub fn describe_map(map: &[(String, String)]) -> String {
    let number = |text: &String| text.parse::<i32>().ok();
    let changed = map.iter().filter(|(right, given)| right != given);
    let numbers = map
        .iter()
        .filter_map(|(right, given)| Some(number(given)? - number(right)?));
    let changes_numbers_only = changed.clone().all(|(right, _)| number(right).is_some());
    match numbers.clone().all_equal_value().unwrap_or(0) {
        _ if !changes_numbers_only || numbers.count() <= 2 => {}
        0 => {}
        size @ 1.. => return say!("every number is {size} too high", "每个数都大了 {size}。"),
        shift => {
            let size = -shift;
            return say!("every number is {size} too low", "每个数都小了 {size}。");
        }
    }
    if let Ok(only) = map.iter().map(|(_, given)| given).all_equal_value() {
        let only = only.escape_debug();
        return say!(
            "it prints {only} everywhere, whatever the input holds",
            "不管输入是什么，输出的都是 {only}。"
        );
    }
    let by_given = changed
        .map(|(right, given)| (given, right))
        .into_group_map();
    let mut parts = by_given
        .into_iter()
        .sorted_by_key(|(_, rights)| rights[0])
        .map(|(given, rights)| {
            let right = one_of(rights);
            let given = given.escape_debug();
            say!(
                "where the answer is {right} it prints {given}",
                "该输出 {right} 的地方，输出的是 {given}"
            )
        });
    let shown = in_turn(parts.by_ref().take(4));
    match parts.next() {
        Some(_) => say!("{shown}; and so on", "{shown}；等等。"),
        None => say!("{shown}", "{shown}。"),
    }
}
