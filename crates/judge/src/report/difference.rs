//! Shows where two lines part.

use super::columns::width;
use crate::marking::example::Mismatch;

/// How many characters are shown on each side of the difference.
pub const CONTEXT: usize = 32;

/// The place, both lines with so many characters before it, and a marker.
pub fn show(mismatch: &Mismatch, before: usize) -> Vec<String> {
    let expected = mismatch.expected.as_deref();
    let actual = mismatch.actual.as_deref();
    let [left, right] = [expected, actual].map(|line| glyphs(line.unwrap_or_default()));
    let same = left
        .clone()
        .zip(right)
        .take_while(|(one, other)| one == other)
        .count();
    let hidden = same.saturating_sub(before);
    let lead = if hidden > 0 { "..." } else { "" };
    let excerpt = |line: Option<&str>| match line {
        None => say!("(end of output)", "（输出已结束）"),
        Some("") => say!("(empty line)", "（空行）"),
        Some(line) => {
            let mut rest = glyphs(line).skip(hidden);
            let shown: String = rest.by_ref().take(2 * CONTEXT).collect();
            format!("{lead}{shown}{}", rest.next().map_or("", |_| "..."))
        }
    };
    let before: String = left.take(same).skip(hidden).collect();
    let line = mismatch.line;
    let column = mismatch.skipped + same + 1;
    let right_label = say!("expected: ", "正确输出：");
    let own_label = say!("actual:   ", "你的输出：");
    // In a browser a Chinese character is as wide as its own blank, and not as two others.
    let blank = |above: char| match width(&above.to_string()) {
        2 => "\u{3000}".to_owned(),
        columns => " ".repeat(columns),
    };
    let above = format!("{own_label}{lead}{before}");
    let indent: String = above.chars().map(blank).collect();
    let mut shown = vec![
        match mismatch.word {
            Some(word) => say!(
                "line {line}, word {word}",
                "第 {line} 行的第 {word} 项不一样"
            ),
            None => say!(
                "line {line}, column {column}",
                "第 {line} 行第 {column} 列开始不一样"
            ),
        },
        right_label + &excerpt(expected),
        own_label + &excerpt(actual),
        format!("{indent}^"),
    ];
    if itertools::chain(expected, actual).any(|line| line.contains(' ')) {
        shown.push(say!("(· is a blank)", "（· 表示空格）"));
    }
    shown
}

/// Each character in a form that can be seen.
fn glyphs(line: &str) -> impl Iterator<Item = String> + Clone {
    line.chars().map(|character| match character {
        ' ' => "·".to_owned(),
        '"' | '\'' | '\\' => character.to_string(),
        _ => character.escape_debug().to_string(),
    })
}
