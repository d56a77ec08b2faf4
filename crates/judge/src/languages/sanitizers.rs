//! Reads what the sanitizers of gcc and clang print.

use super::messages::{BAD_INDEX, NOT_A_NUMBER, TOO_MUCH_MEMORY};
use super::{Damage, Incident};
use crate::base::text::{between, number_after, numbers_after};
use crate::languages::mistake::Advice;
use itertools::Itertools;

const UNDEFINED: &str = ": runtime error: ";

const ADDRESS: &str = "ERROR: AddressSanitizer: ";

/// What an exception of the C++ library means, by a part of its words.
pub const THROWN: &[(&str, Advice)] = &[
    ("_range_check", BAD_INDEX),
    ("basic_string::", BAD_INDEX),
    ("std::invalid_argument", NOT_A_NUMBER),
    ("std::bad_alloc", TOO_MUCH_MEMORY),
];

/// The faults that `printed` reports about `file`.
pub fn read(printed: &str, file: &str) -> Vec<Incident> {
    let starts = [UNDEFINED, ADDRESS]
        .iter()
        .flat_map(|mark| printed.match_indices(mark))
        .map(|(start, _)| start)
        .sorted();
    let spans = starts.chain([printed.len()]).tuple_windows();
    spans
        .filter_map(|(start, end)| incident(&printed[..start], &printed[start..end], file))
        .collect()
}

fn incident(before: &str, report: &str, file: &str) -> Option<Incident> {
    let (before, first_line) = before.rsplit_once('\n').unwrap_or(("", before));
    // The next report's place stands at the end of this one.
    let report = report.rfind('\n').map_or(report, |end| &report[..=end]);
    let damage = match report.strip_prefix(UNDEFINED) {
        Some(rest) => undefined(rest.lines().next()?),
        None => bad_address(before, report, file)?,
    };
    let line = number_after(&format!("{first_line}{report}"), &format!("{file}:"));
    Some(Incident { line, damage })
}

fn undefined(words: &str) -> Damage {
    if let Some((index, array)) = words.split_once(" out of bounds for type ")
        && let Ok(index) = index.trim_start_matches("index ").parse()
    {
        let array = array.replace('\'', "").replace(" [", "[");
        Damage::Index { index, array }
    } else if words.starts_with("signed integer overflow") {
        Damage::Overflow {
            words: words.to_owned(),
            is_narrow: words.ends_with("'int'"),
        }
    } else if words.starts_with("division by zero") {
        Damage::DivisionByZero
    } else if words.starts_with("store to null") || words.starts_with("load of null") {
        Damage::NullPointer
    } else if words.contains("value-returning function") {
        Damage::NoReturn
    } else {
        Damage::Other(words.to_owned())
    }
}

/// `before` is what was printed before the sanitizer's report.
fn bad_address(before: &str, report: &str, file: &str) -> Option<Damage> {
    let kind = report.split_whitespace().nth(2)?;
    let is_write = report.contains("WRITE");
    Some(match kind {
        "stack-overflow" => Damage::FullStack(numbers_after(report, &format!("{file}:"))),
        "SEGV" | "BUS" => Damage::WildAddress,
        "ABRT" if before.contains("include/c++") && before.contains("size()' failed") => {
            Damage::ContainerIndex
        }
        "ABRT" if before.contains("include/c++") => Damage::ContainerMisuse,
        "ILL" | "TRAP" | "ABRT"
            if report.contains("/c++/v1/") && !before.contains("terminating") =>
        {
            Damage::ContainerMisuse
        }
        "ABRT" => {
            let known = THROWN.iter().find(|(mark, _)| before.contains(mark));
            Damage::Aborted(known.map(|&(_, meaning)| meaning))
        }
        "allocator" | "requested" | "out" | "out-of-memory" | "allocation-size-too-big" => {
            Damage::TooMuchMemory
        }
        "heap-buffer-overflow" => Damage::OutsideBlock { is_write },
        "heap-use-after-free" | "attempting" => Damage::FreedMemory,
        _ if kind.contains("-buffer-") => Damage::Outside {
            is_write,
            array: variable(report),
        },
        // Any other report that has a stack trace is about the solution and not the sanitizer.
        _ if report.contains("#0 ") && kind.contains('-') => {
            Damage::Other(kind.trim_end_matches(':').to_owned())
        }
        _ => return None,
    })
}

/// The variable that an access went astray from, and its bytes. Between two, it is the one that ends there.
fn variable(report: &str) -> Option<(String, Option<usize>)> {
    let lines = report
        .lines()
        .filter(|line| line.contains("<== Memory access") || line.contains("global variable '"));
    let nearest = lines
        .max_set_by_key(|line| line.contains("located 0 bytes"))
        .into_iter()
        .exactly_one()
        .ok()?;
    let on_stack = || number_after(nearest, ", ")?.checked_sub(number_after(nearest, "[")?);
    Some((
        between(nearest, "'", "'")?.to_owned(),
        number_after(nearest, "of size ").or_else(on_stack),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_ends_of_windows_change_no_finding() {
        for end in ["\n", "\r\n"] {
            let printed = [
                "a.c:3:5: runtime error: index -1 out of bounds for type 'char [9]'",
                "a.c:4:5: runtime error: signed integer overflow: 65536 * 65536 cannot be represented in type 'int'",
                "",
            ];
            let [index, overflow] = &read(&printed.join(end), "a.c")[..] else {
                panic!("there are two reports");
            };
            assert!(matches!(&index.damage, Damage::Index { array, .. } if array == "char[9]"));
            assert!(matches!(
                overflow.damage,
                Damage::Overflow {
                    is_narrow: true,
                    ..
                }
            ));
        }
    }
}
