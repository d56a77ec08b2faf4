//! Where the judge can make a mend, the cause has its lines and the mended score, and the next step follows.

use crate::common::{Desk, run};
use predicates::prelude::*;
use predicates::str::contains;

/// The report on C whose own text starts on line 2. A case is written `input>answer`.
fn report(code: &str, cases: &[&str], judge: &str) -> assert_cmd::assert::Assert {
    let desk = Desk::new();
    for (number, case) in (1..).zip(cases) {
        let (input, answer) = case.split_once('>').unwrap();
        desk.write_case(&number.to_string(), input, answer);
    }
    desk.write("my.cpp", format!("#include <stdio.h>\n{code}"));
    run(&desk, &format!("my.cpp --judge {judge}")).code(1)
}

fn leads(start: &str) -> impl Predicate<str> {
    contains(format!("\ncause: my.cpp:{start}"))
}

const READ: &str = r#"int main() { int n; scanf("%d", &n);"#;
const FILES: &str = r#"freopen("my.in", "r", stdin); freopen("my.out", "w", stdout);"#;
const FULL: &str = "so mended, it scores 100 of 100)";

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs g++")]
fn one_mend_follows_upon_another() {
    let code = format!("{READ}\n// {FILES}\nputs(n ? \"YES\" : \"No\"); }}");
    report(&code, &["1>Yes", "0>No"], "csp").stdout(
        leads("3: the freopen is commented out")
            .and(contains("it scores 50 of 100; that is not enough, as it still fails 1 of 2)\nnext step, once that is mended:\ncause: my.cpp:4: it prints `YES` where the answer has `Yes`"))
            .and(contains(FULL)),
    );
}

#[test]
#[ignore = "needs g++"]
fn a_freopen_that_is_late_crossed_or_has_a_blank_in_its_name_is_mended() {
    let crossed = format!(
        "int n; int main() {{\n{} scanf(\"%d\", &n); printf(\"%d\", n); }}",
        FILES.replace("stdout", "stdin")
    );
    report(&crossed, &["7>7"], "csp").stdout(leads("3: stdin is the input").and(contains(FULL)));
    let late = format!("{READ}\n{FILES}\nprintf(\"%d\", n); }}");
    report(&late, &["7>7"], "csp")
        .stdout(leads("3: the freopen is run too late").and(contains(FULL)));
    let blank = format!(
        "int n; int main() {{\n{} scanf(\"%d\", &n); printf(\"%d\", n); }}",
        FILES.replace("my.in", "my.in ")
    );
    report(&blank, &["7>7"], "csp")
        .stdout(leads("3: the name \"my.in \" has a blank at its end").and(contains(FULL)));
}

#[test]
#[ignore = "needs g++"]
fn a_cr_that_is_not_skipped_is_named_where_the_judge_passes_it_on() {
    let code = format!("{READ}\ngetchar();\nputchar(getchar()); }}");
    report(&code, &["1\r\na\r\n>a"], "luogu")
        .stdout(leads("3: the input's lines end in CRLF").and(contains(FULL)));
}

#[test]
#[ignore = "needs g++"]
fn only_the_remainder_that_needs_it_is_named() {
    let negative = format!("{READ}\nint a = (n - 1) % 1009;\nprintf(\"%d\", (a - 5) % 1009); }}");
    report(&negative, &["9>3", "2>1005"], "luogu").stdout(
        leads("4: the remainder of a negative number")
            .and(contains("my.cpp:").count(1))
            .and(contains(FULL)),
    );
    let divided = format!("{READ} int twice = 2 * n % 1009;\nprintf(\"%d\", twice / 2); }}");
    report(&divided, &["9>9", "600>600"], "luogu")
        .stdout(leads("3: it divides a value").and(contains(FULL)));
}

#[test]
#[ignore = "needs g++'s sanitizers"]
fn a_harmless_overflow_does_not_hide_a_narrowing() {
    let code = format!(
        "{READ} volatile int h = 7; for (int i = 0; i < 99; i++) h = h * 131 + i;\nlong long big = 1LL * n * n;\nint cut = big;\nprintf(\"%d\", cut / 1000); }}"
    );
    report(&code, &["100000>10000000"], "luogu")
        .stdout(leads("4: a `long long` is").and(contains(FULL)));
}

#[test]
#[ignore = "needs g++"]
fn the_mend_of_a_compile_error_is_scored() {
    let code = format!("#include <conio.h>\n{READ} printf(\"%d\", n); }}");
    report(&code, &["1>1", "2>3"], "luogu")
        .stdout(contains("cause: my.cpp:2: only Windows").and(contains("it scores 50 of 100")));
}

#[test]
#[ignore = "needs g++"]
fn the_compilers_word_is_passed_on_and_makes_nothing_worse() {
    report(
        &format!("{READ}\nprintf(\"%d\", n & 1 == 0); }}"),
        &["2>1"],
        "luogu",
    )
    .stdout(contains(
        "warning: my.cpp:3: a comparison is worked out before &",
    ));
    report(
        "int c;\nint main() { scanf(\" %c\", &c); printf(\"%d\", c); }",
        &["a>1"],
        "luogu",
    )
    .stdout(contains("warning: my.cpp:3: %c and %s need a `char`"));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs gcc, and takes seconds"]
fn declared_memory_shows_in_the_cases_and_a_refused_allocation_is_mle() {
    report(
        "volatile int a[1 << 27]; int main() { return a[0]; }",
        &["1>1"],
        "csp",
    )
    .stdout(contains(" 512.0 MiB\n").and(leads("2: its global arrays")));
    let asking =
        "#include <stdlib.h>\nint main() { volatile char *p = (char *)malloc(1 << 29); *p = 1; }";
    report(asking, &["1>1"], "csp").stdout(contains("my: 1 MLE"));
    report(
        &asking.replace("*p = 1;", "p = 0; *p = 1;"),
        &["1>1"],
        "csp",
    )
    .stdout(contains("my: 1 RE"));
}
