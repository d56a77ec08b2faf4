//! Pascal, under Free Pascal.

use super::messages::*;
use super::{CheckedBuild, CompilerLookup, Damage, Facts, Incident, Mending, Startup};
use crate::base::text::{leading_number, number_after};
use crate::base::words::phrase;
use crate::languages::mistake::{Mistake, advice};

#[rustfmt::skip]
pub const PASCAL: Facts = Facts {
    name: "Pascal",
    extensions: &["pas", "pp"],
    file_name: "main.pas",
    empty_program: "begin end.",
    comments: &[("//", "\n"), ("{", "}"), ("(*", "*)")],
    has_escapes: false,
    compiler: CompilerLookup::OnPath("fpc"),
    version_flag: "-iV",
    arguments: "FLAGS main.pas -oEXECUTABLE",
    standards: &[],
    start: Startup::Executable,
    has_text_mode: true,
    messages,
    mending: |_, _| Mending::Impossible,
    common_errors: &[
        common_error(&["\";\" expected but \".\"", "Unexpected end of file"], advice(
            Mistake::Unpaired, "the begins and ends do not come in pairs, or the last end has no full stop",
            "begin 和 end 没有配对，或者最后的 end 后面少了句点。")),
        common_error(&["\";\" expected but \"ELSE\""], advice(
            Mistake::Syntax, "this else belongs to no if; there must be no semicolon before it", "这个 else 找不到对应的 if。else 前面不能有分号。")),
        common_error(&["\";\" expected"], NO_SEMICOLON),
        common_error(&["\")\" expected", "\"]\" expected"], NO_BRACKET),
        common_error(&["Identifier not found"], UNDECLARED),
    ],
    warning_flags: "-vw",
    warnings: &[
        unset_warning(|words| words.contains("does not seem to be")),
        warning(|words| words.contains("ange check error"), advice(Mistake::OutOfBounds, "this value is out of its range", "这个值超出了范围。")),
        warning(|words| words.contains("always"), CONSTANT_CONDITION),
    ],
    exception: |_| None,
    exceptions: &[],
    checked_builds: &[CheckedBuild { flags: "-O- -Cr -Co -gl", can_go_on: false, gap: None }],
    incidents: |printed| incident(printed).into_iter().collect(),
    garbage_flags: Some("-gt"),
    zero_flags: None,
    halting: None,
    sound_reading: phrase("end the reading of each line with readln", "每读完一行都用 readln 换到下一行"),
    wide_integer: Some("int64"),
};

/// From `FILE(LINE,COLUMN) Error: words`.
fn messages(log: &str, file: &str) -> Vec<Message> {
    let message = |text: &str| {
        let (place, rest) = text
            .strip_prefix(file)?
            .strip_prefix('(')?
            .split_once(") ")?;
        let (severity, words) = rest.split_once(": ")?;
        Some(Message::new(
            leading_number(place),
            ["Error", "Fatal"].contains(&severity),
            words,
        ))
    };
    log.lines().filter_map(message).collect()
}

fn incident(printed: &str) -> Option<Incident> {
    let overflow = Damage::Overflow {
        words: "Arithmetic overflow".to_owned(),
        is_narrow: false,
    };
    let faults = [
        (106, "Invalid input", Damage::Aborted(Some(NOT_A_NUMBER))),
        (200, "EDivByZero", Damage::DivisionByZero),
        (201, "ERangeError", Damage::OutOfRange),
        (215, "EIntOverflow", overflow),
        (216, "EAccessViolation", Damage::WildAddress),
    ];
    let (_, _, damage) = faults.into_iter().find(|(code, exception, _)| {
        printed.contains(&format!("Runtime error {code} ")) || printed.contains(exception)
    })?;
    Some(Incident {
        line: number_after(printed, "line "),
        damage,
    })
}
