//! Shows where two lines part.

/// How many characters are shown on each side of the difference.
const CONTEXT: usize = 32;

/// The place, both lines and a marker. `None` is a line past the end of its text.
pub fn show(line: usize, expected: Option<&[u8]>, actual: Option<&[u8]>) -> String {
    let [left, right] = [expected, actual].map(|line| glyphs(line.unwrap_or_default()));
    let same = left.clone().zip(right).take_while(|(a, b)| a == b).count();
    let hidden = same.saturating_sub(CONTEXT);
    let lead = if hidden > 0 { "..." } else { "" };
    let excerpt = |line: Option<&[u8]>| match line {
        None => "(end of output)".to_owned(),
        Some([]) => "(empty line)".to_owned(),
        Some(line) => {
            let mut rest = glyphs(line).skip(hidden);
            let shown: String = rest.by_ref().take(2 * CONTEXT).collect();
            format!("{lead}{shown}{}", rest.next().map_or("", |_| "..."))
        }
    };
    let before: String = left.take(same).skip(hidden).collect();
    format!(
        "line {line}, column {}\nexpected: {}\nactual:   {}\n          {}^",
        same + 1,
        excerpt(expected),
        excerpt(actual),
        " ".repeat(lead.len() + before.chars().count()),
    )
}

/// Each character in a form that can be seen, and a byte that is not UTF-8 in hexadecimal.
fn glyphs(line: &[u8]) -> impl Iterator<Item = String> + Clone {
    line.utf8_chunks().flat_map(|chunk| {
        let characters = chunk.valid().chars().map(|character| match character {
            ' ' => "·".to_owned(),
            '"' | '\'' => character.to_string(),
            _ => character.escape_debug().to_string(),
        });
        characters.chain(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")))
    })
}

/// A solution's own text, with what could steer the terminal escaped and long lines cut.
pub fn printable(text: &[u8]) -> Vec<String> {
    const WIDTH: usize = 200;
    let escape = |c: char| match c {
        _ if c.is_control() && c != '\t' => c.escape_debug().to_string(),
        _ => c.to_string(),
    };
    let cut = |line: &str| {
        if line.chars().count() > WIDTH {
            "..."
        } else {
            ""
        }
    };
    String::from_utf8_lossy(text)
        .lines()
        .map(|line| line.chars().take(WIDTH).map(escape).collect::<String>() + cut(line))
        .collect()
}
