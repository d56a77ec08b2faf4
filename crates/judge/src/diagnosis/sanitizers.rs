//! Boils what a checked build printed down to a line of the source and one sentence.

use crate::judges::Language;

pub struct Report {
    pub line: Option<usize>,
    pub fault: String,
    pub is_full_stack: bool,
    /// Whether no program could go on after it.
    pub is_fatal: bool,
}

const FULL_STACK: &str = "the stack is full: a recursion is too deep, or a local array too large";

const TOO_MUCH: &str = "it asks for more memory than there is";
/// A part of the text of each fault that ends any run.
const FATAL: [&str; 8] = [
    FULL_STACK,
    TOO_MUCH,
    "division by zero",
    "store to null pointer",
    "load of null pointer",
    "not the program's",
    "aborts here",
    "bad memory access",
];

/// The first fault that `printed` reports.
pub fn read(printed: &str, language: Language) -> Option<Report> {
    let file = language.file_name();
    let (fault, line) = match language {
        Language::Pascal => (pascal_fault(printed)?, number_after(printed, "line ")),
        Language::Rust => {
            let (_, panic) = printed.split_once("panicked at ")?;
            let operation = between(panic, "attempt to ", " with overflow")?;
            (
                format!("attempt to {operation} with overflow"),
                number_after(panic, &format!("{file}:")),
            )
        }
        _ => {
            let start = printed
                .find(": runtime error: ")
                .or(printed.find("ERROR: AddressSanitizer: "))?;
            let (before, report) = printed.split_at(start);
            let (before, first_line) = before.rsplit_once('\n').unwrap_or(("", before));
            let line = number_after(&format!("{first_line}{report}"), &format!("{file}:"));
            (c_fault(before, report)?, line)
        }
    };
    Some(Report {
        line,
        is_full_stack: fault == FULL_STACK,
        is_fatal: FATAL.iter().any(|fatal| fault.contains(fatal)),
        fault,
    })
}

/// `before` is what was printed before the sanitizer's report.
fn c_fault(before: &str, report: &str) -> Option<String> {
    if let Some(undefined) = report.strip_prefix(": runtime error: ") {
        let message = undefined.lines().next()?;
        return Some(match message.split_once(" out of bounds for type ") {
            Some((index, array)) => format!(
                "{index} is out of bounds for {}",
                array.replace('\'', "").replace(" [", "[")
            ),
            None => message.to_owned(),
        });
    }
    let kind = report.split_whitespace().nth(2)?;
    let access = if report.contains("WRITE") {
        "a write"
    } else {
        "a read"
    };
    Some(match kind {
        "stack-overflow" => FULL_STACK.to_owned(),
        "SEGV" | "BUS" => format!("{access} goes to an address that is not the program's"),
        "ABRT" if before.contains("include/c++") && before.contains("size()' failed") => {
            "an index is out of bounds for a standard container".to_owned()
        }
        "ABRT" if before.contains("include/c++") => {
            "a standard container is misused, as by taking from an empty one".to_owned()
        }
        "ILL" | "TRAP" | "ABRT"
            if report.contains("/c++/v1/") && !before.contains("terminating") =>
        {
            "a standard container is misused, as by an index out of bounds".to_owned()
        }
        "ABRT" => "the program aborts here".to_owned(),
        "allocator" | "requested" | "out" | "out-of-memory" | "allocation-size-too-big" => {
            TOO_MUCH.to_owned()
        }
        "heap-buffer-overflow" => format!("{access} goes outside its block from malloc or new"),
        "heap-use-after-free" => format!("{access} goes to memory that was freed"),
        _ if kind.contains("-buffer-") => match variable(report) {
            Some(name) => format!("{access} goes outside the array '{name}'"),
            None => format!("{access} goes outside an array"),
        },
        "attempting" => "memory is freed twice, or was never allocated".to_owned(),
        // Any other report that has a stack trace is about the solution and not the sanitizer.
        _ if report.contains("#0 ") && kind.contains('-') => {
            kind.trim_end_matches(':').replace('-', " ")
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

fn pascal_fault(printed: &str) -> Option<String> {
    const FAULTS: [(&str, &str, &str); 4] = [
        ("200", "EDivByZero", "a division by zero"),
        (
            "201",
            "ERangeError",
            "an index or a value is out of its range",
        ),
        ("215", "EIntOverflow", "an arithmetic overflow"),
        ("216", "EAccessViolation", "a bad memory access"),
    ];
    let is_reported = |(code, exception, _): &&(&str, &str, &str)| {
        printed.contains(&format!("Runtime error {code} ")) || printed.contains(exception)
    };
    FAULTS
        .iter()
        .find(is_reported)
        .map(|&(_, _, fault)| fault.to_owned())
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

/// The first number that stands right after `marker`.
pub fn number_after(text: &str, marker: &str) -> Option<usize> {
    let number = |rest: &str| {
        rest.split(|c: char| !c.is_ascii_digit())
            .next()?
            .parse()
            .ok()
    };
    text.split(marker).skip(1).find_map(number)
}
