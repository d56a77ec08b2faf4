//! Rust.

use super::messages::*;
use super::{CheckedBuild, CompilerLookup, Damage, Exception, Facts, Incident, Mending, Startup};
use crate::base::text::number_after;
use crate::base::words::phrase;
use crate::languages::mistake::{Mistake, advice};
use itertools::Itertools;

#[rustfmt::skip]
pub const RUST: Facts = Facts {
    name: "Rust",
    extensions: &["rs"],
    file_name: "main.rs",
    empty_program: "fn main() {}",
    comments: &[("//", "\n"), ("/*", "*/")],
    has_escapes: true,
    compiler: CompilerLookup::Rustc,
    version_flag: "--version",
    arguments: "FLAGS main.rs -o EXECUTABLE",
    standards: &["--edition=2024", "--edition=2021", "--edition=2018"],
    start: Startup::Executable,
    has_text_mode: false,
    messages,
    mending: |_, _| Mending::Impossible,
    common_errors: &[
        common_error(&["unclosed delimiter", "closing delimiter"], advice(
            Mistake::Unpaired, "the brackets or braces do not come in pairs", "括号或大括号没有配对。")),
        common_error(&["expected ';'", "expected one of '.', ';'"], NO_SEMICOLON),
        common_error(&["cannot find value", "cannot find function", "cannot find type", "cannot find macro"], UNDECLARED),
    ],
    warning_flags: "--emit=metadata",
    warnings: &[
        warning(|words| words.contains("cannot return without recursing"), ENDLESS_RECURSION),
        warning(|words| words.contains("due to type limits"), CONSTANT_CONDITION),
        warning(|words| words.contains("is never read"), advice(Mistake::Suspect, "this value is never used", "这个值从来没有被用到。")),
    ],
    exception,
    exceptions: &[
        ("out of bounds", BAD_INDEX),
        ("out of range", BAD_INDEX),
        ("divide by zero", ZERO_DIVISOR),
        ("divisor of zero", ZERO_DIVISOR),
        ("ParseIntError", advice(
            Mistake::Reading, "a text is no number of this type; a line that was read still has its line end",
            "这段文字不能转换成这种整数。注意读入的一行末尾带着换行符。")),
        ("on a `None` value", advice(Mistake::Crash, "it unwraps a value that is not there", "对不存在的值（None）调用了 unwrap。")),
    ],
    checked_builds: &[CheckedBuild { flags: "-C overflow-checks=on", can_go_on: false, gap: None }],
    incidents: |printed| incident(printed).into_iter().collect(),
    garbage_flags: None,
    zero_flags: None,
    halting: None,
    sound_reading: phrase("use split_whitespace() or trim()", "改用 split_whitespace() 或 trim()"),
    wide_integer: Some("i64"),
};

/// The place stands on the line after the words.
fn messages(log: &str, file: &str) -> Vec<Message> {
    let message = |(first, second): (&str, &str)| {
        let (severity, words) = first.split_once(": ")?;
        let line = number_after(second, &format!("--> {file}:"))?;
        let is_error = severity.starts_with("error");
        (is_error || severity == "warning").then(|| Message::new(Some(line), is_error, words))
    };
    log.lines().tuple_windows().filter_map(message).collect()
}

fn exception(stderr: &str) -> Option<Exception> {
    let (_, trace) = stderr.rsplit_once(" panicked at ")?;
    Some(Exception {
        line: number_after(trace, "main.rs:"),
        words: trace.lines().nth(1)?.to_owned(),
    })
}

fn incident(printed: &str) -> Option<Incident> {
    let Exception { line, words } = exception(printed)?;
    let is_overflow = words.ends_with(" with overflow");
    is_overflow.then_some(Incident {
        line,
        damage: Damage::Overflow {
            words,
            is_narrow: false,
        },
    })
}
