//! Shows where two lines part.

use super::text::{readable, width};
use crate::judges::Difference;

/// How many characters are shown on each side of the difference.
const CONTEXT: usize = 32;

/// The place, both lines and a marker.
pub fn show(difference: &Difference) -> Vec<String> {
    // A line may have megabytes, so only the part round the difference is decoded.
    let column = difference.column();
    let start = difference.expected.as_deref().map_or(0, |line| {
        let before = &line[..column.saturating_sub(8 * CONTEXT)];
        before
            .iter()
            .rposition(u8::is_ascii)
            .map_or(0, |last| last + 1)
    });
    let lines = [&difference.expected, &difference.actual].map(|line| {
        line.as_deref()
            .map(|line| readable(&line[start..line.len().min(column + 16 * CONTEXT)]))
    });
    let (expected, actual) = (lines[0].as_deref(), lines[1].as_deref());
    let [left, right] = [expected, actual].map(|line| glyphs(line.unwrap_or_default()));
    let same = left.clone().zip(right).take_while(|(a, b)| a == b).count();
    let hidden = same.saturating_sub(CONTEXT);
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
    let (line, column) = (difference.line, start + same + 1);
    let (right_label, own_label) = (
        say!("expected: ", "正确输出："),
        say!("actual:   ", "你的输出："),
    );
    let indent = width(&own_label) + lead.len() + width(&before);
    let mut shown = vec![
        say!(
            "line {line}, column {column}",
            "第 {line} 行第 {column} 列开始不一样"
        ),
        right_label + &excerpt(expected),
        own_label + &excerpt(actual),
        format!("{}^", " ".repeat(indent)),
    ];
    if lines.iter().flatten().any(|line| line.contains(' ')) {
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
