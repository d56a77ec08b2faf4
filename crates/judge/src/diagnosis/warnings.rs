//! The compiler's warnings that point to a bug, and not to a matter of style.

use crate::judges::Language;
use crate::run::build::Build;
use crate::run::flags;
use crate::run::solution::Solution;
use anyhow::Result;
use itertools::Itertools;

const MAX_WARNINGS: usize = 5;

/// The flags that bring the warnings out, and a part of the text of each one that counts.
fn rules(language: Language) -> (&'static str, &'static [&'static str]) {
    match language {
        // Several of these need the optimiser, whether or not the judge uses it. Its
        // propagation of constants would hide an unset variable.
        Language::C | Language::Cpp => (
            "-c -O2 -Wall -Wextra -fno-tree-ccp",
            &[
                "-Waggressive-loop-optimizations",
                "-Warray-bounds",
                "-Wbool-compare",
                "-Wdiv-by-zero",
                "-Wempty-body",
                "-Wformat",
                "-Wimplicit-function-declaration",
                "-Winfinite-recursion",
                "-Wint-conversion",
                "-Wmemset-",
                "-Wmultichar",
                "-Woverflow",
                "-Wreturn-local-addr",
                "-Wreturn-type",
                "-Wsequence-point",
                "-Wsizeof-",
                "-Wstringop-overflow",
                "-Wtautological-compare",
                "-Wunused-value",
                "assignment used as truth value",
                "mathematical meaning",
                "string literal",
                "uninitialized]",
            ],
        ),
        Language::Pascal => (
            "-vw",
            &["does not seem to be", "ange check error", "always"],
        ),
        Language::Rust => (
            "--emit=metadata --error-format=short",
            &[
                "cannot return without recursing",
                "due to type limits",
                "is never read",
            ],
        ),
        Language::Java => (
            "-Xlint:divzero,empty,fallthrough",
            &["[divzero]", "[empty]", "[fallthrough]"],
        ),
        Language::Python => ("", &["SyntaxWarning"]),
    }
}

/// Each as `file:line: warning: text`.
pub fn of(solution: &Solution) -> Result<Vec<String>> {
    let Some(offer) = solution.program.offer else {
        return Ok(Vec::new());
    };
    let (flags, marks) = rules(offer.language);
    let mut linted = solution.checked(&flags::usable(offer.language, flags), &[])?;
    if let Build::Refused(_) = linted {
        flags::learn(offer.language, flags)?;
        linted = solution.checked(&flags::usable(offer.language, flags), &[])?;
    }
    let Build::Ready(linted) = linted else {
        return Ok(Vec::new());
    };
    let counts = |line: &&str| marks.iter().any(|mark| line.contains(mark));
    let warnings = linted
        .program
        .log
        .lines()
        .filter(counts)
        .filter_map(|line| reworded(line, &solution.source.name));
    Ok(warnings.unique().take(MAX_WARNINGS).collect())
}

/// From `a.c:1:2: warning: text [-Wflag]`, `a.pas(1,2) Warning: text` and their kin.
fn reworded(line: &str, file: &str) -> Option<String> {
    let (place, text) = line.strip_prefix(file)?.split_once("arning: ")?;
    let number = place.split(|c: char| !c.is_ascii_digit()).nth(1)?;
    let text = text.split(" [-W").next()?;
    Some(format!("{file}:{number}: warning: {text}"))
}
