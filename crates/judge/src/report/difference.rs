//! Shows where two lines part.

use super::text::readable;
use crate::judges::Difference;

/// How many characters are shown on each side of the difference.
const CONTEXT: usize = 32;

/// The place, both lines and a marker.
pub fn show(difference: &Difference) -> Vec<String> {
    let lines =
        [&difference.expected, &difference.actual].map(|line| line.as_deref().map(readable));
    let (expected, actual) = (lines[0].as_deref(), lines[1].as_deref());
    let [left, right] = [expected, actual].map(|line| glyphs(line.unwrap_or_default()));
    let same = left.clone().zip(right).take_while(|(a, b)| a == b).count();
    let hidden = same.saturating_sub(CONTEXT);
    let lead = if hidden > 0 { "..." } else { "" };
    let excerpt = |line: Option<&str>| match line {
        None => "(end of output)".to_owned(),
        Some("") => "(empty line)".to_owned(),
        Some(line) => {
            let mut rest = glyphs(line).skip(hidden);
            let shown: String = rest.by_ref().take(2 * CONTEXT).collect();
            format!("{lead}{shown}{}", rest.next().map_or("", |_| "..."))
        }
    };
    let before: String = left.take(same).skip(hidden).collect();
    let indent = "expected: ".len() + lead.len() + before.chars().count();
    vec![
        format!("line {}, column {}", difference.line, same + 1),
        format!("expected: {}", excerpt(expected)),
        format!("actual:   {}", excerpt(actual)),
        format!("{}^", " ".repeat(indent)),
    ]
}

/// Each character in a form that can be seen.
fn glyphs(line: &str) -> impl Iterator<Item = String> + Clone {
    line.chars().map(|character| match character {
        ' ' => "·".to_owned(),
        '"' | '\'' | '\\' => character.to_string(),
        _ => character.escape_debug().to_string(),
    })
}
