//! Reads what the sanitizers of gcc and clang print.

use super::messages::{BAD_INDEX, NOT_A_NUMBER, TOO_MUCH_MEMORY};
use super::{Damage, Finding};
use crate::text::{between, number_after};

const UNDEFINED: &str = ": runtime error: ";

/// The first fault that `printed` reports about `file`.
pub fn read(printed: &str, file: &str) -> Option<Finding> {
    let start = printed
        .find(UNDEFINED)
        .or(printed.find("ERROR: AddressSanitizer: "))?;
    let (before, report) = printed.split_at(start);
    let (before, first_line) = before.rsplit_once('\n').unwrap_or(("", before));
    let damage = match report.strip_prefix(UNDEFINED) {
        Some(rest) => undefined(rest.lines().next()?),
        None => bad_address(before, report)?,
    };
    let line = number_after(&format!("{first_line}{report}"), &format!("{file}:"));
    Some(Finding { line, damage })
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
fn bad_address(before: &str, report: &str) -> Option<Damage> {
    let (kind, is_write) = (report.split_whitespace().nth(2)?, report.contains("WRITE"));
    Some(match kind {
        "stack-overflow" => Damage::FullStack,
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
            let thrown = [
                ("_range_check", BAD_INDEX),
                ("basic_string::", BAD_INDEX),
                ("std::invalid_argument", NOT_A_NUMBER),
                ("std::bad_alloc", TOO_MUCH_MEMORY),
            ];
            let known = thrown.into_iter().find(|(mark, _)| before.contains(mark));
            Damage::Aborted(known.map(|(_, meaning)| meaning))
        }
        "allocator" | "requested" | "out" | "out-of-memory" | "allocation-size-too-big" => {
            Damage::TooMuchMemory
        }
        "heap-buffer-overflow" => Damage::OutsideBlock { is_write },
        "heap-use-after-free" | "attempting" => Damage::FreedMemory,
        _ if kind.contains("-buffer-") => Damage::Outside {
            is_write,
            array: variable(report).map(String::from),
        },
        // Any other report that has a stack trace is about the solution and not the sanitizer.
        _ if report.contains("#0 ") && kind.contains('-') => {
            Damage::Other(kind.trim_end_matches(':').to_owned())
        }
        _ => return None,
    })
}

/// The variable beside which an access went astray, if the report names only one.
fn variable(report: &str) -> Option<&str> {
    let mut lines = report
        .lines()
        .filter(|line| line.contains("<== Memory access") || line.contains("global variable '"));
    let only = lines.next().filter(|_| lines.next().is_none())?;
    between(only, "'", "'")
}
