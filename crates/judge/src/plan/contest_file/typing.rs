//! What a Chinese keyboard and Notepad let slip in, and YAML would misread.

use super::{CORRECTION_KEYS, FILE_KEYS, PROBLEM_KEYS};
use crate::packages::yaml::at_line;
use anyhow::{Context, Result, bail};
use itertools::Itertools;

const SUBTASK_KEYS: &str = "id type if cases";

fn is_key(word: &str) -> bool {
    let lists = [FILE_KEYS, PROBLEM_KEYS, CORRECTION_KEYS, SUBTASK_KEYS];
    lists.iter().any(|keys| keys.split(' ').contains(word))
}

pub fn ensure_well_typed(text: &str) -> Result<()> {
    // The column of a `reason`, under which any lines are free text.
    let mut reason_column = None;
    for (number, line) in (1..).zip(text.lines()) {
        let indent = line.len() - line.trim_start_matches(' ').len();
        if line.trim().is_empty() || reason_column.is_some_and(|column| indent > column) {
            continue;
        }
        let code = code_of(line);
        let entry = code.trim_start_matches([' ', '-']);
        reason_column = entry
            .starts_with("reason:")
            .then_some(code.len() - entry.len());
        let before_reason = code.split_inclusive("reason: ").next().unwrap_or_default();
        ensure_plain_blanks(before_reason)
            .and_then(|()| ensure_plain_colon(before_reason))
            .and_then(|()| ensure_plain_lists(before_reason))
            .with_context(|| at_line(number))?;
    }
    Ok(())
}

/// Without its comment, and with nothing between its quotes.
fn code_of(line: &str) -> String {
    let mut code = String::new();
    let mut open_quote = None;
    for character in line.chars() {
        let starts_word = code.is_empty() || code.ends_with([' ', '\t', '[', '{', ',', '\'']);
        match (open_quote, character) {
            (Some(quote), _) if character == quote => open_quote = None,
            (Some(_), _) => continue,
            (None, '#') if code.trim().is_empty() || code.ends_with([' ', '\t']) => break,
            (None, '\'' | '"') if starts_word => open_quote = Some(character),
            (None, _) => {}
        }
        code.push(character);
    }
    code.trim_end().to_owned()
}

fn ensure_plain_blanks(code: &str) -> Result<()> {
    require!(
        !code.contains('\t'),
        "it has a tab; indent with blanks",
        "这一行里有 Tab，请改用空格缩进"
    );
    require!(
        !code.starts_with('\u{3000}') && !code.contains(" \u{3000}"),
        "it has a full-width blank",
        "这一行里有全角空格，请改用半角空格"
    );
    Ok(())
}

/// A problem's name may have a colon of its own, as in `T1：硬币: {time: 2s}`.
fn ensure_plain_colon(code: &str) -> Result<()> {
    let is_sound = |rest: &str| rest == ":" || rest.starts_with(": ");
    let colons = code
        .match_indices([':', '：'])
        .map(|(at, colon)| (at, at + colon.len()));
    for (index, (start, end)) in colons.enumerate() {
        let key = code[..start].rsplit(['{', ',']).next().unwrap_or_default();
        let key = key.trim_start_matches([' ', '-']);
        let is_in_name = !code[end..].starts_with([' ', '{'])
            && code[end..]
                .match_indices(':')
                .any(|(at, _)| is_sound(&code[end + at..]));
        let ends_key = is_key(key) || index == 0 && !is_in_name;
        require!(
            !ends_key || is_sound(&code[start..]),
            "write `{key}: `, with a plain colon and a blank",
            "请写成 `{key}: `，冒号要用半角的，后面要有一个空格"
        );
    }
    Ok(())
}

fn ensure_plain_lists(code: &str) -> Result<()> {
    for key in ["cases", "without", "if", "subtasks", "corrections"] {
        require!(
            !code.contains(&format!("{key}: 【")),
            "write `{key}: [...]`, with plain brackets",
            "请写成 `{key}: [...]`，方括号要用半角的"
        );
    }
    for rest in code.split('，').skip(1) {
        let key = rest.split([':', '：']).next().unwrap_or_default().trim();
        if is_key(key) {
            bail!(say!(
                "write `, {key}`, with a plain comma",
                "请写成 `, {key}`，逗号要用半角的"
            ));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::ensure_well_typed;

    #[test]
    fn names_and_reasons_may_have_any_signs() {
        for text in [
            "problems:\n  T1：硬币: {time: 2s}\n  'a:b # c''s：':\n  【模板】堆:",
            "corrections:\n  - reason: |\n      申诉：成立\n\n      time：2s\n    mark: 5",
            "- {pupil: li, reason: 申诉：成立，mark：5}",
            "data: C:/cases  # 注意：这里",
            "cases: [1，2，3]",
        ] {
            assert!(ensure_well_typed(text).is_ok(), "{text}");
        }
    }

    #[test]
    fn a_full_width_sign_in_the_place_of_yamls_own_is_refused() {
        for text in [
            "time：2s",
            "time:2s",
            "coin：",
            "coin：{time: 2s}",
            "- {score: 30, cases：[1]}",
            "- {score: 30，cases: [1]}",
            "- {score: 30, cases: 【1, 2】}",
            "- reason: a\n  mark：5",
        ] {
            assert!(ensure_well_typed(text).is_err(), "{text}");
        }
    }
}
