//! Keeps a text as it is in a spreadsheet.

/// Whether a spreadsheet would change this by taking it for a number or a date.
fn is_fragile(text: &str) -> bool {
    const SHOWN_WHOLE: usize = 11;
    let is_plain =
        text.len() <= SHOWN_WHOLE && text.parse::<u64>().is_ok_and(|n| n.to_string() == text);
    let is_numeric = text
        .chars()
        .all(|c| c.is_ascii_digit() || ".-/:eE% ".contains(c));
    text.starts_with(|c: char| c.is_ascii_digit()) && is_numeric && !is_plain
}

/// An apostrophe keeps a spreadsheet from taking the text for a formula.
pub fn cell(text: &str) -> String {
    if is_fragile(text) {
        return format!(r#""=""{text}""""#);
    }
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    let guard = if is_formula { "'" } else { "" };
    if text.contains([',', '"', '\r', '\n', ';', '\t']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}
