//! One small C source for each kind of finding, marked as one class.

use crate::common::findings::Findings;
use crate::common::{Desk, plain_c, run};
use itertools::Itertools;
use judge::Mistake::{self, *};
use serde_json::Value;

/// Each case doubles a number, and says `Zero` for 0.
const CASES: [(i64, &str); 5] = [
    (0, "Zero"),
    (3, "6"),
    (7, "14"),
    (1_500_000_000, "3000000000"),
    (2_000_000_000, "4000000000"),
];
const RIGHT: &str = r#"#include <stdio.h>
int main(void) {
long long n;
scanf("%lld", &n);
if (n) printf("%lld\n", 2 * n); else puts("Zero");
return 0;
}
"#;

/// The kind, and what is written in the place of what in the right solution.
#[rustfmt::skip]
const EDITS: &[(Mistake, &str, &str)] = &[
    (EmptyFile, RIGHT, ""),
    (MissingSemicolon, "&n);", "&n)"),
    (Unpaired, "0;\n}", "0;"),
    (Syntax, "2 * n", "2 * "),
    (UndeclaredName, "2 * n", "2 * m"),
    (MissingHeader, "#include <stdio.h>", ""),
    (NameClash, "int main", "#include <time.h>\nint time;\nint main"),
    (WideCharacter, "&n);", "&n)；"),
    (WindowsOnly, "<stdio.h>", "<stdio.h>\n#include <windows.h>"),
    (Outdated, "int main", "main"),
    (EntryPoint, "main", "mian"),
    (FileName, "scanf", r#"freopen("in.txt", "r", stdin); scanf"#),
    (Channel, r#"scanf("%lld", &n)"#, "n = 3"),
    (Reading, r#"scanf("%lld", &n)"#, r#"scanf("%lld", &n); getchar(); if (getchar() != EOF) n = 1"#),
    (FormatString, "&n", "n = 8"),
    (ExtraText, "return", r#"puts("Done"); return"#),
    (Layout, "Zero", "zero"),
    (LostOutput, r#"puts("Zero")"#, ""),
    (OutOfBounds, "return", "static int a[4]; a[n + 99999999] = 1; if (a[1]) return 1; return"),
    (Overflow, "2 * n", "(long long)(2 * (int)n)"),
    (DivisionByZero, "return", "volatile int half = 8 / n; return"),
    (UnsetMemory, "if (n)", "volatile long long unset; n += unset + 1 - !unset; if (n)"),
    (BadPointer, "return", "*(volatile int *)0 = 1; return"),
    (DeepRecursion, "int main(void) {", "void dive(int k) { volatile char b[999]; b[0] = k; dive(k + 1); b[1] = k; }\nint main(void) { dive(0);"),
    (TooMuchMemory, "return", "static volatile char a[99 << 20]; if (n == 3) for (int i = 0; i < 99 << 20; i += 4096) a[i] = 1; return"),
    (MissingReturn, "int main(void) {", "int one(void) {}\nint main(void) { puts(\"1\");"),
    (ExitStatus, "return 0", "return 1"),
    (Crash, "return 0", "__builtin_abort()"),
    (Suspect, "if (n)", "if (n = 0)"),
    (Remainder, "2 * n", "(2 * n - 9000000000) % 9000000000"),
    (SameOutput, "2 * n", "6LL); else if (1) puts(\"6\""),
    (SpecialCase, r#"puts("Zero")"#, r#"puts("0")"#),
    (WrongValues, "2 * n", "2 * n + 1"),
    (LargeCases, "2 * n", "n > 99 ? n : 2 * n"),
    (Unknown, "2 * n", "n == 3 ? n : 2 * n"),
    (TooSlow, "if (n)", "for (volatile int i = 0; n == 3; i++);\nif (n)"),
    (NeverEnds, "return", "for (volatile int i = 0; n == 3; i++);\nif (n == 7) puts(\"1\");\nreturn"),
];

/// `Miscount` needs a problem of ours, and has the next test. The others need Python, C++, or an old compiler.
const ELSEWHERE: [Mistake; 4] = [Miscount, Indentation, MixedStreams, None];

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gcc 12 and its sanitizers")]
fn each_kind_is_found_in_a_source_that_has_it() {
    let listed = EDITS
        .iter()
        .map(|&(kind, ..)| kind)
        .chain(ELSEWHERE)
        .collect_vec();
    assert_eq!(
        Mistake::ALL.iter().find(|kind| !listed.contains(kind)),
        Option::None
    );

    let desk = Desk::new();
    for (number, (input, answer)) in (1..).zip(CASES) {
        let line_end = if input == 7 { "\r\n" } else { "\n" };
        desk.write_case(
            &format!("data/{number}"),
            format!("{input}{line_end}"),
            format!("{answer}\n"),
        );
    }
    for (number, (_, right, wrong)) in EDITS.iter().enumerate() {
        desk.write(
            &format!("class/{number}/twice.c"),
            RIGHT.replacen(right, wrong, 1),
        );
    }
    run(
        &desk,
        "grade twice class --data data --judge luogu --time-limit 300 --memory-limit 32 --out out",
    )
    .success();

    let results: Value = serde_json::from_str(&desk.read("out/results.json")).unwrap();
    let pupils = results["pupils"].as_array().unwrap();
    assert_eq!(pupils.len(), EDITS.len());
    let found = pupils
        .iter()
        .map(|pupil| Findings::of(&pupil["marks"][0]).kinds());
    let missed = EDITS
        .iter()
        .map(|&(kind, ..)| kind)
        .zip(found)
        .filter(|(kind, found)| found.iter().all(|(_, other)| other != kind));
    assert_eq!(missed.collect_vec(), []);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gcc")]
fn a_probe_finds_a_miscount() {
    let desk = Desk::new();
    desk.write_case("data/1", "2 1\n*\n?\n", "*\n1\n");
    desk.write(
        "my.c",
        plain_c("noip-mine").replace("mines++", "mines += r >= row"),
    );
    assert_eq!(
        desk.findings("noip-mine my.c --data data --judge luogu", 1)
            .kinds()[0],
        (judge::Certainty::Pattern, Miscount)
    );
}
