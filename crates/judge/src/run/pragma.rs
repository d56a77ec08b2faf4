//! Finds a request for optimisation in C or C++ that has been through the preprocessor, which has
//! removed the comments and whatever `#if` leaves out.

use itertools::Itertools;

/// The line of `file` with the first `optimize` pragma or attribute.
pub fn optimize_request(preprocessed: &str, file: &str) -> Option<usize> {
    let mut is_in_file = false;
    let mut number = 0;
    for line in preprocessed.lines() {
        // `# 12 "name"` says where the next line comes from.
        if let Some(("#", next, name)) = line.split(' ').next_tuple()
            && let Ok(next) = next.parse()
        {
            is_in_file = name.trim_matches('"') == file;
            number = next;
            continue;
        }
        let outside_strings = line.split('"').step_by(2).join("");
        let code = outside_strings
            .split_whitespace()
            .join("")
            .replace("__", "");
        let is_attribute = code.contains("attribute((") || code.contains("[[gnu::");
        if is_in_file
            && (code.starts_with("#pragmaGCCoptimize")
                || is_attribute && code.contains("optimize("))
        {
            return Some(number);
        }
        number += 1;
    }
    None
}
